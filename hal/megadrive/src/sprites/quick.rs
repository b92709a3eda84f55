//! What [`Writer::add`] does, for a whole roster and in two thirds of the time. GCC cannot keep it all in registers.
//!
//! `quick.s` goes on until a piece has to be fetched or finds no room, and leaves that piece and its actor to Rust.

use core::mem::{offset_of, transmute};

use telson::hal::Roster;
use telson::{Game, Look, Player};
use telson_hal_shared::Build;

use super::pages::Chain;
use super::streaming::Slot;
use super::writer::{SHIFT, Writer};
use super::{ESSENTIAL, Sprites, Streams};
use crate::Art;
use crate::layout::{PIECE_MARGIN, Piece, directory};

impl Sprites {
    #[inline(always)]
    pub fn draw_roster<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>) {
        if !Roster::<G>::IS_FLAT {
            self.draw_in_rust::<B, G>(roster);
        } else if !self.fit_all(B::GRAPHICS, Roster::<G>::HAS_ESSENTIALS, |writer| writer.add_roster::<B, G>(roster)) {
            self.share_room(B::GRAPHICS, roster.sprites());
        }
    }

    /// Out of line, so that it has all the registers.
    #[inline(never)]
    fn draw_in_rust<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>) {
        self.draw(B::GRAPHICS, roster.sprites());
    }
}

impl Writer<'_> {
    #[inline(always)]
    fn add_roster<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>) {
        let mut left = roster.records().len() as u16;
        while left != 0 {
            let Some((place, piece)) = self.run::<B, G>(roster, left) else { return };
            // A copy, so that the writer itself can stay out of memory.
            let mut copy = Writer { entries: self.entries, streams: self.streams, ..*self };
            copy.finish::<B, G>(roster, place, Chain(piece));
            (self.filled, self.shortage, left) = (copy.filled, copy.shortage, place);
        }
    }

    #[inline(never)]
    fn finish<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>, place: u16, chain: Chain) {
        if let Some(sprite) = roster.sprite_at(place.into()) {
            self.add_pieces(B::GRAPHICS, sprite, chain);
        }
    }

    /// Adds the first `count` records, last first. If it has to stop, it returns the record's place and the piece.
    #[inline(always)]
    fn run<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>, count: u16) -> Option<(u16, *const Piece)> {
        let (sizes, table) = (B::GRAPHICS.sizes, self.entries.as_mut_ptr_range());
        let camera = roster.camera() - sizes.inset();
        let (mut entry, mut place) = (table.start.wrapping_byte_add(self.filled.into()), count - 1);
        let pages =
            if sizes.paged_sheets == 0 { self.pages.only.0.cast::<()>() } else { self.pages.of_sheets.as_ptr().cast() };
        let sheet_of = if sizes.paged_sheets == 0 { core::ptr::null() } else { directory().sheet_of.items().as_ptr() };
        // SAFETY: it has one byte.
        const { assert!(unsafe { transmute::<Look, u8>(Look::Hidden) } == Look::Hidden as u8) };
        const { assert!(offset_of!(Piece, y) == 0 && offset_of!(Piece, word) == 2 && offset_of!(Piece, x) == 4) };
        const { assert!(offset_of!(Piece, size) == 6 && Roster::<G>::FIELDS.plain_pose == 0) };
        let piece;
        // SAFETY: it reads what `add` does, and writes the same entries and slots. There is at least one record.
        unsafe {
            core::arch::asm!(
                include_str!("quick.s"),
                look = const Roster::<G>::FIELDS.look,
                x = const Roster::<G>::FIELDS.x,
                y = const Roster::<G>::FIELDS.y,
                seat = const Roster::<G>::FIELDS.seat,
                no_seat = const transmute::<Option<Player>, i8>(None),
                has_players = const Roster::<G>::HAS_ESSENTIALS as u8,
                essential = const ESSENTIAL,
                poses = const if B::GRAPHICS.sizes.poses > 0xFFFE { 0xFFFE } else { B::GRAPHICS.sizes.poses },
                is_paged = const (B::GRAPHICS.sizes.paged_sheets != 0) as u8,
                has_chains = const B::GRAPHICS.sizes.has_chains as u8,
                streams = const B::GRAPHICS.sizes.streams_sprites as u8,
                width = const B::GRAPHICS.sizes.far_corner().x + PIECE_MARGIN,
                height = const B::GRAPHICS.sizes.far_corner().y + PIECE_MARGIN,
                shift = const SHIFT,
                size = const offset_of!(Piece, size),
                streamed = const offset_of!(Piece, streamed_patterns),
                word = const offset_of!(Piece, word),
                next = const offset_of!(Piece, next),
                tag = const offset_of!(Piece, tag),
                start = const offset_of!(Piece, start),
                slot_of_tag = const offset_of!(Streams, slot_of_tag),
                frame = const offset_of!(Streams, frame),
                slot_start = const offset_of!(Slot, start),
                slot_shown = const offset_of!(Slot, shown),
                slot_word = const offset_of!(Slot, word),
                inout("d0") pages => _,
                inout("d1") sheet_of => _,
                in("d2") table.end,
                in("d3") roster.faintest() as u16,
                in("d4") camera.x,
                in("d5") camera.y,
                out("d6") _,
                inout("d7") place,
                inout("a0") roster.records().as_ptr().wrapping_add(count.into()) => _,
                inout("a1") &raw mut *self.streams => _,
                out("a2") piece,
                inout("a3") entry,
            );
        }
        self.filled = (entry.addr() as u16).wrapping_sub(table.start.addr() as u16);
        (place != u16::MAX).then_some((place, piece))
    }
}
