//! The loops that editors mark in recordings.

use crate::ears::{ONCE, assert_tones, streamed};
use crate::recordings::{aiff, svx};
use crate::studio::{sine, wav, with_loop};
use crate::{assert_says, outcomes};

/// Each for half a second.
const TONES: [f32; 4] = [300.0, 400.0, 500.0, 600.0];

fn samples() -> impl Iterator<Item = f32> {
    TONES.into_iter().flat_map(|hertz| sine(8000, hertz, 0.5))
}

fn looped(way: u32, first: u32, last: u32) -> Vec<u8> {
    with_loop(wav(8000, samples()), [way, first, last])
}

/// It has one frame, whose samples are stored as they are.
fn flac(tags: &[&str]) -> Vec<u8> {
    let crc = |bytes: &[u8], divisor: u32, bits: u32| {
        let step = |crc: u32, _| if crc >> (bits - 1) == 0 { crc << 1 } else { crc << 1 ^ divisor };
        bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte) << (bits - 8), step))
    };
    let (count, shape) = (16_000_u16, (8000_u64 << 44 | 7 << 36 | 16_000).to_be_bytes());
    let counted = |text: &&str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let comments =
        Vec::from_iter([0, 0, 0, 0, tags.len() as u8, 0, 0, 0].into_iter().chain(tags.iter().flat_map(counted)));
    let mut frame = [&[0xFF, 0xF8, 0x74, 0x02, 0][..], &(count - 1).to_be_bytes()].concat();
    frame.extend([crc(&frame, 0x107, 8) as u8, 2]);
    frame.extend(samples().map(|sample| (128.0 * sample) as i8 as u8));
    frame.extend((crc(&frame, 0x1_8005, 16) as u16).to_be_bytes());
    let about = [&count.to_be_bytes().repeat(2)[..], &[0; 6], &shape, &[0; 16]].concat();
    [&b"fLaC\0\0\0\x22"[..], &about, &[0x84, 0, 0, comments.len() as u8], &comments, &frame].concat()
}

#[test]
fn the_intro_plays_once_however_the_loop_is_marked() {
    let bytes = Vec::from_iter(samples().map(|sample| (128.0 * sample) as i8 as u8));
    let mut svx = svx(0, &[], &bytes);
    svx[20..28].copy_from_slice([4000_u32, 8000].map(u32::to_be_bytes).as_flattened());
    let mut aiff = aiff(1, &Vec::from_iter(bytes.iter().flat_map(|&byte| [byte, 0])));
    aiff.extend(b"MARK\0\0\0\x14\0\x02\0\x07\0\0\x0F\xA0\x02in\0\0\x09\0\0\x2E\xE0\0\0");
    aiff.extend(b"INST\0\0\0\x14\x3C\0\0\x7F\x01\x7F\0\0\0\x01\0\x07\0\x09\0\0\0\0\0\0");
    for (name, file) in [
        ("music/a.wav", looped(0, 4000, 11_999)),
        ("music/a.8svx", svx),
        ("music/a.aiff", aiff),
        ("music/a.flac", flac(&["LOOPSTART=4000", "LOOPLENGTH=8000"])),
        ("music/a.flac", flac(&["loop_end=12000", "loop_start=4000"])),
    ] {
        let stream = streamed("", name, &file);
        assert_tones(&stream.intro.expect(name), 0.5, &TONES[..1]);
        assert_tones(&stream.body.unwrap(), 0.5, &TONES[1..3]);
        assert_tones(&streamed(ONCE, name, &file).intro.unwrap(), 0.5, &TONES);
    }
    for outcome in outcomes("", &[("music/a.wav", &looped(0, 4000, 11_999))]) {
        assert_says(&outcome, &["it repeats from 0.50 to 1.50 of its 2.00 seconds"]);
    }
}

#[test]
fn the_amiga_goes_round_the_loop_too() {
    let game = crate::project("", &[("music/a.wav", &looped(0, 4000, 11_999))]).unwrap();
    let (_, performance, _) = telson_machine_amiga::sound::perform(&game.music[0], None).unwrap();
    let (last, repeat_from) = (performance.ticks.last().unwrap().voices[0], performance.repeat_from);
    assert_eq!((last.start, last.repeat.start, last.repeat.words, last.volume), (None, 4 + 4000, 4000, 64));
    assert_eq!(repeat_from, Some(performance.ticks.len() - 1));
}

#[test]
fn a_loop_can_turn_round_and_a_short_one_is_made_long_enough_to_stay_in_tune() {
    let body = |file: Vec<u8>| streamed("", "music/a.wav", &file).body.unwrap();
    assert_tones(&body(looped(1, 4000, 11_999)), 0.5, &[400.0, 500.0, 500.0, 400.0]);
    assert_tones(&body(looped(2, 4000, 11_999)), 0.5, &[500.0, 400.0]);
    assert_tones(&body(looped(0, 4000, 4019)), 1.0, &[400.0]);
    assert_tones(&body(looped(0, 8000, u32::MAX)), 0.5, &TONES[2..]);
}

#[test]
fn the_build_tells_of_a_loop_that_is_not_played() {
    for (name, file, remark) in [
        ("effects/a.wav", looped(0, 0, 3999), "effect a: assets/effects/a.wav; its loop is not repeated"),
        ("music/a.wav", looped(0, 20_000, 30_000), "its loop has none of its samples, and is ignored"),
    ] {
        outcomes("", &[(name, &file)]).iter().for_each(|outcome| assert_says(outcome, &[remark]));
    }
    let game = crate::project("", &[("effects/a.wav", &looped(0, 0, 3999))]).unwrap();
    assert_tones(&crate::ears::STREAMER.effect_parts(&game.effects[0]).unwrap().1.intro.unwrap(), 0.5, &TONES);
}
