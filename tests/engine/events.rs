//! Event rectangles and teleports.

use telson::asset::EventArea;
use telson::{Actor, Buttons, Event, Handle, Kind, Me, Player, Point, Rect, Spot, fx};
use telson_host::Console;

use crate::lab::*;

lab_game!(Doors in Lab:);

#[derive(Default, Hash)]
struct Extra {
    keys: u16,
}

impl Actor for Extra {
    const KIND: Kind = Kind::steered(fx!(4)).body(0, 0, 8, 8);

    fn on_event_enter(me: &mut Me<Self>, event: Event) {
        note!(me.world, "enter {} at {}", event.0, me.point().x);
    }

    fn on_event_exit(me: &mut Me<Self>, event: Event) {
        note!(me.world, "exit {} at {}", event.0, me.point().x);
    }
}

const DOORWAY: Rect = Rect::new(20, 0, 16, 16);

fn walking_among(events: &[EventArea]) -> (Console<Doors>, Handle) {
    walking_toward(events, &[])
}

fn door(exit: u16, place: Rect) -> EventArea {
    EventArea { exit, teleports: true, ..area(1, place) }
}

fn walking_toward(events: &[EventArea], exits: &[Spot]) -> (Console<Doors>, Handle) {
    let exits = Vec::from_iter(exits.iter().copied().map(leak)).leak();
    let console = playing::<Doors>(Plan { events: events.to_vec().leak(), exits, ..open(100, 14) });
    let hero = console.world().spawn(Extra { keys: 3 }, Point::ZERO).unwrap();
    (console, hero)
}

#[test]
fn a_players_box_enters_and_leaves_and_a_once_event_then_stops() {
    let (mut console, _) = walking_among(&[area(1, DOORWAY), EventArea { once: true, ..area(2, DOORWAY) }]);
    console.hold(Buttons::RIGHT).run(12).hold(Buttons::LEFT).run(12);
    let there = ["enter 1 at 16", "enter 2 at 16", "exit 1 at 36", "exit 2 at 36"];
    assert_eq!(notes!(console), [&there[..], &["enter 1 at 32", "exit 1 at 12"]].concat());
}

#[test]
fn a_teleport_takes_the_camera_along_and_does_not_bounce_back() {
    let level = open(1, 1).level();
    let (far, near) = (Point::new(1000, 0), Point::new(24, 0));
    let exits = [far, near].map(|position| Spot { level, position });
    let (mut console, hero) = walking_toward(&[door(0, DOORWAY), door(1, Rect::new(1000, 0, 16, 16))], &exits);
    console.hold(Buttons::RIGHT).run(4).hold(Buttons::NONE).run(1);
    assert_eq!(console.world().camera.position().x, 840);
    assert_eq!(console.run(10).point(hero), far);
    console.hold(Buttons::RIGHT).run(5).hold(Buttons::LEFT).run(2).hold(Buttons::NONE).run(1);
    assert_eq!(console.point(hero), near);
}

#[test]
fn a_teleport_to_another_level_brings_the_player_and_its_variables() {
    let level = Plan { id: 2, placements: leak([extra_at(Point::ZERO)]), ..open(100, 14) }.level();
    let spot = Spot { level, position: Point::new(800, 50) };
    let (mut console, before) = walking_toward(&[door(0, DOORWAY)], &[spot]);
    let world = console.hold(Buttons::RIGHT).run(5).world();
    let hero = world.player(Player::One).unwrap();
    assert_eq!((world.level(), world.actors().count(), world.camera.position().x), (Some(level), 1, 640));
    assert_eq!((world.state::<Extra>(hero).unwrap().keys, world.body(hero).unwrap().point()), (3, spot.position));
    assert!(world.body(before).is_none());
    drop(world);
    assert_eq!([console.brightness(), console.run(23).brightness()], [0, 16]);
}

#[test]
fn a_restart_at_a_spot_of_the_same_level_has_the_maps_own_player_there() {
    let level = Plan { placements: leak([extra_at(Point::ZERO)]), ..open(100, 14) }.level();
    let mut console = Console::<Doors>::new();
    console.world().load_level(level);
    console.run(1).world().for_each::<Extra>(|hero| hero.state().keys = 3);
    console.world().restart_at(leak(Spot { level, position: Point::new(800, 50) }));
    let world = console.run(1).world();
    let hero = world.player(Player::One).unwrap();
    assert_eq!((world.state::<Extra>(hero).unwrap().keys, world.body(hero).unwrap().point()), (0, Point::new(800, 50)));
    assert_eq!((world.actors().count(), world.camera.position().x), (1, 640));
}

#[test]
fn a_camera_zone_holds_the_view_while_a_player_is_in_it() {
    let (mut console, _) = walking_among(&[EventArea { camera_zone: true, ..area(1, Rect::new(400, 0, 320, 224)) }]);
    let mut camera_after = |frames| console.hold(Buttons::RIGHT).run(frames).world().camera.position().x;
    assert_eq!([99, 1, 30, 49, 61].map(&mut camera_after), [236, 244, 400, 400, 800]);
}
