//! VGM and VGZ files: timed writes to sound chips.

mod dac;
mod synth;

use std::io::Read;

use flate2::read::GzDecoder;
use telson_assets::{Place, ensure};

use self::dac::Dac;
pub use self::dac::Hit;
pub use self::synth::imitation;
use crate::{MUSIC_MINUTES, Result};

/// Its times are in samples of this rate.
pub const RATE: f64 = 44_100.0;
const MEGABYTE_LIMIT: usize = 64;
const SAMPLE_ROM_BYTES: usize = 16 << 20;
const PSG_CLOCK: u32 = 3_579_545;
const CLOCKS: std::ops::RangeInclusive<u32> = 1_000_000..=16_000_000;
/// The two kinds of NeoGeo are 0.7% apart, which their music has always put up with.
const YM2610_TOLERANCE: f64 = 0.02;

/// The FM chip of a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// With its PSG.
    Ym2612,
    /// With its squares and sample channels.
    Ym2610,
}

impl Chip {
    /// Its cycles a second, in its machine.
    fn clock(self) -> u32 {
        match self {
            Self::Ym2612 => 7_670_453,
            Self::Ym2610 => 8_000_000,
        }
    }
}

/// A write to a sound chip.
#[derive(Clone, Copy)]
pub enum Write {
    /// To the PSG.
    Psg(u8),
    /// To a register of the FM chip.
    #[expect(missing_docs, reason = "the names say it")]
    Fm { port: u8, register: u8, value: u8 },
}

/// A file, read.
pub struct Vgm {
    /// Where it is.
    pub place: Place,
    /// What it is for.
    pub chip: Chip,
    /// The cycles a second that it has been made for.
    fm_clock: u32,
    psg_clock: u32,
    /// Each with its time.
    pub writes: Vec<(u32, Write)>,
    /// The time at which it ends.
    pub length: u32,
    /// The time and the write that it repeats from.
    pub repeat_from: Option<(u32, usize)>,
    /// What a YM2612's DAC plays.
    pub hits: Vec<Hit>,
    /// A YM2610's samples, for ADPCM-A and ADPCM-B.
    pub roms: [Vec<u8>; 2],
}

fn long(bytes: &[u8], place: usize) -> u32 {
    bytes.get(place..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

impl Vgm {
    /// Reads the file at `place`, packed or not.
    pub fn parse(file: &[u8], place: &Place) -> Result<Self> {
        let mut unpacked = Vec::new();
        if file.starts_with(&[0x1F, 0x8B]) {
            let read = GzDecoder::new(file).take((MEGABYTE_LIMIT as u64) << 20).read_to_end(&mut unpacked);
            read.map_err(|error| place.error(format_args!("the file cannot be unpacked: {error}")))?;
            ensure!(
                unpacked.len() < MEGABYTE_LIMIT << 20,
                place,
                "it unpacks to over the limit of {MEGABYTE_LIMIT} MB"
            );
        }
        let file = if unpacked.is_empty() { file } else { &unpacked };
        ensure!(file.starts_with(b"Vgm "), place, "the file is not a VGM");
        let (version, offset) = (long(file, 8), long(file, 0x34) as usize);
        let start = if version >= 0x150 && offset != 0 { 0x34 + offset } else { 0x40 };
        let header = file.get(..start).ok_or_else(|| place.error("the file is cut short"))?;

        let (chip, fm_field) = match (long(header, 0x4C), version) {
            (1.., _) => (Chip::Ym2610, 0x4C),
            (0, ..=0x101) => (Chip::Ym2612, 0x10),
            (0, _) => (Chip::Ym2612, 0x2C),
        };
        let clock = |field, usual| match long(header, field) & 0x3FFF_FFFF {
            0 => Ok(usual),
            clock if CLOCKS.contains(&clock) => Ok(clock),
            clock => {
                Err(place.error(format_args!("it has a chip at {clock} Hz, and a clock must be from 1 to 16 MHz")))
            }
        };
        let mut vgm = Self {
            place: place.clone(),
            chip,
            fm_clock: clock(fm_field, chip.clock())?,
            psg_clock: clock(0x0C, PSG_CLOCK)?,
            writes: Vec::new(),
            length: 0,
            repeat_from: None,
            hits: Vec::new(),
            roms: Default::default(),
        };
        vgm.read_commands(file, start, 0x1C + long(header, 0x1C) as usize)?;
        ensure!(vgm.length != 0, place, "the file has no music in it");
        vgm.repeat_from.take_if(|(time, _)| *time == vgm.length);
        Ok(vgm)
    }

    /// Whether a machine with this chip can play its writes.
    pub(crate) fn suits(&self, chip: Option<Chip>) -> bool {
        // Nothing can retune ADPCM-A.
        chip == Some(self.chip) && (self.chip == Chip::Ym2612 || (self.tuning()[0] - 1.0).abs() < YM2610_TOLERANCE)
    }

    /// How much faster its FM chip and its PSG run than the machine's.
    pub fn tuning(&self) -> [f64; 2] {
        [(self.fm_clock, self.chip.clock()), (self.psg_clock, PSG_CLOCK)]
            .map(|(own, usual)| f64::from(own) / f64::from(usual))
    }

    /// With no wish, it repeats only if the file has a loop point.
    pub fn repeating(self, wish: Option<bool>) -> Self {
        let repeat_from = wish.map_or(self.repeat_from, |repeats| repeats.then(|| self.repeat_from.unwrap_or((0, 0))));
        Self { repeat_from, ..self }
    }

    fn read_commands(&mut self, file: &[u8], mut next: usize, loop_start: usize) -> Result<()> {
        let mut dac = Dac::default();
        loop {
            if next == loop_start {
                self.repeat_from = Some((self.length, self.writes.len()));
            }
            let error = |problem: &str| self.place.part(format_args!("byte {next}")).error(problem);
            let size = self.command_bytes(&file[next..]).map_err(|problem| error(&problem))?;
            let command = file[next..].get(..size).ok_or_else(|| error("the file is cut short"))?;
            let (time, mut wait) = (self.length, 0);
            match *command {
                [0x66] => break,
                [0x50, byte] => self.writes.push((time, Write::Psg(byte))),
                [0x52, 0x2A, sample] => dac.write(time, sample),
                [code @ 0x52..=0x59, register, value] => {
                    self.writes.push((time, Write::Fm { port: code & 1, register, value }))
                }
                [0x61, low, high] => wait = u16::from_le_bytes([low, high]),
                [0x62] => wait = 735,
                [0x63] => wait = 882,
                [0x67, _, 0x00, _, _, _, _, ref data @ ..] => dac.add_block(data),
                [0x67, _, kind @ 0x82..=0x83, _, _, _, _, ref data @ ..] => {
                    let (rom, start, data) = (
                        &mut self.roms[usize::from(kind & 1)],
                        long(data, 4) as usize,
                        data.get(8..).unwrap_or_default(),
                    );
                    if start + data.len() > SAMPLE_ROM_BYTES {
                        return Err(error("its samples are past the YM2610's 16 MiB"));
                    }
                    rom.resize(rom.len().max(start + data.len()), 0);
                    rom[start..][..data.len()].copy_from_slice(data);
                }
                [0x67, _, 0x40, ..] => return Err(error("its samples are compressed: export it without that")),
                [code @ 0x70..=0x7F] => wait = u16::from(code & 15) + 1,
                [code @ 0x80..=0x8F] => {
                    dac.write_from_bank(time);
                    wait = (code & 15).into();
                }
                [0x90..=0x95 | 0xE0, ..] => dac.command(time, command).map_err(error)?,
                _ => {}
            }
            (self.length, next) = (time + u32::from(wait), next + size);
            let is_short_enough = f64::from(self.length) <= RATE * f64::from(60 * MUSIC_MINUTES);
            ensure!(is_short_enough, self.place, "it is over the limit of {MUSIC_MINUTES} minutes");
        }
        self.hits = dac.finish(self.length);
        Ok(())
    }

    fn command_bytes(&self, rest: &[u8]) -> std::result::Result<usize, String> {
        let foreign =
            |chip: &str| Err(format!("it uses {chip}, but a VGM must be for a YM2612 and PSG, or for a YM2610"));
        match (rest.first().copied().unwrap_or(0), self.chip) {
            (0x00 | 0x62 | 0x63 | 0x66 | 0x70..=0x7F, _) | (0x80..=0x8F, Chip::Ym2612) => Ok(1),
            (0x4F, _) | (0x50 | 0x94, Chip::Ym2612) => Ok(2),
            (0x61, _) | (0x52 | 0x53, Chip::Ym2612) | (0x58 | 0x59, Chip::Ym2610) => Ok(3),
            (0x90 | 0x91 | 0x95 | 0xE0, Chip::Ym2612) => Ok(5),
            (0x92, Chip::Ym2612) => Ok(6),
            (0x93, Chip::Ym2612) => Ok(11),
            (0x67, _) => Ok(7 + (long(rest, 3) & 0x7FFF_FFFF) as usize),
            (0x30 | 0xA2 | 0xA3 | 0xA8 | 0xA9, _) => foreign("two of one chip"),
            (0x51, _) => foreign("a YM2413"),
            (0x54, _) => foreign("a YM2151"),
            (0xB3, _) => foreign("a Game Boy's chip"),
            (0xB4, _) => foreign("a NES's chip"),
            (code, _) => foreign(&format!("the command {code:#04X} of another chip")),
        }
    }
}
