//! The video display processor: its ports, registers and command words.
//!
//! The VDP has one address register, and any write to the control port spoils it. That includes a
//! log line. So nothing may log between a [`command`] and the end of its data, and the main loop
//! makes its transfers inside a critical section.

use volatile_register::{RO, RW, WO};

const PORTS_ADDRESS: usize = 0x00C0_0000;

/// Bytes of video memory.
pub const VRAM_BYTES: u32 = 0x1_0000;
/// Bytes of colour memory: four palettes of 16 colours.
pub const CRAM_BYTES: u16 = 128;
/// Bytes of vertical scroll memory.
pub const VSRAM_BYTES: u16 = 80;

/// The VDP's ports, a word at a time.
#[repr(C)]
pub struct Ports {
    /// Reads or writes the memory that the last command chose.
    pub data: RW<u16>,
    data_mirror: RW<u16>,
    /// Takes register writes and commands; reads as the status.
    pub control: RW<u16>,
    control_mirror: RW<u16>,
    /// The beam's line in the high byte and its column in the low byte.
    pub beam: RO<u16>,
    unused: [RO<u8>; 7],
    /// The programmable sound generator, which lives in the same chip.
    pub psg: WO<u8>,
}

/// The same ports, two words at a time. The high word goes first.
#[repr(C)]
pub struct LongPorts {
    /// Two data words.
    pub data: WO<u32>,
    /// A whole command, or two register writes.
    pub control: WO<u32>,
}

/// The VDP's ports.
#[inline(always)]
pub fn ports() -> &'static Ports {
    // SAFETY: the block is always mapped here, and every access to it is volatile.
    unsafe { &*(PORTS_ADDRESS as *const Ports) }
}

/// The VDP's ports, for long writes.
#[inline(always)]
pub fn long_ports() -> &'static LongPorts {
    // SAFETY: as in `ports`; each port is mirrored in the word after it.
    unsafe { &*(PORTS_ADDRESS as *const LongPorts) }
}

/// A write-only register of the VDP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Register {
    /// See [`mode1`].
    Mode1 = 0,
    /// See [`mode2`].
    Mode2 = 1,
    /// Plane A's address, shifted right by 10.
    PlaneA = 2,
    /// The window's address, shifted right by 10.
    Window = 3,
    /// Plane B's address, shifted right by 13.
    PlaneB = 4,
    /// The sprite table's address, shifted right by 9.
    SpriteTable = 5,
    /// Which of the 64 colours shows behind everything.
    Backdrop = 7,
    /// Lines between horizontal interrupts, less one.
    LineInterval = 10,
    /// See [`mode3`].
    Mode3 = 11,
    /// See [`mode4`].
    Mode4 = 12,
    /// The horizontal scroll table's address, shifted right by 10.
    HorizontalScroll = 13,
    /// Bytes added to the address after each access to the data port.
    Increment = 15,
    /// See [`plane_size`].
    PlaneSize = 16,
    /// The window's vertical edge, in pairs of cells. Bit 7 puts the window to its right.
    WindowColumn = 17,
    /// The window's horizontal edge, in cells. Bit 7 puts the window below it.
    WindowRow = 18,
    /// Bits 0 to 7 of a DMA's length: words for a transfer, bytes for a fill or copy.
    DmaLengthLow = 19,
    /// Bits 8 to 15 of a DMA's length.
    DmaLengthHigh = 20,
    /// Bits 1 to 8 of a transfer's source address.
    DmaSourceLow = 21,
    /// Bits 9 to 16 of a transfer's source address.
    DmaSourceMiddle = 22,
    /// Bits 17 to 23 of a transfer's source address, or one of [`dma_mode`].
    DmaSourceHigh = 23,
    /// Not in the hardware: emulators that follow Gens KMod collect a line of text here.
    DebugText = 30,
}

impl Register {
    /// The control word that sets this register to `value`.
    #[inline(always)]
    pub const fn word(self, value: u8) -> u16 {
        0x8000 | (self as u16) << 8 | value as u16
    }
}

/// Bits of [`Register::Mode1`].
pub mod mode1 {
    /// Always set: without it each colour channel keeps one bit.
    pub const FULL_COLOUR: u8 = 0x04;
    /// Raises the horizontal interrupt, level 4.
    pub const LINE_INTERRUPT: u8 = 0x10;
}

/// Bits of [`Register::Mode2`].
pub mod mode2 {
    /// Always set: without it the VDP is a Master System's.
    pub const MEGA_DRIVE: u8 = 0x04;
    /// Shows 240 lines. Only a PAL console can.
    pub const TALL: u8 = 0x08;
    /// Lets commands start a DMA.
    pub const DMA: u8 = 0x10;
    /// Raises the vertical interrupt, level 6.
    pub const VBLANK_INTERRUPT: u8 = 0x20;
    /// Shows the picture. Without it the screen is the backdrop colour.
    pub const DISPLAY: u8 = 0x40;
}

/// Bits of [`Register::Mode3`]. With none set, each plane scrolls as a whole.
pub mod mode3 {
    /// One horizontal scroll value for each row of cells.
    pub const SCROLL_ROWS: u8 = 0x02;
    /// One horizontal scroll value for each line.
    pub const SCROLL_LINES: u8 = 0x03;
    /// One vertical scroll value for each pair of columns.
    pub const SCROLL_COLUMNS: u8 = 0x04;
}

/// Values of [`Register::Mode4`].
pub mod mode4 {
    /// 256 pixels across.
    pub const WIDTH_256: u8 = 0x00;
    /// 320 pixels across.
    pub const WIDTH_320: u8 = 0x81;
    /// Added to those, turns shadow and highlight on.
    pub const SHADED: u8 = 0x08;
}

/// Values of [`Register::PlaneSize`], as width by height.
pub mod plane_size {
    /// 512 by 256 pixels.
    pub const CELLS_64_BY_32: u8 = 0x01;
    /// 512 by 512 pixels.
    pub const CELLS_64_BY_64: u8 = 0x11;
}

/// Values of [`Register::DmaSourceHigh`] for a DMA that stays inside the VDP.
pub mod dma_mode {
    /// Repeats the high byte of the next data word.
    pub const FILL: u8 = 0x80;
    /// Copies within video memory.
    pub const COPY: u8 = 0xC0;
}

/// Bits of [`status()`].
pub mod status {
    /// The console runs at 50 Hz.
    pub const PAL: u16 = 0x0001;
    /// A fill or copy is under way.
    pub const DMA_BUSY: u16 = 0x0002;
    /// The beam is in the vertical blank, or the display is off.
    pub const VBLANK: u16 = 0x0008;
    /// A line had too many sprites since the last read.
    pub const SPRITE_OVERFLOW: u16 = 0x0040;
    /// Every data word has reached its memory.
    pub const FIFO_EMPTY: u16 = 0x0200;
}

/// The two control words that aim the data port at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Command(pub u32);

impl Command {
    /// Writes to video memory from the byte `address` on.
    #[inline(always)]
    pub const fn write_vram(address: u16) -> Self {
        Self::at(0x4000_0000, address)
    }

    /// The same as [`write_vram`](Self::write_vram), in half the time for an address that is not constant.
    #[inline(always)]
    pub fn write_vram_quickly(address: u16) -> Self {
        #[cfg(target_arch = "m68k")]
        {
            let mut words = u32::from(address);
            // SAFETY: it changes only its register.
            unsafe {
                core::arch::asm!(
                    "lsl.l #2,{0}",
                    "addq.w #1,{0}",
                    "ror.w #2,{0}",
                    "swap {0}",
                    inout(reg_data) words,
                    options(pure, nomem, nostack),
                );
            }
            Self(words)
        }
        #[cfg(not(target_arch = "m68k"))]
        Self::write_vram(address)
    }

    /// Writes to colour memory from the byte `address` on.
    #[inline(always)]
    pub const fn write_cram(address: u16) -> Self {
        Self::at(0xC000_0000, address)
    }

    /// Writes to vertical scroll memory from the byte `address` on.
    #[inline(always)]
    pub const fn write_vsram(address: u16) -> Self {
        Self::at(0x4000_0010, address)
    }

    /// Reads video memory from the byte `address` on.
    #[inline(always)]
    pub const fn read_vram(address: u16) -> Self {
        Self::at(0, address)
    }

    /// The same write, fed by the DMA that the registers describe.
    #[inline(always)]
    pub const fn by_dma(self) -> Self {
        Self(self.0 | 0x80)
    }

    #[inline(always)]
    const fn at(code: u32, address: u16) -> Self {
        Self(code | ((address & 0x3FFF) as u32) << 16 | address.rotate_left(2) as u32 & 3)
    }
}

/// Writes one word to the control port.
#[inline(always)]
pub fn write_control(word: u16) {
    // SAFETY: the VDP can read the 68000's memory but never write it.
    unsafe { ports().control.write(word) }
}

/// Writes two words to the control port, with no interrupt between them.
#[inline(always)]
pub fn write_control_long(words: u32) {
    // SAFETY: as in `write_control`.
    unsafe { long_ports().control.write(words) }
}

/// Sets a register.
#[inline(always)]
pub fn set(register: Register, value: u8) {
    write_control(register.word(value));
}

/// Aims the data port.
#[inline(always)]
pub fn command(command: Command) {
    write_control_long(command.0);
}

/// Starts a transfer of some words, which must be within 128 KiB, from an address that counts words. The processor
/// stands still until it is over. Interrupts must be masked.
#[inline(always)]
pub fn start_dma(source: u32, words: u16, destination: Command) {
    use Register::{DmaLengthHigh, DmaLengthLow, DmaSourceHigh, DmaSourceLow, DmaSourceMiddle};
    const ORDER: [Register; 5] = [DmaLengthHigh, DmaLengthLow, DmaSourceHigh, DmaSourceMiddle, DmaSourceLow];
    let Command(command) = destination.by_dma();
    // `movep` deals the bytes out to the five writes. On some consoles the transfer fails unless the command's second
    // word is read from RAM.
    #[cfg(target_arch = "m68k")]
    // SAFETY: as in `write_control`. Nothing else uses the static meanwhile, and its last long is the command's.
    unsafe {
        static mut WRITES: [u16; 7] =
            [ORDER[0].word(0), ORDER[1].word(0), ORDER[2].word(0), ORDER[3].word(0), ORDER[4].word(0), 0, 0];
        core::arch::asm!(
            "movep.l {source},3({writes})",
            "movep.w {words},1({writes})",
            "move.l {command},10({writes})",
            "move.l ({writes})+,({port})",
            "move.l ({writes})+,({port})",
            "move.l ({writes})+,({port})",
            "move.w ({writes}),({port})",
            source = in(reg_data) source,
            words = in(reg_data) words,
            command = in(reg_data) command,
            writes = inout(reg_addr) &raw mut WRITES => _,
            port = in(reg_addr) &ports().control,
        );
    }
    #[cfg(not(target_arch = "m68k"))]
    {
        let bytes = words.to_be_bytes().into_iter().chain(source.to_be_bytes().into_iter().skip(1));
        ORDER.into_iter().zip(bytes).for_each(|(register, byte)| set(register, byte));
        write_control_long(command);
    }
}

/// Writes one word to the data port.
#[inline(always)]
pub fn write_data(word: u16) {
    // SAFETY: as in `write_control`.
    unsafe { ports().data.write(word) }
}

/// Writes two words to the data port.
#[inline(always)]
pub fn write_data_long(words: u32) {
    // SAFETY: as in `write_control`.
    unsafe { long_ports().data.write(words) }
}

/// Reads the [status bits](mod@status). This also cancels a half-written command.
#[inline(always)]
pub fn status() -> u16 {
    ports().control.read()
}

/// The low eight bits of the line that the beam is on.
#[inline(always)]
pub fn beam_line() -> u8 {
    (ports().beam.read() >> 8) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_split_the_address_over_both_words() {
        assert_eq!(Command::write_vram(0xFC02), Command(0x7C02_0003));
        assert_eq!(Command::write_vram(0x8000).by_dma(), Command(0x4000_0082));
        assert_eq!(Command::write_cram(0x20), Command(0xC020_0000));
        assert_eq!(Command::write_vsram(2), Command(0x4002_0010));
        assert_eq!(Register::Increment.word(2), 0x8F02);
    }

    #[test]
    fn ports_sit_at_their_addresses() {
        assert_eq!(core::mem::offset_of!(Ports, control), 0x04);
        assert_eq!(core::mem::offset_of!(Ports, beam), 0x08);
        assert_eq!(core::mem::offset_of!(Ports, psg), 0x11);
    }
}
