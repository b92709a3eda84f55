//! Colours: four or eight bits a channel, fades, swaps and tints.

use core::ops::Range;
use core::slice;

use telson::asset::Tint;
use telson::hal::{Colour, Palette, PanelSlot, has_swaps, has_tints};
use telson_hal_shared::{Between, Swaps, nearest_levels};

use crate::layout::{COLOURS, FIRST_SPRITE_COLOUR, LAYER_LIMIT, RUN_LIMIT, SHADE_PLANES, SHADED_RUN_LIMIT};

/// A colour, as the registers take it: the high four bits of each channel, and in the upper half the low four. The
/// original chips have only the high ones, so their colours have both halves alike.
pub type Word = u32;

/// In place of a colour, it shows as black, and no swap matches it.
pub const UNUSED: Word = 0x1000;

/// Where a word's bytes have the high bits.
const HIGH_BITS: usize = if cfg!(target_endian = "big") { 2 } else { 0 };
const BACKDROP_COLOURS: usize = SHADED_RUN_LIMIT << SHADE_PLANES;
const _: () = assert!(BACKDROP_COLOURS >= RUN_LIMIT + 3 * LAYER_LIMIT);

/// For each brightness, what becomes of each byte of a colour.
static FADED: [[u8; 256]; Palette::FULL as usize + 1] = {
    let (mut tables, mut index) = ([[0; _]; _], 0);
    while index < (Palette::FULL as usize + 1) * 256 {
        let (brightness, high, low) = (index / 256, index / 16 % 16, index % 16);
        tables[brightness][index % 256] = ((high * brightness + 8) / 16 * 16 + (low * brightness + 8) / 16) as u8;
        index += 1;
    }
    tables
};

/// A colour, exactly.
pub const fn word(Colour { red, green, blue }: Colour) -> Word {
    u32::from_be_bytes([red & 15, green << 4 | blue & 15, red >> 4, green & 0xF0 | blue >> 4])
}

/// Its red, green and blue.
#[inline(always)]
pub const fn channels(word: Word) -> [u8; 3] {
    let [low_red, low, high_red, high] = word.to_be_bytes();
    [high_red << 4 | low_red, high & 0xF0 | low >> 4, high << 4 | low & 15]
}

/// The original chips' colour with these twelve bits.
pub const fn widened(bits: u16) -> Word {
    (bits as u32) << 16 | bits as u32
}

/// The one of those that looks most like `colour`.
#[inline(never)]
pub fn nearest(Colour { red, green, blue }: Colour) -> Word {
    // The product is a quicker way to divide by 17.
    let between = |value| Between::new(value, ((u16::from(value) * 241) >> 12) as u8, |level| level * 17);
    let [red, green, blue] = nearest_levels([red, green, blue].map(between));
    widened(u16::from_be_bytes([red, green << 4 | blue]))
}

/// The register, of those that `planes` reach, whose colour looks most like `word`.
pub fn closest(registers: &[Word], planes: u16, word: Word) -> u8 {
    let usable = || registers.iter().zip(0..1_u16 << planes).filter(|&(&colour, _)| colour != UNUSED);
    let exact = usable().find(|&(&colour, _)| colour == word);
    exact
        .or_else(|| usable().min_by_key(|&(&colour, _)| distance(colour, word)))
        .map_or(0, |(_, register)| register as u8)
}

/// How unlike two words look: in brightness, between red and green, and between blue and yellow.
#[inline(never)]
pub fn distance(one: Word, other: Word) -> u32 {
    let (one, other) = (channels(one), channels(other));
    let [red, green, blue] = [0, 1, 2].map(|channel| i16::from(one[channel]) - i16::from(other[channel]));
    let square = |value: i16| (i32::from(value) * i32::from(value)) as u32;
    square(2 * red + 5 * green + blue) + 32 * square(red - green) + 4 * square(2 * blue - red - green)
}

/// Whether hardware sprites can show a register's colour. With fewer than five planes, theirs repeat the bitmap's.
pub fn suits_sprites(register: u8, planes: u16) -> bool {
    planes < 5 || usize::from(register) >= FIRST_SPRITE_COLOUR
}

/// For each channel, what each of its levels becomes.
type Curves = [[u8; 16]; 3];
type Words = [u16; COLOURS + BACKDROP_COLOURS];

/// The colours of the strips and of the scene, which is in the main slot.
pub(crate) struct Colours {
    /// If so, they are worked out as they are asked for.
    pub are_exact: bool,
    /// If so, the strips and a side panel only fade.
    pub has_steady_strips: bool,
    /// The places of the side panel's among the scene's.
    side: Range<usize>,
    tint: Tint,
    has_new_tint: bool,
    tide: Option<Tint>,
    /// What the tint and the fade do, above the tide and in it, unless one of the three has changed.
    curves: Option<[Curves; 2]>,
    art: [&'static [Word]; 3],
    words: [Words; 3],
    tided: Words,
    swaps: Swaps<[Word; 2]>,
    /// By a word's last byte, whether a swap has matched it since a scene started with none.
    suspects: [bool; 256],
    has_suspects: bool,
    /// The places in each slot from the first suspect to the last.
    swappable: [Range<usize>; 3],
    /// Colours that have been swapped lately, with the nearest words. A cycle has the same ones again and again.
    known: [(Colour, u16); 32],
    brightness: u8,
}

impl Colours {
    pub const fn new() -> Self {
        Self {
            are_exact: false,
            has_steady_strips: false,
            side: 0..0,
            tint: Tint::NONE,
            has_new_tint: false,
            tide: None,
            curves: None,
            art: [&[]; 3],
            words: [[0; _]; 3],
            tided: [0; _],
            swaps: Swaps::NONE,
            suspects: [false; _],
            has_suspects: false,
            swappable: [const { 0..0 }; _],
            known: [(Colour::hex(0), 0); _],
            brightness: 0,
        }
    }

    /// Comes before a scene's are loaded, with the places that are a side panel's alone.
    pub fn start_scene(&mut self, side: Range<usize>) {
        (self.side, self.tide) = (if self.has_steady_strips { side } else { 0..0 }, None);
        if has_swaps() && self.swaps.are(&[]) {
            (self.suspects, self.has_suspects) = ([false; _], false);
        }
    }

    pub fn load(&mut self, slot: PanelSlot, art: &'static [Word]) {
        self.art[slot as usize] = art;
        self.work_out(slot as usize);
    }

    /// It shows from the next [`set`](Self::set).
    pub fn set_tint(&mut self, tint: Tint) {
        (self.tint, self.has_new_tint, self.curves) = (tint, true, None);
    }

    /// Gives the scene its tide. Says whether that is new.
    #[inline(always)]
    pub fn set_tide(&mut self, tide: Tint) -> bool {
        let is_new = self.tide.replace(tide).is_none();
        if is_new {
            self.curves = None;
            self.work_out(PanelSlot::Main as usize);
        }
        is_new
    }

    /// Says whether that may have changed any. A slow fade stays at each brightness for several frames.
    pub fn set(&mut self, Palette { brightness, swaps }: Palette<'_>) -> bool {
        let brightness = brightness.min(Palette::FULL);
        let has_faded = core::mem::replace(&mut self.brightness, brightness) != brightness;
        let is_swapping = has_swaps() && !(swaps.is_empty() && self.swaps.are(&[]));
        let has_new_tint = core::mem::take(&mut self.has_new_tint);
        if !(has_new_tint || has_faded || is_swapping) {
            return false;
        }
        let has_new_suspects = is_swapping && self.set_swaps(swaps);
        self.has_suspects |= has_new_suspects;
        if has_faded {
            self.curves = None;
        }
        for slot in 0..3 {
            if has_faded || (has_new_tint || has_new_suspects) && !self.is_steady(slot) {
                self.work_out(slot);
            } else if !self.swappable[slot].is_empty() {
                self.work_out_some(slot, self.swappable[slot].clone());
            }
        }
        true
    }

    /// Says whether there are new suspects.
    #[inline(never)]
    fn set_swaps(&mut self, swaps: &[(Colour, Colour)]) -> bool {
        let Self { are_exact, known, suspects, .. } = self;
        let mut convert = |colour: Colour| {
            let entry = &mut known[usize::from(colour.red ^ colour.green >> 1 ^ colour.blue >> 2) % 32];
            if !*are_exact && entry.0 != colour {
                *entry = (colour, nearest(colour) as u16);
            }
            if *are_exact { word(colour) } else { widened(entry.1) }
        };
        self.swaps.set(swaps.iter().map(|&(from, to)| [convert(from), convert(to)]));
        let is_new = |[from, _]: &[Word; 2]| !core::mem::replace(&mut suspects[usize::from(*from as u8)], true);
        self.swaps.in_painting_order().map(is_new).fold(false, |any, is_new| any | is_new)
    }

    #[inline(always)]
    fn swap_of(&self, drawn: Word) -> Option<Word> {
        let swaps = || self.swaps.in_painting_order().filter(|[from, _]| *from == drawn);
        if has_swaps() && self.suspects[usize::from(drawn as u8)] { swaps().last().map(|&[_, to]| to) } else { None }
    }

    /// As they were drawn.
    #[inline(always)]
    pub fn art(&self, slot: PanelSlot) -> &'static [Word] {
        self.art[slot as usize]
    }

    /// A quick test, which may say no of a colour that does.
    #[inline(always)]
    pub fn shows_as_drawn(&self, drawn: Word) -> bool {
        self.brightness == Palette::FULL
            && !self.is_tinted()
            && !(has_swaps() && self.suspects[usize::from(drawn as u8)])
    }

    /// One of them, as the AGA chips are to show it above the tide or in it.
    #[inline(never)]
    pub fn shown_of(&self, slot: PanelSlot, place: usize, is_tided: bool) -> Word {
        let Some(&drawn) = self.art(slot).get(place).filter(|&&word| word != UNUSED) else { return 0 };
        let is_steady = self.is_steady(slot as usize) || slot == PanelSlot::Main && self.side.contains(&place);
        let swapped = if is_steady { drawn } else { self.swap_of(drawn).unwrap_or(drawn) };
        let (tide, is_tinted) = (self.tide.filter(|_| is_tided && !is_steady), self.is_tinted() && !is_steady);
        if self.brightness == Palette::FULL && !is_tinted && tide.is_none() {
            return swapped;
        }
        let [red, green, blue] = channels(swapped);
        let colour = tide.map_or(Colour { red, green, blue }, |tide| tide.of(Colour { red, green, blue }));
        let fade = |level| (u16::from(level) * u16::from(self.brightness) / u16::from(Palette::FULL)) as u8;
        let [red, green, blue] = if is_tinted { self.tint.of(colour) } else { colour }.channels().map(fade);
        word(Colour { red, green, blue })
    }

    /// As the original chips are to show them.
    #[inline(always)]
    pub fn of(&self, slot: PanelSlot) -> &[u16] {
        &self.words[slot as usize][..self.art[slot as usize].len()]
    }

    /// The same for the scene's, in its tide. One that is [`UNUSED`] stays so.
    #[inline(always)]
    pub fn in_tide(&self) -> &[u16] {
        &self.tided
    }

    #[inline(always)]
    fn is_steady(&self, slot: usize) -> bool {
        self.has_steady_strips && slot != PanelSlot::Main as usize
    }

    #[inline(always)]
    fn is_tinted(&self) -> bool {
        has_tints() && self.tint.amount != 0
    }

    fn work_out(&mut self, slot: usize) {
        self.work_out_some(slot, 0..self.art[slot].len());
    }

    /// Those places have all of the slot's suspects.
    #[inline(never)]
    fn work_out_some(&mut self, slot: usize, places: Range<usize>) {
        if self.are_exact {
            return;
        }
        // A tide and a tint go between the swaps and the fade.
        let (art, is_steady, is_main) = (self.art[slot], self.is_steady(slot), slot == PanelSlot::Main as usize);
        let is_bent = !is_steady && self.is_tinted() || is_main && self.tide.is_some();
        let table = &FADED[usize::from(if is_bent { Palette::FULL } else { self.brightness })];
        fade(&art[places.clone()], table, &mut self.words[slot][places.start..]);
        if has_swaps() {
            let can_swap = !is_steady && self.has_suspects;
            self.swappable[slot] = if can_swap { self.swap(slot, places.clone(), table) } else { 0..0 };
        }
        if is_bent {
            self.bend(slot, places);
        }
        if let Some(side) = art.get(self.side.clone()).filter(|side| is_main && !side.is_empty()) {
            for words in [&mut self.words[slot], &mut self.tided] {
                fade(side, &FADED[usize::from(self.brightness)], &mut words[self.side.start..]);
            }
        }
    }

    /// Swaps the words at some of a slot's places. Returns those from the first suspect to the last.
    #[inline(never)]
    fn swap(&mut self, slot: usize, places: Range<usize>, table: &[u8; 256]) -> Range<usize> {
        let (mut found, mut last) = (places.end..places.end, (UNUSED, UNUSED as u16));
        for (&drawn, place) in self.art[slot][places.clone()].iter().zip(places) {
            if self.suspects[usize::from(drawn as u8)] {
                // A backdrop has the same colour many times in a row.
                if drawn != last.0 {
                    last = (drawn, self.swapped(drawn, table));
                }
                (found, self.words[slot][place]) = (found.start.min(place)..place + 1, last.1);
            }
        }
        found
    }

    #[inline(never)]
    fn swapped(&self, drawn: Word, table: &[u8; 256]) -> u16 {
        let bits = self.swap_of(drawn).unwrap_or(drawn) as u16;
        u16::from_be_bytes(bits.to_be_bytes().map(|byte| table[usize::from(byte)]))
    }

    /// Gives some of a slot's words the tide, the tint and the fade.
    #[inline(never)]
    fn bend(&mut self, slot: usize, places: Range<usize>) {
        let (faded, tint, tide) = (&FADED[usize::from(self.brightness)], self.tint, self.tide);
        let [plain, tided] = &*self.curves.get_or_insert_with(|| {
            [curves(faded, Tint::NONE, tint), tide.map_or([[0; _]; _], |tide| curves(faded, tide, tint))]
        });
        let bend = |word: u16, curves: &Curves| {
            let [red, rest] = word.to_be_bytes().map(usize::from);
            u16::from_be_bytes([curves[0][red & 15], curves[1][rest >> 4] << 4 | curves[2][rest & 15]])
        };
        let has_tide = tide.is_some() && slot == PanelSlot::Main as usize;
        let words = self.words[slot][places.start..].iter_mut().zip(&mut self.tided[places.start..]);
        for ((shown, in_tide), &drawn) in words.zip(&self.art[slot][places]) {
            if has_tide {
                *in_tide = if drawn == UNUSED { UNUSED as u16 } else { bend(*shown, tided) };
            }
            if drawn != UNUSED {
                *shown = bend(*shown, plain);
            }
        }
    }
}

#[cold]
#[inline(never)]
fn curves(faded: &[u8; 256], tide: Tint, tint: Tint) -> Curves {
    let mut curves = [[0; _]; _];
    for (channel, levels) in curves.iter_mut().enumerate() {
        for (level, drawn) in levels.iter_mut().zip(0..) {
            let tided = if tide.amount == 0 { drawn * 17 } else { tide.of_channel(channel, drawn * 17) };
            *level = faded[usize::from(((u16::from(tint.of_channel(channel, tided)) + 8) * 241) >> 12)];
        }
    }
    curves
}

/// Takes the high bits of some words through one of the [`FADED`] tables.
#[inline(never)]
fn fade(art: &[Word], table: &[u8; 256], words: &mut [u16]) {
    // Byte by byte, as the 68000 is slow to shift.
    // SAFETY: any bytes make a word, and the other way round.
    let (to, from): (&mut [[u8; 2]], &[[u8; 4]]) = unsafe {
        (
            slice::from_raw_parts_mut(words.as_mut_ptr().cast(), words.len()),
            slice::from_raw_parts(art.as_ptr().cast(), art.len()),
        )
    };
    for (to, from) in to.iter_mut().zip(from) {
        to[0] = table[usize::from(from[HIGH_BITS])];
        to[1] = table[usize::from(from[HIGH_BITS + 1])];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_grey_stays_grey_and_what_can_be_shown_stays() {
        assert_eq!(nearest(Colour::hex(0x4D4C4D)), widened(0x555));
        for word in 0..0x1000 {
            let [red, green, blue] = [word >> 8, word >> 4, word].map(|level| (level & 15) as u8 * 17);
            assert_eq!(nearest(Colour { red, green, blue }), widened(word));
        }
        (0..=255).for_each(|grey| assert_eq!(nearest(Colour::hex(grey * 0x010101)) as u16 % 0x111, 0));
    }

    #[test]
    fn swaps_do_not_chain_and_fade_with_the_rest() {
        const RED: Colour = Colour::hex(0xFB0404);
        const BLUE: Colour = Colour::hex(0x0000FF);
        telson::hal::expect_changes_of_colour();
        let mut colours = Colours::new();
        colours.load(PanelSlot::Top, &const { [widened(0xF00), widened(0x00F), UNUSED, widened(0x4C2)] });
        colours.set(Palette { brightness: 16, swaps: &[(RED, BLUE), (BLUE, RED), (Colour::hex(0), RED)] });
        assert_eq!(colours.of(PanelSlot::Top), [0x00F, 0xF00, 0x1000, 0x4C2]);
        colours.set(Palette { brightness: 8, swaps: &[(RED, BLUE)] });
        assert_eq!(colours.of(PanelSlot::Top), [0x008, 0x008, 0x1000, 0x261]);
    }

    #[test]
    fn a_colour_follows_its_swap_from_frame_to_frame_and_comes_back_when_that_goes() {
        const ART: &[Word] = &[widened(0x111), widened(0xF00), widened(0x222), widened(0x00F)];
        let [red, green, blue] = [0xFF0000, 0x00FF00, 0x0000FF].map(Colour::hex);
        telson::hal::expect_changes_of_colour();
        let mut colours = Colours::new();
        colours.load(PanelSlot::Main, ART);
        let mut after = |swaps: &[_]| {
            colours.set(Palette { brightness: 16, swaps });
            [1, 3].map(|place| colours.of(PanelSlot::Main)[place])
        };
        assert_eq!(after(&[(red, green), (blue, red)]), [0x0F0, 0xF00]);
        assert_eq!(after(&[(red, blue), (blue, green)]), [0x00F, 0x0F0]);
        assert_eq!(after(&[(blue, red)]), [0xF00, 0xF00]);
        assert_eq!(after(&[]), [0xF00, 0x00F]);
        assert_eq!(after(&[(red, green)]), [0x0F0, 0x00F]);
    }

    #[test]
    fn a_tint_goes_between_the_swaps_and_the_fade_and_spares_steady_strips() {
        const ART: &[Word] = &[widened(0xF00), widened(0x0F0), UNUSED];
        telson::hal::expect_changes_of_colour();
        for are_exact in [false, true] {
            let tint = Tint { colour: Colour::hex(0x0000EE), amount: 8 };
            let mut colours = Colours { are_exact, has_steady_strips: true, tint, ..Colours::new() };
            [PanelSlot::Top, PanelSlot::Main].into_iter().for_each(|slot| colours.load(slot, ART));
            colours.set(Palette { brightness: 8, swaps: &[(Colour::hex(0xFF0000), Colour::hex(0x880000))] });
            if are_exact {
                let shown = [PanelSlot::Top, PanelSlot::Main].map(|slot| channels(colours.shown_of(slot, 0, false)));
                assert_eq!(shown, [[0x7F, 0, 0], [0x22, 0, 0x3B]]);
            } else {
                assert_eq!(colours.of(PanelSlot::Top), [0x800, 0x080, 0x1000]);
                assert_eq!(colours.of(PanelSlot::Main), [0x204, 0x044, 0x1000]);
            }
        }
    }

    #[test]
    fn a_tide_comes_before_the_fade_and_spares_a_steady_side_panel() {
        for are_exact in [false, true] {
            let mut colours = Colours { are_exact, has_steady_strips: true, ..Colours::new() };
            colours.start_scene(1..2);
            colours.load(PanelSlot::Main, &const { [widened(0xF00); 2] });
            colours.set(Palette { brightness: 8, swaps: &[] });
            assert!(colours.set_tide(Tint { colour: Colour::hex(0x0000FF), amount: 8 }));
            if are_exact {
                let shown = [0, 1].map(|place| channels(colours.shown_of(PanelSlot::Main, place, true)));
                assert_eq!(shown, [[0x40, 0, 0x40], [0x7F, 0, 0]]);
            } else {
                assert_eq!([colours.of(PanelSlot::Main), &colours.in_tide()[..2]], [[0x800; 2], [0x404, 0x800]]);
            }
        }
    }

    #[test]
    fn exact_colours_keep_all_of_their_bits_through_swaps_and_fades() {
        const ART: [Colour; 2] = [Colour::hex(0x123456), Colour::hex(0x133456)];
        telson::hal::expect_changes_of_colour();
        let mut colours = Colours { are_exact: true, ..Colours::new() };
        colours.load(PanelSlot::Main, &const { [word(ART[0]), word(ART[1]), UNUSED] });
        colours.set(Palette { brightness: 8, swaps: &[(ART[1], Colour::hex(0xFE8003))] });
        let shown = [0, 1, 2].map(|place| channels(colours.shown_of(PanelSlot::Main, place, false)));
        assert_eq!(shown, [[0x09, 0x1A, 0x2B], [0x7F, 0x40, 0x01], [0; 3]]);
    }
}
