//! Which of the files with one name a machine plays, and in what form.

use telson_assets::ensure;
use telson_assets::model::{Effect, SoundFile, SoundFormat, Tune};

use crate::module::{Module, Performance};
use crate::notes::Notes;
use crate::recording::Recording;
use crate::tracker::{Kind, Tracker};
use crate::vgm::{self, Chip, Vgm};
use crate::wave::Stream;
use crate::{MUSIC_MINUTES, Result, Source};

const EFFECT_SECONDS: u32 = 60;
const EFFECT_FORMATS: &[SoundFormat] =
    &[SoundFormat::Recording, SoundFormat::Vgm, SoundFormat::Module, SoundFormat::Tracker];

/// A machine's taste in music.
pub struct Listener {
    /// As files are marked for it.
    pub machine: &'static str,
    /// The FM chip that it has. A VGM for another comes after every other file.
    pub chip: Option<Chip>,
    /// All the formats, best first.
    pub formats: [SoundFormat; 4],
}

/// What is in a file.
enum Music {
    Vgm(Vgm),
    Module(Module),
    Tracker(Tracker),
    Recording(Recording),
}

/// A cartridge's two ways to play music.
pub enum Playable {
    /// On its sound chips.
    Score(Vgm),
    /// As one long sample.
    Stream(Stream),
}

/// The Amiga's ways.
pub enum Sampled {
    /// As ProTracker would, for a module that has been made for it. Its notes are there if it takes too much room.
    AsWritten(Performance),
    /// As well as it can.
    Notes(Notes),
    /// As one long sample, if there is room.
    Recording(Stream),
}

/// A computer's.
pub enum Mixed {
    /// Note by note.
    Notes(Notes),
    /// As one long sample.
    Stream(Stream),
}

impl Listener {
    /// A tune for a machine that has an FM chip.
    pub fn for_cartridge(&self, tune: &Tune) -> Result<(Source, Playable)> {
        let (mut source, music) = self.music(tune)?;
        let playable = match music {
            Music::Vgm(vgm) if vgm.suits(self.chip) => Playable::Score(vgm.repeating(tune.repeat)),
            music => Playable::Stream(music.render(tune.position, tune.repeat, &mut source)?),
        };
        Ok((source, playable))
    }

    /// A tune's notes, if it is a module.
    pub fn notes(&self, tune: &Tune) -> Result<Option<(Source, Notes)>> {
        if self.ranked(&tune.files, &self.formats)?[0].format == SoundFormat::Recording {
            return Ok(None);
        }
        let ((source, music), repeats) = (self.music(tune)?, tune.repeat.unwrap_or(true));
        Ok(match music {
            Music::Module(module) => Some((source, module.perform(tune.position, repeats)?.notes())),
            Music::Tracker(tracker) => Some((source, tracker.perform(tune.position, repeats)?)),
            Music::Vgm(_) | Music::Recording(_) => None,
        })
    }

    /// A tune for a machine that plays samples at any pitch.
    pub fn for_sampler(&self, tune: &Tune) -> Result<(Source, Sampled)> {
        let ((mut source, music), repeats) = (self.music(tune)?, tune.repeat.unwrap_or(true));
        let sampled = match music {
            Music::Module(module) if module.suits_paula() => {
                Sampled::AsWritten(module.perform(tune.position, repeats)?)
            }
            Music::Module(module) => Sampled::Notes(module.perform(tune.position, repeats)?.notes()),
            Music::Tracker(tracker) => Sampled::Notes(tracker.perform(tune.position, repeats)?),
            Music::Vgm(vgm) if vgm.is_best_as_notes() => {
                source.remark("its instruments are played as samples");
                Sampled::Notes(vgm.repeating(tune.repeat).notes())
            }
            music => Sampled::Recording(music.render(tune.position, tune.repeat, &mut source)?),
        };
        Ok((source, sampled))
    }

    /// A tune for a computer, which has as many voices as any song.
    pub fn for_mixer(&self, tune: &Tune) -> Result<Mixed> {
        let ((mut source, music), repeats) = (self.music(tune)?, tune.repeat.unwrap_or(true));
        Ok(match music {
            Music::Module(module) => Mixed::Notes(module.perform(tune.position, repeats)?.notes()),
            Music::Tracker(tracker) => Mixed::Notes(tracker.perform(tune.position, repeats)?),
            music => Mixed::Stream(music.render(tune.position, tune.repeat, &mut source)?),
        })
    }

    /// An effect's sound. It has a body only if the effect repeats.
    pub fn effect_parts(&self, effect: &Effect) -> Result<(Source, Stream)> {
        let file = self.ranked(&effect.files, EFFECT_FORMATS)?[0];
        let (mut source, music) = Music::read(file, EFFECT_SECONDS)?;
        let has_loop = matches!(
            &music,
            Music::Recording(Recording { repeat: Some(_), .. }) | Music::Vgm(Vgm { repeat_from: Some(_), .. })
        );
        if has_loop && !effect.repeats {
            source.remark("its loop is not repeated, since the effect does not have `repeat = true`");
        }
        let too_long = || file.place.error(format_args!("it is over the limit of {EFFECT_SECONDS} seconds"));
        let stream = match music {
            Music::Vgm(vgm) if f64::from(vgm.length) > vgm::RATE * f64::from(EFFECT_SECONDS) => return Err(too_long()),
            Music::Vgm(vgm) => vgm.repeating(Some(effect.repeats)).render_effect(),
            music => music.render(0, Some(effect.repeats), &mut source)?,
        };
        (stream.seconds() <= EFFECT_SECONDS.into()).then_some((source, stream)).ok_or_else(too_long)
    }

    /// The VGM that an effect is, if it is one for the machine's own chips.
    pub fn effect_for_chip(&self, effect: &Effect) -> Result<Option<Vgm>> {
        let file = self.ranked(&effect.files, EFFECT_FORMATS)?[0];
        let vgm = (file.format == SoundFormat::Vgm).then(|| Vgm::parse(&file.bytes, &file.place)).transpose()?;
        Ok(vgm.filter(|vgm| vgm.suits(self.chip)))
    }

    /// At least one file, best first. Those that are marked for the machine hide the unmarked ones.
    fn ranked<'files>(&self, files: &'files [SoundFile], formats: &[SoundFormat]) -> Result<Vec<&'files SoundFile>> {
        let marked = |machine| Vec::from_iter(files.iter().filter(|file| file.machine == machine));
        let found = [Some(self.machine), None].map(marked).into_iter().find(|files| !files.is_empty());
        let mut found = found.ok_or_else(|| {
            let problem = format!("this is for another machine: add a file of the same name for `{}`", self.machine);
            files[0].place.error(problem)
        })?;
        found.sort_by_key(|file| formats.iter().position(|&format| format == file.format));
        Ok(found)
    }

    fn music(&self, tune: &Tune) -> Result<(Source, Music)> {
        let files = self.ranked(&tune.files, &self.formats)?;
        let (mut source, mut music) = Music::read(files[0], 60 * MUSIC_MINUTES)?;
        if let (Music::Vgm(vgm), Some(next)) = (&music, files.iter().find(|file| file.format != SoundFormat::Vgm))
            && !vgm.suits(self.chip)
        {
            (source, music) = Music::read(next, 60 * MUSIC_MINUTES)?;
        }
        let has_module =
            tune.files.iter().any(|file| matches!(file.format, SoundFormat::Module | SoundFormat::Tracker));
        let Tune { name, position, .. } = tune;
        ensure!(*position == 0 || has_module, source.place, "only a module has a `position` for {name} to start at");
        Ok((source, music))
    }
}

impl Music {
    fn read(SoundFile { bytes, place, format, .. }: &SoundFile, longest_seconds: u32) -> Result<(Source, Self)> {
        let mut source = Source::new(place);
        let music = match (format, Kind::of(bytes)) {
            (SoundFormat::Vgm, _) => Self::Vgm(Vgm::parse(bytes, place)?),
            (SoundFormat::Recording, _) => Self::Recording(Recording::decode(bytes, &mut source, longest_seconds)?),
            // A module's name is often wrong about its format.
            (_, Some(kind)) => Self::Tracker(Tracker::parse(bytes, kind, &mut source)?),
            (_, None) => Self::Module(Module::parse(bytes, &mut source)?),
        };
        Ok((source, music))
    }

    fn render(self, position: u8, wish: Option<bool>, source: &mut Source) -> Result<Stream> {
        let repeats = wish.unwrap_or(true);
        Ok(match self {
            Self::Vgm(vgm) => vgm.repeating(wish).render(),
            Self::Module(module) => module.perform(position, repeats)?.render(),
            Self::Tracker(tracker) => tracker.perform(position, repeats)?.render(),
            Self::Recording(recording) if repeats => recording.repeating(source),
            Self::Recording(recording) => Stream { intro: Some(recording.wave), body: None },
        })
    }
}
