//! The colour swaps in force, which outlast a scene.

use telson::Colours;
use telson::hal::Colour;

/// Colours of the art, each with the one to show in its place. A machine may keep the pairs in its own form.
pub struct Swaps<Pair = (Colour, Colour)>(heapless::Vec<Pair, { Colours::SWAP_LIMIT }, u16>);

impl<Pair: PartialEq> Swaps<Pair> {
    /// Every colour shows as drawn.
    pub const NONE: Self = Self(heapless::Vec::new());

    /// Takes other pairs in place of these.
    #[inline(always)]
    pub fn set(&mut self, pairs: impl Iterator<Item = Pair>) {
        self.0.clear();
        self.0.extend(pairs.take(Colours::SWAP_LIMIT));
    }

    /// Whether they are just these pairs.
    #[inline(always)]
    pub fn are(&self, pairs: &[Pair]) -> bool {
        self.0 == pairs
    }

    /// The order to paint them over the art in: backwards, so that the first swap of a colour wins.
    #[inline(always)]
    pub fn in_painting_order(&self) -> impl Iterator<Item = &Pair> {
        self.0.iter().rev()
    }
}
