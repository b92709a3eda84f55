//! Colours: three bits a channel, fades and swaps.

use telson::hal::{Colour, Palette};
use telson_hal_shared::{Swaps, take_flag};

use crate::dma;
use crate::vdp::Command;

/// How bright each of a channel's eight levels looks. The steps are not even.
pub const LEVELS: [u8; 8] = [0, 52, 87, 116, 144, 172, 206, 255];
/// Four lines of 16.
pub const COLOURS: usize = 64;

static NEAREST_LEVEL: [u8; 256] = {
    let (mut table, mut value, mut level) = ([0; 256], 0, 0);
    while value < table.len() {
        if level < 7 && 2 * value > LEVELS[level] as usize + LEVELS[level + 1] as usize {
            level += 1;
        }
        table[value] = level as u8;
        value += 1;
    }
    table
};

/// For each brightness, what becomes of a channel's four bits.
static FADED: [[u8; 16]; Palette::FULL as usize + 1] = {
    let (mut tables, mut index) = ([[0; 16]; Palette::FULL as usize + 1], 0);
    while index < tables.len() * 16 {
        let (brightness, nibble) = (index / 16, index % 16);
        tables[brightness][nibble] =
            NEAREST_LEVEL[LEVELS[nibble >> 1] as usize * brightness / Palette::FULL as usize] << 1;
        index += 1;
    }
    tables
};

/// The word of colour memory that looks most like `colour`.
pub fn nearest(colour: Colour) -> u16 {
    let level = |value: u8| u16::from(NEAREST_LEVEL[usize::from(value)]);
    level(colour.blue) << 9 | level(colour.green) << 5 | level(colour.red) << 1
}

/// How a word of colour memory looks.
pub fn appearance(word: u16) -> Colour {
    let channel = |shift: u16| LEVELS[usize::from(word >> shift & 7)];
    Colour { red: channel(1), green: channel(5), blue: channel(9) }
}

/// Colour words as bytes, which is how a fade looks them up.
#[repr(align(2))]
struct Bytes([[u8; 2]; COLOURS]);

/// The scene's colours, on their way to colour memory.
pub(crate) struct Colours {
    art: &'static [u16],
    swaps: Swaps,
    brightness: u8,
    swapped: Bytes,
    faded: Bytes,
    changed: bool,
}

impl Colours {
    pub const fn new() -> Self {
        const BLACK: Bytes = Bytes([[0; 2]; COLOURS]);
        Self { art: &[], swaps: Swaps::NONE, brightness: Palette::FULL, swapped: BLACK, faded: BLACK, changed: false }
    }

    pub fn load(&mut self, art: &'static [u16]) {
        self.art = art;
        self.swap();
        self.fade();
    }

    #[inline(never)]
    pub fn set(&mut self, palette: Palette<'_>) {
        if !self.swaps.are(palette.swaps) {
            self.swaps.set(palette.swaps.iter().copied());
            self.swap();
        }
        self.brightness = palette.brightness.min(Palette::FULL);
        self.fade();
    }

    #[inline(always)]
    pub fn send(&mut self) {
        if take_flag(&mut self.changed) {
            dma::send_from_ram(&self.faded.0, Command::write_cram(0));
        }
    }

    #[inline(never)]
    fn swap(&mut self) {
        self.swapped.0.iter_mut().zip(self.art).for_each(|(bytes, word)| *bytes = word.to_be_bytes());
        for &(from, to) in self.swaps.in_painting_order() {
            let (from, to) = (nearest(from), nearest(to).to_be_bytes());
            let matches = self.swapped.0.iter_mut().zip(self.art).filter(|&(_, &word)| word == from);
            matches.for_each(|(bytes, _)| *bytes = to);
        }
    }

    #[inline(never)]
    fn fade(&mut self) {
        let table = &FADED[usize::from(self.brightness)];
        let fade = |bits: u8| table[usize::from(bits & 15)];
        for (faded, &[blue, rest]) in self.faded.0.iter_mut().zip(&self.swapped.0) {
            *faded = [fade(blue), fade(rest >> 4) << 4 | fade(rest)];
        }
        self.changed = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::UNUSED_COLOUR;

    const RED: Colour = Colour::hex(0xFF0000);
    const BLUE: Colour = Colour::hex(0x0000FF);

    fn shown(colours: &Colours) -> [u16; 4] {
        core::array::from_fn(|index| u16::from_be_bytes(colours.faded.0[index]))
    }

    #[test]
    fn every_value_goes_to_the_nearest_level() {
        for green in 0..=255 {
            let shown = appearance(nearest(Colour { red: 0, green, blue: 255 }));
            assert_eq!(Some(shown.green.abs_diff(green)), LEVELS.iter().map(|level| level.abs_diff(green)).min());
            assert_eq!((shown.red, shown.blue), (0, 255));
        }
    }

    #[test]
    fn swaps_do_not_chain_and_outlast_the_scene() {
        let mut colours = Colours::new();
        colours.set(Palette { brightness: 16, swaps: &[(RED, BLUE), (BLUE, RED), (Colour::hex(0), RED)] });
        colours.load(&[UNUSED_COLOUR, 0x00E, 0xE00, 0x000]);
        assert_eq!(shown(&colours), [0x000, 0xE00, 0x00E, 0x00E]);
    }

    #[test]
    fn a_fade_scales_how_bright_colours_look() {
        let mut colours = Colours::new();
        colours.load(&[0xEEE, 0x24E, 0x000, 0x888]);
        colours.set(Palette { brightness: 8, swaps: &[] });
        assert_eq!(shown(&colours), [0x666, 0x026, 0x000, 0x444]);
        colours.set(Palette { brightness: 0, swaps: &[] });
        assert_eq!(shown(&colours), [0; 4]);
    }
}
