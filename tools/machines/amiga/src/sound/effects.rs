//! Effects, as samples for Paula or for the mixer.

use serde::{Deserialize, Serialize};
use telson_amiga::sound::score::{MIXER_BLOCK_BYTES, SHORTEST_MIXER_PERIOD, mixable};
use telson_assets::{Project, model};
use telson_sound::Result;
use telson_sound::module::PAULA_CLOCK;
use telson_sound::wave::to_bytes;

use super::{LISTENER, REGION_BYTES, SHORTEST_PERIOD};

/// A channel with a longer period is too slow to notice that it is being stopped.
const LONGEST_PERIOD: f64 = 1984.0;
const BLOCK: usize = MIXER_BLOCK_BYTES as usize;

/// An effect.
#[derive(Clone, Serialize, Deserialize)]
pub struct Effect {
    /// Whole words of it.
    pub sample: Vec<u8>,
    /// Paula's cycles for each byte.
    pub period: u16,
    /// The word that follows the last.
    pub repeat_from: Option<u16>,
    /// A line on how it is not as its file has it.
    pub remarks: Option<String>,
}

/// That of the channel that a game's effects are mixed into, if they are.
pub fn mixer_period(project: &Project) -> Option<u16> {
    let settings = &project.settings.amiga;
    let period = ((PAULA_CLOCK / f64::from(settings.effect_rate)).round() as u16).max(SHORTEST_MIXER_PERIOD);
    (settings.mix_effects && !project.effects.is_empty()).then_some(period)
}

impl Effect {
    pub(super) fn of(effect: &model::Effect, highest_rate: f64, mixer_period: Option<u16>) -> Result<Self> {
        let (mut source, stream) = LISTENER.effect_parts(effect)?;
        let own_rate = stream.intro.iter().chain(&stream.body).fold(0.0, |_, part| part.rate);
        let wanted = mixer_period.map_or((PAULA_CLOCK / own_rate.min(highest_rate)).round(), f64::from);
        let reach = (f64::from(effect.pitch_range) / 12.0).exp2();
        let in_reach = wanted.min((LONGEST_PERIOD / reach).floor()).max((SHORTEST_PERIOD * reach).ceil());
        let period = in_reach.max((PAULA_CLOCK * stream.seconds() / (REGION_BYTES - 2 * BLOCK) as f64).ceil());
        let rate = PAULA_CLOCK / period;
        if period > wanted {
            let reason = if period > in_reach { "fit 128 KiB" } else { "reach its highest pitch" };
            source.remark(format_args!("to {reason}, it plays at {:.1} kHz", rate / 1000.0));
        }
        if mixer_period.is_some() && period != wanted {
            source.remark("it is not mixed, and takes a channel of its own");
        }

        let block = if mixer_period.is_some() { BLOCK } else { 2 };
        let mut levels = match (&stream.intro, &stream.body) {
            (Some(intro), Some(_)) => intro.padded_to_blocks(rate, block),
            (Some(whole), None) => whole.at_rate(rate),
            (None, _) => Vec::new(),
        };
        let repeat_from = stream.body.is_some().then_some((levels.len() / 2) as u16);
        levels.extend(stream.body.iter().flat_map(|body| body.in_blocks(rate, block)));
        levels.resize(levels.len().max(1).next_multiple_of(block), 0.0);
        let quarter = |level: f32| (level * 32.0).round().clamp(-32.0, 31.0) as i8;
        let sample = match mixer_period {
            Some(_) => levels.as_chunks().0.iter().flat_map(|four| mixable(four.map(quarter))).collect(),
            None => to_bytes(&levels),
        };
        Ok(Self { sample, period: period as u16, repeat_from, remarks: source.line_of_effect(&effect.name) })
    }
}
