//! Finds a picture's pieces, which differ from level to level.

use m68k_rt::in_word;
use telson::hal::Sprite;

use crate::Art;
use crate::layout::{Page, Piece, directory};

/// A [`Page::origin`].
#[derive(Clone, Copy)]
pub struct Origin(pub(super) *const Piece);

// SAFETY: it points to ROM.
unsafe impl Send for Origin {}

impl Origin {
    pub const NONE: Self = Self(core::ptr::null());
}

pub struct Pages {
    /// The level's one page, if sheets are not paged.
    pub(super) only: Origin,
    pub of_sheets: &'static mut [Origin],
}

impl Pages {
    pub const fn new() -> Self {
        Self { only: Origin::NONE, of_sheets: &mut [] }
    }

    /// Starts a scene. Only a level or a main panel with a cast has pages, and shows sprites.
    pub fn load(&mut self, art: &Art, own: &[Page]) {
        if art.sizes.paged_sheets == 0 {
            self.only = own.first().map_or(Origin::NONE, |page| Origin(page.origin as _));
        } else {
            for page in directory().pages.items().iter().chain(own) {
                self.of_sheets[usize::from(page.sheet)] = Origin(page.origin as _);
            }
        }
    }

    /// The pieces of a sprite, if the game has its picture.
    #[inline(always)]
    pub fn chain(&self, art: &Art, sprite: Sprite) -> Option<Chain> {
        let pose = Some(sprite.pose()).filter(|&pose| pose < art.sizes.poses as usize)?;
        let Origin(origin) = if art.sizes.paged_sheets == 0 {
            self.only
        } else {
            // SAFETY: every picture has a sheet, and every sheet a place here.
            unsafe { *self.of_sheets.get_unchecked(usize::from(*directory().sheet_of.items().get_unchecked(pose / 2))) }
        };
        let is_near = art.sizes.poses as usize * size_of::<Piece>() <= i16::MAX as usize;
        let offset = pose * size_of::<Piece>();
        Some(Chain(origin.wrapping_byte_offset(if is_near { in_word(offset as u16).into() } else { offset as isize })))
    }
}

/// The rest of a picture's pieces, which are at least one.
pub struct Chain(pub(super) *const Piece);

impl Chain {
    #[inline(always)]
    pub fn piece(&self) -> &'static Piece {
        // SAFETY: the converter gives every level a page for every picture, and links pieces within it.
        unsafe { &*self.0 }
    }

    /// Says whether there was another.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let next = self.piece().next;
        if next != 0 {
            self.0 = self.0.wrapping_add(next.into());
        }
        next != 0
    }
}
