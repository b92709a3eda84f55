//! Sprites, panels and the font.

use core::hash::{Hash, Hasher};
use core::num::NonZeroU16;

use crate::Rect;

/// One sprite picture, numbered across the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picture(pub u16);

/// A named moment in an animation, such as `cue::FOOTSTEP`.
///
/// ```
/// # woods::game!();
/// fn on_cue(me: &mut Me<Fox>, cue: Cue) {
///     if cue == cue::SNAP {
///         me.strike(Rect::new(4, -16, 12, 8), 0);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue(pub u8);

/// One step of an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Frame {
    /// What to draw.
    pub picture: Picture,
    /// How long it shows. Zero holds it for good.
    pub ticks: u16,
    /// The opaque pixels, relative to the actor's position when it faces right. Empty for a blank frame.
    pub bounds: Rect,
    /// What happens when it appears.
    pub cue: Option<Cue>,
    /// The place of its shape in [`Project::SHAPES`](super::Project::SHAPES), counted from 1, if it has one.
    pub shape: Option<NonZeroU16>,
}

/// Where a frame hits and can be hit, relative to the position of an actor that faces right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// What can be touched in place of the actor's body. From the top down, in bands: two share all their lines or none.
    pub parts: Option<&'static [Rect]>,
    /// Encloses those.
    pub hull: Rect,
    /// Its strikes, with their tags.
    pub hits: &'static [(Rect, u8)],
}

/// A sequence of frames, such as `art::hero::WALK`.
///
/// ```
/// # woods::game!();
/// fn bite(fox: &mut Body) {
///     if !fox.is_playing(art::fox::BITE) {
///         fox.play(art::fox::BITE);
///     }
/// }
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Animation {
    /// Unique in the game, from 1.
    pub id: u16,
    /// Between 1 and 255 frames.
    pub frames: &'static [Frame],
    /// The end of `frames` that plays again and again. If it is empty, the last frame stays.
    pub repeats: &'static [Frame],
    /// Whether its actor stays where it is while it shows, apart from falling.
    pub holds: bool,
    /// Whether its actor touches no other, and overlaps no block, while it shows.
    pub intangible: bool,
}

impl Hash for Animation {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

/// The picture of a panel, such as `panel::TITLE`.
#[derive(Debug, PartialEq, Eq)]
pub struct PanelArt {
    /// Its place among the game's panels.
    pub id: u16,
    /// Its height in 8x8 characters.
    pub rows: u8,
}

/// A square of 8x8 pixels for a panel: first the font's characters, and then the parts of the icons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph(pub u16);

impl Glyph {
    /// Shows the panel's own picture.
    pub const SPACE: Self = Self(0);
}

/// A small picture for a panel, such as `icon::POTION`.
///
/// ```
/// # woods::game!();
/// const SIGN: Element<Woods> = Element::picture(1, 1, icon::ACORN);
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Icon {
    /// Its width in glyphs.
    pub columns: u8,
    /// Its height.
    pub rows: u8,
    /// Row by row.
    pub glyphs: &'static [Glyph],
}

impl Icon {
    pub(crate) fn row(&self, row: u8) -> &'static [Glyph] {
        self.glyphs.chunks(self.columns.max(1).into()).nth(row.into()).unwrap_or_default()
    }
}

/// The characters that panels can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font {
    /// The characters after ASCII, in the order of the font picture.
    pub extra: &'static [char],
}

impl Font {
    /// How many glyphs come before the extra ones: the ASCII codes from space to delete.
    pub const ASCII_GLYPHS: u16 = 96;
    /// How many it can have in all.
    pub const LIMIT: usize = 256;

    /// Whether it has a glyph for `character`.
    pub const fn has(self, character: char) -> bool {
        character.is_ascii() || crate::cast::any!(extra in self.extra => *extra == character)
    }

    /// The glyph for `character`, or a question mark if the font has none.
    pub fn glyph(self, character: char) -> Glyph {
        match character {
            ' '..='~' => Glyph((character as u8 - b' ').into()),
            _ => Glyph(
                self.extra
                    .iter()
                    .position(|&extra| extra == character)
                    .map_or((b'?' - b' ').into(), |place| Self::ASCII_GLYPHS + place as u16),
            ),
        }
    }
}
