//! From code/struck.codeblock.

use super::*;

pub fn struck(world: &mut World<Workshop>) {
    world.game.blows += 1;
}
