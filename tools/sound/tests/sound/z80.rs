//! Follows a Mega Drive's scores as its Z80 would. The emulators' tests listen to the real one.

use telson_machine_megadrive::sound::packing::{BLOCK, LINK, RATE, unpack};

const PROGRAM_BYTES: usize = 0x2000;
pub const TICK: f64 = 48.0 / RATE;

/// What follows the sound program, where that is at address zero.
pub struct Rom(pub Vec<u8>);

/// Times are in seconds.
#[derive(Default)]
pub struct Played {
    pub notes: Vec<Note>,
    /// The time and the first block of each.
    pub samples: Vec<(f64, usize)>,
}

pub struct Note {
    pub time: f64,
    /// As the key register numbers it.
    pub channel: u8,
    pub hertz: f64,
    pub algorithm: u8,
}

fn word(bytes: &[u8]) -> usize {
    u16::from_le_bytes([bytes[0], bytes[1]]).into()
}

fn address(place: &[u8]) -> usize {
    BLOCK * word(place) + usize::from(place[2]) - PROGRAM_BYTES
}

impl Rom {
    /// The first block of a version of the only effect, in a game with no music.
    pub fn effect(&self, version: isize) -> usize {
        word(&self.0[4 * word(&self.0[6..]).strict_add_signed(version)..])
    }

    /// Once through.
    pub fn sample(&self, block: usize) -> Vec<f32> {
        let blocks = self.0[BLOCK * block - PROGRAM_BYTES..].chunks(BLOCK);
        blocks.take_while(|block| block[0] != LINK).flat_map(unpack).collect()
    }

    pub fn play_first_tune(&self, seconds: f64) -> Played {
        self.play(address(&self.0[4..]), seconds)
    }

    pub fn play_effect(&self, player: isize) -> Played {
        self.play(BLOCK * self.effect(player) - PROGRAM_BYTES, 60.0)
    }

    fn play(&self, mut next: usize, seconds: f64) -> Played {
        let (mut played, mut time, mut beat, mut calls) = (Played::default(), 0.0, 0.0, Vec::new());
        let (mut port, mut registers) = (0, [[0; 256]; 2]);
        let register = |channel: u8, first: usize| (usize::from(channel >> 2 & 1), first + usize::from(channel & 3));
        while time < seconds {
            let (code, operands) = (self.0[next], &self.0[next + 1..]);
            next += match code {
                0x08..0x10 | 0x21 | 0x24..=0x26 | 0x29..0x30 | 0xB8..=0xBA | 0xF0.. => 1,
                0x00..0x08 | 0xBD => 3,
                0x18..0x1C | 0x20 | 0x23 | 0xBB => 4,
                _ => 2,
            };
            let mut strike = |channel: u8| {
                let [low, high, wiring] =
                    [0xA0, 0xA4, 0xB0].map(|it| register(channel, it)).map(|(port, it)| registers[port][it]);
                let number = u32::from(u16::from_le_bytes([low, high & 7])) << (high >> 3);
                let hertz = f64::from(number) * 4.0 * RATE / f64::from(1 << 21);
                played.notes.push(Note { time, channel, hertz, algorithm: wiring & 7 });
            };
            match code {
                0x00..0x08 => {
                    let (port, low) = register(code, 0xA0);
                    (registers[port][low + 4], registers[port][low]) = (operands[0], operands[1]);
                }
                0x08..0x10 => strike(code & 7),
                0x18..0x1C => played.samples.push((time, word(&operands[1..]))),
                0x20 => beat = (f64::from(operands[0]) / 256.0 + word(&operands[1..]) as f64) / RATE,
                0x23 => calls.push(std::mem::replace(&mut next, address(operands))),
                0x24 => next = calls.pop().unwrap(),
                0x25 => break,
                0x28 if operands[0] >= 0xF0 => strike(operands[0] & 7),
                0x29..0x30 => time += beat * f64::from(code - 0x28),
                0x30..0xB8 => registers[port][usize::from(code)] = operands[0],
                0xB8 | 0xB9 => port = usize::from(code & 1),
                0xBA => next = next.next_multiple_of(32),
                0xBB => next = address(operands),
                0xF0.. => time += TICK * f64::from(code - 0xEF),
                _ => {}
            }
        }
        played
    }
}
