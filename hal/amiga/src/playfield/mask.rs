//! A mask of the tiles' transparent pixels, laid out like one plane of the bitmaps. A blitted backdrop shows through it, and
//! so do actors that are behind the tiles.

use crate::blitter::{self, Lines};
use crate::chip::Address;
use crate::layout::{LevelLayout, SHADE_PLANES, Shape};

/// One blit, which combines three planes. In any but the first, the mask so far takes the place of one.
#[derive(Clone, Copy)]
struct Pass {
    /// The bytes to each from the first of the bitmaps' planes.
    planes: [u16; 3],
    minterms: u8,
}

pub struct Mask {
    pub start: Address,
    passes: heapless::Vec<Pass, 4, u16>,
}

impl Mask {
    /// If the level has one.
    #[cold]
    pub fn of(shape: &Shape, level: &LevelLayout) -> Option<Self> {
        let (is_blitted, last) = (!level.slices.is_empty(), level.staging.colour_planes(shape.planes()) - 1);
        let first = if is_blitted { SHADE_PLANES } else { 0 };
        let pass = |plane: u16| {
            // The last plane stands in for any that are lacking.
            let planes = [plane, plane + 1, plane + 2].map(|plane| plane.min(last));
            let [high, middle, low] = planes.map(|plane| level.sky >> plane & 1);
            let high = if plane == first { high } else { 1 };
            Pass {
                planes: planes.map(|plane| plane * shape.plane_bytes()),
                minterms: 1 << (4 * high + 2 * middle + low),
            }
        };
        let passes = (first..last.max(first + 1)).step_by(2).map(pass).collect();
        (is_blitted || level.staging.has_depth != 0).then_some(Self { start: level.art + level.blitting.mask, passes })
    }

    /// Makes that of some held cells that one blit reaches, given where the clean bitmap has them and their [`place`].
    #[inline(never)]
    pub fn draw(&self, shape: &Shape, cells: Address, place: u16, [words, lines]: [u16; 2]) {
        let to = Lines { start: self.start + place.into(), modulo: shape.plane_bytes() - 2 * words };
        let source = |plane: u16| Lines { start: cells + plane.into(), modulo: shape.line_bytes() - 2 * words };
        let mut so_far = None;
        for &Pass { planes: [first, second, third], minterms } in &self.passes {
            let sources = [so_far.replace(to).unwrap_or(source(first)), source(second), source(third)];
            // SAFETY: the cells are held, and the mask has room for a plane of those.
            unsafe { blitter::wait().combine_inline(sources, minterms, to, blitter::size(words, lines)) };
        }
    }
}

/// Where a line of the mask has a column of the level.
#[inline(always)]
pub fn place(shape: &Shape, column: i16, line: i16) -> u16 {
    line as u16 * shape.plane_bytes() + (2 * column + 2) as u16
}
