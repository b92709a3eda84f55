//! The Amiga's sound: scores, and samples.

mod effects;
mod fitting;
mod score;

use serde::{Deserialize, Serialize};
use telson_amiga::data::{Record, write_list};
use telson_amiga::sound::score::SILENCE_BYTES;
use telson_assets::Project;
use telson_assets::model::{self, SoundFormat};
use telson_machine::Cache;
use telson_sound::choice::{Listener, Sampled};
use telson_sound::module::Performance;
use telson_sound::{Result, Source, kibibytes};

pub use self::effects::{Effect, mixer_period};
use self::fitting::Fitting;
pub use self::score::Score;

/// At a shorter period, DMA cannot keep up.
const SHORTEST_PERIOD: f64 = 124.0;
/// The most of a sample that Paula can be told to play.
const REGION_BYTES: usize = 2 * u16::MAX as usize;
/// The most chip RAM that music is fitted to. More would sound little better, and takes long to load.
const FITTED_BYTES: usize = 192 << 10;
/// The ticks between two changes of a note, of which more make a shorter score.
const STRIDES: [usize; 6] = [1, 2, 3, 6, 12, 48];

const LISTENER: Listener = Listener {
    machine: "amiga",
    chip: None,
    formats: [SoundFormat::Module, SoundFormat::Tracker, SoundFormat::Recording, SoundFormat::Vgm],
};

/// A game's sound.
#[derive(Default)]
pub struct Sounds {
    /// Each effect by its id.
    pub effects: Vec<Effect>,
    /// Each piece of music by its id.
    pub tunes: Vec<Tune>,
}

/// A piece of music.
#[derive(Serialize, Deserialize)]
pub struct Tune {
    /// The parcel for other RAM.
    pub score: Vec<u8>,
    /// That for chip RAM, which starts with silence.
    pub samples: Vec<u8>,
    /// A line on what they take.
    pub usage: String,
    /// Whether it is a module that plays just as in ProTracker.
    pub is_as_written: bool,
}

/// The chip RAM that a game leaves for music.
#[derive(Clone, Copy)]
pub struct Room {
    /// All that the fullest level leaves. Only a module that plays as it is written may take that.
    pub most: usize,
    /// What leaves that level room to keep its frames ready.
    pub fair: usize,
}

/// Converts a game's sound.
///
/// # Errors
/// If a file cannot be played. The error names it.
pub fn convert(project: &Project, cache: &Cache) -> Result<Sounds> {
    let (rate, mixer) = (project.settings.amiga.effect_rate, mixer_period(project));
    let effect = |it: &model::Effect| {
        cache.convert(format_args!("effect {}", it.name), (it, rate, mixer), || Effect::of(it, rate.into(), mixer))
    };
    let tune = |it: &model::Tune| cache.convert(format_args!("music {}", it.name), it, || Tune::of(it, None));
    Ok(Sounds {
        effects: project.effects.iter().map(effect).collect::<Result<_>>()?,
        tunes: project.music.iter().map(tune).collect::<Result<_>>()?,
    })
}

impl Sounds {
    /// Makes each piece of music smaller that takes too much.
    ///
    /// # Errors
    /// If one cannot be made so small.
    pub fn shrink(&mut self, room: Room, project: &Project, cache: &Cache) -> Result<()> {
        // In steps, so that a little more art does not have all the music converted again.
        let bytes = (room.fair & !0xFFF).min(FITTED_BYTES);
        for (tune, it) in self.tunes.iter_mut().zip(&project.music) {
            if tune.samples.len() > if tune.is_as_written { room.most } else { room.fair } {
                let what = format_args!("music {} to {}", it.name, kibibytes(bytes));
                *tune = cache.convert(what, (it, bytes), || Tune::of(it, Some(bytes)))?;
            }
        }
        Ok(())
    }

    /// The chip RAM that any piece of music fits in.
    pub fn sample_room(&self) -> usize {
        self.tunes.iter().map(|tune| tune.samples.len()).fold(SILENCE_BYTES as usize, usize::max)
    }

    /// The same of other RAM.
    pub fn score_room(&self) -> usize {
        self.tunes.iter().map(|tune| tune.score.len()).max().unwrap_or(0)
    }

    /// Lines on what each part takes.
    pub fn usage(&self) -> Vec<String> {
        let (count, bytes) = (self.effects.len(), self.effects.iter().map(|effect| effect.sample.len()).sum());
        let effects = (count != 0).then(|| format!("{count} effects: {} in all", kibibytes(bytes)));
        let remarks = self.effects.iter().filter_map(|effect| effect.remarks.clone());
        remarks.chain(effects).chain(self.tunes.iter().map(|tune| tune.usage.clone())).collect()
    }
}

impl Tune {
    fn of(tune: &model::Tune, room: Option<usize>) -> Result<Self> {
        let (source, performance, is_as_written) = perform(tune, room)?;
        let (Score { words, regions, lending_order }, mut score) =
            (Score::new(&performance).map_err(|problem| source.place.error(problem))?, Vec::new());
        lending_order.write(&mut score);
        write_list(&regions, &mut score);
        write_list(&words, &mut score);
        let ([chip, other], Source { place, remarks }) =
            ([performance.memory.len(), score.len()].map(kibibytes), source);
        let usage = format!("music {}: {place}; chip RAM {chip}; other RAM {other}{remarks}", tune.name);
        Ok(Self { score, samples: performance.memory, usage, is_as_written })
    }
}

/// What Paula is told for a tune, and whether that is as it is written. It is not if it is given a `room` to fit.
///
/// # Errors
/// If its file cannot be read, or does not fit.
pub fn perform(tune: &model::Tune, room: Option<usize>) -> Result<(Source, Performance, bool)> {
    let (mut source, sampled) = LISTENER.for_sampler(tune)?;
    let is_recording = matches!(sampled, Sampled::Recording(_));
    let notes = match sampled {
        Sampled::AsWritten(it) if room.is_none() && Score::new(&it).is_ok() => return Ok((source, it, true)),
        Sampled::AsWritten(performance) => performance.notes(),
        Sampled::Notes(notes) => notes,
        Sampled::Recording(stream) => stream.into(),
    };
    let fitting = Fitting::new(&notes, is_recording, room.unwrap_or(FITTED_BYTES), &mut source)?;
    let fits = |&stride: &usize| Score::new(&fitting.perform(stride)).is_ok();
    let stride = STRIDES.into_iter().find(fits).unwrap_or(1);
    if stride > 1 {
        source.remark(format_args!("to shorten its score, slides and envelopes move once in {stride} ticks"));
    }
    Ok((source, fitting.perform(stride), false))
}
