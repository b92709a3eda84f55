//! Tables that a word indexes, either side of the 32 KiB that a signed word can span.

use core::hint::black_box;

const fn squares<const N: usize>() -> [u32; N] {
    let (mut table, mut index) = ([0; N], 0);
    while index < N {
        table[index] = (index * index) as u32;
        index += 1;
    }
    table
}

static NEAR: [u32; 8191] = squares();
static FAR: [u32; 8200] = squares();

/// Its items are of a size that takes a multiplication, and far into it.
#[repr(C)]
struct Ledger {
    before: [u32; 5000],
    entries: [[u16; 3]; 2000],
}

static LEDGER: Ledger = {
    let (mut entries, mut index) = ([[0; 3]; 2000], 0);
    while index < entries.len() {
        entries[index][2] = index as u16;
        index += 1;
    }
    Ledger { before: squares(), entries }
};

/// A byte reaches 32 KiB of the first rows, and 64 KiB of the second.
fn by_byte(index: u8) -> u32 {
    static ROWS: [u32; 16384] = squares();
    let rows = black_box(&ROWS);
    rows.as_chunks::<32>().0[usize::from(index)][31] ^ rows.as_chunks::<64>().0[usize::from(index)][1]
}

pub fn check() -> u32 {
    let entry = |index: u16| LEDGER.entries.get(usize::from(black_box(index))).map_or(3, |entry| entry[2].into());
    let others = [0, 1, 1999, 2000].map(entry).into_iter().chain([0, 127, 128, 255].map(|it| by_byte(black_box(it))));
    let start = others.fold(LEDGER.before[black_box(9)], |hash, value| hash.rotate_left(5) ^ value);
    [0_u16, 1, 4096, 8190, 8191, 8192, 8199, 0x8000, 0xFFFF].into_iter().fold(start, |hash: u32, index| {
        let (near, far) = (NEAR.get(usize::from(black_box(index))), FAR.get(usize::from(black_box(index))));
        hash.rotate_left(3) ^ near.map_or(7, |near| *near) ^ far.map_or(9, |far| far << 1)
    })
}
