//! What the Mega Drive's Z80 will make of a VGM. The emulators' tests listen to the result.

use std::io::Write;

use flate2::write::GzEncoder;

use crate::studio::{Vgm, sine};
use crate::z80::{Rom, TICK};
use crate::{assert_says, on_a_mega_drive, outcomes};

/// Follows the first tune for some ticks, and returns the tick, hertz and algorithm of each note, and the tick of each drum.
fn play(file: &[u8], ticks: u16) -> (Vec<(usize, u16, u8)>, Vec<usize>) {
    let played = Rom(on_a_mega_drive("music/a.vgm", file)).play_first_tune(f64::from(ticks) * TICK);
    let tick = |time: f64| (time / TICK).round() as usize;
    let notes = played.notes.iter().map(|note| (tick(note.time), note.hertz.round() as u16, note.algorithm));
    (notes.collect(), played.samples.iter().map(|sample| tick(sample.0)).collect())
}

#[test]
fn each_pass_of_a_loop_has_the_writes_of_the_file() {
    let mut vgm = Vgm::for_mega_drive();
    // At the loop point the note is set again, though it is the same the first time, and the algorithm is not.
    vgm.sine_instrument().note(440.0).wait(0.1).loop_here().note(440.0).wait(0.1);
    let (notes, _) = play(&vgm.write(0, &[[0xB1, 5]]).note(330.0).wait(0.1).finish(), 200);
    let [high, low] = [440, 330];
    assert_eq!(
        notes,
        [(24, high, 0), (52, high, 0), (80, low, 5), (107, high, 5), (135, low, 5), (162, high, 5), (190, low, 5)]
    );
}

#[test]
fn a_drum_is_stored_once_and_keeps_its_place_in_the_loop_however_it_is_written() {
    let drum = Vec::from_iter(sine(11_025, 200.0, 0.1).map(|sample| (128.0 + 127.0 * sample) as u8));
    let by_stream = [&[0x92, 0][..], &11_025_u32.to_le_bytes(), &[0x95, 0, 0, 0, 0, 0x61, 0x3A, 0x11]].concat();
    let by_bank = [&[0xE0, 0, 0, 0, 0][..], &[0x84; 1102]].concat();
    let one_by_one = Vec::from_iter(drum.iter().flat_map(|&byte| [0x52, 0x2A, byte, 0x73]));
    for hit in [by_stream, by_bank, one_by_one] {
        let file = Vgm::for_mega_drive()
            .block(0, &drum)
            .wait(0.1)
            .loop_here()
            .put(&hit)
            .wait(0.1)
            .put(&hit)
            .wait(0.2)
            .finish();
        assert_eq!(play(&file, 400).1, [48, 103, 187, 242, 326, 381]);
        assert!(on_a_mega_drive("music/a.vgm", &file).len() < 2200);
    }
}

#[test]
fn a_vgz_is_the_same_as_its_vgm() {
    let file = Vgm::for_mega_drive().sine_instrument().note(440.0).wait(0.5).finish();
    let mut packer = GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(&file).unwrap();
    let packed = packer.finish().unwrap();
    assert!(
        ["music/a.vgz", "music/a.vgm"]
            .iter()
            .all(|name| on_a_mega_drive(name, &packed) == on_a_mega_drive("music/a.vgm", &file))
    );
    assert_eq!(play(&file, 1000).0.len(), 1, "with no loop point it plays once");
}

#[test]
fn a_vgm_for_another_clock_is_retuned() {
    let with = |clocks: [u32; 2], hertz: f32, period: u16| {
        let mut vgm = Vgm::for_mega_drive();
        [0x2C, 0x0C].into_iter().zip(clocks).for_each(|(field, clock)| vgm.set(field, clock));
        on_a_mega_drive("music/a.vgm", &vgm.sine_instrument().note(hertz).square(period).wait(0.1).finish())
    };
    // The notes are written for an NTSC clock, so a PAL one plays them 0.9% lower.
    assert_eq!(with([7_600_489, 3_546_895], 444.0, 220), with([7_670_453, 3_579_545], 440.0, 222));
    assert_eq!(with([0, 4_000_000], 440.0, 284), with([7_670_453, 3_579_545], 440.0, 254));
}

#[test]
fn an_effect_starts_at_once_on_a_channel_of_its_players_own() {
    let mut vgm = Vgm::for_mega_drive();
    let file = vgm.sine_instrument().note(440.0).square(200).wait(0.1).note(660.0).wait(0.1).finish();
    assert_says(&outcomes("", &[("effects/a.vgm", &file)])[0], &["it plays on 1 FM and 1 PSG channels"]);
    let rom = Rom(on_a_mega_drive("effects/a.vgm", &file));
    for (player, channel) in [(0, 5), (1, 4)] {
        let notes = rom.play_effect(player).notes;
        let notes = Vec::from_iter(notes.iter().map(|it| ((it.time / TICK).round(), it.channel, it.hertz.round())));
        assert_eq!(notes, [(0.0, channel, 440.0), (28.0, channel, 660.0)]);
    }
}

#[test]
fn an_effect_that_needs_more_than_channels_is_a_sample() {
    let cases: [(&str, &[[u8; 2]], &str); 5] = [
        ("effects.a.pitch_range = 1", &[], "it has a `pitch_range`"),
        ("", &[[0x22, 8], [0xB5, 0xC7]], "it uses the LFO"),
        ("", &[[0x27, 0x40]], "it uses a special mode"),
        ("", &[[0x2B, 0x80], [0x2A, 0], [0x2A, 200]], "it has drums"),
        ("", &[0, 2, 4, 5, 6].map(|channel| [0x28, 0xF0 | channel]), "it uses all six"),
    ];
    for (settings, writes, reason) in cases {
        let file = Vgm::for_mega_drive().sine_instrument().write(0, writes).note(440.0).wait(0.02).finish();
        assert_says(&outcomes(settings, &[("effects/a.vgm", &file)])[0], &["it is a sample, since", reason]);
    }
}
