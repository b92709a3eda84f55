//! Structs of bytes, which sit at odd addresses and are copied and compared whole.

use core::hint::black_box;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Colour([u8; 3]);

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    front: Colour,
    back: Colour,
    glyph: u8,
}

#[inline(never)]
fn inverted(cell: Cell) -> Cell {
    Cell { front: cell.back, back: cell.front.max(cell.back), glyph: !cell.glyph }
}

pub fn check() -> u32 {
    let mut cells: [Cell; 9] = core::array::from_fn(|i| {
        let i = black_box(i as u8);
        Cell { front: Colour([i, i * 9, 7]), back: Colour([4, i, i * 20]), glyph: i }
    });
    for i in 0..20 {
        cells[i % 9] = inverted(cells[black_box(i * 4 % 9)]);
        cells.swap(black_box(i % 7), 8);
    }
    cells.iter().fold(0, |hash: u32, cell| {
        let [r, g, b] = cell.front.0;
        hash.rotate_left(9) ^ u32::from_le_bytes([r, g, b, cell.glyph]) ^ u32::from(*cell == cells[0])
    })
}
