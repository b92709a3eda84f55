//! Searching a list that is sorted by its cells' columns, and then by their rows.

use core::ops::Range;

use crate::{Point, Rect};

/// A 68000 reads so many items faster than it halves them.
const FEW: usize = 6;

/// The item that is for a cell.
#[inline(always)]
pub fn find<T>(sorted: &[T], at: Point, cell_of: impl Fn(&T) -> Point + Copy) -> Option<&T> {
    onward_from(sorted, at, cell_of).first().filter(|item| cell_of(item) == at)
}

/// The place of that item, or else where it belongs.
#[inline(always)]
pub fn place_of<T>(sorted: &[T], at: Point, cell_of: impl Fn(&T) -> Point + Copy) -> Result<usize, usize> {
    let rest = onward_from(sorted, at, cell_of);
    let place = sorted.len() - rest.len();
    if rest.first().is_some_and(|item| cell_of(item) == at) { Ok(place) } else { Err(place) }
}

/// The places of the items that are in an area's columns.
pub fn in_columns<T>(sorted: &[T], area: Rect, cell_of: impl Fn(&T) -> Point + Copy) -> Range<usize> {
    let rest = onward_from(sorted, Point::new(area.left, i16::MIN), cell_of);
    let start = sorted.len() - rest.len();
    start..start + rest.iter().take_while(|item| cell_of(item).x < area.right).count()
}

/// The list without the items that come before a cell.
#[inline(always)]
fn onward_from<T>(sorted: &[T], at: Point, cell_of: impl Fn(&T) -> Point) -> &[T] {
    let is_before = |item: &T| cell_of(item).x < at.x || cell_of(item).x == at.x && cell_of(item).y < at.y;
    let mut rest = narrowed(sorted, is_before);
    while let [first, later @ ..] = rest
        && is_before(first)
    {
        rest = later;
    }
    rest
}

/// Drops all but a few of the first items, which pass a test that the others fail.
#[inline(always)]
fn narrowed<T>(mut rest: &[T], is_before: impl Fn(&T) -> bool) -> &[T] {
    let mut doubtful = rest.len();
    while doubtful > FEW {
        doubtful /= 2;
        if let Some([middle, later @ ..]) = rest.get(doubtful..)
            && is_before(middle)
        {
            rest = later;
        }
    }
    rest
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn narrowing_drops_only_early_items_and_leaves_few_of_them() {
        for (length, early) in (0..70).flat_map(|length| (0..=length).map(move |early| (length, early))) {
            let items = Vec::from_iter(0..length);
            let dropped = length - narrowed(&items, |&item| item < early).len();
            assert!(dropped <= early && early - dropped <= FEW, "{dropped} of {early} in {length}");
        }
    }

    #[test]
    fn each_search_agrees_with_a_look_at_every_item() {
        let mut cells = Vec::from_iter(Rect::new(0, 0, 12, 9).points().filter(|cell| (cell.x * 5 + cell.y) % 3 != 0));
        cells.sort();
        for cells in (0..=cells.len()).map(|length| &cells[..length]) {
            for at in Rect::new(-1, -1, 14, 11).points() {
                assert_eq!(place_of(cells, at, |&cell| cell), cells.binary_search(&at));
                assert_eq!(find(cells, at, |&cell| cell), cells.iter().find(|&&cell| cell == at));
                let area = Rect::new(at.x, 0, at.y, 1);
                let inside = cells.iter().filter(|cell| (area.left..area.right).contains(&cell.x));
                assert!(cells[in_columns(cells, area, |&cell| cell)].iter().eq(inside));
            }
        }
    }
}
