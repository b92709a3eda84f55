//! ProTracker modules: the file, and what it has Paula do on each tick.

mod channel;
mod periods;
mod render;
mod song;

use telson_amiga::sound::score::{Region, SILENCE_BYTES};
use telson_assets::{Place, ensure};

pub use self::song::{Performance, Tick, Voice};
use crate::Result;

const ROWS: usize = 64;
const INSTRUMENTS: std::ops::Range<usize> = 20..950;
const HEADER_BYTES: usize = 1084;
const PATTERN_BYTES: usize = ROWS * 4 * 4;
/// Some trackers leave the last few bytes of the last sample out.
const MISSING_BYTES: usize = 8;

/// A module of four channels.
pub struct Module {
    place: Place,
    instruments: Vec<Instrument>,
    /// The pattern of each song position.
    positions: Vec<u8>,
    restart: u8,
    patterns: Vec<[[Cell; 4]; ROWS]>,
    /// Silence, and then all the samples.
    pub memory: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Instrument {
    first_part: Region,
    repeat: Region,
    finetune: u8,
    volume: u8,
}

/// What one row has for one channel.
#[derive(Clone, Copy, Default)]
struct Cell {
    instrument: u8,
    period: u16,
    effect: u8,
    argument: u8,
}

impl Cell {
    fn parse([first, second, third, argument]: [u8; 4]) -> Self {
        let period = u16::from_be_bytes([first & 15, second]);
        Self { instrument: first & 0xF0 | third >> 4, period, effect: third & 15, argument }
    }
}

impl Module {
    /// Reads the file at `place`.
    pub fn parse(file: &[u8], place: &Place) -> Result<Self> {
        ensure!(!file.starts_with(b"PP20"), place, "the module is packed with PowerPacker: unpack it");
        ensure!(file.len() >= HEADER_BYTES, place, "the file is too short to be a module");
        check_mark(&file[1080..HEADER_BYTES], place)?;
        let (length, restart, table) = (usize::from(file[950]), file[951], &file[952..1080]);
        ensure!((1..=128).contains(&length), place, "the module has {length} song positions, and must have 1 to 128");

        let pattern_count = table.iter().copied().filter(|&pattern| pattern < 128).max().map_or(0, usize::from) + 1;
        ensure!(table[..length].iter().all(|&pattern| pattern < 128), place, "a song position names no pattern");
        let parts = file[HEADER_BYTES..].split_at_checked(pattern_count * PATTERN_BYTES);
        let (patterns, samples) = parts.ok_or_else(|| place.error("the module is cut short in its patterns"))?;
        let rows: Vec<[Cell; 4]> =
            patterns.as_chunks().0.as_chunks::<4>().0.iter().map(|row| row.map(Cell::parse)).collect();

        let mut end = SILENCE_BYTES;
        let instruments =
            Vec::from_iter(file[INSTRUMENTS].as_chunks().0.iter().map(|header| Instrument::parse(header, &mut end)));
        let mut memory = [&[0; SILENCE_BYTES as usize], samples].concat();
        ensure!(memory.len() + MISSING_BYTES >= end as usize, place, "the module is cut short in its samples");
        memory.resize(end as usize, 0);
        Ok(Self {
            place: place.clone(),
            instruments,
            positions: table[..length].into(),
            // ProTracker writes 127 here, and Soundtracker's old tempo of 120 also means the start.
            restart: if usize::from(restart) < length && restart != 120 { restart } else { 0 },
            patterns: rows.as_chunks().0.into(),
            memory,
        })
    }

    /// Fails if Paula cannot play it: it cannot fetch a note above ProTracker's three octaves in time.
    pub fn check_for_paula(&self) -> Result<()> {
        for &pattern in &self.positions {
            for (row, cells) in self.patterns[usize::from(pattern)].iter().enumerate() {
                let is_playable = cells.iter().all(|cell| cell.period == 0 || cell.period >= periods::HIGHEST_NOTE);
                let place = || self.place.part(format_args!("pattern {pattern}, row {row}"));
                ensure!(is_playable, place(), "a note is above ProTracker's B-3, which is the Amiga's highest");
            }
        }
        Ok(())
    }
}

fn check_mark(mark: &[u8], place: &Place) -> Result<()> {
    match mark {
        b"M.K." | b"M!K!" | b"M&K!" | b"N.T." | b"FLT4" | b"4CHN" => Ok(()),
        [count @ .., b'C', b'H', b'N'] | [count @ .., b'C', b'H'] | [b'F', b'L', b'T', count @ ..] => {
            Err(place.error(format_args!("the module has {} channels, and must have 4", count.escape_ascii())))
        }
        _ => Err(place.error("the file is not a ProTracker module of 31 samples: save it as one")),
    }
}

impl Instrument {
    /// Its sample starts at `end`, which it moves on.
    fn parse(header: &[u8; 30], end: &mut u32) -> Self {
        let word = |place: usize| u16::from_be_bytes([header[place], header[place + 1]]);
        let (start, words, loop_start) = (*end, word(22), word(26));
        let loop_words = word(28).min(words.saturating_sub(loop_start));
        *end += 2 * u32::from(words);
        let region = |first: u16, words| {
            if words > 1 { Region { start: start + 2 * u32::from(first), words } } else { Region::SILENCE }
        };
        Self {
            // A loop from the very start comes only after the whole sample.
            first_part: region(0, if loop_start > 0 && loop_words > 1 { loop_start + loop_words } else { words }),
            repeat: region(loop_start, loop_words),
            finetune: header[24] & 15,
            volume: header[25].min(64),
        }
    }
}
