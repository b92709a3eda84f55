//! From code/swung.codeblock.

use super::*;

pub fn swung(world: &mut World<Workshop>) {
    world.game.swings += 1;
}
