//! From code/entered.codeblock.

use super::*;

pub fn entered(world: &mut World<Workshop>) {
    world.game.entries += 1;
}
