//! A VGM's writes to the YM2612 and the PSG, as opcodes.

use telson_sound::score::fm::{BOTH_SPEAKERS, Fm, SPEAKERS, Translation};
use telson_sound::score::timeline::Translator;
use telson_sound::score::{MACHINE_SPECIAL, Op, SQUARE_SLOTS};
use telson_sound::vgm::{Vgm, Write};

use super::opcodes::{self, DAC_ON, DAC_SLOT, SIXTH_SPEAKERS_SLOT};

/// As the key register numbers them.
pub const FM_CHANNELS: &[u8] = &[0, 1, 2, 4, 5, 6];
const DAC_SWITCH: u8 = 0x2B;
pub const NOISE: u8 = 3;
pub const SILENT: u8 = 15;

pub struct Chips {
    fm: Fm,
    /// The PSG's register that a byte without one goes to: a channel times two, plus one for its volume.
    latched: u8,
    tones: [u16; 3],
    /// What the PSG's frequencies are multiplied by.
    psg_tuning: f64,
}

impl Chips {
    pub fn new() -> Self {
        Self { fm: Fm::new(FM_CHANNELS), latched: 0, tones: [0; 3], psg_tuning: 1.0 }
    }

    /// In tune with the clocks that a VGM has been made for.
    pub fn tuned_for(vgm: &Vgm, channels: &'static [u8]) -> Self {
        let [fm_tuning, psg_tuning] = vgm.tuning();
        Self { fm: Fm::new(channels).tuned(fm_tuning), psg_tuning, ..Self::new() }
    }

    /// Makes every FM note die away as fast as it can.
    pub fn fm_releases(&self) -> Vec<Op> {
        self.fm.releases()
    }

    /// Both bytes of a tone are always sent together, since a change of volume may come at any time.
    fn psg(&mut self, byte: u8) -> Op {
        let is_first = byte & 0x80 != 0;
        if is_first {
            self.latched = byte >> 4 & 7;
        }
        let (channel, first_byte) = (self.latched >> 1, 0x80 | self.latched << 4);
        if self.latched & 1 != 0 {
            return Op::slot(SQUARE_SLOTS + channel, byte & 15);
        }
        if channel == NOISE {
            return Op::special(MACHINE_SPECIAL, &[first_byte | byte & 7; 2]);
        }
        let tone = &mut self.tones[usize::from(channel)];
        *tone = if is_first { *tone & !15 | u16::from(byte & 15) } else { *tone & 15 | u16::from(byte & 63) << 4 };
        let period = ((f64::from(*tone) / self.psg_tuning).round() as u16).min(1023);
        Op::special_setting(MACHINE_SPECIAL, &[first_byte | period as u8 & 15, (period >> 4) as u8])
    }
}

impl Translator for Chips {
    fn silence(&self) -> Vec<Op> {
        let dac = [opcodes::volume(0, 0), Op::slot(DAC_SLOT, 0), Op::slot(SIXTH_SPEAKERS_SLOT, BOTH_SPEAKERS)];
        (0..4).map(|channel| Op::slot(SQUARE_SLOTS + channel, SILENT)).chain(dac).chain(self.fm.silence()).collect()
    }

    fn power_on(&self) -> Vec<Write> {
        self.fm.power_on().into_iter().map(|(port, register, value)| Write::Fm { port, register, value }).collect()
    }

    fn translate(&mut self, write: Write, ops: &mut Vec<Op>) -> Translation {
        match write {
            Write::Psg(byte) => ops.push(self.psg(byte)),
            Write::Fm { port: 0, register: DAC_SWITCH, value } => ops.push(Op::slot(DAC_SLOT, value & DAC_ON)),
            Write::Fm { port: 1, register, value } if register == SPEAKERS + 2 => {
                ops.push(Op::slot(SIXTH_SPEAKERS_SLOT, value))
            }
            Write::Fm { port, register, value } => self.fm.write(port, register, value, ops)?,
        }
        Ok(())
    }
}
