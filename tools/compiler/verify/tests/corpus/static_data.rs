//! Statics that point at each other, start non-zero, start zero, or start nearly all zero.

use core::hint::black_box;

struct Room {
    number: u8,
    exits: [&'static Room; 2],
    label: &'static str,
    depth: f32,
}

static HALL: Room = Room { number: 1, exits: [&CELLARS[1], &CELLARS[0]], label: "hall", depth: 0.5 };
static CELLARS: [Room; 2] = [
    Room { number: 2, exits: [&HALL, &CELLARS[1]], label: "", depth: -3.0 },
    Room { number: 3, exits: [&CELLARS[0], &HALL], label: "wine cellar", depth: 9e9 },
];
static mut VISITS: [u8; 5] = [0; 5];
static mut PURSE: (u8, i128, u16) = (7, -1 << 70, 0x1234);
#[repr(C)]
struct Sparse([u8; 301], u8, [u16; 200], &'static Room, [u8; 3], [u8; 99], u8);
static mut SPARSE: Sparse = Sparse([0; _], 9, [0; _], &HALL, [1, 0, 2], [0; _], 5);

pub fn check() -> u32 {
    // SAFETY: nothing else uses them.
    let (visits, purse) = unsafe { black_box((&mut *(&raw mut VISITS), &mut *(&raw mut PURSE))) };
    // SAFETY: the same.
    let sparse = unsafe { black_box(&mut *(&raw mut SPARSE)) };
    let bytes = [&sparse.0[..], &[sparse.1], &sparse.4, &sparse.5, &[sparse.6]];
    purse.2 = bytes.into_iter().flatten().fold(purse.2, |sum, &byte| sum.rotate_left(1) ^ u16::from(byte));
    let mut room = sparse.3;
    for turn in 0..19 {
        room = room.exits[turn % 3 % 2];
        visits[usize::from(room.number)] += 1;
        purse.2 ^= (room.label.len() << (turn % 8)) as u16 ^ (room.depth.to_bits() >> 20) as u16;
    }
    u32::from_be_bytes([visits[0], visits[1], visits[2], visits[3]])
        ^ u32::from(purse.0)
        ^ (purse.1 >> 60) as u32
        ^ u32::from(purse.2) << 16
}
