//! The pictures of animated tiles that wait for a vertical blank. When too many do, some are late.

use m68k_rt::in_word;
use telson::Point;

use crate::Art;
use crate::dma::setup_cost;
use crate::layout::{Animation, PATTERN_WORDS, TILE_PATTERNS, Upload, zone};

/// Two lists in one.
#[derive(Clone, Copy)]
pub struct Entry {
    /// An animation in the queue, which has the oldest first.
    queued: u16,
    /// One more than the picture that this entry's own animation waits to show, or zero.
    wanted: u16,
}

impl Entry {
    pub const IDLE: Self = Self { queued: 0, wanted: 0 };
}

pub struct Animations {
    all: &'static [Animation],
    /// At least one for each of them.
    pub entries: &'static mut [Entry],
    length: u16,
    /// How many at the end of the queue are to miss the next blank.
    late: u16,
}

impl Animations {
    pub const fn new() -> Self {
        Self { all: &[], entries: &mut [], length: 0, late: 0 }
    }

    /// Starts a scene.
    pub fn load(&mut self, all: &'static [Animation]) {
        self.entries[..all.len()].fill(Entry::IDLE);
        (self.all, self.length, self.late) = (all, 0, 0);
    }

    #[inline(always)]
    pub fn are_waiting(&self) -> bool {
        self.length != 0
    }

    /// More than so many are far over any budget.
    #[inline(always)]
    pub fn cost(&self, art: &Art) -> u16 {
        // Hidden from the compiler, which would multiply even by zero.
        if self.are_waiting() { in_word(self.length.min(64)) as u16 * cost_of_one(art) } else { 0 }
    }

    #[inline(always)]
    pub fn show(&mut self, animation: u16, picture: u8) {
        if usize::from(animation) < self.all.len() {
            // SAFETY: each animation has an entry, and is in the queue at most once.
            unsafe {
                let wanted = &mut self.entries.get_unchecked_mut(usize::from(animation)).wanted;
                if core::mem::replace(wanted, u16::from(picture) + 1) == 0 {
                    self.entries.get_unchecked_mut(usize::from(self.length)).queued = animation;
                    self.length += 1;
                }
            }
        }
    }

    /// Leaves the next blank as many as `room` pays for, and those near the view first.
    pub fn postpone(&mut self, art: &Art, room: u16, camera: Point) {
        let corner = camera.cell();
        let view = [corner.x, corner.y].map(|first| [0, 8, 16, 21].iter().fold(0, |all, far| all | zone(first + far)));
        let (queue, mut due) = (&mut self.entries[..self.length.into()], 0);
        let most = usize::from(room / cost_of_one(art));
        for near in [view, [u32::MAX; 2]] {
            let undecided = due..queue.len();
            for place in undecided {
                let animation = &self.all[usize::from(queue[place].queued)];
                if due == most {
                    break;
                }
                if animation.zones[0] & near[0] != 0 && animation.zones[1] & near[1] != 0 {
                    (queue[due].queued, queue[place].queued) = (queue[place].queued, queue[due].queued);
                    due += 1;
                }
            }
        }
        self.late = self.length - due as u16;
    }

    #[inline(always)]
    pub fn send(&mut self, mut send: impl FnMut(Upload)) {
        let due = self.length - self.late;
        for place in 0..due {
            // SAFETY: the queue is within the entries, and has only animations that the level has.
            let (first, entry) = unsafe {
                let number = usize::from(self.entries.get_unchecked(usize::from(place)).queued);
                (self.all.get_unchecked(number).first, self.entries.get_unchecked_mut(number))
            };
            let picture = core::mem::take(&mut entry.wanted) - 1;
            send(Upload { start: first.start + u32::from(picture) * u32::from(first.words), ..first });
        }
        self.length = self.late;
        if self.late != 0 {
            self.move_up(due.into());
        }
    }

    #[cold]
    fn move_up(&mut self, gone: usize) {
        (0..core::mem::take(&mut self.late).into())
            .for_each(|place: usize| self.entries[place].queued = self.entries[gone + place].queued);
    }
}

/// A tile may be on both planes. Finding its picture takes half as long again as setting up the transfer.
#[inline(always)]
fn cost_of_one(art: &Art) -> u16 {
    (1 + u16::from(art.sizes.splits_levels || art.sizes.has_cutouts)) * TILE_PATTERNS * PATTERN_WORDS
        + setup_cost(art) * 3 / 2
}

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use super::*;

    #[test]
    fn those_in_view_go_first_and_a_late_one_shows_its_newest_picture() {
        let in_column = |column: i16| Animation {
            first: Upload { start: 0, words: 64, address: column as u16 },
            zones: [zone(column), zone(3)],
        };
        let mut animations = Animations { entries: vec![Entry::IDLE; 4].leak(), ..Animations::new() };
        animations.load(Vec::from([0, 50, 110, 200].map(in_column)).leak());
        let art = Art::of(Default::default());
        let blank = |animations: &mut Animations| {
            let mut sent = Vec::new();
            animations.postpone(&art, 2 * cost_of_one(&art), Point::new(100 * 16, 0));
            animations.send(|upload| sent.push((upload.address, upload.start / 64)));
            sent
        };
        (0..4).for_each(|animation| animations.show(animation, 1));
        assert_eq!(blank(&mut animations), [(110, 1), (50, 1)]);
        animations.show(0, 2);
        assert_eq!(blank(&mut animations), [(0, 2), (200, 1)]);
        assert!(!animations.are_waiting());
    }
}
