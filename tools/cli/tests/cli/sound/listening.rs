//! One programme of music and effects, recorded with `--wav`.

use std::fs;
use std::io::Cursor;

use tempfile::TempDir;

use super::game::{DRUM, EFFECT_SECONDS, EFFECTS, NOTE_SECONDS, NOTES, SQUARE, jukebox};
use super::studio::{sine, strength, wav, with_loop};
use crate::common::{A500, AES, BLASTEM, HOST, MAME, headless, telson};

pub const RATE: u32 = 48_000;
const STEPS_A_SECOND: usize = 250;
/// Long enough to tell the drum from the square wave.
const WINDOW: usize = 1920;

/// The frame of each button. The programme ends with frames that are too slow, and then silence.
pub const PLAY: u32 = 10;
const PAUSE: u32 = 110;
const RESUME: u32 = 130;
const SOFTEN: u32 = 160;
const LOUDEN: u32 = 190;
const FIRST_EFFECT: u32 = 220;
const MODULE: u32 = 300;
const END: u32 = 400;

fn programme(end: u32) -> String {
    let [second, third, fourth] = [6, 12, 18].map(|later| FIRST_EFFECT + later);
    format!(
        "{PLAY} up\n{PAUSE} left\n{RESUME} right\n{SOFTEN} x\n{LOUDEN} y\n{FIRST_EFFECT} b\n{second} c\n{third} a\n{fourth} b
        {MODULE} down\n310 a\n312 b\n350-365 z\n{} mode",
        end - 20
    )
}

/// How strong some tones are in a recording, step by step from its first note.
pub struct Heard {
    pub samples: Vec<f32>,
    frames_a_second: f32,
    /// What its clock multiplies an effect's pitch by.
    tuning: f32,
}

impl Heard {
    fn record(machine: &[&str], frames_a_second: f32) -> Self {
        // No frame is slow on the host, so it needs more of them to hear as much.
        let end = if machine == HOST { END + 80 } else { END };
        let (played, file) = headless(jukebox(), machine, end, &programme(end)).saving("--wav");
        assert!(machine == HOST || played.lost_frames > 30, "the slow frames were not slow");
        let mut heard = Self::of(file, frames_a_second);
        let start = heard.onsets(NOTES[0], 0.0..1.5)[0];
        heard.samples.drain(..(start * RATE as f32) as usize);
        heard
    }

    fn of(file: Vec<u8>, frames_a_second: f32) -> Self {
        Self::through([0.5, 0.5], &file, frames_a_second)
    }

    /// With so much of each speaker.
    pub fn through([left, right]: [f32; 2], file: &[u8], frames_a_second: f32) -> Self {
        let mut reader = hound::WavReader::new(Cursor::new(file)).unwrap();
        assert_eq!((reader.spec().sample_rate, reader.spec().channels), (RATE, 2));
        let both: Vec<i16> = reader.samples().map(Result::unwrap).collect();
        let samples =
            both.chunks(2).map(|pair| (left * f32::from(pair[0]) + right * f32::from(pair[1])) / 32_768.0).collect();
        Self { samples, frames_a_second, tuning: 1.0 }
    }

    pub fn time_of(&self, frame: u32) -> f32 {
        (frame - PLAY) as f32 / self.frames_a_second
    }

    /// In the window around each step.
    pub fn strengths(&self, hertz: f32, span: std::ops::Range<f32>) -> Vec<f32> {
        let [first, end] =
            [span.start, span.end].map(|time| ((time * RATE as f32) as usize).saturating_sub(WINDOW / 2));
        let windows = self.samples[first..(end + WINDOW).min(self.samples.len())].windows(WINDOW);
        windows.step_by(RATE as usize / STEPS_A_SECOND).map(|window| strength(window, RATE, hertz)).collect()
    }

    pub fn strongest(&self, hertz: f32, span: std::ops::Range<f32>) -> f32 {
        self.strengths(hertz, span).into_iter().fold(0.0, f32::max)
    }

    /// The times at which a tone rises through half of its most.
    pub fn onsets(&self, hertz: f32, span: std::ops::Range<f32>) -> Vec<f32> {
        let (start, strengths) = (span.start.max(WINDOW as f32 / 2.0 / RATE as f32), self.strengths(hertz, span));
        let half = strengths.iter().copied().fold(0.0, f32::max) / 2.0;
        let rises =
            strengths.array_windows().zip(0_u16..).filter(|([before, after], _)| *before < half && *after >= half);
        rises
            .map(|([before, after], step)| {
                start + (f32::from(step) + (half - before) / (after - before)) / STEPS_A_SECOND as f32
            })
            .collect()
    }

    pub fn seconds_of(&self, hertz: f32, span: std::ops::Range<f32>, loud: f32) -> f32 {
        self.strengths(hertz, span).into_iter().filter(|&strength| strength > loud / 2.0).count() as f32
            / STEPS_A_SECOND as f32
    }

    /// The first note comes once, and then the others take turns, in tune and in time.
    fn assert_scale(&self, start: f32, seconds: f32) {
        let (span, repeats) =
            (start + NOTE_SECONDS + 0.1..start + seconds, self.onsets(NOTES[2], start + 0.2..start + seconds));
        assert!(
            self.strongest(NOTES[0], span.clone()) < 0.3 * self.strongest(NOTES[0], start..span.start),
            "the intro came again"
        );
        assert!(
            repeats.len() >= 3 && (repeats[0] - start - 2.0 * NOTE_SECONDS).abs() < 0.06,
            "{repeats:?} from {start}"
        );
        let period = (repeats[repeats.len() - 1] - repeats[0]) / (repeats.len() - 1) as f32;
        assert!((period / (2.0 * NOTE_SECONDS) - 1.0).abs() < 0.005, "the loop takes {period} s");
        for (note, time) in [(NOTES[1], repeats[1] + NOTE_SECONDS), (NOTES[2], repeats[1])] {
            let held = &self.samples[((time + 0.03) * RATE as f32) as usize..][..RATE as usize / 6];
            let cents = (-60..=60)
                .max_by_key(|&cents| (1e6 * strength(held, RATE, note * (cents as f32 / 1200.0).exp2())) as u32);
            // A PAL Mega Drive's clock puts it 16 cents flat.
            assert!((-20..=6).contains(&cents.unwrap()), "{note} Hz is {cents:?} cents off");
        }
    }

    fn assert_programme(&self, effect_channels: usize) {
        let between = |first, last| self.time_of(first) + 0.08..self.time_of(last) - 0.12;
        let loudness =
            |span: std::ops::Range<f32>| self.strongest(NOTES[1], span.clone()).max(self.strongest(NOTES[2], span));
        self.assert_scale(0.0, self.time_of(PAUSE) - 0.15);
        let full = loudness(between(PLAY, PAUSE));
        assert!(loudness(between(PAUSE, RESUME)) < 0.03 * full, "it is heard in the pause");
        let softened = loudness(between(SOFTEN, LOUDEN)) / full;
        assert!((0.2..0.32).contains(&softened), "a quarter of the volume is {softened}");

        // The pause has only put the music off.
        let paused = (RESUME - PAUSE) as f32 / self.frames_a_second;
        let late = self.onsets(NOTES[2], between(LOUDEN, MODULE))[0] - paused;
        assert!((late / 2.0 / NOTE_SECONDS - (late / 2.0 / NOTE_SECONDS).round()).abs() < 0.07, "it went on at {late}");

        // Middle, high, low and middle again: with two channels, low gets none, and middle replaces itself.
        let span = || self.time_of(FIRST_EFFECT) - 0.2..self.time_of(MODULE);
        let effects = EFFECTS.map(|hertz| hertz * self.tuning);
        let [low, middle, high] =
            effects.map(|hertz| self.seconds_of(hertz, span(), self.strongest(effects[2], span())));
        let expected_low = [0.0, 6.0 / self.frames_a_second, EFFECT_SECONDS][effect_channels - 2];
        for (heard, expected) in
            [(low, expected_low), (middle, EFFECT_SECONDS + 18.0 / self.frames_a_second), (high, EFFECT_SECONDS)]
        {
            assert!((heard - expected).abs() < 0.08, "the effects lasted {:?}", [low, middle, high]);
        }

        let module = self.time_of(MODULE) - 0.2..self.time_of(MODULE) + 0.2;
        self.assert_scale(self.onsets(NOTES[0], module)[0], 2.1);
        let together = self.time_of(320)..self.time_of(330);
        assert!(
            effects[..2]
                .iter()
                .all(|&hertz| self.strongest(hertz, together.clone()) > 0.3 * self.strongest(effects[2], span()))
        );
        let end = self.samples.len() as f32 / RATE as f32;
        assert!(loudness(end - 0.15..end - 0.05) < 0.03 * full, "it did not stop");
    }

    /// They start with the last note, before the effects and after them.
    fn assert_extras(&self) {
        for span in [
            0.2..self.time_of(PAUSE) - 0.15,
            self.time_of(FIRST_EFFECT + 18) + EFFECT_SECONDS..self.time_of(MODULE) + 0.1,
        ] {
            let notes = self.onsets(NOTES[2], span.clone());
            for extra in [SQUARE, DRUM] {
                let onsets = self.onsets(extra, span.clone());
                assert!(
                    onsets.iter().any(|onset| (onset - notes[0]).abs() < 0.012),
                    "{extra}: {onsets:?}, not {notes:?}"
                );
                assert!(self.strongest(extra, span.clone()) > 0.05 * self.strongest(NOTES[2], span.clone()));
            }
        }
    }
}

#[test]
fn an_ntsc_and_a_pal_mega_drive() {
    // BlastEm's PAL console has the clock of an NTSC one.
    for (machine, frames_a_second, tuning) in [(BLASTEM, 59.92, 1.0), (&[MAME, &["--pal"]].concat(), 49.70, 0.991)] {
        let heard = Heard { tuning, ..Heard::record(machine, frames_a_second) };
        heard.assert_programme(4);
        heard.assert_extras();
    }
}

#[test]
fn the_host() {
    Heard::record(HOST, 60.0).assert_programme(4);
}

#[test]
fn a_neogeo() {
    let heard = Heard::record(AES, 59.19);
    heard.assert_programme(3);
    heard.assert_extras();
}

#[test]
fn an_amiga() {
    Heard::record(A500, 49.92).assert_programme(2);
}

#[test]
#[ignore = "long: tools/test --all"]
fn a_file_plays_with_no_game() {
    let folder = TempDir::new().unwrap();
    let [file, recording] = ["My Theme.WAV", "heard.wav"].map(|name| folder.path().join(name));
    let tones = wav(8000, sine(8000, 440.0, 0.5).chain(sine(8000, 880.0, 0.5)));
    fs::write(&file, with_loop(tones, [0, 4000, 7999])).unwrap();
    telson("play", &file).option("--wav", &recording).option("--seconds", "3").succeeds();
    let heard = Heard::of(fs::read(recording).unwrap(), 60.0);
    let seconds = [440.0, 880.0].map(|hertz| heard.seconds_of(hertz, 0.0..2.5, heard.strongest(880.0, 0.0..2.5)));
    assert!((seconds[0] - 0.5).abs() < 0.03 && seconds[1] > 1.4, "{seconds:?}");
}
