//! Just enough video and input to show that an emulator is driven properly.

use core::hint::black_box;
use core::sync::atomic::AtomicU16;
use core::sync::atomic::Ordering::Relaxed;

use m68k_rt::interrupt;
use telson_megadrive::vdp::{self, Command, Register, mode2, mode4};

/// Video memory that start-up has cleared.
const EMPTY_TABLE: u16 = 0xC000;

const PAD_DATA: [usize; 2] = [0x00A1_0003, 0x00A1_0005];
/// Each port's direction register is this far after its data.
const DIRECTION: usize = 6;
const SELECT: u8 = 0x40;

#[unsafe(no_mangle)]
pub static VBLANKS: AtomicU16 = AtomicU16::new(0);

#[interrupt(level = 6)]
fn vblank() {
    VBLANKS.store(VBLANKS.load(Relaxed).wrapping_add(1), Relaxed);
}

pub fn start_vblanks() {
    vdp::set(Register::Mode2, mode2::MEGA_DRIVE | mode2::DISPLAY | mode2::VBLANK_INTERRUPT);
    // SAFETY: no scenario goes on with a critical section after this.
    unsafe { interrupt::enable() };
}

pub fn wait_for_vblank() {
    let before = VBLANKS.load(Relaxed);
    interrupt::wait_until(|_| VBLANKS.load(Relaxed) != before);
}

#[inline(never)]
pub fn idle() -> u32 {
    start_vblanks();
    while black_box(true) {}
    0
}

/// Counts the addresses for which the assembly makes the same command as the Rust.
pub fn commands() -> u32 {
    (0..=u16::MAX).filter(|&address| Command::write_vram_quickly(address) == Command::write_vram(address)).count()
        as u32
}

/// Fills the screen with a tile whose pixel (x, y) has red level x, and blue where x is 0 and y is not.
/// The palette comes last, in the middle of a frame.
pub fn picture(width: u16) -> u32 {
    vdp::set(Register::Mode4, if width == 256 { mode4::WIDTH_256 } else { mode4::WIDTH_320 });
    vdp::set(Register::PlaneA, (EMPTY_TABLE >> 10) as u8);
    vdp::set(Register::PlaneB, (EMPTY_TABLE >> 13) as u8);
    vdp::set(Register::SpriteTable, (EMPTY_TABLE >> 9) as u8);
    vdp::set(Register::HorizontalScroll, (EMPTY_TABLE >> 10) as u8);
    vdp::command(Command::write_vram(0));
    (0..8).for_each(|row| vdp::write_data_long(if row == 0 { 0x0123_4567 } else { 0x8123_4567 }));

    start_vblanks();
    wait_for_vblank();
    wait_for_vblank();
    while vdp::beam_line() != 100 {}
    vdp::command(Command::write_cram(0));
    (0..8).for_each(|level| vdp::write_data(level << 1));
    vdp::write_data(0x0E00);
    0
}

/// Logs, for each port, whether its pad has six buttons and which are held, whenever that changes.
pub fn pads() -> u32 {
    start_vblanks();
    // The select lines start low, which puts the first answers out of step.
    _ = PAD_DATA.map(read_pad);
    wait_for_vblank();
    let mut before = None;
    loop {
        wait_for_vblank();
        let now = PAD_DATA.map(read_pad);
        if before.replace(now) != Some(now) {
            defmt::println!("{}", now);
        }
    }
}

/// A six-button pad holds four lines low on the sixth read, and gives its extra buttons on the seventh.
fn read_pad(data: usize) -> (bool, u16) {
    // SAFETY: the ports are always mapped.
    let low = [SELECT, 0, SELECT, 0, SELECT, 0, SELECT].map(|select| unsafe {
        ((data + DIRECTION) as *mut u8).write_volatile(SELECT);
        (data as *mut u8).write_volatile(select);
        // The first read gives the lines time to settle.
        (data as *const u8).read_volatile();
        u16::from(!(data as *const u8).read_volatile())
    });
    let has_six = low[5] & 0xF == 0xF;
    let extra = if has_six { low[6] & 0xF } else { 0 };
    (has_six, low[0] & 0x3F | (low[1] & 0x30) << 2 | extra << 8)
}
