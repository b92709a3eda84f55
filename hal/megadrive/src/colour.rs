//! Colours: three bits a channel, fades and swaps.

use telson::hal::{Colour, Palette};
use telson_hal_shared::{Between, Swaps, nearest_levels, take_flag};

use crate::dma;
use crate::layout::UNUSED_COLOUR;
use crate::vdp::Command;

/// How bright each of a channel's eight levels looks. The steps are not even.
pub const LEVELS: [u8; 8] = [0, 52, 87, 116, 144, 172, 206, 255];
/// Four lines of 16.
pub const COLOURS: usize = 64;

#[inline(never)]
fn between(value: u8) -> Between {
    let lower = LEVELS.iter().rposition(|&look| look <= value).unwrap_or(0);
    Between::new(value, lower as u8, |level| LEVELS[usize::from(level & 7)])
}

#[inline(never)]
fn nearest_word(red: &Between, green: &Between, blue: &Between) -> u16 {
    let [red, green, blue] = nearest_levels([*red, *green, *blue]);
    u16::from_be_bytes([blue << 1, green << 5 | red << 1])
}

/// The word of colour memory that looks most like `colour`.
pub fn nearest(Colour { red, green, blue }: Colour) -> u16 {
    nearest_word(&between(red), &between(green), &between(blue))
}

/// How a word of colour memory looks.
pub fn appearance(word: u16) -> Colour {
    let channel = |shift: u16| LEVELS[usize::from(word >> shift & 7)];
    Colour { red: channel(1), green: channel(5), blue: channel(9) }
}

/// The scene's colours, on their way to colour memory.
pub(crate) struct Colours {
    art: &'static [u16],
    swaps: Swaps,
    brightness: u8,
    swapped: [u16; COLOURS],
    faded: [u16; COLOURS],
    changed: bool,
}

impl Colours {
    pub const fn new() -> Self {
        Self { art: &[], swaps: Swaps::NONE, brightness: Palette::FULL, swapped: [0; _], faded: [0; _], changed: false }
    }

    pub fn load(&mut self, art: &'static [u16]) {
        self.art = art;
        self.swap();
        self.fade();
    }

    #[inline(never)]
    pub fn set(&mut self, palette: Palette<'_>) {
        let (brightness, has_other_swaps) = (palette.brightness.min(Palette::FULL), !self.swaps.are(palette.swaps));
        if has_other_swaps {
            self.swaps.set(palette.swaps.iter().copied());
            self.swap();
        }
        if core::mem::replace(&mut self.brightness, brightness) != brightness || has_other_swaps {
            self.fade();
        }
    }

    #[inline(always)]
    pub fn send(&mut self) {
        if take_flag(&mut self.changed) {
            dma::send_from_ram(&self.faded, Command::write_cram(0));
        }
    }

    #[inline(never)]
    fn swap(&mut self) {
        self.swapped.iter_mut().zip(self.art).for_each(|(swapped, &word)| *swapped = word);
        for &(from, to) in self.swaps.in_painting_order() {
            let (from, to) = (nearest(from), nearest(to));
            let matches = self.swapped.iter_mut().zip(self.art).filter(|&(_, &word)| word == from);
            matches.for_each(|(swapped, _)| *swapped = to);
        }
    }

    #[inline(never)]
    fn fade(&mut self) {
        self.faded = self.swapped;
        if self.brightness != Palette::FULL {
            let dim = |look| (u16::from(look) * u16::from(self.brightness) / u16::from(Palette::FULL)) as u8;
            let dimmed = LEVELS.map(|look| between(dim(look)));
            for word in self.faded.iter_mut().filter(|word| **word > UNUSED_COLOUR) {
                let [blue, rest] = word.to_be_bytes();
                let level = |bits: u8| &dimmed[usize::from(bits & 7)];
                *word = nearest_word(level(rest >> 1), level(rest >> 5), level(blue >> 1));
            }
        }
        self.changed = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Colour = Colour::hex(0xFF0000);
    const BLUE: Colour = Colour::hex(0x0000FF);

    fn shown(colours: &Colours) -> [u16; 4] {
        core::array::from_fn(|index| colours.faded[index] & 0xEEE)
    }

    #[test]
    fn a_colour_keeps_its_hue_and_one_that_can_be_shown_stays() {
        let shown = |rgb| appearance(nearest(Colour::hex(rgb)));
        assert_eq!([0x554455, 0x3B4663].map(shown), [0x343434, 0x343457].map(Colour::hex));
        for word in (0..0x1000).filter(|word| word & !0xEEE == 0) {
            assert_eq!(nearest(appearance(word)), word);
        }
        for grey in 0..=255 {
            let Colour { red, green, blue } = shown(grey * 0x010101);
            assert_eq!([red, blue], [green; 2]);
        }
    }

    #[test]
    fn a_swap_finds_a_colour_that_cannot_be_shown() {
        const SLATE: Colour = Colour::hex(0x3B4663);
        let mut colours = Colours::new();
        colours.load(&[0x422, 0x442, 0, 0]);
        colours.set(Palette { brightness: 16, swaps: &[(SLATE, RED)] });
        assert_eq!(shown(&colours), [0x00E, 0x442, 0, 0]);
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
        assert_eq!(shown(&colours), [0x666, 0x228, 0x000, 0x444]);
        colours.set(Palette { brightness: 0, swaps: &[] });
        assert_eq!(shown(&colours), [0; 4]);
    }
}
