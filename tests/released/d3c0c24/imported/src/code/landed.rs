//! From code/landed.codeblock.

use super::*;

pub fn landed(world: &mut World<Workshop>) {
    world.game.landings += 1;
}
