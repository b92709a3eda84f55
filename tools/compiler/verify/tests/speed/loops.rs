//! Three loops like an engine's. `loops.c` has their twins, line for line.

use core::hint::black_box;

const COUNT: usize = 40;
const FRAMES: u16 = 60;
const MAP_COLUMNS: usize = 64;

#[derive(Clone, Copy)]
#[repr(C)]
struct Actor {
    x: i32,
    y: i32,
    dx: i32,
    dy: i32,
    tile: u16,
    width: i16,
    height: i16,
    timer: u8,
    is_visible: bool,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Sprite {
    y: i16,
    link: u16,
    tile: u16,
    x: i16,
}

static MAP: [u8; MAP_COLUMNS * 16] = {
    let (mut map, mut cell) = ([0; _], 12 * MAP_COLUMNS);
    while cell < map.len() {
        map[cell] = 1;
        cell += 1;
    }
    map
};

fn pixel(position: i32) -> i16 {
    (position >> 16) as i16
}

fn cast() -> [Actor; COUNT] {
    core::array::from_fn(|n| Actor {
        x: (n as i32 * 11) << 16,
        y: (n as i32 & 7) << 20,
        dx: (n as i32 - 20) << 12,
        dy: 0,
        tile: n as u16,
        width: 16,
        height: 24,
        timer: 0,
        is_visible: n & 7 != 3,
    })
}

#[inline(never)]
fn update(actors: &mut [Actor]) -> u16 {
    let mut landings = 0;
    for actor in actors {
        actor.dy = (actor.dy + 0x4000).min(0x6_0000);
        actor.x += actor.dx;
        actor.y += actor.dy;
        let (column, row) = ((pixel(actor.x) >> 4) as usize & 63, (pixel(actor.y) >> 4) as usize & 15);
        if MAP[row * MAP_COLUMNS + column] != 0 {
            actor.dy = -0x4_0000;
            landings += 1;
        }
        actor.timer += 1;
        if actor.timer == 6 {
            actor.timer = 0;
            actor.tile ^= 4;
        }
    }
    landings
}

#[inline(never)]
fn draw(actors: &[Actor], sprites: &mut [Sprite; COUNT], camera: i16) -> u16 {
    let (mut count, mut free) = (0, sprites.iter_mut());
    for actor in actors {
        let (x, y) = (pixel(actor.x) - camera, pixel(actor.y));
        if actor.is_visible && x > -actor.width && x < 320 && y < 224 {
            let Some(sprite) = free.next() else { break };
            count += 1;
            *sprite = Sprite { y: y + 128, link: 0x0600 | count, tile: actor.tile * 6, x: x + 128 };
        }
    }
    count
}

#[inline(never)]
fn collide(mut actors: &[Actor]) -> u16 {
    let mut hits = 0;
    while let [a, others @ ..] = actors {
        let (left, top) = (pixel(a.x), pixel(a.y));
        let (right, bottom) = (left + a.width, top + a.height);
        for b in others {
            if pixel(b.x) < right && left < pixel(b.x) + b.width && pixel(b.y) < bottom && top < pixel(b.y) + b.height {
                hits += 1;
            }
        }
        actors = others;
    }
    hits
}

pub fn actor_update() -> u32 {
    let mut actors = cast();
    (0..black_box(FRAMES)).map(|_| u32::from(update(black_box(&mut actors[..])))).sum()
}

pub fn sprite_list() -> u32 {
    let (actors, mut sprites) = (cast(), [Sprite { y: 0, link: 0, tile: 0, x: 0 }; COUNT]);
    let mut frame = |camera| draw(black_box(&actors[..]), black_box(&mut sprites), camera as i16);
    (0..black_box(FRAMES)).map(|camera| u32::from(frame(camera))).sum()
}

pub fn box_tests() -> u32 {
    let actors = cast();
    (0..black_box(FRAMES)).map(|_| u32::from(collide(black_box(&actors[..])))).sum()
}
