//! The Mega Drive's sound: the Z80's program, and after it in the ROM the scores and samples.

mod arranging;
mod borrowing;
mod chips;
mod effects;
mod image;
mod opcodes;
pub mod packing;
mod phrases;
mod program;
mod storing;
mod tunes;

use telson_assets::model::SoundFormat;
use telson_assets::{Place, Project, ensure};
use telson_machine::Cache;
use telson_megadrive::z80;
use telson_sound::choice::Listener;
use telson_sound::vgm::Chip;
use telson_sound::{Result, Source, kibibytes};

use self::effects::Versions;
pub use self::storing::StoredSound;
use self::tunes::Music;
use crate::cartridge::LARGEST;

const LISTENER: Listener = Listener {
    machine: "megadrive",
    chip: Some(Chip::Ym2612),
    formats: [SoundFormat::Vgm, SoundFormat::Module, SoundFormat::Recording, SoundFormat::Tracker],
};

/// A game's sound, ready for a cartridge.
pub struct Sounds {
    /// Lines on what each part takes.
    pub usage: Vec<String>,
    /// Each with its priority.
    effects: Vec<(u8, Versions)>,
    music: Vec<Music>,
}

/// Converts a game's sound.
///
/// # Errors
/// If a file cannot be played or does not fit. The error names it.
pub fn convert(project: &Project, cache: &Cache) -> Result<Sounds> {
    let (mut sounds, mut total) =
        (Sounds { usage: Vec::new(), effects: Vec::new(), music: Vec::new() }, z80::RAM_BYTES);
    let mut count = |size: usize, place: &Place, remedy| {
        total += size;
        ensure!(
            total <= LARGEST,
            place,
            "with this the sound takes {}, and a Mega Drive's cartridge holds 32,768: {remedy}",
            kibibytes(total)
        );
        Ok(total)
    };
    let mut so_far = z80::RAM_BYTES;
    for effect in &project.effects {
        let input = (&effect.files, effect.repeats, effect.pitch_range);
        let (source, versions) =
            cache.convert(format_args!("effect {}", effect.name), input, || Versions::of(effect))?;
        so_far = count(versions.size(), &source.place, "use fewer or shorter effects, or narrow their `pitch_range`")?;
        sounds.usage.extend(source.line_of_effect(&effect.name));
        sounds.effects.push((effect.priority, versions));
    }
    sounds.usage.push(format!("{} effects and the sound program: ROM {}", project.effects.len(), kibibytes(so_far)));
    for tune in &project.music {
        let music = cache.convert(format_args!("music {}", tune.name), tune, || Music::of(tune))?;
        let (Source { place, remarks }, how) = (&music.source, &music.how);
        count(music.size(), place, "a stream takes 520 KiB a minute, and a VGM of the same name far less")?;
        sounds.usage.push(format!("music {}: {place} {how}; ROM {}{remarks}", tune.name, kibibytes(music.size())));
        sounds.music.push(music);
    }
    Ok(sounds)
}
