//! Plays the MML of the Mega Drive driver MDSDRV, and writes down what its chips are told as a VGM.

mod channel;
mod chips;
mod envelopes;
mod instruments;
mod notation;
mod song;
mod text;
mod track;

use self::channel::Channel;
use self::chips::Chips;
use self::instruments::Instruments;
use self::song::Song;
use self::track::Track;

const FRAMES_A_SECOND: usize = 60;
const LONGEST_MINUTES: usize = 20;
/// The tracks from here on are only called by others.
const CHANNELS: u16 = 16;

/// What is wrong with a file.
#[derive(Debug, PartialEq)]
pub struct Fault {
    /// From 1, or 0 for the whole file.
    pub line: usize,
    pub what: String,
}

/// Adds the line to a problem.
fn on_line(line: usize) -> impl Fn(String) -> Fault {
    move |what| Fault { line, what }
}

/// A piece that has been played.
pub struct Played {
    pub vgm: Vec<u8>,
    /// Whether one sample has had to cut another off, where the driver would mix them.
    pub has_cut_samples: bool,
}

/// `read` gives the file that a PCM instrument names.
pub fn play(text: &str, read: &dyn Fn(&str) -> Result<Vec<u8>, String>) -> Result<Played, Fault> {
    let song = Song::read(text)?;
    let instruments = Instruments::read(&song.tables, read)?;
    let mut channels = Vec::new();
    for &number in song.tracks.keys().filter(|&&number| number < CHANNELS) {
        channels.push(Channel::new(number as u8, Track::unroll(&song, number)?, &song, &instruments));
    }
    let (intro, body) = measure(&Vec::from_iter(channels.iter().map(Channel::ticks)));
    if intro + body == 0 {
        return Err(on_line(0)("it has no notes".into()));
    }
    let (mut chips, mut fine_ticks) = (Chips::default(), 0);
    for _ in 0..LONGEST_MINUTES * 60 * FRAMES_A_SECOND {
        let before = fine_ticks / Chips::TICK;
        fine_ticks += chips.tempo;
        let after = fine_ticks / Chips::TICK;
        if body != 0 && after > intro + body {
            return Ok(chips.finish());
        }
        if body != 0 && (before..after).contains(&intro) {
            chips.start_loop();
        }
        channels.iter_mut().try_for_each(|channel| channel.play_frame(after - before, &mut chips))?;
        chips.wait(1);
        if body == 0 && after > intro {
            // The last notes die away.
            chips.wait(FRAMES_A_SECOND / 2);
            return Ok(chips.finish());
        }
    }
    Err(on_line(0)(format!("it is over the limit of {LONGEST_MINUTES} minutes")))
}

/// The ticks before the whole song repeats and those that do, from the same of each track.
fn measure(tracks: &[(usize, usize)]) -> (usize, usize) {
    let (intro, longest) = tracks.iter().fold((0, 0), |most, track| (most.0.max(track.0), most.1.max(track.1)));
    let suits_all = |ticks: &usize| tracks.iter().all(|&(_, body)| body == 0 || ticks.is_multiple_of(body));
    (intro, (1..=8).map(|passes| passes * longest).find(suits_all).unwrap_or(longest))
}
