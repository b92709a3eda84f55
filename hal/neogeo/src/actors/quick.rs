//! What [`Actors::fill`] does, for a whole roster and in less time. GCC cannot keep it all in registers.
//!
//! `quick.s` gives up if an actor is shrunk or the sprites run out, and Rust then does that frame.

use core::mem::{offset_of, transmute};

use telson::hal::Roster;
use telson::{Game, Look};
use telson_hal_shared::Build;

use super::Actors;
use crate::layout::Piece;
use crate::{Art, video};

const fn has_chains(mut pieces: &[Piece]) -> bool {
    while let [Piece { next: 0, .. }, rest @ ..] = pieces {
        pieces = rest;
    }
    !pieces.is_empty()
}

impl Actors {
    #[inline(always)]
    pub fn draw_roster<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>) {
        let is_plain = Roster::<G>::IS_FLAT && !B::GRAPHICS.has_visitors && !B::GRAPHICS.effects.has_strata();
        let is_calm = !self.is_crowded && self.is_shrinking == [false; 2];
        if !(is_plain && is_calm && self.run::<B, G>(roster) && !self.overloads_a_line()) {
            self.draw_in_rust::<B, G>(roster);
        }
    }

    /// It keeps the cells that have been queued already.
    #[inline(never)]
    fn draw_in_rust<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>) {
        self.draw(B::GRAPHICS, roster.sprites());
    }

    /// Says whether it came to the end.
    #[inline(always)]
    fn run<B: Build<Art>, G: Game>(&mut self, roster: Roster<'_, G>) -> bool {
        let (records, camera, room) = (roster.records(), roster.camera(), self.scene.actor_sprites);
        let (mut left, mut spare, heights) = (records.len() as u16, room, self.heights.as_mut_ptr());
        // SAFETY: it has one byte.
        const { assert!(unsafe { transmute::<Look, u8>(Look::Hidden) } == Look::Hidden as u8) };
        // SAFETY: it reads and writes what `fill` does. The queue has been sent, and has room for a run for each sprite.
        unsafe {
            let mut run = self.cells.end();
            core::arch::asm!(
                include_str!("quick.s"),
                look = const Roster::<G>::FIELDS.look,
                plain_pose = const Roster::<G>::FIELDS.plain_pose,
                x = const Roster::<G>::FIELDS.x,
                y = const Roster::<G>::FIELDS.y,
                shrink = const Roster::<G>::FIELDS.shrink,
                pieces = const if B::GRAPHICS.pieces.len() > 0xFFFE { 0xFFFE } else { B::GRAPHICS.pieces.len() },
                has_chains = const (B::GRAPHICS.pieces.len() > 2048 || has_chains(B::GRAPHICS.pieces)) as u8,
                width = const B::GRAPHICS.view_width,
                border = const B::GRAPHICS.border(),
                last_line = const B::GRAPHICS.shown_lines() - 1,
                top = const B::GRAPHICS.top(),
                piece_x = const offset_of!(Piece, x),
                piece_y = const offset_of!(Piece, y),
                rows = const offset_of!(Piece, rows),
                height = const offset_of!(Piece, height),
                next = const offset_of!(Piece, next),
                start = const offset_of!(Piece, start),
                lefts = const offset_of!(Self, lefts) as i32 - offset_of!(Self, heights) as i32,
                loaded = const offset_of!(Self, loaded) as i32 - offset_of!(Self, heights) as i32,
                inout("d0") B::GRAPHICS.pieces.as_ptr() => _,
                inout("d1") video::cell(self.first, 0).wrapping_sub((heights.addr() as u16) << 5) => _,
                inout("d2") spare,
                in("d3") roster.faintest() as u16,
                in("d4") camera.x.wrapping_sub(15),
                in("d5") camera.y,
                in("d6") B::GRAPHICS.words.as_ptr(),
                inout("d7") left,
                inout("a0") records.as_ptr() => _,
                out("a1") _,
                inout("a2") run,
                inout("a3") heights => _,
            );
            self.cells.extend_to(run);
        }
        self.used = room.wrapping_sub(spare);
        left == u16::MAX
    }
}
