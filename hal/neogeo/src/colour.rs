//! Colours: five bits a channel, fades and swaps.

use telson::hal::{Colour, Palette};
use telson_hal_shared::{Between, Swaps, nearest_levels};

use crate::layout::{Levels, PALETTE_COLOURS, PALETTE_LIMIT};
use crate::video;

/// In place of a level, it shows as black, and no swap matches it.
pub const UNUSED: u8 = 32;

/// For each brightness, the bits that each level of each channel gives a colour word.
static FADED: [[[u16; UNUSED as usize + 1]; 3]; Palette::FULL as usize + 1] = {
    let (mut tables, mut index) = ([[[0; _]; 3]; _], 0);
    while index < (Palette::FULL as usize + 1) * 96 {
        let (brightness, channel, level) = (index / 96, index / 32 % 3, index % 32);
        let faded = ((level * brightness + Palette::FULL as usize / 2) / Palette::FULL as usize) as u16;
        // A channel's lowest bit is apart from its others.
        tables[brightness][channel][level] = (faded >> 1) << (8 - 4 * channel) | (faded & 1) << (14 - channel);
        index += 1;
    }
    tables
};

/// The levels that look most like `colour`.
#[inline(never)]
pub fn nearest(Colour { red, green, blue }: Colour) -> Levels {
    let look = |level: u8| level << 3 | level >> 2;
    let between = |value: u8| Between::new(value, (value >> 3) - u8::from(look(value >> 3) > value), look);
    nearest_levels([red, green, blue].map(between))
}

/// The scene's colours, on their way to palette memory.
pub(crate) struct Colours {
    art: &'static [[Levels; PALETTE_COLOURS]],
    art_background: Levels,
    swaps: Swaps,
    brightness: u8,
    words: [[u16; PALETTE_COLOURS]; PALETTE_LIMIT],
    background: u16,
    changed: bool,
}

impl Colours {
    pub const fn new() -> Self {
        let words = [[0; _]; _];
        Self {
            art: &[],
            art_background: [0; 3],
            swaps: Swaps::NONE,
            brightness: 0,
            words,
            background: 0,
            changed: false,
        }
    }

    pub fn load(&mut self, art: &'static [[Levels; PALETTE_COLOURS]], background: Levels) {
        (self.art, self.art_background) = (art, background);
        self.work_out();
    }

    pub fn set(&mut self, palette: Palette<'_>) {
        self.swaps.set(palette.swaps.iter().copied());
        self.brightness = palette.brightness.min(Palette::FULL);
        self.work_out();
    }

    #[inline(always)]
    pub fn send(&mut self) {
        if self.changed {
            self.send_all();
        }
    }

    /// Makes the screen black until the next colours are sent. It belongs straight after a vertical blank starts.
    pub fn go_dark(&self) {
        video::set_background(0);
        (1..=self.art.len() as u8).for_each(|palette| video::set_colours(palette, 1, &[0; PALETTE_COLOURS]));
    }

    #[inline(never)]
    fn send_all(&mut self) {
        self.changed = false;
        video::set_background(self.background);
        for (words, palette) in self.words.iter().take(self.art.len()).zip(1..) {
            video::set_colours(palette, 1, words);
        }
    }

    #[inline(never)]
    fn work_out(&mut self) {
        let [reds, greens, blues] = &FADED[usize::from(self.brightness)];
        let bits = |table: &[u16], level: u8| table.get(usize::from(level)).copied().unwrap_or(0);
        let word = |&[red, green, blue]: &Levels| bits(reds, red) | bits(greens, green) | bits(blues, blue);
        let (words, art) = (self.words.as_flattened_mut(), self.art.as_flattened());
        words.iter_mut().zip(art).for_each(|(shown, levels)| *shown = word(levels));
        self.background = word(&self.art_background);
        for &(from, to) in self.swaps.in_painting_order() {
            let (from, to) = (nearest(from), word(&nearest(to)));
            let all = words.iter_mut().zip(art).chain([(&mut self.background, &self.art_background)]);
            all.filter(|(_, levels)| **levels == from).for_each(|(shown, _)| *shown = to);
        }
        self.changed = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_grey_stays_grey_and_what_can_be_shown_stays() {
        assert_eq!(nearest(Colour::hex(0x464546)), [8; 3]);
        for levels in (0..1 << 15).map(|bits: u16| [bits >> 10, bits >> 5, bits].map(|level| level as u8 & 31)) {
            let [red, green, blue] = levels.map(|level| (f64::from(level) * 255.0 / 31.0).round() as u8);
            assert_eq!(nearest(Colour { red, green, blue }), levels);
        }
    }

    #[test]
    fn swaps_do_not_chain_and_fade_with_the_rest() {
        const RED: Colour = Colour::hex(0xFF0000);
        const BLUE: Colour = Colour::hex(0x0000FF);
        static ART: [[Levels; PALETTE_COLOURS]; 1] = [[[31, 0, 0]; _]];
        let mut colours = Colours::new();
        colours.load(&ART, [0, 0, 31]);
        colours.set(Palette { brightness: 16, swaps: &[(RED, BLUE), (BLUE, RED)] });
        assert_eq!((colours.words[0][14], colours.background), (0x100F, 0x4F00));
        colours.set(Palette { brightness: 8, swaps: &[(RED, BLUE)] });
        assert_eq!((colours.words[0][0], colours.background), (0x0008, 0x0008));
    }
}
