//! From code/squash.codeblock.

use super::*;

pub fn squash(world: &mut World<Workshop>) {
    world.set_type(ACTOR, Shell::TYPE);
    world.set_var(ACTOR, 2, world.var(ACTOR, 1) + 1);
    if let Some(animation) = strip::numbered(world.var(ACTOR, 3)) {
        world.set_animation(ACTOR, animation, 0);
    }
    world.go_on(async |script| {
        script.yield_on(ACTOR, 5).await;
        script.with(|world| {
            world.game.woken += world.var(ACTOR, 2);
            if world.type_of(ACTOR) == Shell::TYPE {
                world.destroy_actor(ACTOR);
            }
        });
    });
}
