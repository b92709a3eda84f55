//! From code/doze.codeblock.

use super::*;

pub fn doze(world: &mut World<Workshop>) {
    world.go_on(async |script| {
        script.yield_on(ACTOR, 90).await;
        script.with(|world| world.game.woken += 100);
    });
}
