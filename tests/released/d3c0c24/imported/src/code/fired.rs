//! From code/fired.codeblock.

use super::*;

pub fn fired(world: &mut World<Workshop>) {
    world.game.volleys += 1;
}
