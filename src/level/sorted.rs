//! Searching a list that is sorted by its cells' columns, and then by their rows.

use crate::Point;

/// The list without the items that come before a cell. It has room for `most`.
///
/// A 68000 is slow to halve a range, so the leaps are constants. With no loop, a search that is never used compiles away.
#[inline(always)]
pub fn onward_from<T>(mut rest: &[T], most: usize, at: Point, cell_of: impl Fn(&T) -> Point) -> &[T] {
    macro_rules! leap {
        ($count:literal) => {
            match rest.get($count - 1).filter(|_| $count <= most).map(&cell_of) {
                Some(last) if last.x <= at.x && (last.x < at.x || last.y < at.y) => {
                    rest = &rest[$count..];
                    true
                }
                _ => false,
            }
        };
    }
    if rest.len() >= 16 {
        while most >= 1024 && leap!(1024) {}
        _ = (leap!(512), leap!(256), leap!(128), leap!(64), leap!(32), leap!(16));
    }
    _ = (leap!(8), leap!(4), leap!(2), leap!(1));
    rest
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn it_leaves_all_that_are_not_before_the_cell() {
        for length in [0, 1, 15, 16, 17, 528, 1023, 1024, 2500] {
            let cells = Vec::from_iter((0..length).map(|place| Point::new(place / 3 * 2, place % 3 * 2)));
            for at in (-1..length).flat_map(|x| [-1, 0, 1, 4, 5].map(|y| Point::new(x, y))) {
                let later = &cells[cells.partition_point(|&cell| cell < at)..];
                assert_eq!(onward_from(&cells, cells.len(), at, |&cell| cell).len(), later.len());
            }
        }
    }
}
