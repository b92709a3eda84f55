//! The things that a panel shows over its picture.

use super::COLUMN_LIMIT;
use super::fonts::{FontNumber, check_characters};
use super::list::List;
use crate::asset::{Glyph, Icon, Project, Translation};
use crate::cast::Uses;
use crate::hal::Hal;
use crate::{Figure, Game, PanelSlot, Point, Rect, Text, World};

type Gauge<G> = fn(&World<G>) -> u32;

/// Something on a [`Panel`](super::Panel), placed by column and row of 8x8 pixels.
///
/// One that shows a value asks for it on every frame, and is drawn again when it has changed.
///
/// ```
/// # woods::game!();
/// const STATUS: &[Element<Woods>] = &[
///     Element::label(1, 1, "COINS"),
///     Element::number(7, 1, 3, |world| world.game.coins),
///     Element::counter(12, 1, 5, "♡♥", |world| world.game.health),
///     Element::bar(18, 1, 8, " ▌█", 100, |world| world.game.coins),
///     Element::text(28, 1, 5, |world| if world.game.health == 1 { "HURT!" } else { "" }),
/// ];
/// ```
pub struct Element<G: Game> {
    pub(super) column: u8,
    pub(super) row: u8,
    /// For a list, that of an item.
    pub(super) width: u8,
    pub(super) lines: u8,
    /// The rows from one line to the next.
    pub(super) pitch: u8,
    pub(super) style: Style,
    pub(super) content: Content<G>,
}

/// Its font, and whether it wraps. They share a byte, so that fonts make no game's elements larger.
#[derive(Clone, Copy)]
pub(super) struct Style(u8);

impl Style {
    const WRAPS: u8 = 0x80;

    pub const fn wraps(self) -> bool {
        self.0 & Self::WRAPS != 0
    }

    pub const fn wrapping(self) -> Self {
        Self(self.0 | Self::WRAPS)
    }

    pub const fn font(self) -> FontNumber {
        FontNumber(self.0 & !Self::WRAPS)
    }

    pub const fn with_font(self, font: FontNumber) -> Self {
        Self(self.0 & Self::WRAPS | font.0)
    }
}

#[repr(u8)]
pub(super) enum Content<G: Game> {
    Label(&'static str),
    Option(&'static str),
    Text(fn(&World<G>) -> &'static str),
    String(fn(&World<G>) -> &Text),
    /// A number, or a bar.
    Value(Gauge<G>, Option<Bar>),
    ChangingOption(fn(&World<G>) -> &'static str),
    Picture(&'static Icon),
    Icon(fn(&World<G>) -> Option<&'static Icon>),
    List(List<G>),
    Actor(fn(&World<G>) -> Option<Figure>),
    /// A number in a typeface, and its digits.
    Numeral(Gauge<G>, u8),
    /// A bar whose length changes.
    Meter(fn(&World<G>) -> (u8, u8), &'static str),
}

pub(super) struct Bar {
    steps: &'static str,
    full: u16,
}

/// What an element has to show.
#[derive(Clone, Copy)]
pub(super) enum Reading<'world> {
    Text(&'static str),
    String(&'world Text),
    Value(u32),
}

impl Reading<'_> {
    /// A number that changes when the reading does. Constant text is known by its address and length.
    #[inline(always)]
    pub fn key(self) -> usize {
        match self {
            Self::Text(text) => text.as_ptr().addr() ^ text.len().rotate_right(8),
            Self::String(text) => text.key(),
            Self::Value(value) => value as usize,
        }
    }
}

impl<G: Game> Element<G> {
    pub(super) const fn new(column: u8, row: u8, width: u8, content: Content<G>) -> Self {
        Self { column, row, width, lines: 1, pitch: 1, style: Style(0), content }
    }

    /// Text that never changes.
    pub const fn label(column: u8, row: u8, text: &'static str) -> Self {
        Self::new(column, row, FontNumber::STOCK.widest::<G>(text).0, Content::Label(text))
    }

    /// A choice for [`Script::menu`](crate::Script::menu). The cursor goes at `column`, and the text two further on.
    pub const fn option(column: u8, row: u8, text: &'static str) -> Self {
        Self::new(column, row, FontNumber::STOCK.widest::<G>(text).0.saturating_add(2), Content::Option(text))
    }

    /// Text that the game picks, cut or padded to `width`.
    pub const fn text(column: u8, row: u8, width: u8, text: fn(&World<G>) -> &'static str) -> Self {
        Self::new(column, row, width, Content::Text(text))
    }

    /// A [`Text`] that the game has put together, cut or padded to `width`.
    pub const fn string(column: u8, row: u8, width: u8, text: fn(&World<G>) -> &Text) -> Self {
        Self::new(column, row, width, Content::String(text))
    }

    /// A number with leading zeros. One too large for its digits shows as nines.
    pub const fn number(column: u8, row: u8, digits: u8, value: Gauge<G>) -> Self {
        assert!(digits >= 1 && digits <= 9, "a number has from 1 to 9 digits");
        Self::new(column, row, digits, Content::Value(value, None))
    }

    /// Three digits that say how busy the processor is, as a percentage of a video frame: the mean of 32 frames.
    ///
    /// Showing it for the first time takes two frames. On the host it reads zero.
    pub const fn load_meter(column: u8, row: u8) -> Self {
        Self::number(column, row, 3, |world| world.panels.load_meter.read())
    }

    /// A row of `width` icons, of which the first `value` are full. `icons` is the empty one and the full one: `"♡♥"`.
    pub const fn counter(column: u8, row: u8, width: u8, icons: &'static str, value: Gauge<G>) -> Self {
        Self::bar(column, row, width, icons, width as u16, value)
    }

    /// A bar that `full` fills. `steps` is the characters for one of its cells, from empty to filled.
    pub const fn bar(column: u8, row: u8, width: u8, steps: &'static str, full: u16, value: Gauge<G>) -> Self {
        assert!(character_count(steps) >= 2 && full > 0, "a bar needs two characters, and a value that fills it");
        Self::new(column, row, width, Content::Value(value, Some(Bar { steps, full })))
    }

    /// In characters.
    const fn area(&self) -> Rect {
        let (width, lines, pitch) = (self.width as i16, self.lines as i16, self.pitch as i16);
        let (width, height) = match &self.content {
            Content::List(list) => (width.saturating_mul(list.columns as i16), lines.saturating_mul(pitch)),
            _ => (width, (lines - 1).saturating_mul(pitch).saturating_add(self.style.font().rows::<G>() as i16)),
        };
        Rect::new(
            self.column as i16,
            self.row as i16,
            if width > 255 { 255 } else { width },
            if height > 255 { 255 } else { height },
        )
    }

    /// Stops the build unless it is inside its panel, and no translation makes it run into a later neighbour.
    pub(super) const fn check(&self, panel: Rect, mut all: &[Self]) {
        let (area, font) = (self.area(), self.style.font());
        assert!(self.pitch >= font.rows::<G>(), "a line is at least as high as its font");
        // Without typefaces, the asset build has checked all text against the one font.
        match &self.content {
            Content::Label(text) | Content::Option(text) if Uses::<G>::TYPEFACES => font.check::<G>(text),
            Content::Value(_, Some(bar)) if Uses::<G>::TYPEFACES => check_characters::<G>(bar.steps, None),
            Content::Meter(_, steps) if Uses::<G>::TYPEFACES => check_characters::<G>(steps, None),
            Content::Numeral(..) => check_characters::<G>("0123456789", font.typeface::<G>()),
            _ => {}
        }
        if let (Content::Label(text) | Content::Option(text), false) = (&self.content, self.style.wraps()) {
            let (columns, widest) = font.widest::<G>(text);
            let growth = columns as i16 - font.measure::<G>(text, &Translation::NONE).0 as i16;
            let added = Rect { left: area.right - growth, ..area };
            let mut fits = added.right <= panel.right;
            while let [other, later @ ..] = all {
                (fits, all) = (fits && !(other.column > self.column && other.area().overlaps(added)), later);
            }
            if growth > 0 && !fits && added.left <= panel.right {
                this_translation_is_too_long_for_its_place(widest);
            }
        }
        assert!(panel.encloses(area), "an element is outside its panel");
        if let Content::List(list) = &self.content {
            assert!(list.columns.checked_mul(self.lines).is_some(), "a list shows at most 255 items at once");
        }
    }

    pub(super) fn can_change(&self) -> bool {
        !matches!(self.content, Content::Label(_) | Content::Picture(_) | Content::Actor(_))
    }

    /// Its column and row, if it is an option.
    pub(super) fn option_place(&self) -> Option<Point> {
        self.is_option().then(|| Point::new(self.column.into(), self.row.into()))
    }

    pub(super) const fn is_option(&self) -> bool {
        matches!(self.content, Content::Option(_) | Content::ChangingOption(_))
    }

    #[inline(always)]
    pub(super) fn read<'world>(&self, world: &'world World<G>, cursor: Option<char>) -> Reading<'world> {
        match self.content {
            Content::Option(_) => Reading::Value(cursor.unwrap_or(' ').into()),
            Content::Text(text) => Reading::Text(text(world)),
            Content::String(text) => Reading::String(text(world)),
            Content::Value(value, _) => Reading::Value(value(world)),
            _ => Reading::Value(0),
        }
    }

    /// Whether it could show something other than the reading with this key.
    #[inline(always)]
    pub(super) fn may_differ_from(&self, key: usize, world: &World<G>) -> bool {
        match self.content {
            Content::Value(value, _) => value(world) as usize != key,
            Content::Label(_) => false,
            Content::Text(text) => Reading::Text(text(world)).key() != key,
            // A fifth arm would make this a jump table, which is slower for the common ones.
            _ => self.string_or_option_may_differ_from(key, world),
        }
    }

    #[inline(never)]
    fn string_or_option_may_differ_from(&self, key: usize, world: &World<G>) -> bool {
        !matches!(self.content, Content::String(text) if text(world).key() == key)
    }

    #[inline(never)]
    pub(super) fn draw(&self, world: &World<G>, reading: Reading<'_>, slot: PanelSlot, hal: &mut impl Hal) {
        let mut row = [Glyph::SPACE; COLUMN_LIMIT];
        let glyphs = &mut row[..self.width.into()];
        self.spell_out(world, reading, glyphs);
        hal.write_glyphs(slot, self.column, self.row, glyphs);
    }

    #[inline(always)]
    pub(super) fn spell_out(&self, world: &World<G>, reading: Reading<'_>, glyphs: &mut [Glyph]) {
        match (&self.content, reading) {
            (_, Reading::Text(text)) | (&Content::Label(text), _) => spell(world, glyphs, text),
            (_, Reading::String(text)) => _ = copy_glyphs::<G>(glyphs, text),
            (Content::Option(text), Reading::Value(cursor)) => {
                glyphs[0] = G::Project::FONT.glyph(char::from_u32(cursor).unwrap_or(' '));
                spell(world, &mut glyphs[2..], text);
            }
            (&Content::Value(_, Some(Bar { steps, full })), Reading::Value(value)) => {
                fill::<G>(glyphs, steps, value, full.into())
            }
            (_, Reading::Value(value)) => write_digits::<G>(glyphs, value),
        }
    }
}

/// A constant's panic has room for only one piece of text, so this name says the rest.
const fn this_translation_is_too_long_for_its_place(text: &str) {
    panic!("{}", text)
}

#[inline(always)]
pub(super) fn spell<G: Game>(world: &World<G>, glyphs: &mut [Glyph], text: &str) {
    let translated = world.translate(text);
    if !copy_glyphs::<G>(glyphs, translated) && !core::ptr::eq(translated, text) {
        crate::warn!("an element is too narrow for the translation: {}", translated);
    }
}

/// Says whether there was room for all.
#[inline(never)]
pub(super) fn copy_glyphs<G: Game>(glyphs: &mut [Glyph], text: &str) -> bool {
    let mut characters = text.chars();
    for (glyph, character) in glyphs.iter_mut().zip(&mut characters) {
        *glyph = glyph_or_warning::<G>(character);
    }
    characters.as_str().is_empty()
}

/// The asset build lets a character pass if any font has it.
#[inline(always)]
pub(super) fn glyph_or_warning<G: Game>(character: char) -> Glyph {
    if Uses::<G>::TYPEFACES && !G::Project::FONT.has(character) {
        crate::warn!("the 8x8 font lacks the character {}", &*character.encode_utf8(&mut [0; 4]));
    }
    G::Project::FONT.glyph(character)
}

/// Rounds up, so that a bar is empty only at zero.
#[inline(never)]
pub(super) fn fill<G: Game>(glyphs: &mut [Glyph], steps: &str, value: u32, full: u32) {
    let steps_a_cell = u32::from(character_count(steps)) - 1;
    let mut left = (value.min(full) * glyphs.len() as u32 * steps_a_cell).div_ceil(full);
    // Finding a glyph is slow, and most cells are like the last.
    let mut last = (u32::MAX, Glyph::SPACE);
    for glyph in glyphs {
        let step = left.min(steps_a_cell);
        if step != last.0 {
            // `nth` takes 500 bytes, to be quick on long texts.
            let found = steps.chars().zip(0..).find(|&(_, place)| place == step);
            last = (step, found.map_or(Glyph::SPACE, |(character, _)| G::Project::FONT.glyph(character)));
        }
        *glyph = last.1;
        left -= step;
    }
}

/// Subtracts powers of ten, since a 68000 has no 32-bit division.
pub(super) fn write_digits<G: Game>(glyphs: &mut [Glyph], value: u32) {
    const POWERS: [u32; 10] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];
    let (powers, mut left) = (&POWERS[..glyphs.len()], value.min(POWERS[glyphs.len()] - 1));
    for (glyph, &power) in glyphs.iter_mut().zip(powers.iter().rev()) {
        *glyph = G::Project::FONT.glyph('0');
        while left >= power {
            left -= power;
            glyph.0 += 1;
        }
    }
}

/// `text.chars().count()`, for constants. It stops at 255.
pub(super) const fn character_count(text: &str) -> u8 {
    let (mut bytes, mut count) = (text.as_bytes(), 0_u8);
    while let [byte, later @ ..] = bytes {
        count = count.saturating_add((*byte & 0xC0 != 0x80) as u8);
        bytes = later;
    }
    count
}
