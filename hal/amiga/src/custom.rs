//! The custom chips' registers, by their offsets, which are also what the copper knows them by.

use volatile_register::{RO, WO};

use crate::layout::NTSC_LINES;

pub const BASE: usize = 0xDF_F000;

pub const DMACONR: u16 = 0x002;
const VPOSR: u16 = 0x004;
pub const JOY0DAT: u16 = 0x00A;
pub const JOY1DAT: u16 = 0x00C;
pub const POTGOR: u16 = 0x016;
pub const SERDATR: u16 = 0x018;
pub const INTENAR: u16 = 0x01C;
pub const INTREQR: u16 = 0x01E;
pub const SERDAT: u16 = 0x030;
pub const SERPER: u16 = 0x032;
pub const POTGO: u16 = 0x034;
const DENISEID: u16 = 0x07C;
pub const COP1LC: u16 = 0x080;
pub const COP2LC: u16 = 0x084;
pub const COPJMP1: u16 = 0x088;
pub const COPJMP2: u16 = 0x08A;
const DIWSTRT: u16 = 0x08E;
const DIWSTOP: u16 = 0x090;
pub const DDFSTRT: u16 = 0x092;
pub const DDFSTOP: u16 = 0x094;
pub const DMACON: u16 = 0x096;
pub const INTENA: u16 = 0x09A;
pub const INTREQ: u16 = 0x09C;
pub const ADKCON: u16 = 0x09E;
pub const BPL1PT: u16 = 0x0E0;
pub const BPLCON0: u16 = 0x100;
pub const BPLCON1: u16 = 0x102;
pub const BPLCON2: u16 = 0x104;
pub const BPLCON3: u16 = 0x106;
pub const BPL1MOD: u16 = 0x108;
pub const BPL2MOD: u16 = 0x10A;
pub const BPLCON4: u16 = 0x10C;
pub const SPR0PT: u16 = 0x120;
pub const SPR0POS: u16 = 0x140;
pub const SPR0CTL: u16 = 0x142;
pub const COLOR00: u16 = 0x180;
pub const FMODE: u16 = 0x1FC;
pub const NO_OP: u16 = 0x1FE;

/// In `DMACON`, `INTENA` and `INTREQ`: the other bits are set, and not cleared.
pub const SET: u16 = 0x8000;
pub const ALL: u16 = 0x7FFF;

pub mod dma {
    pub const AUDIO: u16 = 0x000F;
    pub const DISK: u16 = 0x0010;
    const SPRITES: u16 = 0x0020;
    pub const BLITTER: u16 = 0x0040;
    /// The copper and bitplanes.
    pub const BITMAP: u16 = 0x0180;
    pub const DISPLAY: u16 = BITMAP | SPRITES;
    pub const MASTER: u16 = 0x0200;
    /// The blitter leaves the processor no cycles.
    #[cfg(target_arch = "m68k")]
    pub const BLITTER_FIRST: u16 = 0x0400;
}

pub mod irq {
    pub const VBLANK: u16 = 0x0020;
    pub const BLITTER: u16 = 0x0040;
    /// The second CIA.
    pub const EXTERNAL: u16 = 0x2000;
    pub const MASTER: u16 = 0x4000;
}

#[inline(always)]
pub fn read(register: u16) -> u16 {
    assert!(register <= INTREQR || register == DENISEID);
    // SAFETY: the registers are always mapped.
    unsafe { (*((BASE + usize::from(register)) as *const RO<u16>)).read() }
}

/// Sets a register that cannot make a chip write to memory.
#[inline(always)]
pub fn write(register: u16, value: u16) {
    assert!(matches!(register, SERDAT..=POTGO | COP1LC..=NO_OP));
    // SAFETY: the disk's and the blitter's registers, and the one that lets the copper at those, are not among these.
    unsafe { write_any(register, value) }
}

/// The same for two neighbours, or a pointer.
#[inline(always)]
pub fn write_pair(register: u16, value: u32) {
    assert!(matches!(register, COP1LC..NO_OP));
    // SAFETY: as in `write`.
    unsafe { write_any(register, value) }
}

/// Sets any register, or two.
///
/// # Safety
/// There is such a register, and whatever this starts writes only to the game's chip RAM.
#[inline(always)]
pub unsafe fn write_any<T: Copy>(register: u16, value: T) {
    // SAFETY: the registers are always mapped.
    unsafe { (*((BASE + usize::from(register)) as *const WO<T>)).write(value) }
}

/// The line that the beam is on.
#[inline(always)]
pub fn beam() -> i16 {
    (beam_position() >> 8) as i16 & 0x1FF
}

/// That line is in bits 8 to 16, and half of the processor's cycles since it began are below them.
#[inline(always)]
pub fn beam_position() -> u32 {
    // SAFETY: the registers are always mapped.
    unsafe { (*((BASE + usize::from(VPOSR)) as *const RO<u32>)).read() }
}

/// Waits for the next frame to start, and returns the last line of this one.
fn finish_frame() -> i16 {
    // The two halves of the position are not read at once, so one reading alone may be torn.
    let line = || beam().max(beam());
    while line() < 200 {}
    core::iter::repeat_with(line).take_while(|&line| line >= 200).max().unwrap_or(0)
}

/// Whether the display chip is one of the later ones, which can keep the border black.
pub fn has_border_blank() -> bool {
    // The first has no such register, and gives whatever was last on the bus.
    (0..32).all(|_| matches!(read(DENISEID) as u8, 0xFC | 0xF8))
}

/// Whether it is that of the AGA chips.
pub fn has_aga() -> bool {
    (0..32).all(|_| read(DENISEID) as u8 == 0xF8)
}

/// Where the view is on the screen.
#[derive(Clone, Copy)]
pub struct Window {
    /// The beam's line at the top of the view. A strip is one line further out than it would be in the view.
    pub top: i16,
    /// How many of the view's lines show.
    pub lines: i16,
    /// The beam's last line before the vertical blank.
    pub last_line: i16,
}

impl Window {
    /// For a view of the usual height.
    pub const NTSC: Self = Self { top: 32, lines: NTSC_LINES, last_line: 262 };
    /// A little below the middle, since the lines above the view are a late frame's overtime.
    pub const PAL: Self = Self { top: 70, lines: NTSC_LINES, last_line: 312 };
    /// The beam's line below the lowest that a PAL screen shows of a view.
    const PAL_END: i16 = 300;

    /// Takes a frame.
    pub(crate) fn measure(view_height: i16) -> Self {
        Self::of(finish_frame() > Self::NTSC.last_line + 1, view_height)
    }

    /// A lower view is in the middle of the usual one. A higher one goes up, or on NTSC is cut short.
    pub fn of(is_pal: bool, view_height: i16) -> Self {
        let (usual, lines) = if is_pal { (Self::PAL, view_height) } else { (Self::NTSC, view_height.min(NTSC_LINES)) };
        Self { top: (usual.top + (NTSC_LINES - lines).max(0) / 2).min(Self::PAL_END - lines), lines, ..usual }
    }

    /// Whether the screen has 50 frames a second.
    pub fn is_pal(self) -> bool {
        self.last_line == Self::PAL.last_line
    }

    /// The beam's pixel at the left of a view. The display fetches in steps of 16.
    pub const fn left(view_width: i16) -> i16 {
        0x81 + (320 - view_width) / 32 * 16
    }

    /// Sets the display up to fetch one word more than the view, before it.
    pub(crate) fn open(self, view_width: i16) {
        let (left, top) = (Self::left(view_width) as u16, self.top as u16);
        // Later chips act as the first ones, except that they keep the border black.
        write(BPLCON3, 0x0C20);
        write(BPLCON4, 0x0011);
        write(DIWSTRT, (top - 1) << 8 | left);
        write(DIWSTOP, (top + self.lines as u16 + 1) << 8 | (left + view_width as u16) & 0xFF);
        Self::fetch_by_words(view_width).into_iter().for_each(|(register, value)| write(register, value));
    }

    /// The registers and values that do so.
    #[inline(always)]
    pub(crate) fn fetch_by_words(view_width: i16) -> [(u16, u16); 3] {
        let first = Self::left(view_width) as u16 / 2 - 16;
        [(FMODE, 0), (DDFSTRT, first), (DDFSTOP, first + view_width as u16 / 2)]
    }
}

/// Lets the picture end, and makes the screen black.
pub fn go_dark() {
    if read(DMACONR) & dma::DISPLAY != 0 {
        finish_frame();
    }
    write(DMACON, dma::DISPLAY);
    write(BPLCON0, planes(0));
    write(COLOR00, 0);
}

/// Starts some of the display's `channels` with a copper list. The blitter must be idle, or it may take the copper's address for its own.
pub fn light_up(copper_list: u32, channels: u16) {
    write_pair(COP1LC, copper_list);
    write(COPJMP1, 0);
    write(DMACON, SET | dma::MASTER | channels);
}

/// The word for `BPLCON0`.
pub const fn planes(count: u16) -> u16 {
    // The lowest bit lets later chips heed `BPLCON3`.
    (count & 7) << 12 | (count & 8) << 1 | 0x0201
}
