//! From code/tock.codeblock.

use super::*;

pub fn tock(world: &mut World<Workshop>) {
    world.game.tocks += 1;
    world.for_each_actor(|world| {
        if world.tag_of(ACTOR) == tag::PESTS {
            census(world);
        }
    });
}
