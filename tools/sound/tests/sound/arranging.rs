//! Modules that a Mega Drive keeps as notes.

use telson_machine_megadrive::sound::packing::RATE;
use telson_sound::notes::Sample;
use telson_sound::vgm::imitation::{Imitation, Moment};

use crate::studio::{module, strength, wide_module};
use crate::z80::Rom;
use crate::{assert_says, on_a_mega_drive, outcomes};

const PERIODS: [u16; 8] = [428, 381, 339, 320, 285, 254, 226, 214];
/// Paula's cycles a second, over the 32 bytes of a sine.
const HERTZ_BY_PERIOD: f64 = 3_546_895.0 / 32.0;

/// Instrument 4 becomes a sine with as much noise, which no FM instrument is like.
fn with_noise(mut file: Vec<u8>) -> Vec<u8> {
    let (start, mut seed) = (file.len() - 4096, 1_u32);
    for byte in &mut file[start..] {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        *byte = ((*byte as i8) / 2 + (seed >> 24) as i8 / 2) as u8;
    }
    file
}

#[test]
fn three_minutes_take_at_most_twice_the_file_and_every_note_is_in_time_and_in_tune() {
    const ROW_SECONDS: f64 = 0.06;
    let period = |pattern: usize, row: usize| PERIODS[(pattern * 64 + row).pow(3) % 1009 % 8];
    let row = |pattern, row| match row % 4 {
        0 => format!("{} 4 F03 | {} 1 000", period(pattern, row + 1), period(pattern, row)),
        2 => format!(" | {} 1 A04", period(pattern, row)),
        _ => String::new(),
    };
    let patterns = Vec::from_iter((0..43).map(|pattern| Vec::from_iter((0..64).map(|it| row(pattern, it))).join(";")));
    let positions = Vec::from_iter((0..47).map(|position| position % 43));
    let file = with_noise(module(&positions, &Vec::from_iter(patterns.iter().map(String::as_str))));
    let rom = Rom(on_a_mega_drive("music/a.mod", &file));
    assert!(file.len() / 1024 == 48 && rom.0.len() <= 2 * file.len(), "{} for {}", rom.0.len(), file.len());

    // This goes on into the second pass.
    let played = rom.play_first_tune(190.0);
    let hertz = |row: usize| HERTZ_BY_PERIOD / f64::from(period(positions[row / 64 % 47].into(), row % 64));
    let is_on_time = |time: f64, row: usize| (time - played.notes[0].time - ROW_SECONDS * row as f64).abs() < 0.002;
    assert!(played.notes.len() > 1500 && played.samples.len() > 750);
    for (row, note) in (0..).step_by(2).zip(&played.notes) {
        assert!(is_on_time(note.time, row) && (note.hertz / hertz(row) - 1.0).abs() < 0.002, "row {row}");
    }
    for (row, &(time, block)) in (0..).step_by(4).zip(&played.samples) {
        let is_in_tune = || {
            let [right, flat] =
                [1.0, 0.94].map(|it| strength(&rom.sample(block), RATE as u32, (it * hertz(row + 1)) as f32));
            right > 3.0 * flat
        };
        assert!(is_on_time(time, row) && (row % 100 != 0 || is_in_tune()), "row {row}");
    }
}

#[test]
fn a_module_with_too_many_notes_at_once_is_a_stream() {
    let chord = PERIODS.map(|period| format!("{period} 4 000")).join("|");
    let file = with_noise(wide_module(b"8CHN", 8, &[0], &[&[chord.as_str(); 16].join(";;;;")]));
    assert_says(&outcomes("", &[("music/a.mod", &file)])[0], &["streamed as samples", "cannot play enough of it"]);
}

#[test]
fn fm_stands_in_well_for_a_trackers_plain_waves() {
    let waves: [fn(f32) -> f32; 3] = [|at| 2.0 * at - 1.0, |at| (at - 0.5).signum(), |at| 4.0 * (at - 0.5).abs() - 1.0];
    for wave in waves {
        let sample =
            Sample { once: Vec::new(), repeat: (0..64).map(|place| wave((place as f32 + 0.5) / 64.0)).collect() };
        let imitation = Imitation::of(&sample, &[Moment { place: 0.0, seconds: 0.1 }], 8287.0);
        assert!(imitation.error < 0.06 && (imitation.period - 64.0).abs() < 0.05, "{}", imitation.error);
    }
}
