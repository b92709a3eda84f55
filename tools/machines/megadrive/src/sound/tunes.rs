//! Converts a tune to a form that can go anywhere in a cartridge.

use serde::{Deserialize, Serialize};
use telson::Sound;
use telson_assets::model::Tune;
use telson_sound::choice::Playable;
use telson_sound::score::WAITS;
use telson_sound::score::timeline::Timeline;
use telson_sound::vgm::{self, Hit, Vgm};
use telson_sound::wave::{Stream, Wave};
use telson_sound::{Result, Source};

use super::LISTENER;
use super::arranging::{Arrangement, Unarranged};
use super::chips::{Chips, FM_CHANNELS};
use super::image::Image;
use super::opcodes::{self, TICKS_A_SECOND};
use super::packing::{BLOCK_SAMPLES, RATE, pack};
use super::phrases::Phrased;
use crate::cartridge::PLAIN_BYTES;

/// Samples wait this many ticks in the ring, so a score starts them that much early.
const RING_TICKS: usize = 4;
/// A stream's loop is stretched to whole blocks. With this many, that changes its time by 1 in 1,000 at most.
pub const STEADY_LOOP_BLOCKS: usize = 500;

#[derive(Serialize, Deserialize)]
pub struct Music {
    pub source: Source,
    /// For the build's report.
    pub how: String,
    pub form: Form,
}

#[derive(Serialize, Deserialize)]
pub enum Form {
    Score(Image),
    /// Whole blocks of samples. The body repeats.
    Stream {
        intro: Vec<u8>,
        body: Vec<u8>,
    },
}

impl Music {
    pub fn of(tune: &Tune) -> Result<Self> {
        let mut objection = None;
        if let Some((source, notes)) = LISTENER.notes(tune)? {
            let file = tune.files.iter().find(|file| file.place == source.place).expect("the notes are a file's");
            match Arrangement::of(&notes, file.bytes.len()) {
                Ok(Arrangement { image, how }) => return Ok(Self { source, how, form: Form::Score(image) }),
                Err(Unarranged::NoNeed) => {}
                Err(Unarranged::Unfit(reason)) => objection = Some(reason),
            }
        }
        let (mut source, playable) = LISTENER.for_cartridge(tune)?;
        objection.into_iter().for_each(|reason| source.remark(format_args!("it is not kept as notes, since {reason}")));
        let (how, form) = match playable {
            Playable::Score(vgm) => ("played on the chips", Form::Score(score_of(&vgm)?)),
            Playable::Stream(mut stream) => {
                stream.body.iter_mut().for_each(repeat_to_keep_time);
                let [intro, body] = packed(&stream, RATE);
                ("streamed as samples", Form::Stream { intro, body })
            }
        };
        Ok(Self { source, how: how.into(), form })
    }

    pub fn size(&self) -> usize {
        match &self.form {
            Form::Score(score) => score.size(),
            Form::Stream { intro, body } => intro.len() + body.len(),
        }
    }
}

fn repeat_to_keep_time(body: &mut Wave) {
    let blocks = body.seconds() * RATE / BLOCK_SAMPLES as f64;
    let keeps_time = |blocks: f64| (blocks.round() - blocks).abs() <= blocks / (2 * STEADY_LOOP_BLOCKS) as f64;
    body.samples = body.samples.repeat((1..).find(|&times| keeps_time(blocks * times as f64)).unwrap_or(1));
}

/// What plays once and what repeats, as whole blocks at a rate.
pub fn packed(Stream { intro, body }: &Stream, rate: f64) -> [Vec<u8>; 2] {
    let intro = intro.as_ref().map(|intro| match body {
        Some(_) => intro.padded_to_blocks(rate, BLOCK_SAMPLES),
        None => intro.at_rate(rate),
    });
    [intro, body.as_ref().map(|body| body.in_blocks(rate, BLOCK_SAMPLES))].map(|part| pack(&part.unwrap_or_default()))
}

/// Each drum is stored once, at its longest, and stopped early where the VGM cuts it short.
fn score_of(vgm: &Vgm) -> Result<Image> {
    let mut timeline = Timeline::new(vgm, TICKS_A_SECOND, &mut Chips::tuned_for(vgm, FM_CHANNELS))?;
    let (mut image, tick) = (Image::default(), vgm::RATE / TICKS_A_SECOND);
    // A lone write only moves the DAC's resting level.
    let hits = Vec::from_iter(vgm.hits.iter().filter(|hit| hit.bytes.len() > 1));
    let mut longest_first = hits.clone();
    longest_first.sort_by_key(|hit| std::cmp::Reverse(hit.bytes.len()));
    let mut drums: Vec<(&Hit, u16)> = Vec::new();
    for hit in longest_first {
        if image.size() < PLAIN_BYTES && !drums.iter().any(|(drum, _)| hit.is_start_of(drum)) {
            drums.push((hit, image.add_sample(&pack(&hit.wave().at_rate(RATE)), None)));
        }
    }
    for (place, hit) in hits.iter().enumerate() {
        let Some(&(drum, block)) = drums.iter().find(|(drum, _)| hit.is_start_of(drum)) else { break };
        timeline.add(hit.time, RING_TICKS, &opcodes::sample(0, block, Sound::FULL));
        let (end, next) = (hit.time + hit.length(), hits.get(place + 1).map_or(vgm.length.into(), |next| next.time));
        if drum.length() > hit.length() + 2.0 * tick && next > end + 2.0 * tick {
            timeline.add(end, RING_TICKS, &opcodes::volume(0, 0));
        }
    }
    Ok(image.with_score(&Phrased::plain(timeline.finish().opcodes(WAITS))))
}
