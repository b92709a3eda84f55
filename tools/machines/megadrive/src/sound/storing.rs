//! Puts converted sound in a cartridge. `telson_megadrive::music` says how a tune is played through a mapper.

use telson::Sound;
use telson_assets::ensure;
use telson_megadrive::layout::TunePart;
use telson_megadrive::mapper::{BANK_BYTES, MUSIC_WINDOW};
use telson_megadrive::z80;
use telson_sound::score::timeline::Translator;
use telson_sound::score::{JUMP, Op, Score, WAITS};
use telson_sound::{Result, kibibytes};

use super::chips::Chips;
use super::effects::Versions;
use super::image::{Image, block_of, link};
use super::opcodes::{self, DAC_ON, DAC_SLOT, STREAM_VOICE};
use super::packing::BLOCK;
use super::phrases::Phrased;
use super::tunes::Form;
use super::{Sounds, program};
use crate::space::{Region, Space};

/// Short enough to fill banks well. Half as much still lasts far longer than a frame.
const PART_BYTES: usize = 32 << 10;
/// The 43 ms in which the 68000 moves the windows for a new tune.
const REST_TICKS: usize = 12;

/// One of the directory's. `hal/megadrive/asm/effects.z80` says what those of effects have.
type Entry = [u8; 4];

/// What is left to do for sound that has been stored.
pub struct StoredSound {
    /// The Z80's program, in assembly. It comes to all of the Z80's RAM, and has room at the start of the space.
    pub program: String,
    /// For the cartridge's directory.
    pub tune_parts: Vec<TunePart>,
}

impl Sounds {
    /// Adds them to a space that is still empty.
    ///
    /// # Errors
    /// If a score is more than a mapper can show at once.
    pub fn store(&self, space: &mut Space) -> Result<StoredSound> {
        space.fixed.reserve(z80::RAM_BYTES, BLOCK);
        let (tune_count, versions) = (1 + self.music.len(), self.effects.iter().map(|(_, effect)| effect.count()));
        let entry_count = tune_count + self.effects.len() + versions.sum::<usize>();
        let directory = space.fixed.reserve(size_of::<Entry>() * entry_count, BLOCK);
        let mut tunes = vec![add_opening(&mut space.fixed, 0, |_| Vec::new())];
        let effects = self.store_effects(&mut space.fixed, tune_count);

        let has_mapper = space.banks().is_some();
        let rest = if has_mapper { REST_TICKS } else { 0 };
        let mut shelf =
            Shelf { space, parts: Vec::from_iter((0..self.music.len() as u16).map(|next| TunePart { bank: 0, next })) };
        for (tune, music) in self.music.iter().enumerate() {
            tunes.push(match &music.form {
                Form::Stream { intro, body } => {
                    let first = shelf.add_stream(tune, intro, body);
                    add_opening(&mut shelf.space.fixed, rest, |own| {
                        let start = |first: u16| opcodes::sample(STREAM_VOICE, first.wrapping_sub(own), Sound::FULL);
                        [Op::slot(DAC_SLOT, DAC_ON)].into_iter().chain(first.map(start)).collect()
                    })
                }
                Form::Score(score) if has_mapper => {
                    ensure!(
                        music.size() <= 2 * BANK_BYTES,
                        music.source.place,
                        "this takes {}, and in a cartridge of over 4 MiB a VGM can take 1,024: use fewer drums, or a recording",
                        kibibytes(music.size())
                    );
                    let [low, high, offset] = shelf.add_score(tune, score);
                    add_opening(&mut shelf.space.fixed, rest, |own| {
                        let [low, high] = u16::from_le_bytes([low, high]).wrapping_sub(own).to_le_bytes();
                        vec![Op::special(JUMP, &[low, high, offset])]
                    })
                }
                Form::Score(score) => shelf.add_score(tune, score),
            });
        }
        let tunes = tunes.into_iter().map(|[low, high, offset]| [low, high, offset, 0]);
        shelf.space.fixed.write(directory, Vec::from_iter(tunes.chain(effects)).as_flattened());
        let tune_parts = if has_mapper { shelf.parts } else { Vec::new() };
        Ok(StoredSound { program: program::source(directory, tune_count), tune_parts })
    }

    /// Returns their entries, which come after so many others, and then those of their versions.
    fn store_effects(&self, region: &mut Region, others: usize) -> Vec<Entry> {
        let entry = |first: u16, second: u16| (u32::from(second) << 16 | u32::from(first)).to_le_bytes();
        let (mut entries, mut all_versions) = (Vec::new(), Vec::new());
        for (priority, effect) in &self.effects {
            let (is_score, versions) = match effect {
                Versions::Samples(pitches) => (false, pitches),
                Versions::Scores(players) => (true, players),
            };
            let plain = others + self.effects.len() + all_versions.len() + (versions.len() - 1) / 2;
            entries.push(entry(u16::from_le_bytes([program::priority(*priority), is_score.into()]), plain as u16));
            for (image, detail) in versions {
                let address = region.reserve(image.size(), BLOCK);
                region.write(address, &image.at(address).0);
                all_versions.push(entry(block_of(address), *detail));
            }
        }
        [entries, all_versions].concat()
    }
}

/// A score that silences the chips, rests, and does one thing more. That is told the score's own block to count from.
fn add_opening(region: &mut Region, rest: usize, last_tick: impl FnOnce(u16) -> Vec<Op>) -> [u8; 3] {
    let (address, mut ticks) = (region.reserve(0, BLOCK), vec![Vec::new(); rest + 1]);
    ticks[0] = Chips::new().silence();
    ticks[rest].extend(last_tick(block_of(address)));
    let (bytes, place) = Image::default().with_score(&Phrased::plain(Score::once(ticks).opcodes(WAITS))).at(address);
    region.reserve(bytes.len(), BLOCK);
    region.write(address, &bytes);
    place
}

/// Where the tunes go.
struct Shelf<'space> {
    space: &'space mut Space,
    parts: Vec<TunePart>,
}

impl Shelf<'_> {
    /// Where the Z80 finds a tune's part, given its place in the cartridge.
    fn seen_at(&self, part: usize, address: usize) -> usize {
        self.space.banks().map_or(address, |_| (MUSIC_WINDOW + part % 2) * BANK_BYTES + address % BANK_BYTES)
    }

    /// Notes a tune's parts, by their addresses, and which follows the last.
    fn note(&mut self, tune: usize, addresses: &[usize], after_last: usize) {
        let others = self.parts.len();
        let index = |part: usize| if part == 0 { tune } else { others + part - 1 };
        self.parts.resize(others + addresses.len() - 1, TunePart::default());
        for (part, address) in addresses.iter().enumerate() {
            let next = index(if part + 1 < addresses.len() { part + 1 } else { after_last });
            self.parts[index(part)] = TunePart { bank: (address / BANK_BYTES) as u16, next: next as u16 };
        }
    }

    fn add_score(&mut self, tune: usize, score: &Image) -> [u8; 3] {
        let (size, address) = (score.size(), self.space.reserve_far(score.size()));
        let (bytes, start) = score.at(self.seen_at(0, address));
        self.space.write_far(address, &bytes);
        let banks = Vec::from_iter((address..address + size).step_by(BANK_BYTES));
        self.note(tune, &banks, banks.len() - 1);
        start
    }

    /// Returns its first block, if it has any.
    fn add_stream(&mut self, tune: usize, intro: &[u8], body: &[u8]) -> Option<u16> {
        let part_bytes = self.space.banks().map_or(usize::MAX, |_| PART_BYTES);
        // The windows take turns, so a loop has one part or an even number.
        let counts = [intro, body].map(|samples| samples.len().div_ceil(part_bytes));
        let counts = [counts[0], if counts[1] > 1 { counts[1].next_multiple_of(2) } else { counts[1] }];
        let parts = Vec::from_iter(cut(intro, counts[0]).chain(cut(body, counts[1])));
        // With a spare block, the Z80's place never runs into the next window.
        let addresses = Vec::from_iter(parts.iter().map(|part| self.space.reserve_far(part.len() + 2 * BLOCK)));
        let mut firsts =
            Vec::from_iter(addresses.iter().enumerate().map(|(part, &at)| block_of(self.seen_at(part, at))));
        firsts.push(firsts.get(counts[0]).copied().unwrap_or(0));
        for ((&part, &address), &next) in parts.iter().zip(&addresses).zip(&firsts[1..]) {
            self.space.write_far(address, &[part, &link(next)].concat());
        }
        let last = parts.len().checked_sub(1)?;
        self.note(tune, &addresses, counts[0].min(last));
        Some(firsts[0])
    }
}

/// So many runs of whole blocks, of much the same length.
fn cut(samples: &[u8], count: usize) -> impl Iterator<Item = &[u8]> {
    let start = move |part: usize| (samples.len().div_ceil(BLOCK) * part / count * BLOCK).min(samples.len());
    (0..count).map(move |part| &samples[start(part)..start(part + 1)])
}
