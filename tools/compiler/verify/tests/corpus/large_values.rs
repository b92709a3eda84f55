//! Arrays passed, returned and swapped by value.

use core::hint::black_box;

#[derive(Clone, PartialEq)]
struct Save {
    name: [u8; 13],
    flags: [u16; 41],
    scores: [u32; 90],
}

#[inline(never)]
fn advance(mut save: Save, level: usize) -> Save {
    save.flags[level] ^= 0x8001;
    save.name.rotate_left(level % 13);
    Save { scores: save.scores.map(|score| score * 2 + level as u32), ..save }
}

pub fn check() -> u32 {
    let mut current = black_box(Save { name: *b"player number", flags: [0x0101; 41], scores: [0; 90] });
    let mut backup = current.clone();
    for level in black_box([3, 40, 7]) {
        current = advance(current, level);
        core::mem::swap(&mut current, &mut backup);
    }
    u32::from(current == backup)
        + backup.scores[89] * 2
        + u32::from(current.flags[40]) * 256
        + (u32::from(backup.name[0]) << 24)
}
