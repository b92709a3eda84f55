//! A place among an animation's frames.
//!
//! A step is a comparison and an addition. With a slice's iterator beside the frame, it takes twice the cycles.
#![allow(unsafe_code)]

use core::ptr::{from_ref, null};

use crate::asset::Frame;

/// `frame` is in the same slice as `last` and no later, or both are null. `again` is in that slice too, or null.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    frame: *const Frame,
    last: *const Frame,
    /// What comes after the last.
    again: *const Frame,
}

// SAFETY: its pointers stand for `&'static Frame`.
unsafe impl Send for Cursor {}
// SAFETY: the same.
unsafe impl Sync for Cursor {}

impl Cursor {
    /// One that goes nowhere.
    #[inline(always)]
    pub fn at(frame: Option<&'static Frame>) -> Self {
        let frame = frame.map_or(null(), from_ref);
        Self { frame, last: frame, again: null() }
    }

    /// One that starts at a place in `frames`, and then goes round the last `repeats` of them.
    #[inline(always)]
    pub fn through(frames: &'static [Frame], first: usize, repeats: usize) -> Self {
        if first >= frames.len() {
            return Self::at(None);
        }
        let from_end = |count: usize| frames.as_ptr_range().end.wrapping_sub(count);
        let again = if (1..=frames.len()).contains(&repeats) { from_end(repeats) } else { null() };
        Self { frame: frames.as_ptr().wrapping_add(first), last: from_end(1), again }
    }

    #[inline(always)]
    pub fn frame(&self) -> Option<&'static Frame> {
        // SAFETY: it is null or within a static slice.
        unsafe { self.frame.as_ref() }
    }

    /// The place of its frame among the `frames` that it was made from.
    #[inline(always)]
    pub fn place_in(&self, frames: &[Frame]) -> usize {
        self.frame.addr().wrapping_sub(frames.as_ptr().addr()) / size_of::<Frame>()
    }

    /// Steps to the next frame, if there is one.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<&'static Frame> {
        // SAFETY: a frame that is not the last has another after it.
        unsafe {
            self.frame =
                if self.frame != self.last { self.frame.add(1) } else { self.again.as_ref().map(|_| self.again)? };
            Some(&*self.frame)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;
    use crate::asset::Picture;

    const fn frame(picture: u16) -> Frame {
        Frame { picture: Picture(picture), ticks: 1, bounds: Rect::EMPTY, cue: None, shape: None }
    }

    static FRAMES: [Frame; 4] = [frame(0), frame(1), frame(2), frame(3)];

    #[test]
    fn it_goes_to_the_end_and_then_round_the_repeats() {
        for (first, repeats) in (0..4).flat_map(|first| (0..=4).map(move |repeats| (first, repeats))) {
            let mut cursor = Cursor::through(&FRAMES, first, repeats);
            assert_eq!((cursor.frame(), cursor.place_in(&FRAMES)), (FRAMES.get(first), first));
            let expected = FRAMES[first + 1..].iter().chain(FRAMES[4 - repeats..].iter().cycle());
            assert!(core::iter::from_fn(|| cursor.advance()).take(12).eq(expected.take(12)));
        }
    }

    #[test]
    fn it_never_leaves_its_frames() {
        assert_eq!(Cursor::at(FRAMES.first()).advance(), None);
        assert_eq!(Cursor::through(&FRAMES, 4, 1).frame(), None);
        assert_eq!(Cursor::through(&[], 0, 0).advance(), None);
        assert_eq!(Cursor::through(&FRAMES, 3, 5).advance(), None);
    }
}
