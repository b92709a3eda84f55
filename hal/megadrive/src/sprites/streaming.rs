//! A cache of streamed sprite pieces in the video memory that a level leaves free.
//!
//! Every slot has room for the largest piece, so the memory never fragments. Actors that show the same
//! piece, mirrored or not, share its slot.

use m68k_rt::in_word;

use super::Tints;
use crate::Art;
use crate::dma::Queue;
use crate::layout::{PATTERN_WORDS, Piece, STREAM_SLOT_LIMIT, Slots, Upload, attribute};

const SLOTS: usize = STREAM_SLOT_LIMIT as usize;
/// What ordinary sprites may spend, each frame, on replacing pieces that are on screen.
const REPLACEMENT_BUDGET: u16 = 1200;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The [`Piece::start`] of what it holds.
    pub start: u32,
    /// The last frame that showed it.
    pub shown: u16,
    /// Its first pattern and, for a foreign piece, the palette line.
    pub word: u16,
}

/// `quick.s` counts from the slots, so they come first.
#[repr(C)]
pub struct Streams {
    pub(super) slots: [Slot; SLOTS],
    /// How many of them the scene has.
    count: u16,
    slot_patterns: u16,
    /// Only a game with foreign pieces has them.
    pub tints: Option<&'static mut Tints>,
    /// Where the last piece with each [`Piece::tag`] went, in bytes from the first slot.
    pub(super) slot_of_tag: [u16; 256],
    /// Where the search for a slot to reuse starts.
    hand: u8,
    pub(super) frame: u16,
    /// Patterns that nothing on screen uses, which can go ahead of their frame.
    pub unseen: Queue,
    /// Patterns that replace some on screen, which must go with their frame.
    pub seen: Queue,
}

impl Streams {
    pub const fn new() -> Self {
        Self {
            slots: [Slot { start: 0, shown: 0, word: 0 }; _],
            count: 0,
            slot_patterns: 0,
            tints: None,
            slot_of_tag: [0; 256],
            hand: 0,
            frame: 0,
            unseen: Queue::new(),
            seen: Queue::new(),
        }
    }

    /// Starts a scene, with every slot empty.
    pub fn load(&mut self, Slots { first, patterns, count }: Slots) {
        let words = (0..).map(|slot: u16| first.wrapping_add(slot.wrapping_mul(patterns)));
        self.slots.iter_mut().zip(words).for_each(|(slot, word)| *slot = Slot { start: u32::MAX, shown: 0, word });
        self.count = count.min(STREAM_SLOT_LIMIT);
        (self.slot_patterns, self.hand, self.frame) = (patterns, 0, 1);
    }

    /// The patterns' worth of slots that this frame's pieces take.
    pub fn patterns_in_use(&self) -> u16 {
        let shown = self.slots.iter().filter(|slot| slot.shown == self.frame && slot.start != u32::MAX);
        shown.count() as u16 * self.slot_patterns
    }

    #[inline(always)]
    pub(super) fn next_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
    }

    /// Takes back this frame's claims, so that sprites can ask again in another order.
    pub(super) fn retry_frame(&mut self) {
        let frame = self.frame;
        self.slots[..self.count.into()]
            .iter_mut()
            .filter(|slot| slot.shown == frame)
            .for_each(|slot| slot.shown = frame.wrapping_sub(1));
    }

    /// What the word of `piece` lacks on this frame, if there is room for it.
    #[inline(always)]
    pub(super) fn pattern(&mut self, art: &Art, piece: &Piece, essential: bool) -> Option<u16> {
        let offset = in_word(self.slot_of_tag[usize::from(piece.tag)]);
        // SAFETY: it is that of one of the slots.
        let slot = unsafe { &mut *self.slots.as_mut_ptr().byte_offset(offset.into()) };
        if slot.start != piece.start {
            return self.fetch(art, piece, essential);
        }
        slot.shown = self.frame;
        Some(slot.word)
    }

    #[inline(never)]
    fn fetch(&mut self, art: &Art, piece: &Piece, essential: bool) -> Option<u16> {
        if u16::from(piece.streamed_patterns) > self.slot_patterns {
            return None;
        }
        if art.sizes.has_foreign_pieces && piece.kind == Piece::FOREIGN {
            return self.fetch_foreign(art, piece);
        }
        let (index, queue) = match self.slot_unused_for(2) {
            Some(index) => (index, &mut self.unseen),
            None if essential || self.seen.cost() < REPLACEMENT_BUDGET => (self.slot_unused_for(1)?, &mut self.seen),
            None => return None,
        };
        let slot = &mut self.slots[usize::from(index)];
        (slot.start, slot.shown) = (piece.start, self.frame);
        (self.slot_of_tag[usize::from(piece.tag)], self.hand) = (offset_of(index), index + 1);
        if art.sizes.has_foreign_pieces {
            slot.word &= attribute::PATTERN;
        }

        let length = u16::from(piece.streamed_patterns) * PATTERN_WORDS;
        queue.push(art, Upload { start: piece.start, words: length, address: slot.word * 2 * PATTERN_WORDS });
        Some(slot.word)
    }

    /// It is written at once, so its slot must be off screen. That is slow, and worth a search to avoid.
    #[cold]
    #[inline(never)]
    fn fetch_foreign(&mut self, art: &Art, piece: &Piece) -> Option<u16> {
        let known = self.slots.iter().position(|slot| slot.start == piece.start);
        let index = known.map(|index| index as u8).or_else(|| self.slot_unused_for(2))?;
        let slot = &mut self.slots[usize::from(index)];
        if known.is_none() {
            slot.word = self.tints.as_mut()?.paint(art, piece, slot.word & attribute::PATTERN);
            self.hand = index + 1;
        }
        (slot.start, slot.shown, self.slot_of_tag[usize::from(piece.tag)]) =
            (piece.start, self.frame, offset_of(index));
        Some(slot.word)
    }

    #[inline(always)]
    fn slot_unused_for(&self, frames: u16) -> Option<u8> {
        let (before, after) = self.slots[..self.count.into()].split_at(self.hand.into());
        let find = |slots: &[Slot]| slots.iter().position(|slot| self.frame.wrapping_sub(slot.shown) >= frames);
        find(after).map(|index| index as u8 + self.hand).or_else(|| find(before).map(|index| index as u8))
    }
}

#[inline(always)]
fn offset_of(slot: u8) -> u16 {
    u16::from(slot) * size_of::<Slot>() as u16
}
