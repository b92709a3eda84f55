//! What [`Easel::draw_in_parts`] does for a plain BOB, for many actors and in a fraction of the time. GCC cannot keep it all
//! in registers.
//!
//! `quick.s` goes on until an actor needs more, and leaves that actor to Rust.

use core::mem::offset_of;
use core::ops::Range;

use telson::hal::Roster;
use telson::{Game, Rect};
use telson_hal_shared::Build;

use super::bobs::Easel;
use crate::chip::Address;
use crate::custom::{self, DMACON, DMACONR, dma};
use crate::data::Pose;
use crate::layout::Shape;
use crate::playfield::{self, Foreground};
use crate::profile::count_blit;
use crate::stock::Poses;
use crate::{Art, blitter};

// The loop reads a pose's fields one after another.
const _: () = assert!(offset_of!(Pose, height) == 6 && offset_of!(Pose, size) == 10 && offset_of!(Pose, bob) == 12);

/// What the loop has no registers for. Places are in the level.
#[repr(C)]
pub struct Plan {
    /// That of the camera's cell, in pixels and in cells.
    left: i16,
    column: i16,
    /// The pixels from there to each side of what is in sight.
    shown_left: i16,
    shown_right: i16,
    /// The **easy** lines, on which a BOB needs only its blit.
    top: i16,
    lines: i16,
    /// The bitmap's line that has the first, and where that has the camera's column.
    top_line: i16,
    corner: u32,
    /// The lines that are in sight.
    first_shown: i16,
    lines_shown: i16,
    /// None from here down lacks any backdrop.
    first_drawn: i16,
    /// The one that the bitmap's first line has.
    wrap: i16,
    /// The least depth of a plain BOB, and how many more there are.
    least_depth: i16,
    more_depths: i16,
    /// The left, the top, the width and the height of what a wipe's curtain leaves.
    opening: [i16; 4],
    line_bytes: u16,
    planes: u16,
    bitmap: Address,
    /// Null if it has no cells.
    foreground: *mut u8,
    faintest: u8,
    /// Whether only the upper part of a BOB has been drawn.
    is_split: u8,
}

impl Plan {
    /// Unless the frame has no plain BOBs.
    #[inline(always)]
    pub fn new<G: Game>(shape: &Shape, easel: &Easel<'_>, roster: Roster<'_, G>) -> Option<Self> {
        let (playfield, depths) = (&*easel.playfield, roster.plain_depths());
        let (camera, column) = (playfield.camera, playfield.camera.x >> 4);
        let (shown, wrap) = (easel.reach.top + camera.y..easel.reach.bottom + camera.y, playfield.wrap(shape));
        let (easy, top_line) = if wrap - shown.start > shown.end - wrap {
            (shown.start..wrap.min(shown.end), shown.start - wrap + shape.ring_lines())
        } else {
            (wrap.max(shown.start)..shown.end, (shown.start - wrap).max(0))
        };
        let is_hard = easel.has_foreground || shape.blits_backdrops && playfield.backdrop.is_owed();
        let in_pixels =
            |cells: Rect| [cells.left, cells.top, cells.width().max(0), cells.height().max(0)].map(|it| it << 4);
        (!easel.straightens(shape) && !depths.is_empty()).then(|| Self {
            left: column << 4,
            column,
            shown_left: easel.reach.left + (camera.x & 15),
            shown_right: easel.reach.right + (camera.x & 15),
            top: easy.start,
            lines: if is_hard { 0 } else { easy.end - easy.start },
            top_line,
            corner: playfield::offset(shape, column, top_line),
            first_shown: shown.start,
            lines_shown: shown.end - shown.start,
            first_drawn: i16::MIN,
            wrap,
            least_depth: *depths.start(),
            more_depths: depths.end().wrapping_sub(*depths.start()),
            opening: roster.opening().map_or([i16::MIN, i16::MIN, -1, -1], in_pixels),
            line_bytes: shape.line_bytes(),
            planes: shape.planes(),
            bitmap: easel.bitmap,
            foreground: core::ptr::null_mut(),
            faintest: roster.faintest() as u8,
            is_split: 0,
        })
    }

    /// Draws the actors at some places of a roster, and returns the first place that it has not drawn.
    #[inline(always)]
    pub fn draw_quickly<B: Build<Art>, G: Game>(
        &mut self,
        easel: &mut Easel<'_>,
        poses: Poses,
        roster: Roster<'_, G>,
        places: Range<u16>,
    ) -> u16 {
        let count = (places.end - places.start).min(easel.canvas.stains.room() / 2);
        if count == 0 {
            return places.start;
        }
        if B::GRAPHICS.shape.blits_backdrops {
            self.first_drawn = easel.playfield.backdrop.first_drawn();
        }
        if easel.has_foreground {
            self.foreground = (&raw mut easel.playfield.foreground).cast::<u8>().wrapping_add(CELLS as usize);
        }
        let mut left = count - 1;
        let draw = |mut stain| {
            // SAFETY: it reads what `draw_in_parts` does, and makes the same blits and stains, all within what is held.
            // The places are among the records, and there is room for two stains of each.
            unsafe {
                core::arch::asm!(
                                                    include_str!("quick.s"),
                                                    look = const Roster::<G>::FIELDS.look,
                                                    pose = const Roster::<G>::FIELDS.pose,
                                                    x = const Roster::<G>::FIELDS.x,
                                                    y = const Roster::<G>::FIELDS.y,
                                                    depth = const Roster::<G>::FIELDS.depth,
                                                    height = const Roster::<G>::FIELDS.height,
                                                    has_strata = const Roster::<G>::HAS_STRATA as u8,
                                                    has_curtains = const Roster::<G>::HAS_CURTAINS as u8,
                opening = const offset_of!(Plan, opening),
                has_heights = const Roster::<G>::HAS_HEIGHTS as u8,
                                                    blits_backdrops = const B::GRAPHICS.shape.blits_backdrops as u8,
                                                    poses = const 2 * if B::GRAPHICS.shape.pictures > 0x7FFF { 0x7FFF } else { B::GRAPHICS.shape.pictures },
                                                    held_right = const 16 * (B::GRAPHICS.shape.held_columns() - 1),
                                                    plane_bytes = const B::GRAPHICS.shape.plane_bytes(),
                                                    ring = const B::GRAPHICS.shape.ring_lines(),
                                                    left = const offset_of!(Plan, left),
                                                    column = const offset_of!(Plan, column),
                                                    top = const offset_of!(Plan, top),
                                                    lines = const offset_of!(Plan, lines),
                                                    top_line = const offset_of!(Plan, top_line),
                                                    corner = const offset_of!(Plan, corner),
                                                    first_shown = const offset_of!(Plan, first_shown),
                                                    lines_shown = const offset_of!(Plan, lines_shown),
                                                    first_drawn = const offset_of!(Plan, first_drawn),
                                shown_left = const offset_of!(Plan, shown_left),
                                shown_right = const offset_of!(Plan, shown_right),
                                                    wrap = const offset_of!(Plan, wrap),
                                                    least_depth = const offset_of!(Plan, least_depth),
                                                    more_depths = const offset_of!(Plan, more_depths),
                                                    line_bytes = const offset_of!(Plan, line_bytes),
                                                    planes = const offset_of!(Plan, planes),
                                                    bitmap = const offset_of!(Plan, bitmap),
                                                    foreground = const offset_of!(Plan, foreground),
                                                    faintest = const offset_of!(Plan, faintest),
                                                    is_split = const offset_of!(Plan, is_split),
                                                    covered = const offset_of!(Foreground, covered) as isize - CELLS,
                                                    is_covered = const offset_of!(Foreground, is_covered) as isize - CELLS,
                                                    custom = const custom::BASE,
                                                    status = const DMACONR,
                                                    dmacon = const DMACON,
                                                    first = const dma::BLITTER_FIRST,
                                                    cookie_cut = const blitter::COOKIE_CUT,
                                                    out("d0") _,
                                                    out("d1") _,
                                                    out("d2") _,
                                                    out("d3") _,
                                                    out("d4") _,
                                                    out("d5") _,
                                                    out("d6") _,
                                                    inout("d7") left,
                                                    inout("a0") roster.records().as_ptr().wrapping_add(places.start.into()) => _,
                                                    inout("a1") &raw mut *self => _,
                                                    inout("a2") poses.table().0 => _,
                                                    inout("a3") stain,
                                                );
            }
            stain
        };
        // SAFETY: the loop writes a stain at each place that it passes.
        let stains = unsafe { easel.canvas.stains.add_many(draw) };
        stains.iter().for_each(|stain| count_blit(stain.size, 8));
        (places.start + count - 1).wrapping_sub(left)
    }
}

/// The loop points to these among the foreground's fields, as an indexed address reaches only 128 bytes back.
const CELLS: isize = offset_of!(Foreground, cells) as isize;
