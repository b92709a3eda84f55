//! A game's art and sound, in the host's form.

use telson_assets::model::{Effect, SoundFile, SoundFormat, Tune};
use telson_assets::{Error, Project};
use telson_host::sound::{self, Clip, Levels, Sounds};
use telson_host::{Art, Media, Packed};
use telson_machine::Cache;
use telson_sound::choice::{Listener, Mixed};
use telson_sound::notes::Notes;
use telson_sound::wave::{Stream, Wave};

/// Music that is kept as one long sample has at most this many a second.
const STREAM_RATE: f64 = 32_000.0;

/// The bytes of its [`Media`].
pub fn convert(project: &Project, cache: &Cache) -> Result<Vec<u8>, Error> {
    Ok(Media::bytes_of(&Packed::new(&Art::new(project)), &sounds(project, cache)?))
}

/// Only its sound.
pub fn sounds(project: &Project, cache: &Cache) -> Result<Sounds, Error> {
    let tune = |it: &Tune| cache.convert(format_args!("music {}", it.name), it, || tune(it));
    let clip = |it: &Effect| cache.convert(format_args!("effect {}", it.name), it, || clip(it));
    Ok(Sounds {
        music: project.music.iter().map(tune).collect::<Result<_, _>>()?,
        effects: project.effects.iter().map(clip).collect::<Result<_, _>>()?,
    })
}

/// A computer plays any file, so where all are marked for machines it takes those of one.
fn listener(files: &[SoundFile]) -> Listener {
    let machine = files.iter().map(|file| file.machine).min().flatten().unwrap_or(crate::TARGET);
    let formats = [SoundFormat::Tracker, SoundFormat::Module, SoundFormat::Recording, SoundFormat::Vgm];
    Listener { machine, chip: None, formats }
}

fn tune(tune: &Tune) -> Result<Packed<sound::Tune>, Error> {
    let (gain, Notes { samples, beats, repeat_from }) = match listener(&tune.files).for_mixer(tune)? {
        Mixed::Notes(notes) => (notes.gain(), notes),
        Mixed::Stream(Stream { intro, body }) => {
            let [intro, body] = [intro, body].map(|part| part.map(within_rate));
            let notes = Notes::from(Stream { intro, body });
            (1.0 / notes.beats[0].voices.len() as f32, notes)
        }
    };
    let samples = samples.iter().map(|sample| [&sample.once, &sample.repeat].map(|part| Levels::new(part))).collect();
    Ok(Packed::new(&sound::Tune { samples, beats, repeat_from, gain }))
}

fn within_rate(wave: Wave) -> Wave {
    let rate = wave.rate.min(STREAM_RATE);
    Wave { samples: wave.at_rate(rate), rate }
}

fn clip(effect: &Effect) -> Result<Packed<Clip>, Error> {
    let (_, Stream { intro, body }) = listener(&effect.files).effect_parts(effect)?;
    let rate = intro.iter().chain(&body).next().map_or(1.0, |part| part.rate as f32);
    let sample = [intro, body].map(|part| Levels::new(&part.map_or(Vec::new(), |part| part.samples)));
    Ok(Packed::new(&Clip { sample, rate }))
}
