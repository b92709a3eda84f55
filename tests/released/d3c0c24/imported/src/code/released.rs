//! From code/released.codeblock.

use super::*;

pub fn released(world: &mut World<Workshop>) {
    world.game.releases += 1;
}
