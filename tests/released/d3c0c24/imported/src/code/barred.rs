//! From code/barred.codeblock.

use super::*;

pub fn barred(world: &mut World<Workshop>) {
    world.game.bumps += 1;
}
