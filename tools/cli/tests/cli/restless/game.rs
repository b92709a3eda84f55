//! The camera and the spawn window change at random among huddles of sleepers, with a pool that is often full.
#![no_std]

use telson::*;

telson::game!(Restless with Snail, Homer);

#[derive(Default, Hash)]
pub struct Restless {
    /// Depends on who has woken, on which tick and in what order.
    trail: u16,
    wakes: u16,
}

/// Half are on a coarse grid, so that actors share positions and land exactly on edges.
fn point(world: &mut World<Restless>, low: i16, high: i16) -> Point {
    let mask = if world.random.one_in(2) { !31 } else { !0 };
    Point::new(world.random.within(low..high) & mask, world.random.within(low..high) & mask)
}

impl Game for Restless {
    fn on_start(world: &mut World<Self>) {
        world.load_level(level::FIELD);
    }

    fn on_tick(world: &mut World<Self>) {
        let camera = world.camera.position();
        let target = if world.random.one_in(16) { point(world, 0, 900) } else { camera + point(world, -20, 33) };
        world.camera.move_to(target);
        if world.random.one_in(24) {
            let (corner, size) = (point(world, -200, 100), point(world, -20, 700));
            world.set_spawn_window(Rect::new(corner.x, corner.y, size.x, size.y));
        }
        if world.frame() < 250 {
            let (at, number) = (camera + point(world, -300, 500), world.frame() as u16);
            _ = if number % 4 == 0 { world.spawn(Homer(number), at) } else { world.spawn(Snail(number), at) };
        }
        if world.frame() % 500 == 0 {
            info!("{} have woken", world.game.wakes);
        }
    }
}

impl Restless {
    fn note(&mut self, number: u16) {
        (self.trail, self.wakes) = (self.trail.rotate_left(3).wrapping_add(number), self.wakes + 1);
    }
}

#[derive(Default, Hash)]
struct Snail(u16);

impl Actor for Snail {
    const KIND: Kind = Kind::still().spawn_hook_after_recycle();

    fn on_spawn(me: &mut Me<Self>) {
        let number = me.state().0 ^ me.world.frame() as u16;
        me.world.game.note(number);
    }
}

/// It goes dormant in the spawn window, and so has to be armed.
#[derive(Default, Hash)]
struct Homer(u16);

impl Actor for Homer {
    const KIND: Kind = Kind::still().timer(3).recycle_after_destroy().spawn_hook_after_recycle();

    fn on_spawn(me: &mut Me<Self>) {
        let number = me.state().0 ^ me.world.frame() as u16;
        me.world.game.note(number);
    }

    fn on_timer(me: &mut Me<Self>) {
        me.destroy();
    }
}
