//! Converts an effect to all the versions of it that the Z80 chooses from.

use serde::{Deserialize, Serialize};
use telson_assets::model::Effect;
use telson_sound::{Result, Source};

use super::LISTENER;
use super::borrowing::Needs;
use super::image::{Image, block_of};
use super::packing::RATE;
use super::tunes::packed;

/// Each version has what else its entry in the directory needs.
#[derive(Serialize, Deserialize)]
pub enum Versions {
    /// One for each pitch, from the lowest up, with its count of blocks.
    Samples(Vec<(Image, u16)>),
    /// One for each of the effects' players, with a bit for each channel that it borrows.
    Scores(Vec<(Image, u16)>),
}

impl Versions {
    pub fn of(effect: &Effect) -> Result<(Source, Self)> {
        let (mut source, sound) = LISTENER.effect_parts(effect)?;
        if let Some(vgm) = LISTENER.effect_for_chip(effect)? {
            let vgm = vgm.repeating(Some(effect.repeats));
            let needs = if effect.pitch_range == 0 { Needs::of(&vgm) } else { Err("it has a `pitch_range`".into()) };
            match needs.and_then(|needs| Ok((needs.scores(&vgm)?, needs))) {
                Ok((scores, needs)) => {
                    source.remark(format_args!("it plays on {needs}"));
                    return Ok((source, Self::Scores(scores)));
                }
                Err(reason) => source.remark(format_args!("it is a sample, since {reason}")),
            }
        }
        let at_pitch = |pitch: i16| {
            let ([intro, body], mut image) =
                (packed(&sound, RATE / (f64::from(pitch) / 12.0).exp2()), Image::default());
            let (repeat_from, all) = ((!body.is_empty()).then_some(intro.len()), [intro, body].concat());
            image.add_sample(&all, repeat_from);
            (image, block_of(all.len()))
        };
        let range = i16::from(effect.pitch_range);
        Ok((source, Self::Samples((-range..=range).map(at_pitch).collect())))
    }

    fn all(&self) -> &[(Image, u16)] {
        let (Self::Samples(versions) | Self::Scores(versions)) = self;
        versions
    }

    pub fn count(&self) -> usize {
        self.all().len()
    }

    pub fn size(&self) -> usize {
        self.all().iter().map(|(image, _)| image.size()).sum()
    }
}
