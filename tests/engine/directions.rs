//! Speeds, pictures and buttons that depend on the way that an actor faces.

use telson::asset::{Animation, Picture};
use telson::{Attack, Buttons, Facing, Handle, Jump, Kind, Me, Point, Side, Ways, fx};
use telson_host::Console;

use crate::lab::*;

static STROKES: [[&Animation; 9]; 2] = [[&STAND; 9], [&WIDE, &SWING, &WIDE, &WALK, &WIDE, &WALK, &WIDE, &WIDE, &WIDE]];
const AT_EASE: Ways = Ways { up: &STAND, side: &STAND, down: &STAND };
const MARCHING: Ways = Ways { up: &SWING, side: &WALK, down: &WIDE };
static ROOTED: Animation = Animation { holds: true, intangible: true, ..PLAIN };

lab_game!(Compass in Lab: Swimmer, Leaper, Hero, Sprinter, Token, Rambler, Squire);
actor!(Extra = Kind::still().body(-8, -16, 16, 16);
    fn on_player_collision(me: &mut Me<Self>, _: Handle) {
        note!(me.world, "touched");
    }
);
actor!(
    Swimmer = Kind::steered(fx!(2))
        .speed_toward(Side::Left, fx!(1))
        .speed_toward(Side::Top, fx!(3))
        .never_facing(Facing::DOWN)
        .never_facing(Facing::DOWN_LEFT)
        .animations_by_facing(&STROKES)
);
actor!(
    Leaper = Kind::walker(fx!(1)).speed_toward(Side::Top, fx!(4)).facing(Facing::UP_LEFT).animation(&WALK).unmirrored()
);
actor!(Sprinter = Kind::platformer(fx!(2), fx!(4), Jump::Cut(fx!(4))).acceleration(fx!(0.25)).body(-6, -16, 12, 16));
actor!(Hero = Kind::platformer(fx!(2), fx!(4), Jump::Cut(fx!(4))).body(-6, -16, 12, 16).animation(&STAND).attack(Attack::every(2));
    fn on_attack(me: &mut Me<Self>, _: Option<Handle>) {
        note!(me.world, "attack");
    }
);
actor!(Rambler = Kind::steered(fx!(1)).animations_by_facing(&STROKES));
actor!(Squire = Kind::steered(fx!(1)).four_facings().animations_by_facing(&Ways::lists(AT_EASE, MARCHING)));
actor!(Token = Kind::still().animation(&STAND));

fn on_floor() -> Console<Compass> {
    playing(drawn("........ ........ ........ ........ ########"))
}

#[test]
fn each_side_has_its_speed_and_its_animation() {
    let mut console = playing::<Compass>(open(20, 14));
    let swimmer = console.world().spawn(Swimmer, Point::new(100, 100)).unwrap();
    let mut after = |buttons| {
        let from = console.point(swimmer);
        let moved = console.hold(buttons).run(1).point(swimmer) - from;
        (moved.x, moved.y, console.sprites()[0].picture.0, console.sprites()[0].mirrored)
    };
    assert_eq!(after(Buttons::RIGHT), (2, 0, 2, false));
    assert_eq!(after(Buttons::UP), (0, -3, 4, false));
    assert_eq!(after(Buttons::DOWN | Buttons::LEFT), (-1, 2, 2, true));
    assert_eq!(after(Buttons::DOWN), (0, 2, 2, true));
    assert_eq!(after(Buttons::NONE), (0, 0, 1, true));
}

#[test]
fn an_actor_with_four_facings_shows_its_side_on_a_diagonal() {
    let mut console = playing::<Compass>(open(20, 14));
    let squire = console.world().spawn(Squire, Point::new(100, 100)).unwrap();
    let steps = [
        (Buttons::UP, Facing::UP, &SWING),
        (Buttons::UP | Buttons::LEFT, Facing::LEFT, &WALK),
        (Buttons::DOWN | Buttons::RIGHT, Facing::RIGHT, &WALK),
        (Buttons::DOWN, Facing::DOWN, &WIDE),
        (Buttons::NONE, Facing::DOWN, &STAND),
    ];
    for (buttons, facing, animation) in steps {
        let world = console.hold(buttons).run(1).world();
        let body = world.body(squire).unwrap();
        assert!(body.facing() == facing && body.is_playing(animation), "{buttons:?}");
    }
    console.world().body_mut(squire).unwrap().play_facing(&MARCHING);
    assert!(console.run(1).world().body(squire).unwrap().is_playing(&WIDE));
}

#[test]
fn a_walker_that_faces_up_leaps_and_an_unmirrored_one_shows_as_drawn() {
    let mut console = on_floor();
    let leaper = console.world().spawn(Leaper, Point::new(100, 63)).unwrap();
    assert_eq!(console.track(leaper, 2), [Point::new(99, 59), Point::new(98, 55)]);
    assert!(!console.sprites()[0].mirrored);
}

#[test]
fn a_game_chooses_the_buttons() {
    let mut console = on_floor();
    let hero = console.world().spawn(Hero, feet_in(2, 3)).unwrap();
    assert_eq!(console.run(2).hold(Buttons::C | Buttons::UP).run(3).point(hero), feet_in(2, 3));
    let mut world = console.hold(Buttons::NONE).run(1).world();
    (world.controls.jump, world.controls.attack, world.controls.autofire) = (Buttons::UP, Buttons::C, true);
    drop(world);
    assert!(console.hold(Buttons::C | Buttons::UP).run(5).point(hero).y < 55);
    assert_eq!(notes!(console).len(), 3);
}

#[test]
fn a_holding_animation_lets_it_only_fall_and_an_intangible_one_keeps_others_off() {
    let mut console = on_floor();
    let hero = console.world().spawn(Hero, Point::new(40, 62)).unwrap();
    console.world().spawn(Extra, feet_in(2, 3)).unwrap();
    console.world().body_mut(hero).unwrap().play_once(&ROOTED, 0);
    assert_eq!(console.hold(Buttons::RIGHT).run(5).point(hero), feet_in(2, 3));
    assert!(notes!(console).is_empty());
    assert_eq!(console.run(2).point(hero).x, 42);
    assert_eq!(notes!(console).len(), 2);
}

#[test]
fn one_that_accelerates_sets_off_from_rest_after_a_holding_animation() {
    let mut console = on_floor();
    let sprinter = console.world().spawn(Sprinter, feet_in(2, 3)).unwrap();
    assert_eq!(console.hold(Buttons::RIGHT).run(12).world().body(sprinter).unwrap().velocity.x, fx!(2));
    console.world().body_mut(sprinter).unwrap().play_once(&ROOTED, 0);
    assert_eq!(console.run(7).world().body(sprinter).unwrap().velocity.x, fx!(0.25));
}

#[test]
fn an_animation_can_start_partway_and_outlast_a_change_of_type() {
    let mut console = on_floor();
    let actor = console.world().spawn(Extra, Point::new(40, 40)).unwrap();
    console.world().morph(actor, Token);
    console.world().body_mut(actor).unwrap().play_once(&WALK, 1);
    assert_eq!([1, 2, 1].map(|ticks| console.run(ticks).sprites()[0].picture), [3, 3, 1].map(Picture));
}

#[test]
fn only_an_actor_that_faces_left_is_mirrored() {
    let mut console = playing::<Compass>(open(20, 14));
    console.world().spawn(Rambler, Point::new(100, 100)).unwrap();
    for (buttons, is_mirrored) in [
        (Buttons::DOWN, false),
        (Buttons::UP, false),
        (Buttons::NONE, true),
        (Buttons::DOWN | Buttons::LEFT, true),
        (Buttons::UP | Buttons::RIGHT, false),
    ] {
        assert_eq!(console.hold(Buttons::LEFT).run(1).hold(buttons).run(1).sprites()[0].mirrored, is_mirrored);
    }
}
