//! Effects as ADPCM-A samples, with the tables that `asm/effects.z80` reads.

use serde::{Deserialize, Serialize};
use telson_assets::model::Effect;
use telson_assets::{Place, Project, ensure};
use telson_machine::Cache;
use telson_sound::wave::{Stream, Wave};
use telson_sound::{Result, Source, adpcm};

use super::chip_effects::ChipScore;
use super::samples::{PAGE, SampleRom};
use super::{CHIP_RATE, LISTENER, TICK_SAMPLES};

const RATE: f64 = CHIP_RATE / 3.0;
/// The samples in one of the Z80's ticks.
const TICK: usize = TICK_SAMPLES / 3;
const PART_BYTES: usize = 8;
/// The Z80 sees so much of the M ROM at all times.
const FIXED_BYTES: usize = 0x8000;

/// A game's.
pub struct Effects<'project>(Vec<(&'project Effect, Converted)>);

#[derive(Serialize, Deserialize)]
struct Converted {
    source: Source,
    /// For each pitch from the lowest, one part, or an intro and a loop.
    chains: Vec<Vec<Part>>,
    score: Option<ChipScore>,
}

#[derive(Serialize, Deserialize)]
struct Part {
    sample: Vec<u8>,
    ticks: u16,
}

impl<'project> Effects<'project> {
    pub fn convert(project: &'project Project, cache: &Cache) -> Result<Self> {
        let effects = project.effects.iter().zip(1..).map(|(effect, number)| {
            let what = format!("effect {} ({number} of {})", effect.name, project.effects.len());
            let key = (&effect.files, effect.repeats, effect.pitch_range);
            Ok((effect, cache.convert(what, key, || Converted::new(effect))?))
        });
        effects.collect::<Result<_>>().map(Self)
    }

    /// What their tables take of the M ROM, from an address on.
    pub fn table_bytes(&self, start: usize) -> Result<usize> {
        let of_one = |it: &Converted| {
            PART_BYTES * it.chains.iter().flatten().count() + it.score.as_ref().map_or(0, |score| score.at(0).len())
        };
        let bytes = self.0.iter().map(|(_, converted)| of_one(converted)).sum();
        ensure!(
            start + bytes <= FIXED_BYTES,
            Place::file("assets/effects"),
            "the effects' tables are over the 32 KiB that a NeoGeo has for them: narrow some `pitch_range`, or use \
             recordings in place of some VGMs"
        );
        Ok(bytes)
    }

    pub fn has_scores(&self) -> bool {
        self.0.iter().any(|(_, converted)| converted.score.is_some())
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(effect, converted)| converted.source.line_of_effect(&effect.name))
    }

    /// Fills the `room` for their tables, which is at `start`, and returns their entries in the directory.
    pub fn add_to(&self, samples: &mut SampleRom, start: usize, room: &mut [u8]) -> Result<Vec<[u8; 8]>> {
        let (mut tables, mut entries) = (Vec::new(), Vec::new());
        for (effect, Converted { source, chains, score }) in &self.0 {
            let (first, count) = (start + tables.len(), chains.len());
            let address = |part: usize| (first + PART_BYTES * part) as u16;
            for stage in 0..chains[0].len() {
                for (pitch, chain) in chains.iter().enumerate() {
                    let next = if effect.repeats { address((chain.len() - 1) * count + pitch) } else { 0 };
                    tables.extend(samples.add_a(&chain[stage].sample).map_err(|problem| source.place.error(problem))?);
                    tables.extend([chain[stage].ticks, next].map(u16::to_le_bytes).as_flattened());
                }
            }
            let score_address = score.as_ref().map_or(0, |_| (start + tables.len()) as u16);
            tables.extend(score.iter().flat_map(|score| score.at(score_address)));
            let [[a, b], [c, d]] = [address(count / 2), score_address].map(u16::to_le_bytes);
            entries.push([a, b, effect.priority, c, d, 0, 0, 0]);
        }
        room.copy_from_slice(&tables);
        Ok(entries)
    }
}

impl Converted {
    fn new(effect: &Effect) -> Result<Self> {
        let (mut source, stream) = LISTENER.effect_parts(effect)?;
        let range = i32::from(effect.pitch_range);
        let chains = (-range..=range).map(|pitch| chain(&stream, RATE * (f64::from(-pitch) / 12.0).exp2()));
        let too_long = || source.place.error("at its lowest pitch it is too long: narrow its `pitch_range`");
        let chains = chains.collect::<Option<_>>().ok_or_else(too_long)?;
        let vgm = LISTENER.effect_for_chip(effect)?.filter(|_| !effect.repeats);
        let score = vgm.and_then(|vgm| {
            let score = ChipScore::new(&vgm);
            match &score {
                Ok(score) => source.remark(format_args!("it plays on {}", score.channels())),
                Err(reason) => source.remark(format_args!("it is always a sample, since {reason}")),
            }
            score.ok()
        });
        Ok(Self { source, chains, score })
    }
}

fn chain(Stream { intro, body }: &Stream, rate: f64) -> Option<Vec<Part>> {
    let part = |samples: &[f32], length: usize| {
        Some(Part { sample: adpcm::encode_a(samples), ticks: u16::try_from(length.div_ceil(TICK)).ok()? })
    };
    let Some(mut body) = body.as_ref().map(|body| body.in_blocks(rate, TICK)) else {
        let samples = intro.as_ref()?.at_rate(rate);
        return Some(vec![part(&samples, samples.len() + TICK)?]);
    };
    // The chip starts each part from silence, so the loop starts where it is nearest to that.
    let swing = |&place: &usize| ((body[place].abs() + body[(place + 1) % body.len()].abs()) * 32768.0) as u32;
    let seam = (0..body.len().min(4 * TICK)).min_by_key(swing)?;
    let lead_in = intro.as_ref().map(|intro| {
        let samples = [&intro.at_rate(rate), &body[..seam]].concat();
        Wave { samples, rate }.padded_to_blocks(rate, TICK)
    });
    body.rotate_left(seam);
    // Each part goes on into the next, since a tick can be a little late.
    let overlap = Vec::from_iter(body.iter().copied().cycle().take(2 * PAGE));
    lead_in.iter().chain([&body]).map(|samples| part(&[samples, &overlap[..]].concat(), samples.len())).collect()
}
