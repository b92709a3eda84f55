//! Timers and pushes for kinds that have not asked for them.

use telson::{Actor, Fx, Handle, Kind, Me, Point, Side, Vector, fx};
use telson_host::Console;

use crate::lab::*;

lab_game!(Plain in Lab: Crate, Pushable);

actor!(Extra = Kind::still().body(-4, -4, 8, 8);
    fn on_timer(me: &mut Me<Self>) {
        note!(me.world, "{}", me.world.frame());
    }

    fn on_wall(me: &mut Me<Self>, side: Side, _: Point) {
        note!(me.world, "{side:?}");
    }
);
actor!(Crate = Kind::still().body(-4, -4, 8, 8));
actor!(Pushable = Kind::still().body(-4, -4, 8, 8).pushable());

const RIGHTWARD: Vector = Vector::new(fx!(8), Fx::ZERO);

fn beside_a_wall<A: Actor<Game = Plain>>() -> (Console<Plain>, Handle) {
    let console = playing(drawn("....#"));
    let actor = console.world().spawn(A::default(), Point::new(8, 8)).unwrap();
    (console, actor)
}

fn columns(console: &mut Console<Plain>, actor: Handle, frames: u32) -> Vec<i16> {
    console.track(actor, frames).iter().map(|at| at.x).collect()
}

#[test]
fn a_timer_that_is_set_runs_out_once() {
    let (mut console, extra) = beside_a_wall::<Extra>();
    assert!(notes!(console.run(9)).is_empty());
    console.world().get::<Extra>(extra).unwrap().set_timer(3);
    assert_eq!(notes!(console.run(90)), ["13"]);
    console.world().body_mut(extra).unwrap().set_timer(5);
    assert_eq!(notes!(console.run(90)), ["105"]);
}

#[test]
fn a_push_through_a_handle_lasts_its_ticks_and_meets_walls() {
    let (mut console, extra) = beside_a_wall::<Extra>();
    console.world().body_mut(extra).unwrap().push(RIGHTWARD, 2);
    assert_eq!(columns(&mut console, extra, 3), [16, 24, 24]);
    console.world().body_mut(extra).unwrap().push(RIGHTWARD, 5);
    assert_eq!(columns(&mut console, extra, 6), [32, 40, 48, 56, 60, 60]);
    assert_eq!(notes!(console), ["Right"]);
}

#[test]
fn a_knock_back_is_the_same_with_the_flag_or_without() {
    fn knocked<A: Actor<Game = Plain>>() -> Vec<i16> {
        let (mut console, actor) = beside_a_wall::<A>();
        console.world().get::<A>(actor).unwrap().knock_back(RIGHTWARD, 3);
        columns(&mut console, actor, 4)
    }
    assert_eq!([knocked::<Extra>(), knocked::<Pushable>()], [[16, 23, 29, 29]; 2]);
}

#[test]
fn a_change_to_an_unpushable_kind_stops_only_a_pushable_ones_push() {
    fn changed<A: Actor<Game = Plain>>() -> Vec<i16> {
        let (mut console, actor) = beside_a_wall::<A>();
        console.world().get::<A>(actor).unwrap().push(RIGHTWARD, 3);
        console.world().morph(actor, Crate);
        columns(&mut console, actor, 4)
    }
    assert_eq!([changed::<Extra>(), changed::<Pushable>()], [[16, 24, 32, 32], [16; 4]]);
}
