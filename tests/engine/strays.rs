//! Actors that leave the level.

use telson::{Buttons, Facing, Jump, Kind, Point, Recycle, fx};

use crate::lab::*;

lab_game!(Void in Lab: Faller, Flier, Comet);
actor!(Extra = Kind::walker(fx!(3)).recycle(Recycle::Never));
actor!(Faller = Kind::platformer(fx!(2), fx!(4), Jump::Cut(fx!(4))).body(-6, -16, 12, 16));
actor!(Flier = Kind::steered(fx!(14)));
actor!(Comet = Kind::traveller(fx!(3000)).facing(Facing::UP_LEFT).recycle(Recycle::Never));

#[test]
fn a_player_who_falls_off_the_map_stops_below_it_and_the_camera_stays_down() {
    let mut console = playing::<Void>(open(20, 40));
    let hero = console.world().spawn(Faller, Point::new(100, 600)).unwrap();
    console.run(100);
    for _ in 0..6000 {
        assert_eq!(console.run(1).world().camera.position().y, 640 - 224);
    }
    assert_eq!(console.point(hero), Point::new(100, 640 + 1280));
}

#[test]
fn a_player_stops_on_every_side_of_the_largest_level_and_can_come_back() {
    let mut console = playing::<Void>(open(1920, 1920));
    let hero = console.world().spawn(Flier, Point::new(30_000, 30_000)).unwrap();
    for (buttons, rim) in [(Buttons::RIGHT | Buttons::DOWN, 32_000), (Buttons::LEFT | Buttons::UP, -1280)] {
        assert_eq!(console.hold(buttons).run(2500).point(hero), Point::new(rim, rim));
    }
    assert_eq!(console.hold(Buttons::RIGHT).run(1).point(hero).x, -1266);
}

#[test]
fn no_actor_that_is_never_recycled_comes_round_again() {
    let mut console = playing::<Void>(open(20, 14));
    let walker = console.world().spawn(Extra, Point::new(100, 300)).unwrap();
    let comet = console.world().spawn(Comet, Point::new(100, 100)).unwrap();
    assert!(console.track(walker, 6000).iter().all(|at| (100..3000).contains(&at.x) && (300..4000).contains(&at.y)));
    assert_eq!(console.point(comet), Point::new(-1280, -1280));
}
