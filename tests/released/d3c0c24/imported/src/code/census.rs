//! From code/census.codeblock.

use super::*;

pub fn census(world: &mut World<Workshop>) {
    world.game.sum = world.game.sum * 31 + world.x(ACTOR) + world.actor_count();
}
