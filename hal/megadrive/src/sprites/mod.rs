//! The sprite table. Actors go in nearest first, unless there are too many, when they take turns.

mod crowding;
mod cutouts;
mod margins;
mod pages;
#[cfg(target_arch = "m68k")]
mod quick;
mod strata;
mod streaming;
mod tinting;
mod writer;

use m68k_rt::in_word;
use telson::hal::{Sprite, Stratum};
use telson_hal_shared::{Shortage, Turns, take_flag};

use self::crowding::Patrol;
use self::cutouts::Cutouts;
pub use self::pages::{Origin, Pages};
use self::strata::Strata;
pub use self::streaming::Streams;
pub use self::tinting::Tints;
use self::writer::Writer;
use crate::layout::{SPRITE_TABLE, SceneLayout, Sizes};
use crate::vdp::Command;
use crate::{Art, dma};

/// The most hardware sprites, which a screen 320 wide has.
const ENTRIES: usize = 80;
/// The hardware's coordinate for the screen's top and left.
const ORIGIN: i16 = 128;

/// A bit of [`Entry::size`] that the VDP ignores.
const ESSENTIAL: u8 = 0x10;
/// Another, for a sprite that the foreground does not cover.
const UNCOVERED: u8 = 0x20;

/// A hardware sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
struct Entry {
    y: i16,
    size: u8,
    /// The next entry, or zero in the last.
    link: u8,
    word: u16,
    x: i16,
}

pub struct Sprites {
    /// Each links to the next, except for the last in use.
    entries: [Entry; ENTRIES],
    /// At least one, since the chain cannot be empty, and no more than there are.
    used: u16,
    changed: bool,
    turns: Turns,
    patrol: Patrol,
    /// Whether the last frame left sprites out, so that this one need not try them in their own order.
    is_short_of_room: bool,
    cutouts: Cutouts,
    pub strata: Strata,
    pub pages: Pages,
    pub streams: Streams,
}

impl Sprites {
    pub const fn new() -> Self {
        let mut entries = [Entry { y: 0, size: 0, link: 0, word: 0, x: 0 }; ENTRIES];
        let mut index = 1;
        while index < ENTRIES {
            entries[index].link = index as u8 + 1;
            index += 1;
        }
        Self {
            entries,
            used: 1,
            changed: true,
            turns: Turns::FIRST,
            patrol: Patrol::new(),
            is_short_of_room: false,
            cutouts: Cutouts::NONE,
            strata: Strata::NONE,
            pages: Pages::new(),
            streams: Streams::new(),
        }
    }

    #[inline(always)]
    pub fn draw(&mut self, art: &Art, sprites: impl DoubleEndedIterator<Item = Sprite> + Clone) {
        let add_all = |writer: &mut Writer| {
            let mut has_shades = false;
            for sprite in sprites.clone() {
                if is_shade(art, sprite) { has_shades = true } else { writer.add(art, sprite) }
            }
            if has_shades {
                writer.add_shades(art, sprites.clone());
            }
        };
        if !self.fit_all(art, true, add_all) {
            self.share_room(art, sprites);
        }
    }

    /// Says whether there was room for all that `add_all` adds.
    #[inline(always)]
    fn fit_all(&mut self, art: &Art, has_essentials: bool, add_all: impl FnOnce(&mut Writer)) -> bool {
        if art.sizes.streams_sprites {
            self.streams.next_frame();
        }
        if self.is_short_of_room {
            return false;
        }
        let mut writer = self.writer(art);
        add_all(&mut writer);
        let (used, fits) = (writer.used(), writer.shortage.is_none());
        self.end_chain(used);
        if fits && self.patrol.finds_overload(art.sizes, chain(&self.entries, used), has_essentials) {
            self.share_lines();
        }
        fits
    }

    /// How many hardware sprites show.
    pub fn used(&self) -> u16 {
        if self.entries[0].y == 0 { 0 } else { self.used }
    }

    /// Starts a scene, with no sprites.
    pub fn load(&mut self, art: &Art, scene: &SceneLayout) {
        self.pages.load(art, scene.pages.items());
        if art.sizes.streams_sprites {
            self.streams.load(scene.piece_slots);
        }
        if let Some(tints) = self.streams.tints.as_mut().filter(|_| art.sizes.has_foreign_pieces) {
            tints.load(scene.colours.items());
        }
        if art.sizes.has_cutouts {
            self.cutouts = Cutouts::of(scene);
        }
        self.is_short_of_room = false;
        self.reopen_chain();
        let margins = if art.sizes.is_narrow() { margins::draw(art.sizes, &mut self.entries) } else { 0 };
        self.end_chain(margins);
    }

    #[inline(always)]
    pub fn send(&mut self) {
        if take_flag(&mut self.changed) {
            dma::send_from_ram(chain(&self.entries, self.used), Command::write_vram(SPRITE_TABLE));
        }
    }

    /// Takes turns when every sprite is in the table, and only a line is too full. The hardware drops the end
    /// of the chain, so essential sprites go first.
    #[inline(never)]
    fn share_lines(&mut self) {
        Shortage::Sprites.count();
        let chain = &mut self.entries[..self.used.into()];
        let mut essential = 0;
        for place in 0..chain.len() {
            if chain[place].size & ESSENTIAL != 0 {
                chain.swap(essential, place);
                essential += 1;
            }
        }
        let others = &mut chain[essential..];
        let (start, backwards) = self.turns.next_start(others.len() as u16);
        // Three reversals would make a rotation, and two make one that runs backwards.
        let (early, late) = others.split_at_mut(start);
        early.reverse();
        late.reverse();
        if !backwards {
            others.reverse();
        }
        self.link_in_order();
    }

    #[inline(always)]
    fn link_in_order(&mut self) {
        self.entries[..self.used.into()].iter_mut().zip(1..).for_each(|(entry, next)| entry.link = next);
        self.last().link = 0;
    }

    /// Takes turns when the table or the streamed patterns cannot hold every sprite.
    #[cold]
    #[inline(never)]
    fn share_room(&mut self, art: &Art, sprites: impl DoubleEndedIterator<Item = Sprite> + Clone) {
        self.streams.retry_frame();
        let mut turns = core::mem::take(&mut self.turns);
        let mut writer = self.writer(art);
        let actors = sprites.clone().filter(|&sprite| !is_shade(art, sprite));
        actors.clone().filter(|sprite| sprite.essential).for_each(|sprite| writer.add_slowly(art, sprite));
        turns.take(actors.filter(|sprite| !sprite.essential), |sprite| {
            writer.add_slowly(art, sprite);
            writer.shortage != Some(Shortage::Sprites)
        });
        if art.sizes.has_strata {
            writer.add_shades(art, sprites);
        }
        let (used, shortage) = (writer.used(), writer.shortage);
        self.turns = turns;
        self.is_short_of_room = shortage.inspect(|shortage| shortage.count()).is_some();
        self.end_chain(used);
    }

    #[inline(always)]
    fn writer(&mut self, art: &Art) -> Writer<'_> {
        self.reopen_chain();
        let mut writer = Writer::new(&mut self.entries[..capacity(art.sizes)], &self.pages, &mut self.streams);
        if art.sizes.is_narrow() {
            writer.filled = margins::draw(art.sizes, writer.entries) * size_of::<Entry>() as u16;
        }
        if art.sizes.has_strata {
            writer.start_with(&self.strata);
        }
        writer
    }

    #[inline(always)]
    fn reopen_chain(&mut self) {
        self.last().link = self.used as u8;
    }

    #[inline(always)]
    fn end_chain(&mut self, used: u16) {
        if used != 0 {
            (self.used, self.changed) = (used, true);
        } else {
            self.used = 1;
            // The one entry goes above the view, unless it is there already.
            if core::mem::take(&mut self.entries[0].y) != 0 {
                self.changed = true;
            }
        }
        self.last().link = 0;
    }

    #[inline(always)]
    fn last(&mut self) -> &mut Entry {
        let end = in_word(self.used * size_of::<Entry>() as u16);
        // SAFETY: it is one of the entries.
        unsafe { &mut *self.entries.as_mut_ptr().byte_offset(end.into()).sub(1) }
    }
}

/// A light or a shadow hides any sprite that is behind it, so those come last.
#[inline(always)]
fn is_shade(art: &Art, sprite: Sprite) -> bool {
    art.sizes.has_strata && sprite.stratum == Stratum::Shade
}

#[inline(always)]
fn chain(entries: &[Entry; ENTRIES], used: u16) -> &[Entry] {
    &entries[..usize::from(used).min(ENTRIES)]
}

#[inline(always)]
fn capacity(sizes: Sizes) -> usize {
    2 * usize::from(sizes.screen_columns())
}

#[cfg(test)]
mod tests;
