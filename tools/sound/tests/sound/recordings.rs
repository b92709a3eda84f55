//! Effects as editors save them.

use crate::studio::{sine, strength, wav};
use crate::z80::Rom;

const MEGA_DRIVE_RATE: u32 = 13_317;

/// The first effect's samples, as a Mega Drive plays them.
fn converted(name: &str, file: &[u8]) -> Vec<f32> {
    let rom = Rom(crate::on_a_mega_drive(name, file));
    rom.sample(rom.effect(0))
}

fn chunk(id: &[u8], size: fn(u32) -> [u8; 4], bytes: &[u8]) -> Vec<u8> {
    [id, &size(bytes.len() as u32), bytes, &[0][..bytes.len() % 2]].concat()
}

/// With a chunk of odd size before the samples, and another after them.
fn fancy_wav(rate: u32, [format, bits, channels]: [u16; 3], is_extensible: bool) -> Vec<u8> {
    let encode = |sample: f32| match (format, bits) {
        (3, _) => sample.to_le_bytes().to_vec(),
        (_, 8) => vec![(128.0 + 128.0 * sample).round() as u8],
        _ => ((sample * i32::MAX as f32) as i32).to_le_bytes()[4 - usize::from(bits / 8)..].to_vec(),
    };
    let samples = Vec::from_iter(sine(rate, 1000.0, 0.25).flat_map(|sample| encode(sample).repeat(channels.into())));
    let (frame, tag) = (channels * bits / 8, if is_extensible { 0xFFFE } else { format });
    let mut header = [tag, channels].map(u16::to_le_bytes).concat();
    header.extend([rate, rate * u32::from(frame)].map(u32::to_le_bytes).concat());
    header.extend([frame, bits].map(u16::to_le_bytes).concat());
    if is_extensible {
        header.extend([22, bits, 3, 0, format].map(u16::to_le_bytes).concat());
        header.extend(b"\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71");
    }
    let part = |id, bytes| chunk(id, u32::to_le_bytes, bytes);
    let parts = [
        part(b"JUNK", b"odd"),
        part(b"fmt ", &header),
        part(b"LIST", b"INFOISFT\x03\0\0\0Me\0"),
        part(b"data", &samples),
        part(b"id3 ", b"x"),
    ];
    part(b"RIFF", &[b"WAVE", &parts.concat()[..]].concat())
}

pub fn svx(packing: u8, more: &[u8], body: &[u8]) -> Vec<u8> {
    let part = |id, bytes| chunk(id, u32::to_be_bytes, bytes);
    let header = [&[0; 12][..], &8000_u16.to_be_bytes(), &[1, packing, 0, 1, 0, 0]].concat();
    part(b"FORM", &[b"8SVX", &part(b"VHDR", &header)[..], &part(b"ANNO", b"odd"), more, &part(b"BODY", body)].concat())
}

pub fn aiff(channels: u16, body: &[u8]) -> Vec<u8> {
    const RATE_OF_8000: [u8; 10] = [0x40, 0x0B, 0xFA, 0, 0, 0, 0, 0, 0, 0];
    let part = |id, bytes| chunk(id, u32::to_be_bytes, bytes);
    let header =
        [&channels.to_be_bytes()[..], &(body.len() as u32 / 2).to_be_bytes(), &[0, 16], &RATE_OF_8000].concat();
    let sound = [&[0; 8], body].concat();
    part(b"FORM", &[b"AIFF", &part(b"COMM", &header)[..], &part(b"SSND", &sound)].concat())
}

#[test]
fn every_way_to_save_a_tone_gives_that_tone() {
    let bytes = Vec::from_iter(sine(8000, 1000.0, 0.25).map(|sample| (128.0 * sample).round() as i8 as u8));
    let mut files = vec![
        ("effects/a.8svx", svx(0, &[], &bytes)),
        ("effects/a.iff", svx(0, b"CHAN\0\0\0\x04\0\0\0\x06", &bytes.repeat(2))),
        ("effects/a.aiff", aiff(1, &Vec::from_iter(bytes.iter().flat_map(|&byte| [byte, 0])))),
    ];
    for (rate, shape, is_extensible) in [
        (8000, [1, 8, 1], false),
        (22_050, [1, 16, 2], false),
        (44_100, [1, 24, 1], false),
        (96_000, [1, 24, 2], true),
        (48_000, [3, 32, 2], false),
        (11_127, [3, 32, 2], true),
    ] {
        files.push(("effects/a.WAV", fancy_wav(rate, shape, is_extensible)));
    }
    for (number, (name, file)) in files.iter().enumerate() {
        let samples = converted(name, file);
        let tone = strength(&samples, MEGA_DRIVE_RATE, 1000.0);
        assert!(samples.len() == 3360 && (tone - 0.4).abs() < 0.01, "file {number}: {} samples, {tone}", samples.len());
    }
}

#[test]
fn a_packed_8svx_is_unpacked() {
    // A triangle of 8 samples that goes 21 at a time, after a first step to its top.
    let samples =
        converted("effects/a.8svx", &svx(1, &[], &[&[0, 42][..], &[0x11, 0x11, 0xFF, 0xFF].repeat(250)].concat()));
    assert!((strength(&samples, MEGA_DRIVE_RATE, 1000.0) - 0.28).abs() < 0.01);
}

#[test]
fn what_is_too_high_for_the_new_rate_is_removed_and_not_folded_down() {
    let samples = converted("effects/a.wav", &wav(44_100, sine(44_100, 9000.0, 0.25)));
    assert!(strength(&samples, MEGA_DRIVE_RATE, (MEGA_DRIVE_RATE - 9000) as f32) < 0.002);
}
