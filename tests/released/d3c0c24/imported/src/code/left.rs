//! From code/left.codeblock.

use super::*;

pub fn left(world: &mut World<Workshop>) {
    world.game.exits += 1;
}
