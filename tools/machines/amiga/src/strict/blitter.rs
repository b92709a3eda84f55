//! Where a blit reaches and how long it takes. No pixel is moved.

use std::ops::Range;

use telson_strict::bus::Bus;

use super::registers::{BLTSIZE, Registers};
use super::{BLIT_BOUNDS, CHIP_RAM};

const BLTCON0: u16 = 0x040;
const BLTCON1: u16 = 0x042;
const DESCENDING: u16 = 2;
/// Each channel's name, bit in `BLTCON0`, pointer and modulo.
const CHANNELS: [(char, u16, u16, u16); 4] =
    [('A', 0x800, 0x050, 0x064), ('B', 0x400, 0x04C, 0x062), ('C', 0x200, 0x048, 0x060), ('D', 0x100, 0x054, 0x066)];
/// For each word of each channel. That is twice the least, since the display takes its share of the bus.
const WORD_CYCLES: u64 = 4;
/// A shifted source is read one word further, which is masked off.
const OVERHANG: i64 = 2;

#[derive(Clone, Default)]
pub struct Blitter {
    pub ends_at: Option<u64>,
    pub count: u64,
}

impl Blitter {
    pub fn is_busy(&self, bus: &Bus) -> bool {
        self.ends_at.is_some_and(|end| bus.clock.now < end)
    }

    pub fn start(&mut self, bus: &mut Bus, registers: &Registers, chip_ram: Range<u32>, buffers: &[u32]) {
        let size = registers[BLTSIZE];
        let (words, lines) =
            (i64::from(size.wrapping_sub(1) & 63) + 1, i64::from((size >> 6).wrapping_sub(1) & 1023) + 1);
        let (direction, mut cycles) = (if registers[BLTCON1] & DESCENDING == 0 { 1 } else { -1 }, 0);
        for (name, _, pointer, modulo) in CHANNELS.into_iter().filter(|channel| registers[BLTCON0] & channel.1 != 0) {
            let (first, line_bytes) =
                (i64::from(registers.pointer(pointer)), 2 * words + i64::from(registers[modulo] as i16));
            let corners =
                [0, (lines - 1) * line_bytes].map(|line| [line, line + 2 * words - 2].map(|at| first + direction * at));
            let (low, high) =
                corners.as_flattened().iter().fold((first, first), |(low, high), &at| (low.min(at), high.max(at)));
            let what = format_args!("channel {name} of a blit covers {low:#08x} to {high:#08x}");
            let buffer_of =
                |address: i64| buffers.partition_point(|&start| i64::from(chip_ram.start + start) <= address);
            if low < chip_ram.start.into() || high >= i64::from(chip_ram.end) + if name == 'D' { 0 } else { OVERHANG } {
                bus.fail(CHIP_RAM, what);
            } else if buffer_of(low) != buffer_of(if name == 'D' { high } else { low.max(high - OVERHANG) }) {
                bus.fail(BLIT_BOUNDS, what);
            }
            cycles += WORD_CYCLES * (words * lines) as u64;
        }
        (self.ends_at, self.count) = (Some(bus.clock.now + cycles), self.count + 1);
    }
}
