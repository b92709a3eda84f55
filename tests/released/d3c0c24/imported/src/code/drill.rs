//! From code/drill.codeblock.

use super::*;

pub fn drill(world: &mut World<Workshop>) {
    // Every command for an actor, with a note of what it did.
    world.game.sum =
        world.game.sum * 31 + world.type_of(ACTOR) + world.tag_of(ACTOR) + world.var(ACTOR, 1) + world.direction(ACTOR);
    world.set_x(ACTOR, world.x(ACTOR) + 3);
    world.set_y(ACTOR, 70);
    world.set_origin_x(ACTOR, 100);
    world.set_origin_y(ACTOR, 60);
    world.set_x_speed(ACTOR, fx!(1.5));
    world.set_y_speed(ACTOR, fx!(-0.5));
    world.go_on(async |script| {
        script.yield_on(ACTOR, 6).await;
        script.with(|world| {
            measure(world);
            world.set_speed(ACTOR, turned(Vector::new(fx!(2), fx!(0)), world.var(ACTOR, 5) * 9));
        });
        script.yield_on(ACTOR, 6).await;
        script.with(|world| {
            measure(world);
            world.set_direction(ACTOR, MOVE_DOWN_LEFT);
            world.set_render_mode(ACTOR, RENDER_BLINK);
            world.set_animation(ACTOR, art::hop_r::ALL, 1);
        });
        script.yield_on(ACTOR, 6).await;
        script.with(|world| {
            measure(world);
            world.look_at(ACTOR, world.x(PLAYER), 0);
            world.shoot(ACTOR, Spark::TYPE);
            world.release(ACTOR, Spark::TYPE);
            world.push_actor(ACTOR, 12, -6, 4);
            world.set_render_mode(ACTOR, RENDER_OFF);
        });
        script.yield_on(ACTOR, 6).await;
        script.with(|world| {
            measure(world);
            world.set_render_mode(ACTOR, RENDER_DEFAULT);
            world.set_direction(ACTOR, LOOK_AT_PLAYER);
            world.set_direction(ACTOR, STOP_MOVING);
            world.set_direction(ACTOR, RESUME_MOVING);
            world.set_direction(ACTOR, RESET_MOVEMENT);
            world.game.sum = world.game.sum * 31 + LOOK_MASK_LEFT + LOOK_MASK_RIGHT + LOOK_MASK_UP + LOOK_MASK_DOWN;
            world.camera.target = world.handle_of(ACTOR);
            world.camera.follow(&[Side::Left, Side::Right]);
        });
        script.yield_on(ACTOR, 6).await;
        script.with(|world| {
            world.camera.target = world.handle_of(PLAYER);
            world.camera.follow(&[Side::Left, Side::Right]);
            world.snap_camera();
            world.set_speed(ACTOR, Vector::ZERO);
            measure(world);
            world.set_type_keeping(ACTOR, Shell::TYPE, Keep::Movement);
            world.set_footing(ACTOR, 0);
            world.set_timer(ACTOR, 7);
            measure(world);
            world.set_type_keeping(ACTOR, Wisp::TYPE, Keep::Animation);
            world.set_type_keeping(ACTOR, Word::from(Moth::TYPE), Keep::Both);
        });
        script.with(measure);
    });
}
