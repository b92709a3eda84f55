//! From code/attacked.codeblock.

use super::*;

pub fn attacked(world: &mut World<Workshop>) {
    world.game.attacks += 1;
}
