//! Moves a VGM that is an effect to the channels that it borrows from the music.

use std::fmt;

use telson_sound::score::fm::{SPEAKERS, Translation};
use telson_sound::score::timeline::{Timeline, Translator};
use telson_sound::score::{Op, SQUARE_SLOTS, WAITS};
use telson_sound::vgm::{Vgm, Write};

use super::chips::{Chips, FM_CHANNELS, NOISE, SILENT};
use super::image::Image;
use super::opcodes::{self, TICKS_A_SECOND};
use super::phrases::Phrased;

/// What each of the two players takes first, so that small effects do not meet. The sixth FM channel is the DAC's.
const FM_ORDERS: [&[u8]; 2] = [&[5, 2, 1, 0, 4], &[4, 1, 0, 2, 5]];
/// The third square comes last, since the music's noise may follow it.
const SQUARE_ORDERS: [[u8; 3]; 2] = [[1, 0, 2], [0, 1, 2]];
const FOLLOWED_SQUARE: u8 = 2;
/// The Z80's number for the first of the PSG's channels.
const FIRST_SQUARE: u8 = 8;

const LFO: u8 = 0x22;
const MODE: u8 = 0x27;
const KEYS: u8 = 0x28;
const FIRST_OF_A_CHANNEL: u8 = 0x30;
const OWN_FREQUENCIES: std::ops::Range<u8> = 0xA8..0xB0;

/// The channels that a VGM sounds on.
pub struct Needs {
    fm: Vec<u8>,
    psg: Vec<u8>,
    /// Whether its noise has the pitch of the third square.
    has_tuned_noise: bool,
}

/// A write's channel: the FM chip's as its key register numbers them, and the PSG's by what was last latched.
fn channel_of(write: Write, latched: &mut u8) -> u8 {
    match write {
        Write::Fm { port: 0, register: KEYS, value } => value & 7,
        Write::Fm { port, register, .. } => 4 * port + (register & 3),
        Write::Psg(byte) => {
            *latched = if byte & 0x80 == 0 { *latched } else { byte >> 4 & 7 };
            *latched >> 1
        }
    }
}

impl Needs {
    /// The error says why it cannot play on borrowed channels.
    pub fn of(vgm: &Vgm) -> Result<Self, String> {
        let (mut fm, mut psg, mut latched) = (Vec::new(), Vec::new(), 0);
        let (mut has_lfo, mut wobbling, mut has_tuned_noise) = (false, Vec::new(), false);
        for &(_, write) in &vgm.writes {
            let channel = channel_of(write, &mut latched);
            match write {
                Write::Psg(byte) if latched & 1 != 0 && byte & 15 != SILENT => psg.push(channel),
                Write::Psg(byte) if latched == 2 * NOISE => has_tuned_noise |= byte & 3 == 3,
                Write::Fm { port: 0, register: KEYS, value: 0x10.. } if FM_CHANNELS.contains(&channel) => {
                    fm.push(channel)
                }
                Write::Fm { port: 0, register: LFO, value } => has_lfo |= value & 8 != 0,
                Write::Fm { port: 0, register: MODE, value: 0x40.. } => {
                    return Err("it uses a special mode of the third FM channel".into());
                }
                Write::Fm { register: SPEAKERS.., value, .. } if value & 0x37 != 0 => wobbling.push(channel),
                _ => {}
            }
        }
        has_tuned_noise &= psg.contains(&NOISE);
        psg.extend(has_tuned_noise.then_some(FOLLOWED_SQUARE));
        for channels in [&mut fm, &mut psg] {
            channels.sort();
            channels.dedup();
        }
        let objections = [
            (vgm.hits.iter().any(|hit| hit.bytes.iter().any(|&byte| byte != hit.bytes[0])), "it has drums on the DAC"),
            (has_lfo && wobbling.iter().any(|channel| fm.contains(channel)), "it uses the LFO, which is the music's"),
            (fm.len() > FM_ORDERS[0].len(), "it uses all six FM channels"),
            (fm.is_empty() && psg.is_empty(), "it has no notes"),
        ];
        let objection = objections.into_iter().find(|&(holds, _)| holds);
        objection.map_or(Ok(Self { fm, psg, has_tuned_noise }), |(_, reason)| Err(reason.into()))
    }

    /// One for each player, with a bit for each channel that it borrows.
    pub fn scores(&self, vgm: &Vgm) -> Result<Vec<(Image, u16)>, String> {
        let for_player = |(fm_order, squares): (&'static [u8], [u8; 3])| {
            let fm = Vec::from_iter(self.fm.iter().copied().zip(fm_order.iter().copied()));
            let stays = |channel: u8| channel == NOISE || self.has_tuned_noise && channel == FOLLOWED_SQUARE;
            let mut free = squares.into_iter();
            let moved = |&channel: &u8| (channel, if stays(channel) { None } else { free.next() }.unwrap_or(channel));
            let psg = Vec::from_iter(self.psg.iter().map(moved));
            let borrowed = fm.iter().map(|(_, to)| 1 << to).chain(psg.iter().map(|(_, to)| 1 << (FIRST_SQUARE + to)));
            let (borrowed, chips) = (borrowed.sum::<u16>(), Chips::tuned_for(vgm, &fm_order[..fm.len()]));

            let mut mover = Mover { chips, fm, psg, latched: 0, keys: [0; 8] };
            let timeline = Timeline::at_once(vgm, TICKS_A_SECOND, &mut mover);
            let mut score = timeline.map_err(|_| "its loop is shorter than 60 milliseconds")?.finish();
            score.ticks[0].push(opcodes::restart_clock());
            if vgm.repeat_from.is_none() {
                score.ticks[score.repeat_from].push(opcodes::end());
            }
            Ok((Image::default().with_score(&Phrased::plain(score.opcodes(WAITS))), borrowed))
        };
        FM_ORDERS.into_iter().zip(SQUARE_ORDERS).map(for_player).collect()
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [(self.fm.len(), "FM"), (self.psg.len(), "PSG")].into_iter().filter(|&(count, _)| count != 0);
        let counts = Vec::from_iter(counts.map(|(count, chip)| format!("{count} {chip}")));
        write!(
            formatter,
            "{} channel{}",
            counts.join(" and "),
            if self.fm.len() + self.psg.len() == 1 { "" } else { "s" }
        )
    }
}

/// Leaves out all that is not for the effect's channels, and its speakers, which its voicing chooses.
struct Mover {
    chips: Chips,
    /// Each channel of the VGM's, and where it goes.
    fm: Vec<(u8, u8)>,
    psg: Vec<(u8, u8)>,
    latched: u8,
    /// The operators of each channel that are down.
    keys: [u8; 8],
}

impl Translator for Mover {
    fn silence(&self) -> Vec<Op> {
        let squares = self.psg.iter().map(|(_, to)| Op::slot(SQUARE_SLOTS + to, SILENT));
        squares.chain(self.chips.fm_releases()).collect()
    }

    fn power_on(&self) -> Vec<Write> {
        Chips::new().power_on()
    }

    fn translate(&mut self, write: Write, ops: &mut Vec<Op>) -> Translation {
        let channel = channel_of(write, &mut self.latched);
        let moves = if matches!(write, Write::Psg(_)) { &self.psg } else { &self.fm };
        let Some(&(_, to)) = moves.iter().find(|&&(from, _)| from == channel) else { return Ok(()) };
        let moved = match write {
            Write::Psg(byte @ 0x80..) => Write::Psg(byte & 0x9F | to << 5),
            Write::Psg(byte) => Write::Psg(byte),
            // Needless keys would keep an instrument's first settings from being merged with its last.
            Write::Fm { port: 0, register: KEYS, value } => {
                if std::mem::replace(&mut self.keys[usize::from(to)], value & 0xF0) == value & 0xF0 {
                    return Ok(());
                }
                Write::Fm { port: 0, register: KEYS, value: value & 0xF0 | to }
            }
            Write::Fm { register: register @ FIRST_OF_A_CHANNEL..SPEAKERS, value, .. }
                if !OWN_FREQUENCIES.contains(&register) =>
            {
                Write::Fm { port: to >> 2, register: register & !3 | to & 3, value }
            }
            Write::Fm { .. } => return Ok(()),
        };
        self.chips.translate(moved, ops)
    }
}
