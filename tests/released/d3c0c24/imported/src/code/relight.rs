//! From code/relight.codeblock.

use super::*;

pub fn relight(world: &mut World<Workshop>) {
    world.game.beats += 1;
    world.put_block_here(block::LAMP);
}
