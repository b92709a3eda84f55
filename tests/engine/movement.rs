//! The movements that do not jump, and wall responses.

use telson::asset::Path;
use telson::{Actor, Buttons, Facing, Handle, Kind, Me, Point, Side, Vector, Wall, fx};
use telson_host::Console;

use crate::lab::*;

lab_game!(Gym in Lab: Stopper, Bouncer, Fragile, Fuse, Ghost, Swimmer, Stepper, Cursor, Waver, Patrol, Walker, Careful, Moon,
    Limb, Badge, Cloud, Diver, Raft);

const fn ball(wall: Wall) -> Kind {
    Kind::traveller(fx!(5)).body(-4, -4, 8, 8).walls(wall)
}

actor!(Extra = Kind::still().body(-4, -4, 8, 8).pushable());
actor!(Stopper = ball(Wall::Block);
    fn on_wall(me: &mut Me<Self>, side: Side, cell: Point) {
        note!(me.world, "{side:?} {} {}", cell.x, cell.y);
    }
);
actor!(Raft = Kind::still().body(0, 0, 16, 4).rideable());
actor!(Bouncer = ball(Wall::Bounce));
actor!(Fragile = ball(Wall::Destroy));
actor!(Ghost = ball(Wall::Ignore));
actor!(Fuse = ball(Wall::ExpireTimer).timer(100);
    fn on_timer(me: &mut Me<Self>) {
        note!(me.world, "bang");
    }
);
actor!(Swimmer = Kind::steered(fx!(2)).acceleration(fx!(0.5)).body(-4, -4, 8, 8));
actor!(Stepper = Kind::grid_stepper(fx!(3)).body(-8, -8, 16, 16));
actor!(Cursor = Kind::pointer(fx!(8)));
actor!(Waver = Kind::wave(Vector::new(fx!(1), fx!(2)), Vector::new(fx!(0), fx!(0.25))));
actor!(Patrol = Kind::path_follower(fx!(2)));
actor!(Walker = Kind::walker(fx!(1)).body(-4, -8, 8, 8);
    fn on_land(me: &mut Me<Self>) {
        note!(me.world, "land {}", me.point().y);
    }
);
actor!(Careful = Kind::walker(fx!(1)).body(-4, -8, 8, 8).turn_at_ledges());
actor!(Moon = Kind::orbiter(fx!(64)).animation(&STAND));
actor!(Limb = Kind::parent_locked().animation(&STAND));
actor!(Badge = Kind::camera_locked().animation(&STAND));
actor!(Cloud = Kind::parallax_locked(0).animation(&STAND));
actor!(Diver = Kind::still().body(-4, -4, 8, 8);
    fn on_move(me: &mut Me<Self>) {
        me.slide(Vector::new(fx!(1), fx!(7)));
    }
);

const CENTRE: Point = Point::new(40, 40);

/// An actor in the middle of a room of three cells by three.
fn in_room(actor: impl Actor<Game = Gym>) -> (Console<Gym>, Handle) {
    let console = playing::<Gym>(drawn("##### #...# #...# #...# #####"));
    let handle = console.world().spawn(actor, CENTRE).unwrap();
    (console, handle)
}

fn xs(points: Vec<Point>) -> Vec<i16> {
    points.iter().map(|point| point.x).collect()
}

#[test]
fn a_wall_stops_an_actor_on_each_side_and_tells_it_once() {
    let cases = [
        (Facing::LEFT, (20, 40), "Left 0 2"),
        (Facing::RIGHT, (60, 40), "Right 4 2"),
        (Facing::UP, (40, 20), "Top 2 0"),
        (Facing::DOWN, (40, 60), "Bottom 2 4"),
    ];
    for (facing, (x, y), told) in cases {
        let (mut console, stopper) = in_room(Stopper);
        console.world().get::<Stopper>(stopper).unwrap().face(facing);
        assert_eq!(console.run(10).point(stopper), Point::new(x, y));
        assert_eq!(notes!(console), [told]);
    }
}

#[test]
fn the_other_wall_responses() {
    let (mut console, bouncer) = in_room(Bouncer);
    assert_eq!(xs(console.track(bouncer, 7)), [45, 50, 55, 60, 60, 55, 50]);
    assert_eq!(console.world().body(bouncer).unwrap().facing(), Facing::LEFT);
    let (mut console, fragile) = in_room(Fragile);
    assert_eq!([4, 1].map(|frames| console.run(frames).world().body(fragile).is_some()), [true, false]);
    let (mut console, ghost) = in_room(Ghost);
    assert_eq!(console.run(10).point(ghost).x, 90);
    assert_eq!(notes!(in_room(Fuse).0.run(10)), ["bang"]);
}

#[test]
fn steering_has_inertia() {
    let (mut console, swimmer) = in_room(Swimmer);
    assert_eq!(xs(console.hold(Buttons::RIGHT).track(swimmer, 5)), [40, 41, 43, 45, 47]);
    assert_eq!(xs(console.hold(Buttons::NONE).track(swimmer, 5)), [48, 49, 50, 50, 50]);
}

#[test]
fn a_grid_step_is_always_finished_and_never_into_a_wall() {
    let (mut console, stepper) = in_room(Stepper);
    console.hold(Buttons::LEFT).run(1).hold(Buttons::NONE);
    assert_eq!(xs(console.track(stepper, 6)), [34, 31, 28, 25, 24, 24]);
    assert_eq!(console.hold(Buttons::LEFT).run(20).point(stepper), Point::new(24, 40));
}

#[test]
fn a_pointer_passes_walls_and_stays_in_view() {
    let (mut console, cursor) = in_room(Cursor);
    assert_eq!(console.hold(Buttons::RIGHT | Buttons::UP).run(60).point(cursor), Point::new(319, 0));
}

#[test]
fn a_wave_swings_about_its_start_and_does_not_wander() {
    let (mut console, waver) = in_room(Waver);
    let lap = console.track(waver, 32);
    assert_eq!((lap.iter().map(|at| at.y).min(), lap.iter().map(|at| at.y).max()), (Some(31), Some(47)));
    assert_eq!(console.run(7 * 32).point(waver), CENTRE + Point::new(256, 0));
}

#[test]
fn an_open_path_is_followed_there_and_back_and_a_closed_one_round() {
    const CORNERS: &[Point] = &[Point::new(10, 10), Point::new(18, 10), Point::new(18, 16)];
    let far = Path { corners: leak([Point::new(200, 0), Point::new(300, 0)]), closed: false };
    for (closed, lap) in [(false, 14), (true, 12)] {
        let paths = leak([far, Path { corners: CORNERS, closed }]);
        let mut console = playing::<Gym>(Plan { paths, ..open(20, 14) });
        let patrol = console.world().spawn(Patrol, CORNERS[0]).unwrap();
        let first = console.track(patrol, lap);
        assert_eq!([first[3], first[6]], CORNERS[1..]);
        assert_eq!(console.run(50 * lap).track(patrol, lap), first);
    }
}

#[test]
fn a_walker_falls_lands_and_turns_at_walls() {
    let (mut console, walker) = in_room(Walker);
    let path = xs(console.track(walker, 200));
    assert_eq!((path.iter().min(), path.iter().max()), (Some(&20), Some(&60)));
    assert_eq!(notes!(console), ["land 64"]);
}

#[test]
fn a_careful_walker_keeps_to_its_ledge() {
    let mut console = playing::<Gym>(drawn("..... .---."));
    let careful = console.world().spawn(Careful, feet_in(2, 0)).unwrap();
    let path = console.track(careful, 200);
    assert!(path.iter().all(|at| at.y == 16));
    assert_eq!((path.iter().map(|at| at.x).min(), path.iter().map(|at| at.x).max()), (Some(19), Some(61)));
}

#[test]
fn a_push_lasts_its_ticks_fades_if_asked_and_meets_walls() {
    let (mut console, extra) = in_room(Extra);
    console.world().body_mut(extra).unwrap().push(Vector::new(fx!(3), fx!(0)), 2);
    assert_eq!(xs(console.track(extra, 3)), [43, 46, 46]);
    console.world().body_mut(extra).unwrap().knock_back(Vector::new(fx!(-8), fx!(0)), 9);
    assert_eq!(xs(console.track(extra, 5)), [38, 31, 24, 20, 20]);
    console.world().body_mut(extra).unwrap().push(Vector::new(fx!(3), fx!(0)), 9);
    console.run(1).world().body_mut(extra).unwrap().stop_push();
    assert_eq!(xs(console.track(extra, 2)), [23, 23]);
}

#[test]
fn a_movement_of_the_games_own_meets_walls_too() {
    let (mut console, diver) = in_room(Diver);
    assert_eq!(console.run(5).point(diver), Point::new(45, 60));
}

#[test]
fn children_keep_their_offset_or_circle_with_no_lag() {
    let (mut console, ghost) = in_room(Ghost);
    let mut world = console.world();
    let mut parent = world.get::<Ghost>(ghost).unwrap();
    let [limb, moon] = [parent.spawn_child(Limb, Point::new(10, 2)), parent.spawn_child(Moon, Point::new(10, 0))];
    parent.face(Facing::LEFT);
    drop(world);
    let offsets = [(); 2].map(|()| {
        console.run(1);
        [limb, moon].map(|child| console.point(child.unwrap()) - console.point(ghost))
    });
    assert_eq!(offsets, [[Point::new(-10, 2), Point::new(0, 10)], [Point::new(-10, 2), Point::new(-10, 0)]]);
}

#[test]
fn a_locked_actor_keeps_its_place_as_others_come_and_go_before_it() {
    let mut console = playing::<Gym>(Plan { ..FULLY_FEATURED });
    let earlier = console.world().spawn(Diver, CENTRE).unwrap();
    let badge = console.world().spawn(Badge, CENTRE).unwrap();
    console.world().camera.scroll(Vector::new(fx!(2), fx!(0)));
    let on_screen = |console: &mut Console<Gym>| console.run(3).point(badge) - console.world().camera.position();
    let place = on_screen(&mut console);
    console.world().destroy(earlier);
    assert_eq!(on_screen(&mut console), place);
    console.world().spawn(Raft, CENTRE).unwrap();
    assert_eq!(on_screen(&mut console), place);
}

#[test]
fn locked_actors_keep_to_the_view_or_the_backdrop() {
    let mut console = playing::<Gym>(Plan { ..FULLY_FEATURED });
    console.world().spawn(Badge, CENTRE).unwrap();
    console.world().spawn(Cloud, CENTRE).unwrap();
    console.world().camera.scroll(Vector::new(fx!(4), fx!(0)));
    let mut on_screen_after = |frames| xs(console.run(frames).sprites().iter().map(|sprite| sprite.position).collect());
    assert_eq!([on_screen_after(10), on_screen_after(90)], [[20, 40], [352, 40]]);
}
