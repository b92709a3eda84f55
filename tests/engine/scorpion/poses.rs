use super::*;

#[test]
fn a_looped_animation_shows_until_it_is_cancelled() {
    let (mut console, _) = starring::<Extra>();
    console.world().loop_animation(ACTOR, &WALK);
    assert_eq!(console.run(99).world().animation_among(ACTOR, &[&STAND, &WALK]), 2);
    console.world().cancel_animation(ACTOR);
    assert_eq!(console.run(1).world().animation_among(ACTOR, &[&STAND, &WALK]), 0);
}

#[test]
fn a_frame_is_read_at_once_and_can_be_held_longer() {
    let (mut console, _) = starring::<Extra>();
    console.world().set_animation(ACTOR, &WALK, 1);
    assert_eq!(console.world().animation_frame(ACTOR), 1);
    console.run(1).world().set_frame_delay(ACTOR, 50);
    let world = console.run(40).world();
    assert_eq!([world.animation_frame(ACTOR), world.frame_delay(ACTOR)], [1, 10]);
}

#[test]
fn a_still_is_started_only_if_another_frame_shows() {
    let (console, _) = starring::<Extra>();
    let world = &mut *console.world();
    let shown = [1, 1, 0].map(|frame| {
        world.set_frame_delay(ACTOR, 50);
        world.show_still(ACTOR, &WALK, Word(frame));
        [world.animation_frame(ACTOR), world.frame_delay(ACTOR)]
    });
    assert_eq!(shown, [[1, 1], [1, 50], [0, 1]]);
}

#[test]
fn what_a_mirrored_actor_sends_out_goes_left() {
    let (console, _) = starring::<Walker>();
    let world = &mut *console.world();
    world.set_direction(ACTOR, LOOK_LEFT);
    world.spawn_from(ACTOR, Bolt::TYPE);
    world.turn_as_shown(NEW, ACTOR);
    assert_eq!((world.as_shown(ACTOR, fx!(5)), speed(world, NEW), world.x_facing(NEW)), (fx!(-5), [-2, 0], Word(-1)));
}

#[test]
fn a_row_of_icons_has_the_front_ones_first() {
    let rows = [(0, 0), (1, 2), (2, 1), (9, 9)].map(|(front, back)| library::icon_row("♥♥♥♡♡♡", 3, front, back));
    assert_eq!(rows, ["", "♥♡", "♥♥", "♥♥♥"]);
}
