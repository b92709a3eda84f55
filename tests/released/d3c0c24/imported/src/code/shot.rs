//! From code/shot.codeblock.

use super::*;

pub fn shot(world: &mut World<Workshop>) {
    world.game.shots += 1;
    world.separate(ACTOR, PROJECTILE);
    world.game.sum = world.game.sum * 31 + world.x(PROJECTILE) + world.x(ACTOR);
    world.destroy_actor(PROJECTILE);
}
