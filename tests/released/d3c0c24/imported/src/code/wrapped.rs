//! From code/wrapped.codeblock.

use super::*;

pub fn wrapped(world: &mut World<Workshop>) {
    world.game.wraps += 1;
    library::wrap_screen_bottom(world);
}
