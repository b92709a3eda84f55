//! Sets of the cells that a bitmap holds.

use core::ops::Range;

use telson::Rect;

/// A bit for each cell, found by the low five bits of its row and column.
pub struct Cells(pub [u32; 32]);

/// A table is quicker than the 68000's shifts.
static BIT: [u32; 32] = {
    let (mut bits, mut place) = ([0; 32], 0);
    while place < 32 {
        bits[place] = 1 << place;
        place += 1;
    }
    bits
};

#[inline(always)]
pub fn bit(number: i16) -> u32 {
    BIT[number as usize & 31]
}

/// The bits of the columns from `left` up to `right`, of which there are fewer than 32.
#[inline(always)]
pub fn bits(left: i16, right: i16) -> u32 {
    let (first, end) = (bit(left), bit(right));
    end.wrapping_sub(first).wrapping_sub(u32::from(end < first))
}

/// For each byte, how many bits it has up to the highest that is set.
static LENGTH: [u8; 256] = {
    let (mut lengths, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        lengths[byte] = byte.ilog2() as u8 + 1;
        byte += 1;
    }
    lengths
};

#[inline(always)]
fn length(bits: u32) -> i16 {
    let (half, below) = if bits > 0xFFFF { ((bits >> 16) as u16, 16) } else { (bits as u16, 0) };
    let (byte, below) = if half > 0xFF { ((half >> 8) as u8, below + 8) } else { (half as u8, below) };
    below + i16::from(LENGTH[usize::from(byte)])
}

/// The first column from `left` on that has its bit set. There is one.
#[inline(never)]
pub fn first(bits: u32, left: i16) -> i16 {
    let bits = bits.rotate_right(left as u32 & 31);
    left + length(bits & bits.wrapping_neg()) - 1
}

/// From that to the last, if there are any.
#[inline(never)]
pub fn span(bits: u32, left: i16) -> Range<i16> {
    let bits = bits.rotate_right(left as u32 & 31);
    left + (length(bits & bits.wrapping_neg()) - 1).max(0)..left + length(bits)
}

impl Cells {
    pub const NONE: Self = Self([0; 32]);

    #[inline(always)]
    pub fn row(&mut self, row: i16) -> &mut u32 {
        &mut self.0[row as usize & 31]
    }

    /// Takes out a row's first run of up to `longest` neighbours within `held`.
    #[inline(always)]
    pub fn take_run(&mut self, held: &Rect, row: i16, longest: i16) -> Option<Rect> {
        let bits = self.row(row);
        if *bits != 0 {
            *bits &= self::bits(held.left, held.right);
        }
        if *bits == 0 {
            return None;
        }
        let left = first(*bits, held.left);
        let (mut right, mut next) = (left, bit(left));
        while *bits & next != 0 && right - left < longest {
            (*bits, right, next) = (*bits ^ next, right + 1, next.rotate_left(1));
        }
        Some(Rect { left, top: row, right, bottom: row + 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_come_out_from_the_left_even_where_the_bits_wrap() {
        let (mut cells, held) = (Cells::NONE, Rect::new(25, 0, 23, 17));
        *cells.row(3) = bits(20, 26) | bits(30, 37) | bits(47, 50);
        assert_eq!([span(*cells.row(3), 19), span(0, 19)], [20..50, 19..19]);
        let runs = core::iter::from_fn(|| cells.take_run(&held, 3, 4)).map(|run| run.left..run.right);
        assert!(runs.eq([25..26, 30..34, 34..37, 47..48]));
    }
}
