//! From code/typed.codeblock.

use super::*;

pub fn typed(world: &mut World<Workshop>) {
    world.game.letters += 1;
}
