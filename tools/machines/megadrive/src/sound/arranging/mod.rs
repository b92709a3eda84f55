//! Arranges a module for the Z80's three voices and five of the FM channels.
//!
//! The Z80 has no time to change a sample's pitch. So each note is either a *clip*, which is its sample at its pitch,
//! or is played by the FM instrument that is most like its sample. The room for clips goes where FM would be worst.

mod casting;
mod clips;
mod notes;
mod writing;

use telson_megadrive::mapper::BANK_BYTES;
use telson_sound::notes::Notes;

use self::casting::{Cast, Part};
use self::clips::Clips;
use self::notes::Song;
use super::image::Image;
use super::packing::{BLOCK, BLOCK_SAMPLES, RATE};
use super::tunes::STEADY_LOOP_BLOCKS;

/// A module may take this many times its file's size, if it is near enough to what was written.
const ROOM_FOR_A_BYTE: usize = 2;
/// The most of the sound that may be wrong or missing.
const TOLERANCE: f32 = 0.12;
/// What a mapper shows at once, less a margin.
const MOST_ROOM: usize = 2 * BANK_BYTES - 4 * BLOCK;
/// The Z80 counts seven beats in 15 bits of samples.
const LONGEST_BEAT_SECONDS: f64 = 0.25;

pub struct Arrangement {
    pub image: Image,
    /// For the build's report.
    pub how: String,
}

/// Why a module had better be a stream.
pub enum Unarranged {
    /// That is small enough.
    NoNeed,
    Unfit(&'static str),
}

impl Arrangement {
    pub fn of(notes: &Notes, file_bytes: usize) -> Result<Self, Unarranged> {
        let seconds: f64 = notes.beats.iter().map(|beat| beat.seconds()).sum();
        let fewest_blocks = if notes.repeat_from.is_some() { STEADY_LOOP_BLOCKS } else { 0 };
        let stream_bytes = BLOCK * fewest_blocks.max((seconds * RATE) as usize / BLOCK_SAMPLES);
        let mut room = ROOM_FOR_A_BYTE * file_bytes;
        if stream_bytes <= room {
            return Err(Unarranged::NoNeed);
        }
        if notes.beats.iter().any(|beat| beat.seconds() > LONGEST_BEAT_SECONDS) {
            return Err(Unarranged::Unfit("its tempo is too slow"));
        }
        let song = Song::of(notes);
        let clips = Clips::of(&song);
        if Cast::of(&song, &clips, &clips.worth(0.0)).error > TOLERANCE {
            return Err(Unarranged::Unfit("three voices and five FM channels cannot play enough of it"));
        }
        loop {
            let (cast, image) = fit(&song, &clips, room.min(MOST_ROOM));
            if cast.error <= TOLERANCE && image.size() <= MOST_ROOM.min(stream_bytes) {
                return Ok(Self { image, how: describe(&song, &cast) });
            }
            if room >= MOST_ROOM.min(stream_bytes) {
                return Err(Unarranged::Unfit("they would take too much room"));
            }
            room += room / 2;
        }
    }
}

/// The best that the room allows. Only a score that is too large by itself takes more.
fn fit(song: &Song, clips: &Clips, room: usize) -> (Cast, Image) {
    let mut clip_room = room;
    loop {
        let cast = cast_within(song, clips, clip_room);
        let image = writing::image(song, clips, &cast);
        if image.size() <= room || clip_room == 0 {
            return (cast, image);
        }
        // Fewer clips mean more notes for the FM chip, and those take more of the score.
        let (now, over) = (cast.clip_bytes(clips), image.size() - room);
        clip_room = now.saturating_sub((over + room / 200).min(now / 2 + 1));
    }
}

/// Finds the lowest price for a byte at which the clips that are worth it fit.
fn cast_within(song: &Song, clips: &Clips, room: usize) -> Cast {
    let cast_at = |price: f32| Cast::of(song, clips, &clips.worth(price));
    let (mut low, mut high) = (-30.0_f32, 0.0_f32);
    for _ in 0..12 {
        let middle = low.midpoint(high);
        *if cast_at(middle.exp2()).clip_bytes(clips) <= room { &mut high } else { &mut low } = middle;
    }
    cast_at(high.exp2())
}

fn describe(song: &Song, cast: &Cast) -> String {
    let percent = |is_wanted: fn(&Part) -> bool| {
        let notes = song.notes.iter().zip(&cast.roles).filter_map(|(note, role)| Some((note, role.as_ref()?)));
        let weights = notes.filter(|(_, role)| is_wanted(&role.part)).map(|(note, role)| note.weight_until(role.steps));
        (100.0 * weights.fold(0.0, |sum, weight| sum + weight)).round()
    };
    let [clips, fm] =
        [percent(|part| matches!(part, Part::Clip { .. })), percent(|part| matches!(part, Part::Fm { .. }))];
    format!("kept as notes, with {clips}% of its sound from samples and {fm}% from FM instruments")
}
