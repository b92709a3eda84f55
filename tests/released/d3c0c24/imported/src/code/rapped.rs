//! From code/rapped.codeblock.

use super::*;

pub fn rapped(world: &mut World<Workshop>) {
    world.game.raps += 1;
}
