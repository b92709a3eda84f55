//! Three- and six-button pads, on both ports at once.
//!
//! A pad has six wires, low when pressed, and a select line that chooses what they carry:
//!
//! | Select | Wires 5 to 0 |
//! |---|---|
//! | high | C, B, right, left, down, up |
//! | low | start, A, 0, 0, down, up |
//! | low for the third time, on a six-button pad | start, A, 0, 0, 0, 0 |
//! | high after that | C, B, mode, X, Y, Z |
//!
//! What the wires carry when it is low for the fourth time differs between pads, so it is not read.

use m68k_rt::in_register;
use telson::Buttons;
use volatile_register::RW;

use crate::z80;

/// The registers of port 1 and port 2 are the low bytes of neighbouring words.
const DATA: *const RW<u32> = 0x00A1_0002 as _;
const DIRECTIONS: *const RW<u32> = 0x00A1_0008 as _;
const SELECT_HIGH: u32 = 0x0040_0040;
const SELECT_LOW: u32 = 0;

/// The wires at each row of the table above.
type Samples<Wires> = [Wires; 4];

pub struct Pads {
    last_extras: [u16; 2],
    /// The last reading and what it meant, since most are the same as the one before.
    last: (Samples<u32>, [Buttons; 2]),
}

impl Pads {
    pub fn new() -> Self {
        // SAFETY: the registers are always mapped. Only the select lines become outputs.
        unsafe {
            (*DATA).write(SELECT_HIGH);
            (*DIRECTIONS).write(SELECT_HIGH);
        }
        Self { last_extras: [0; 2], last: ([u32::MAX; 4], [Buttons::NONE; 2]) }
    }

    #[inline(always)]
    pub fn read(&mut self, has_sound: bool) -> [Buttons; 2] {
        // A six-button pad loses count if the pulses pause, as they would for an interrupt.
        let samples = critical_section::with(|_| {
            // The Z80 may misread the ROM while the 68000 is at these ports.
            has_sound.then(z80::hold);
            let samples = sample();
            has_sound.then(z80::release);
            samples
        });
        let ([a, b, c, d], last) = (samples, &self.last.0);
        if a != last[0] || b != last[1] || c != last[2] || d != last[3] {
            self.understand(a, b, c, d);
        }
        self.last.1
    }

    /// An array would be passed through memory, and be put there on every frame.
    #[cold]
    #[inline(never)]
    fn understand(&mut self, high: u32, low: u32, third_low: u32, extras: u32) {
        let samples = [high, low, third_low, extras];
        let had_extras = self.last_extras != [0; 2];
        let [one, two] = &mut self.last_extras;
        let pads = [decode(samples.map(|both| (both >> 16) as u16), one), decode(samples.map(|both| both as u16), two)];
        // Extra buttons that outlast a hurried read are released by the same reading next time.
        self.last = (if had_extras { [0; 4] } else { samples }, pads);
    }
}

#[inline(always)]
fn sample() -> Samples<u32> {
    // SAFETY: the register is always mapped.
    let (port, select_high) =
        (unsafe { &*(in_register(DATA.addr() as u32) as *const RW<u32>) }, in_register(SELECT_HIGH));
    let wires = || port.read();
    let select = |level| {
        // SAFETY: only the select lines are outputs.
        unsafe { port.write(level) };
        // The pad needs two microseconds to follow, and a read takes that long.
        wires();
    };
    let high = wires();
    select(SELECT_LOW);
    let low = wires();
    for level in [select_high, SELECT_LOW, select_high, SELECT_LOW] {
        select(level);
    }
    let third_low = wires();
    select(select_high);
    let extras = wires();
    select(SELECT_LOW);
    select(select_high);
    [high, low, third_low, extras]
}

#[inline(always)]
pub fn decode([high, low, third_low, extras]: Samples<u16>, last_extras: &mut u16) -> Buttons {
    let is_pad = low & 0x0C == 0;
    if !is_pad {
        *last_extras = 0;
        return Buttons::NONE;
    }
    // Up and down together make a three-button pad's wires look like the six-button mark.
    let has_extras = third_low & 0x0F == 0 && low & 0x03 != 0;
    let extras = if has_extras {
        *last_extras = (!extras & 0x0F) << 8;
        *last_extras
    } else {
        // Read again within two milliseconds, as after a late frame, a six-button pad acts like the other kind.
        core::mem::take(last_extras)
    };
    Buttons::from_bits(extras | (!low & 0x30) << 2 | !high & 0x3F)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The wires, from 5 down to 0, with `noise` in every bit that a pad does not drive.
    fn wires(held: Buttons, carried: [Option<Buttons>; 6], noise: u16) -> u16 {
        carried.iter().fold(noise, |bits, wire| bits << 1 | u16::from(wire.is_some_and(|wire| !held.has_any(wire))))
    }

    fn three_button(held: Buttons, noise: u16) -> Samples<u16> {
        use Buttons as B;
        let high = wires(held, [B::C, B::B, B::RIGHT, B::LEFT, B::DOWN, B::UP].map(Some), noise);
        let low = wires(held, [Some(B::START), Some(B::A), None, None, Some(B::DOWN), Some(B::UP)], noise);
        [high, low, low, high]
    }

    fn six_button(held: Buttons, noise: u16) -> Samples<u16> {
        use Buttons as B;
        let [high, low, ..] = three_button(held, noise);
        [
            high,
            low,
            low & !0x0F,
            wires(
                Buttons::from_bits(held.bits() ^ noise & 0x30),
                [B::C, B::B, B::MODE, B::X, B::Y, B::Z].map(Some),
                noise,
            ),
        ]
    }

    #[test]
    fn every_chord_is_read_whatever_the_undefined_bits_are() {
        for bits in 0..0x1000_u16 {
            let (held, noise) = (Buttons::from_bits(bits), bits.wrapping_mul(0x9E37) >> 6);
            assert_eq!(decode(three_button(held, noise), &mut 0).bits(), bits & 0xFF);
            if !held.has_all(Buttons::UP | Buttons::DOWN) {
                assert_eq!(decode(six_button(held, noise), &mut 0), held);
            }
        }
    }

    #[test]
    fn pads_can_be_unplugged_and_changed() {
        let (held, mut last_extras) = (Buttons::X | Buttons::A, 0);
        let mut read = |samples| decode(samples, &mut last_extras);
        assert_eq!(read(six_button(held, 0)), held);
        assert_eq!(read([0xFFFF; 4]), Buttons::NONE);
        assert_eq!(read(three_button(held, 0)), Buttons::A);
    }

    #[test]
    fn one_hurried_read_does_not_release_the_extra_buttons() {
        let mut last_extras = 0;
        let reads = [six_button, three_button, six_button, three_button, three_button];
        let held = reads.map(|pad| decode(pad(Buttons::Z, 0), &mut last_extras) == Buttons::Z);
        assert_eq!(held, [true, true, true, true, false]);
    }
}
