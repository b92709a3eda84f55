//! Writes the copper's instructions.

use crate::chip::Address;
use crate::custom::{BPL1PT, NO_OP};

/// The bytes of an instruction.
pub const OP: u32 = 4;
/// Past the view and its fetch, in the beam's own units of two pixels.
const LINE_END: u16 = 0xE0;
const WHOLE_POSITION: u16 = 0xFFFE;
/// The top bit of a line cannot be left out.
const ANY_LINE: u16 = 0x80FE;

#[derive(Clone, Copy)]
pub struct Writer {
    pub at: Address,
    /// The beam's line when the copper gets here.
    line: i16,
}

impl Writer {
    #[inline(always)]
    pub fn new(at: Address, line: i16) -> Self {
        Self { at, line }
    }

    #[inline(always)]
    pub fn set(&mut self, register: u16, value: u16) {
        #[cfg(target_arch = "m68k")]
        // SAFETY: only the copper's modules and the notice have writers, and their places and limits keep each within a list.
        // The compiler would work out each word's address.
        unsafe {
            core::arch::asm!(
                "move.w {register},({at})+", "move.w {value},({at})+",
                register = in(reg) register, value = in(reg) value, at = inout(reg_addr) self.at.0,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        unreachable!("only an Amiga can give register {register} the value {value}");
    }

    /// Sets a run of registers.
    #[inline(always)]
    pub fn set_each(&mut self, first: u16, values: &[u16]) {
        #[cfg(target_arch = "m68k")]
        // SAFETY: as in `set`.
        unsafe {
            core::arch::asm!(
                "jra 3f", "2: move.w {register},({at})+", "move.w ({values})+,({at})+", "addq.w #2,{register}",
                "3: dbra {count},2b",
                register = inout(reg_data) first => _, count = inout(reg_data) values.len() as u16 => _,
                values = inout(reg_addr) values.as_ptr() => _, at = inout(reg_addr) self.at.0,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        values.iter().zip((first..).step_by(2)).for_each(|(&value, register)| self.set(register, value));
    }

    /// The same, with no loop.
    #[inline(always)]
    pub fn set_four<const FIRST: u16>(&mut self, values: &[u16; 4]) {
        #[cfg(target_arch = "m68k")]
        // SAFETY: as in `set`.
        unsafe {
            core::arch::asm!(
                ".irp step,0,2,4,6", "move.w #{first}+\\step,({at})+", "move.w ({values})+,({at})+", ".endr",
                first = const FIRST, values = inout(reg_addr) values.as_ptr() => _, at = inout(reg_addr) self.at.0,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        self.set_each(FIRST, values);
    }

    #[inline(always)]
    pub fn pointer(register: u16, to: Address) -> [u32; 2] {
        [u32::from(register) << 16 | to.0 >> 16, u32::from(register + 2) << 16 | to.0 & 0xFFFF]
    }

    #[inline(always)]
    pub fn point(&mut self, register: u16, to: Address) {
        self.set(register, (to.0 >> 16) as u16);
        self.set(register + 2, to.0 as u16);
    }

    #[inline(always)]
    pub fn point_planes(&mut self, first: Address, planes: u16, plane_bytes: u16) {
        (0..planes).for_each(|plane| self.point(BPL1PT + 4 * plane, first + u32::from(plane * plane_bytes)));
    }

    /// The same for the start of a line, where time is short. The first plane is fetched last, so it is set last.
    #[inline(always)]
    pub fn wrap_planes(&mut self, first: Address, planes: u16, plane_bytes: u16) {
        (0..planes).rev().for_each(|plane| self.point(BPL1PT + 4 * plane, first + u32::from(plane * plane_bytes)));
    }

    /// Waits until the line before `line` has ended.
    #[inline(always)]
    pub fn wait_for(&mut self, line: i16) {
        // The copper knows only a line's low byte, so it has to see that wrap.
        if self.line < 256 && line > 256 {
            self.set(255 << 8 | LINE_END | 1, WHOLE_POSITION);
        }
        if core::mem::replace(&mut self.line, line) != line {
            self.set(((line - 1) as u16) << 8 | LINE_END | 1, WHOLE_POSITION);
        }
    }

    /// The same for a later line than the last, on the same side of 256.
    #[inline(always)]
    pub fn wait_nearby(&mut self, line: i16) {
        self.line = line;
        self.set(((line - 1) as u16) << 8 | LINE_END | 1, WHOLE_POSITION);
    }

    /// Waits for a line in exactly two instructions.
    pub fn wait_in_two(&mut self, line: i16) {
        let end = self.at + 2 * OP;
        self.wait_for(line);
        while self.at != end {
            self.set(NO_OP, 0);
        }
    }

    /// Waits for the beam's pixel on whichever line it is. `half` is the top bit of that line's low byte.
    #[inline(always)]
    pub fn wait_across(&mut self, half: u16, pixel: i16) {
        self.set(half << 15 | (pixel as u16 >> 1) | 1, ANY_LINE);
    }

    /// Waits for the end of whichever line the beam is on.
    #[inline(always)]
    pub fn wait_for_end(&mut self, half: u16) {
        self.wait_across(half, 2 * LINE_END as i16);
    }

    /// Counts the beam as being at the start of `line`.
    #[inline(always)]
    pub fn assume(&mut self, line: i16) {
        self.line = line;
    }

    /// Skips the next instruction from `line` on, and so counts the beam as being there.
    #[inline(always)]
    pub fn skip_from(&mut self, line: i16) {
        self.set((line as u16) << 8 | 1, WHOLE_POSITION | 1);
        self.line = line;
    }

    pub fn stop(&mut self) {
        self.set(u16::MAX, WHOLE_POSITION);
    }
}
