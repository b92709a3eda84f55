//! The cells that have animated tiles, and which of them show an old picture.

use telson::{Point, Rect};

use super::cells::{self, Cells, bit, bits};

const GROUPS: usize = 8;

/// Cells that are in few rows, with a bit for each of those.
struct Sparse {
    rows: u32,
    cells: Cells,
}

pub struct Animated {
    /// A bit for each group with a change.
    changed: u8,
    outdated: Sparse,
    /// By the low bits of their [animations' numbers](crate::data::TileLayout::animation).
    groups: [Sparse; GROUPS],
}

impl Animated {
    pub const NONE: Self = {
        const EMPTY: Sparse = Sparse { rows: 0, cells: Cells::NONE };
        Self { changed: 0, outdated: EMPTY, groups: [EMPTY; _] }
    };

    /// For a cell that has a new tile, with the old one's animation and its own.
    #[inline(never)]
    pub fn note(&mut self, cell: Point, animations: [u16; 2]) {
        for animation in animations.into_iter().filter(|&animation| animation != 0) {
            let Sparse { rows, cells } = &mut self.groups[usize::from(animation) % GROUPS];
            *cells.row(cell.y) ^= bit(cell.x);
            *rows = if *cells.row(cell.y) == 0 { *rows & !bit(cell.y) } else { *rows | bit(cell.y) };
        }
    }

    /// For an animation that has a new picture.
    #[inline(always)]
    pub fn change(&mut self, animation: u16) {
        self.changed |= 1 << (usize::from(animation) % GROUPS);
    }

    #[inline(always)]
    pub fn has_news(&self) -> bool {
        self.changed != 0 || self.outdated.rows != 0
    }

    /// Takes out the first run of up to `longest` held cells that show an old picture.
    #[inline(never)]
    pub fn take_outdated(&mut self, held: &Rect, longest: i16) -> Option<Rect> {
        if self.changed != 0 {
            self.outdate(held);
        }
        let Sparse { rows, cells } = &mut self.outdated;
        while *rows != 0 {
            let row = cells::first(*rows, held.top);
            let run = cells.take_run(held, row, longest);
            if *cells.row(row) == 0 {
                *rows ^= bit(row);
            }
            if run.is_some() && row < held.bottom {
                return run;
            }
        }
        None
    }

    #[inline(never)]
    fn outdate(&mut self, held: &Rect) {
        let (mut changed, held_rows) = (core::mem::take(&mut self.changed), bits(held.top, held.bottom));
        for group in &mut self.groups {
            if changed & 1 != 0 && group.rows & held_rows != 0 {
                self.outdated.rows |= group.rows & held_rows;
                cells::span(group.rows & held_rows, held.top)
                    .for_each(|row| *self.outdated.cells.row(row) |= *group.cells.row(row));
            }
            changed >>= 1;
            if changed == 0 {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_held_cells_of_a_changed_animation_come_out_and_each_once() {
        let (mut animated, held) = (Animated::NONE, Rect::new(25, 20, 23, 17));
        for (x, y, animation) in [(31, 33, 1), (32, 33, 1), (30, 21, 1), (26, 22, 1), (27, 22, 2), (30, 38, 1)] {
            animated.note(Point::new(x, y), [0, animation]);
        }
        animated.note(Point::new(26, 22), [1, 0]);
        animated.change(1);
        let runs = core::iter::from_fn(|| animated.take_outdated(&held, 4));
        assert!(runs.eq([Rect::new(30, 21, 1, 1), Rect::new(31, 33, 2, 1)]));
        assert!(!animated.has_news());
    }
}
