//! What keeps a game within its own memory, and within a console's.

use std::cell::RefCell;

use telson::*;
use telson_host::Console;

use crate::lab::*;

thread_local! {
    static OTHER: RefCell<Option<Console<Twins>>> = const { RefCell::new(None) };
}

fn swap_with_the_other(world: &mut World<Twins>) {
    OTHER.with_borrow(|other| std::mem::swap(world, &mut other.as_ref().unwrap().world()));
}

lab_game!(Twins in Lab: Leaver, Stayer);
actor!(Extra = Kind::still());
actor!(Stayer = Kind::still());
actor!(Leaver = Kind::still(); fn on_tick(me: &mut Me<Self>) { swap_with_the_other(me.world) });

const SWAPPED: &str = "a world has been swapped for another";

fn twins() -> Console<Twins> {
    OTHER.set(Some(playing(open(20, 14))));
    playing(open(20, 14))
}

fn panic_of(work: impl FnOnce()) -> String {
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_err();
    panic.downcast_ref::<&str>().map_or_else(|| panic.downcast_ref::<String>().unwrap().clone(), |&text| text.into())
}

#[test]
fn an_actor_cannot_reach_its_slot_through_another_world() {
    let console = twins();
    let mut world = console.world();
    let stayer = world.spawn(Stayer, Point::ZERO).unwrap();
    let mut me = world.get::<Stayer>(stayer).unwrap();
    swap_with_the_other(me.world);
    assert!(panic_of(|| _ = me.point()).starts_with(SWAPPED));
    assert!(panic_of(|| me.position = Vector::ZERO).starts_with(SWAPPED));
}

#[test]
fn the_update_does_not_go_on_in_another_world() {
    let mut console = twins();
    console.world().spawn(Leaver, Point::ZERO).unwrap();
    console.world().spawn(Stayer, Point::ZERO).unwrap();
    assert!(panic_of(|| _ = console.run(1)).starts_with(SWAPPED));
}

#[test]
fn a_game_that_outgrows_a_consoles_heap_fails_even_if_only_for_a_moment() {
    let mut console = playing::<Twins>(open(20, 14));
    console.world().start_script(async |_| drop(std::hint::black_box(vec![0_u8; 30_000])));
    assert!(panic_of(|| _ = console.run(1)).starts_with("out of memory: the game needs about 30"));
}

#[test]
fn a_script_on_every_tick_fills_the_heap() {
    let mut console = playing::<Twins>(open(20, 14));
    console.world().start_script(async |script| {
        loop {
            script.with(|world| world.start_script(async |script| script.sleep(9999).await));
            script.sleep(1).await;
        }
    });
    console.run(100);
    assert!(panic_of(|| _ = console.run(900)).starts_with("out of memory"));
}

#[test]
fn only_what_the_game_holds_at_once_counts_against_its_heap() {
    let mut consoles = [(); 2].map(|()| playing::<Twins>(open(20, 14)));
    let tests_own = vec![0_u8; 1 << 20];
    for console in &mut consoles {
        console.world().start_script(async |script| {
            loop {
                let held = std::hint::black_box(vec![0_u8; 12_000]);
                println!("{:99}", held.len());
                script.sleep(1).await;
            }
        });
        console.run(1000);
    }
    assert_eq!((consoles.map(|console| console.frames()), tests_own.len()), ([1001; 2], 1 << 20));
}
