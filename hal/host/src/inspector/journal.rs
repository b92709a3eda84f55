//! All that it takes to put a maker back where they were, in any build of their game.

use serde::{Deserialize, Serialize};
use telson::Buttons;
use telson::hal::Extras;

/// One frame's.
pub type Held = ([Buttons; 2], Extras);

#[derive(Default, Serialize, Deserialize)]
pub struct Journal {
    /// The store for saves, as it was when the game was switched on.
    pub first_saves: Vec<u8>,
    /// Each span of frames that have the same input.
    spans: Vec<Span>,
    /// The frame that is to be on the screen. After a rewind, the input goes on beyond it.
    pub frame: u32,
    pub is_paused: bool,
    /// A bit for each that is shown.
    pub overlays: u8,
}

#[derive(Serialize, Deserialize)]
struct Span {
    last_frame: u32,
    words: ([u16; 2], [u16; 8]),
}

impl Journal {
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok().filter(|journal: &Self| journal.frame <= journal.frames())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("lists of numbers always serialise")
    }

    /// How many have input.
    pub fn frames(&self) -> u32 {
        self.spans.last().map_or(0, |span| span.last_frame)
    }

    pub fn input(&self, frame: u32) -> Held {
        let (pads, extras) = self.spans.get(self.span_of(frame)).map(|span| span.words).unwrap_or_default();
        (pads.map(Buttons::from_bits), Extras::from_words(extras))
    }

    /// Goes on to a new frame, and forgets any that came after this one. Returns whether its input is a change.
    pub fn add(&mut self, (pads, extras): Held) -> bool {
        self.spans.truncate(if self.frame == 0 { 0 } else { self.span_of(self.frame) + 1 });
        let words = (pads.map(Buttons::bits), extras.to_words());
        let is_change = self.spans.pop_if(|last| last.words == words).is_none();
        self.spans.last_mut().into_iter().for_each(|last| last.last_frame = last.last_frame.min(self.frame));
        self.frame += 1;
        self.spans.push(Span { last_frame: self.frame, words });
        is_change
    }

    fn span_of(&self, frame: u32) -> usize {
        self.spans.partition_point(|span| span.last_frame < frame)
    }
}
