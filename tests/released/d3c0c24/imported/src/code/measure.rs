//! From code/measure.codeblock.

use super::*;

pub fn measure(world: &mut World<Workshop>) {
    world.game.drills += 1;
    world.game.sum = world.game.sum * 31
        + world.x(ACTOR)
        + world.y(ACTOR)
        + Word(world.origin(ACTOR).x)
        + Word(world.origin(ACTOR).y);
    world.game.got = Word::from((world.x_speed(ACTOR) * fx!(16) + world.y_speed(ACTOR)) * fx!(16));
    world.game.sum = world.game.sum * 31
        + world.game.got
        + world.direction(ACTOR)
        + world.footing(ACTOR)
        + world.timer(ACTOR)
        + world.render_mode(ACTOR)
        + world.type_of(ACTOR);
}
