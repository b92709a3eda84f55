//! Fixed-point actors that fall, bounce and wrap.

use core::hint::black_box;

#[derive(Clone, Copy)]
struct Actor {
    x: i32,
    y: i32,
    dx: i32,
    dy: i32,
    is_alive: bool,
}

pub fn check() -> u32 {
    let mut actors: [Actor; 12] = core::array::from_fn(|i| {
        let i = black_box(i as i32);
        Actor { x: i << 20, y: 0, dx: (i - 6) * 0x4800, dy: 0, is_alive: i % 5 != 0 }
    });
    for _ in 0..90 {
        for actor in actors.iter_mut().filter(|actor| actor.is_alive) {
            actor.dy = (actor.dy + 0x3000).min(0x6_0000);
            actor.x = (actor.x + actor.dx).rem_euclid(320 << 16);
            actor.y += actor.dy;
            if actor.y >> 16 > 100 {
                actor.dy = -actor.dy * 3 / 4;
            }
        }
    }
    actors.iter().fold(0, |sum: u32, actor| sum.rotate_left(3) ^ (actor.x ^ actor.y) as u32)
}
