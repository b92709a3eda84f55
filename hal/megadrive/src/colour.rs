//! Colours: three bits a channel, fades and swaps.

use telson::asset::Tint;
use telson::hal::{Colour, Palette, has_swaps, has_tints};
use telson_hal_shared::{Between, Rounding, Swaps, nearest_levels, take_flag};

use crate::dma;
use crate::layout::{STEADY, UNUSED_COLOUR};
use crate::vdp::Command;

/// How bright each of a channel's eight levels looks. The steps are not even.
pub const LEVELS: [u8; 8] = [0, 52, 87, 116, 144, 172, 206, 255];
/// Four lines of 16.
pub const COLOURS: usize = 64;

#[inline(never)]
fn between(value: u8) -> Between {
    /// No two levels are within 16 of each other, so this is the level or the one above it.
    const NEAR: [u8; 16] = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6, 6, 7];
    let near = NEAR[usize::from(value >> 4)];
    Between::new(value, near - u8::from(LEVELS[usize::from(near & 7)] > value), |level| LEVELS[usize::from(level & 7)])
}

#[inline(always)]
fn word_of(channels: [Between; 3]) -> u16 {
    let [red, green, blue] = nearest_levels(channels);
    u16::from_be_bytes([blue << 1, green << 5 | red << 1])
}

/// The word of colour memory that looks most like `colour`.
#[inline(never)]
pub fn nearest(colour: Colour) -> u16 {
    word_of(colour.channels().map(between))
}

/// How a word of colour memory looks.
pub fn appearance(word: u16) -> Colour {
    let channel = |shift: u16| LEVELS[usize::from(word >> shift & 7)];
    Colour { red: channel(1), green: channel(5), blue: channel(9) }
}

/// What fades and tints do to every colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Light {
    brightness: u8,
    tint: Tint,
}

/// What each level of each channel becomes.
pub(crate) struct Shader {
    tinted: [Ramp; 3],
    /// For the steady strips.
    dimmed: Ramp,
}

impl Light {
    #[inline(always)]
    fn dim(self, look: u8) -> u8 {
        (u16::from(look) * u16::from(self.brightness) / u16::from(Palette::FULL)) as u8
    }

    /// Eight copies of this would take 2 KiB.
    #[inline(never)]
    fn dim_and_round(self, look: u8) -> Rounding {
        Rounding::of(between(self.dim(look)))
    }

    /// A tint or a tide needs up to eight ramps a frame, so only a game with those pays for the table.
    #[inline(never)]
    fn dimmed(self, looks: &[u8; 8]) -> Ramp {
        static ROUNDINGS: [Rounding; 256] = Rounding::table(&LEVELS);
        looks.map(|look| ROUNDINGS[usize::from(self.dim(look))])
    }

    /// For colours that have a `tide`'s tint first.
    #[inline(never)]
    pub fn shader(self, tide: Tint) -> Shader {
        let dimmed = self.dimmed(&LEVELS);
        let tinted = |channel| {
            let mut looks = LEVELS;
            [tide, self.tint].iter().filter(|tint| tint.amount != 0).for_each(|tint| tinge(&mut looks, tint, channel));
            self.dimmed(&looks)
        };
        let is_plain = self.tint.amount == 0 && tide.amount == 0;
        Shader { tinted: if is_plain { [dimmed; 3] } else { [0, 1, 2].map(tinted) }, dimmed }
    }
}

#[inline(never)]
fn tinge(looks: &mut [u8; 8], tint: &Tint, channel: usize) {
    looks.iter_mut().for_each(|look| *look = tint.of_channel(channel, *look));
}

impl Shader {
    /// Most of a fade's time goes here. Having no calls, it is compiled for speed.
    #[inline(never)]
    pub fn shade_all(&self, words: &mut [u16; COLOURS]) {
        change_each(words, |word| self.through_own(word));
    }

    #[inline(never)]
    pub fn shade(&self, word: u16) -> u16 {
        if word == UNUSED_COLOUR { word } else { self.through_own(word) }
    }

    #[inline(always)]
    fn through_own(&self, word: u16) -> u16 {
        through(if word >= STEADY { [&self.dimmed; 3] } else { self.tinted.each_ref() }, word)
    }
}

/// What each of a channel's levels becomes.
type Ramp = [Rounding; 8];

#[inline(always)]
fn through([reds, greens, blues]: [&Ramp; 3], word: u16) -> u16 {
    let level = |shift: u16| usize::from(word >> shift & 7);
    let [red, green, blue] = Rounding::nearest_levels([&reds[level(1)], &greens[level(5)], &blues[level(9)]]);
    (((blue << 4 | green) << 4 | red) << 1) as u16
}

/// The same as [`Shader::shade_all`] with no tint, for a game that has none.
#[inline(never)]
fn dim_all(words: &mut [u16; COLOURS], dimmed: &Ramp) {
    change_each(words, |word| through([dimmed; 3], word));
}

/// The palettes of a busy scene have most colours two or three times, so it remembers what each became.
#[inline(always)]
fn change_each(words: &mut [u16; COLOURS], change: impl Fn(u16) -> u16) {
    // No colour has every bit, and a run of one byte takes least code to fill.
    let mut seen = [[u16::MAX; 2]; COLOURS];
    for word in words.iter_mut().filter(|word| **word != UNUSED_COLOUR) {
        let known = &mut seen[Index::chain_of(*word)];
        if known[0] != *word {
            *known = [*word, change(*word)];
        }
        *word = known[1];
    }
}

/// The words of the last few colours. A cycle asks for the same ones again and again.
struct Memo([(Colour, u16); 32]);

impl Memo {
    #[inline(never)]
    fn nearest(&mut self, colour: Colour) -> u16 {
        let mixed = colour.red.wrapping_add(colour.green >> 2).wrapping_add(colour.blue.rotate_left(3));
        let known = &mut self.0[usize::from(mixed & 31)];
        if known.0 != colour {
            *known = (colour, nearest(colour));
        }
        known.1
    }
}

/// Finds a scene's entries by their words. Each number is one more than an entry's, or zero for none.
struct Index {
    firsts: [u8; 64],
    nexts: [u8; COLOURS],
}

impl Index {
    #[inline(always)]
    fn chain_of(word: u16) -> usize {
        usize::from((word >> 1 ^ word >> 6) & 63)
    }

    #[inline(never)]
    fn load(&mut self, art: &[u16]) {
        self.firsts = [0; _];
        for ((&word, next), number) in art.iter().zip(&mut self.nexts).zip(1..).filter(|it| *it.0.0 != UNUSED_COLOUR) {
            *next = core::mem::replace(&mut self.firsts[Self::chain_of(word)], number);
        }
    }

    /// The entries that may have a word.
    #[inline(always)]
    fn candidates(&self, word: u16) -> impl Iterator<Item = usize> {
        let entry = |number: u8| number.checked_sub(1).map(|entry| usize::from(entry) % COLOURS);
        core::iter::successors(entry(self.firsts[Self::chain_of(word)]), move |&last| entry(self.nexts[last]))
    }
}

/// The scene's colours, on their way to colour memory.
pub(crate) struct Colours {
    art: &'static [u16],
    swaps: Swaps,
    memo: Memo,
    index: Index,
    /// Not if the art was loaded before the game's first swap.
    is_indexed: bool,
    light: Light,
    has_new_tint: bool,
    swapped: [u16; COLOURS],
    faded: [u16; COLOURS],
    changed: bool,
}

impl Colours {
    pub const fn new() -> Self {
        Self {
            art: &[],
            swaps: Swaps::NONE,
            memo: Memo([(Colour::hex(0), 0); _]),
            index: Index { firsts: [0; _], nexts: [0; _] },
            is_indexed: false,
            light: Light { brightness: Palette::FULL, tint: Tint::NONE },
            has_new_tint: false,
            swapped: [0; _],
            faded: [0; _],
            changed: false,
        }
    }

    pub fn load(&mut self, art: &'static [u16]) {
        self.art = art;
        self.is_indexed = has_swaps();
        if self.is_indexed {
            self.index.load(art);
        }
        self.swap();
        self.fade();
    }

    pub fn set_tint(&mut self, tint: Tint) {
        (self.light.tint, self.has_new_tint) = (tint, true);
    }

    #[inline(never)]
    pub fn set(&mut self, palette: Palette<'_>) {
        let (brightness, mut is_new) = (palette.brightness.min(Palette::FULL), false);
        if has_swaps() && !self.swaps.are(palette.swaps) {
            if !core::mem::replace(&mut self.is_indexed, true) {
                self.index.load(self.art);
            }
            self.swaps.set(palette.swaps.iter().copied());
            self.swap();
            is_new = true;
        }
        is_new |= has_tints() && take_flag(&mut self.has_new_tint);
        if core::mem::replace(&mut self.light.brightness, brightness) != brightness || is_new {
            self.fade();
        }
    }

    pub fn light(&self) -> Light {
        self.light
    }

    pub fn swapped(&self) -> &[u16; COLOURS] {
        &self.swapped
    }

    pub fn shown(&self) -> &[u16; COLOURS] {
        &self.faded
    }

    /// Whether they wait to be sent.
    #[inline(always)]
    pub fn have_changed(&self) -> bool {
        self.changed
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
        for &(from, to) in self.swaps.in_painting_order().filter(|_| has_swaps()) {
            let (from, to) = (self.memo.nearest(from), self.memo.nearest(to));
            let matches = self.index.candidates(from).filter(|&entry| self.art.get(entry) == Some(&from));
            matches.for_each(|entry| self.swapped[entry] = to);
        }
    }

    #[inline(never)]
    fn fade(&mut self) {
        self.faded = self.swapped;
        if has_tints() && self.light.tint.amount != 0 {
            self.light.shader(Tint::NONE).shade_all(&mut self.faded);
        } else if self.light.brightness != Palette::FULL {
            dim_all(&mut self.faded, &LEVELS.map(|look| self.light.dim_and_round(look)));
        }
        self.changed = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Colour = Colour::hex(0xFF0000);
    const BLUE: Colour = Colour::hex(0x0000FF);

    fn swapping() -> Colours {
        telson::hal::expect_changes_of_colour();
        Colours::new()
    }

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
            assert!(LEVELS.contains(&(grey as u8)) == (shown(grey * 0x010101).red == grey as u8));
            let Colour { red, green, blue } = shown(grey * 0x010101);
            assert_eq!([red, blue], [green; 2]);
        }
    }

    #[test]
    fn a_swap_finds_a_colour_that_cannot_be_shown() {
        const SLATE: Colour = Colour::hex(0x3B4663);
        let mut colours = swapping();
        colours.load(&[0x422, 0x442, 0, 0]);
        colours.set(Palette { brightness: 16, swaps: &[(SLATE, RED)] });
        assert_eq!(shown(&colours), [0x00E, 0x442, 0, 0]);
    }

    #[test]
    fn swaps_do_not_chain_and_outlast_the_scene() {
        let mut colours = swapping();
        colours.set(Palette { brightness: 16, swaps: &[(RED, BLUE), (BLUE, RED), (Colour::hex(0), RED)] });
        colours.load(&[UNUSED_COLOUR, 0x00E, 0xE00, 0x000]);
        assert_eq!(shown(&colours), [0x000, 0xE00, 0x00E, 0x00E]);
    }

    #[test]
    fn a_tint_spares_the_steady_strips_and_a_fade_does_not() {
        let mut colours = swapping();
        colours.load(&[0x000, 0x00E, 0x00E | STEADY, UNUSED_COLOUR]);
        colours.set_tint(Tint { colour: Colour::hex(0xFFFFFF), amount: 16 });
        colours.set(Palette { brightness: 8, swaps: &[(RED, BLUE)] });
        assert_eq!(shown(&colours), [0x666, 0x666, 0x006, 0]);
    }

    #[test]
    fn a_fade_rounds_as_any_colour_is_rounded() {
        for brightness in 0..=16 {
            let shader = Light { brightness, tint: Tint::NONE }.shader(Tint::NONE);
            for word in (0..0x1000).filter(|word| word & !0xEEE == 0) {
                let dim = |look: u8| (u16::from(look) * u16::from(brightness) / 16) as u8;
                let [red, green, blue] = appearance(word).channels().map(dim);
                assert_eq!(shader.shade(word), nearest(Colour { red, green, blue }));
            }
        }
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
