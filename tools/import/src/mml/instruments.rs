//! A song's tables.

use std::collections::HashMap;

use super::envelopes::{LevelEnvelope, PitchEnvelope};
use super::song::Table;
use super::{Fault, on_line};

const OPERATOR_NUMBERS: usize = 10;

pub struct Instruments {
    pub by_number: HashMap<i32, Instrument>,
    pub pitch_envelopes: HashMap<i32, PitchEnvelope>,
    /// For a square wave that has no instrument.
    pub plain: LevelEnvelope,
}

pub enum Instrument {
    Fm(Patch),
    Square(LevelEnvelope),
    Sample(Sample),
}

#[derive(Clone)]
pub struct Patch {
    /// Each operator's registers, from `0x30` to `0x90`.
    pub operators: [[u8; 7]; 4],
    /// The register with its feedback and algorithm.
    pub wiring: u8,
    pub transpose: i32,
}

pub struct Sample {
    /// From -1 to 1.
    pub levels: Vec<f32>,
    pub rate: u32,
}

type Reader<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

impl Instruments {
    pub fn read(tables: &[Table], read: Reader) -> Result<Self, Fault> {
        let mut all =
            Self { by_number: HashMap::new(), pitch_envelopes: HashMap::new(), plain: LevelEnvelope::plain() };
        tables.iter().try_for_each(|table| all.add(table, read).map_err(on_line(table.line)))?;
        Ok(all)
    }

    fn add(&mut self, Table { name, words, .. }: &Table, read: Reader) -> Result<(), String> {
        if let Some(Ok(number)) = name.strip_prefix('m').map(str::parse) {
            self.pitch_envelopes.insert(number, PitchEnvelope::read(words)?);
        } else if let Ok(number) = name.parse() {
            let (sort, words) = words.split_first().ok_or("the instrument is empty")?;
            let instrument = match sort.to_lowercase().as_str() {
                "fm" => Instrument::Fm(Patch::read(&numbers(words)?)?),
                "2op" => Instrument::Fm(self.doubled(&numbers(words)?)?),
                "psg" => Instrument::Square(LevelEnvelope::read(words)?),
                "pcm" => Instrument::Sample(Sample::read(words, read)?),
                _ => return Err(format!("{sort:?} is no sort of instrument")),
            };
            self.by_number.insert(number, instrument);
        }
        Ok(())
    }

    /// A patch as a chord of two notes, which are each two of its operators.
    fn doubled(&self, numbers: &[i32]) -> Result<Patch, String> {
        let &[original, ref multiples @ .., transpose] = numbers.first_chunk::<6>().ok_or("`2op` needs 6 numbers")?;
        let Some(Instrument::Fm(original)) = self.by_number.get(&original) else {
            return Err(format!("no FM instrument @{original} comes before it"));
        };
        let mut patch = Patch { transpose, ..original.clone() };
        for (operator, &multiple) in patch.operators.iter_mut().zip(multiples) {
            operator[0] = operator[0] & 0xF0 | multiple as u8 & 15;
        }
        patch.operators[3][1] = patch.operators[1][1];
        Ok(patch)
    }
}

fn numbers(words: &[String]) -> Result<Vec<i32>, String> {
    words.iter().map(|word| word.parse::<i16>().map(i32::from).map_err(|_| format!("{word:?} is no number"))).collect()
}

impl Patch {
    fn read(numbers: &[i32]) -> Result<Self, String> {
        let parts = numbers.split_first_chunk::<{ 2 + 4 * OPERATOR_NUMBERS }>();
        let (&[algorithm, feedback, ref operators @ ..], rest) = parts.ok_or("an FM instrument needs 42 numbers")?;
        let operator = |number: usize| {
            let [attack, decay, sustain, release, knee, level, scaling, multiple, detune, shape] =
                operators.as_chunks::<OPERATOR_NUMBERS>().0[number].map(|value| value as u8);
            [
                (detune & 7) << 4 | multiple & 15,
                level & 127,
                scaling << 6 | attack & 31,
                u8::from(shape >= 100) << 7 | decay & 31,
                sustain & 31,
                knee << 4 | release & 15,
                (shape % 100) & 15,
            ]
        };
        let wiring = ((feedback & 7) << 3 | algorithm & 7) as u8;
        Ok(Self { operators: std::array::from_fn(operator), wiring, transpose: rest.first().copied().unwrap_or(0) })
    }
}

impl Sample {
    fn read(words: &[String], read: Reader) -> Result<Self, String> {
        let name = words.first().ok_or("`pcm` needs the name of a WAV")?;
        let (file, damaged) = (read(name)?, |error| format!("{name:?} cannot be read: {error}"));
        let mut reader = hound::WavReader::new(&file[..]).map_err(damaged)?;
        let (spec, full) = (reader.spec(), 2_f32.powi(i32::from(reader.spec().bits_per_sample) - 1));
        let levels: Result<Vec<f32>, _> = match spec.sample_format {
            hound::SampleFormat::Float => reader.samples().collect(),
            hound::SampleFormat::Int => reader.samples::<i32>().map(|it| it.map(|it| it as f32 / full)).collect(),
        };
        let option = |key: &str| words.iter().find_map(|word| word.strip_prefix(key)?.parse::<u32>().ok());
        let left = levels.map_err(damaged)?.into_iter().step_by(spec.channels.max(1).into());
        let rate = option("rate=").unwrap_or(spec.sample_rate).clamp(1000, 96_000);
        Ok(Self { levels: left.skip(option("offset=").unwrap_or(0) as usize).collect(), rate })
    }
}
