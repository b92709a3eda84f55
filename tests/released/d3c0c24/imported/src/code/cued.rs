//! From code/cued.codeblock.

use super::*;

pub fn cued(world: &mut World<Workshop>) {
    world.game.cues += 1;
}
