//! The cells that a wipe has changed, which are drawn as there is time.

use telson::Rect;

pub struct Backlog(heapless::Vec<Rect, 48, u16>);

impl Backlog {
    pub const NONE: Self = Self(heapless::Vec::new());

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Says whether it has taken some held cells. If not, they must be drawn now.
    #[inline(always)]
    pub fn put_off(&mut self, area: Rect) -> bool {
        self.0.push(area).is_ok()
    }

    /// Takes about `most` held cells of the oldest area that is, or is not, in `view`.
    #[inline(never)]
    pub fn take(&mut self, held: &Rect, (view, is_in_view): (&Rect, bool), most: i16) -> Option<Rect> {
        let place = self.0.iter().position(|area| area.overlaps(*view) == is_in_view)?;
        let (mut batch, rest) = (self.0[place].clipped(*held), &mut self.0[place]);
        *rest = batch;
        if batch.height() > batch.width() {
            batch.bottom = batch.bottom.min(batch.top + (most / batch.width().max(1)).max(1));
            rest.top = batch.bottom;
        } else {
            batch.right = batch.right.min(batch.left + (most / batch.height().max(1)).max(1));
            rest.left = batch.right;
        }
        if rest.is_empty() {
            self.0.remove(place);
        }
        Some(batch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_come_out_in_batches_and_those_in_view_apart_from_the_rest() {
        let (mut backlog, held, view) = (Backlog::NONE, Rect::new(0, 0, 23, 17), Rect::new(1, 1, 20, 14));
        let areas = [Rect::new(0, 0, 30, 1), Rect::new(5, 1, 1, 14), Rect::new(0, 7, 12, 1)];
        assert!(areas.into_iter().all(|area| backlog.put_off(area)));
        let in_view = core::iter::from_fn(|| backlog.take(&held, (&view, true), 12));
        assert!(in_view.eq([Rect::new(5, 1, 1, 12), Rect::new(5, 13, 1, 2), areas[2]]));
        let margins = core::iter::from_fn(|| backlog.take(&held, (&view, false), 12));
        assert!(margins.eq([Rect::new(0, 0, 12, 1), Rect::new(12, 0, 11, 1)]));
        assert!(backlog.is_empty());
    }
}
