//! The Z80, which runs `asm/sound.z80` in a game with sound. A DMA can go wrong if the Z80 uses the 68000's bus.

use telson::hal::SoundOrder;
use volatile_register::{RW, WO};

use crate::vdp;

/// The size of its RAM, all of which the sound program fills.
pub const RAM_BYTES: usize = 0x2000;
/// The instruction of that program that copies over the 68000's bus. Its mixer tests this before it reads.
pub const GATE: usize = 0x30;
/// A byte that is 1 on a PAL console.
pub const IS_PAL: usize = 0x37;
/// A ring of [codes](SoundOrder::encode). The program clears each that it has taken.
pub const ORDERS: usize = 0x60;
/// The size of that ring.
pub const ORDER_ROOM: usize = 64;
/// The voice that plays a stream. Its third byte counts 16 KiB of addresses.
pub const MUSIC_VOICE: usize = 0x128E;
/// Its first, while it does.
pub const STREAM_PRIORITY: u8 = 0xFF;

const RAM: *const [RW<u8>; RAM_BYTES] = 0x00A0_0000 as _;
const BUS_REQUEST: *const RW<u16> = 0x00A1_1100 as _;
const RESET: *const WO<u16> = 0x00A1_1200 as _;
/// Written, it asks for the bus. Read, it says that the Z80 still has it.
const REQUEST: u16 = 0x0100;
const RUN: u16 = 0x0100;
/// The first byte of `ldir`.
const GATE_OPEN: u8 = 0xED;
/// The `rst` that waits for that to come back.
pub const GATE_SHUT: u8 = 0xEF;

/// Stops the Z80, and waits until it has stopped.
#[inline(always)]
pub(crate) fn hold() {
    // SAFETY: the register is always mapped.
    unsafe {
        (*BUS_REQUEST).write(REQUEST);
        while (*BUS_REQUEST).read() & REQUEST != 0 {}
    }
}

/// Lets the Z80 go on.
#[inline(always)]
pub(crate) fn release() {
    // SAFETY: as in `hold`.
    unsafe { (*BUS_REQUEST).write(0) }
}

/// Only while the Z80 is held.
#[inline(always)]
fn put(address: usize, byte: u8) {
    // SAFETY: the RAM is always mapped, and none of the 68000's data is in it.
    unsafe { (*RAM)[address % RAM_BYTES].write(byte) }
}

/// The [mapper](crate::mapper)'s window that a stream is being played from.
#[inline(always)]
pub(crate) fn window_of_stream() -> Option<u8> {
    hold();
    // SAFETY: as in `put`.
    let [place, priority] = [2, 0].map(|byte| unsafe { (*RAM)[MUSIC_VOICE + byte].read() });
    release();
    (priority == STREAM_PRIORITY).then_some(place >> 5)
}

/// Keeps the Z80 off the 68000's bus. The sound program goes on playing what it has read.
#[inline(always)]
pub(crate) fn shut_out(has_sound: bool) {
    hold();
    if has_sound {
        put(GATE, GATE_SHUT);
        release();
    }
}

/// Ends that, after `meanwhile` has run with the Z80 held.
#[inline(always)]
pub(crate) fn let_in(has_sound: bool, meanwhile: impl FnOnce()) {
    if has_sound {
        hold();
        meanwhile();
        put(GATE, GATE_OPEN);
    }
    release();
}

/// Resets the Z80 and the FM chip, and starts a program.
pub(crate) fn load(program: &[u8], is_pal: bool) {
    // SAFETY: the register is always mapped.
    let set_reset = |level| unsafe { (*RESET).write(level) };
    // It does not give up its bus while it is being reset.
    set_reset(RUN);
    hold();
    program.iter().enumerate().for_each(|(address, &byte)| put(address, byte));
    put(IS_PAL, is_pal.into());
    // The FM chip needs the line low for 192 cycles.
    set_reset(0);
    (0..32).for_each(|_| _ = vdp::status());
    release();
    set_reset(RUN);
}

/// The sound program, with its tables.
pub(crate) fn sound_program() -> &'static [u8] {
    unsafe extern "C" {
        static __sound_start: [u8; RAM_BYTES];
    }
    // SAFETY: the command puts it there, in ROM.
    unsafe { &__sound_start }
}

/// Orders that wait for the vertical blank.
pub(crate) struct Orders {
    pub waiting: heapless::Vec<u8, { SoundOrder::MOST_CODES_IN_A_FRAME }, u16>,
    sent: u16,
}

impl Orders {
    pub const NONE: Self = Self { waiting: heapless::Vec::new(), sent: 0 };

    /// Only while the Z80 is held.
    #[inline(always)]
    pub fn send(&mut self) {
        if !self.waiting.is_empty() {
            for &code in &self.waiting {
                put(ORDERS + usize::from(self.sent) % ORDER_ROOM, code);
                self.sent = self.sent.wrapping_add(1);
            }
            self.waiting.clear();
        }
    }
}
