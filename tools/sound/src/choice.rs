//! Which of the files with one name a machine plays.

use telson_assets::ensure;
use telson_assets::model::{Effect, SoundFile, SoundFormat, Tune};

use crate::module::Module;
use crate::vgm::{Chip, Vgm};
use crate::wave::{Stream, Wave};
use crate::{MUSIC_MINUTES, Result, recording};

const EFFECT_SECONDS: u32 = 60;

/// A machine's taste in music.
pub struct Listener {
    /// As files are marked for it.
    pub machine: &'static str,
    /// The FM chip that its VGMs are for.
    pub chip: Option<Chip>,
    /// The formats that it can play, best first.
    pub formats: &'static [SoundFormat],
    /// What to say of any other file.
    pub needs: &'static str,
}

/// A piece of music, as its file has it.
pub enum Music {
    /// Writes to sound chips.
    Vgm(Vgm),
    /// Notes and samples.
    Module(Module),
    /// Samples alone.
    Recording(Wave),
}

impl Listener {
    /// Files that are marked for the machine hide the unmarked ones.
    fn candidates<'files>(&self, files: &'files [SoundFile]) -> Result<Vec<&'files SoundFile>> {
        let marked = |machine| Vec::from_iter(files.iter().filter(|file| file.machine == machine));
        let found = [Some(self.machine), None].map(marked).into_iter().find(|files| !files.is_empty());
        found.ok_or_else(|| {
            let problem = format!("this is for another machine: add a file of the same name for `{}`", self.machine);
            files[0].place.error(problem)
        })
    }

    /// The file of a tune that the machine plays best, and what is in it.
    pub fn music<'tune>(&self, tune: &'tune Tune) -> Result<(&'tune SoundFile, Music)> {
        let files = self.candidates(&tune.files)?;
        for file in self.formats.iter().filter_map(|&format| files.iter().find(|file| file.format == format)) {
            let (bytes, place) = (&file.bytes, &file.place);
            let music = match file.format {
                SoundFormat::Vgm => match Vgm::parse(bytes, place)? {
                    vgm if Some(vgm.chip) == self.chip => Music::Vgm(vgm),
                    _ => continue,
                },
                SoundFormat::Module => return Ok((file, Music::Module(Module::parse(bytes, place)?))),
                SoundFormat::Recording => Music::Recording(recording::decode(bytes, place, 60 * MUSIC_MINUTES)?),
            };
            let has_module = tune.files.iter().any(|file| file.format == SoundFormat::Module);
            ensure!(
                tune.position == 0 || has_module,
                place,
                "only a module has a `position` for {} to start at",
                tune.name
            );
            return Ok((file, music));
        }
        Err(files[0].place.error(format_args!("{}: add such a file with the same name", self.needs)))
    }

    /// The same for an effect.
    pub fn effect<'effect>(&self, effect: &'effect Effect) -> Result<(&'effect SoundFile, Wave)> {
        let files = self.candidates(&effect.files)?;
        let file = files.iter().find(|file| file.format == SoundFormat::Recording);
        let file = file.ok_or_else(|| files[0].place.error("an effect must be a recording, such as a WAV file"))?;
        Ok((file, recording::decode(&file.bytes, &file.place, EFFECT_SECONDS)?))
    }
}

/// A cartridge's two ways to play music.
pub enum Playable {
    /// On its sound chips.
    Score(Vgm),
    /// As one long sample.
    Stream(Stream),
}

impl Music {
    /// The way for this piece, repeating as `tune` says.
    pub fn for_cartridge(self, tune: &Tune) -> Result<Playable> {
        let repeats = tune.repeat.unwrap_or(true);
        Ok(match self {
            Self::Vgm(vgm) => Playable::Score(vgm.repeating(tune.repeat)),
            Self::Module(module) => Playable::Stream(module.perform(tune.position, repeats)?.render(&module)),
            Self::Recording(wave) if repeats => Playable::Stream(Stream { intro: None, body: Some(wave) }),
            Self::Recording(wave) => Playable::Stream(Stream { intro: Some(wave), body: None }),
        })
    }
}
