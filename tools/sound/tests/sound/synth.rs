//! VGMs as samples: effects, and music on a machine that lacks their chips.

use telson_sound::adpcm::{encode_a, encode_b};
use telson_sound::wave::Wave;

use crate::ears::{STREAMER, assert_tones, on_paula, streamed};
use crate::studio::{Vgm, sine, strength};
use crate::{assert_says, outcomes, project};

fn effect(vgm: &mut Vgm) -> Wave {
    let project = project("", &[("effects/a.vgm", &vgm.finish())]).unwrap();
    STREAMER.effect_parts(&project.effects[0]).unwrap().1.intro.unwrap()
}

/// In the tenth of a second from a time.
fn level(wave: &Wave, seconds: f64, hertz: f32) -> f32 {
    strength(&wave.samples[(seconds * wave.rate) as usize..][..wave.rate as usize / 10], wave.rate as u32, hertz)
}

#[test]
fn each_voice_of_a_mega_drive_is_in_tune() {
    let (mut vgm, drum) = (Vgm::for_mega_drive(), sine(11_025, 300.0, 0.1).map(|it| (128.0 + 127.0 * it) as u8));
    vgm.sine_instrument().note(660.0).wait(0.1).write(0, &[[0x28, 1]]).square(254).wait(0.1).put(&[0x50, 0x9F]);
    vgm.block(0, &Vec::from_iter(drum)).write(0, &[[0x2B, 0x80]]).put(&[0xE0, 0, 0, 0, 0]).put(&[0x84; 1102]);
    assert_tones(&effect(&mut vgm), 0.1, &[660.0, 440.4, 300.0]);
    for outcome in outcomes("", &[("effects/a.vgm", &vgm.finish())]) {
        assert_says(&outcome, &["1 effects"]);
    }
}

#[test]
fn each_voice_of_a_neogeo_is_in_tune() {
    let (mut vgm, rom) = (Vgm::for_neogeo(), |bytes: Vec<u8>| [vec![0; 8], bytes].concat());
    vgm.block(0x82, &rom(encode_a(&Vec::from_iter(sine(18_519, 300.0, 0.2)))));
    vgm.block(0x83, &rom(encode_b(&Vec::from_iter(sine(13_889, 500.0, 0.2)))));
    vgm.sine_instrument().note(660.0).wait(0.1).write(0, &[[0x28, 1]]);
    vgm.write(0, &[[0, 250], [7, 0x3E], [8, 15]]).wait(0.1).write(0, &[[8, 0]]);
    vgm.write(1, &[[1, 0x3F], [8, 0xDF], [0x20, 7], [0, 1]]).wait(0.1).write(1, &[[0, 0x81]]);
    vgm.write(0, &[[0x11, 0xC0], [0x14, 5], [0x1A, 0x80], [0x1B, 0xFF], [0x10, 0x90]]).wait(0.1);
    assert_tones(&effect(&mut vgm), 0.1, &[660.0, 500.0, 300.0, 1000.0]);
}

#[test]
fn an_operator_fades_and_bends_the_next_as_its_registers_say() {
    // A loss of 8 is 6 decibels. At this note a decay of 12 has the rate 26, which takes 0.154 seconds for 6 more.
    let wave =
        effect(Vgm::for_mega_drive().sine_instrument().write(0, &[[0x6D, 12], [0x8D, 0xFF]]).note(440.0).wait(0.5));
    let [first, later] = [0.0, 0.308].map(|seconds| level(&wave, seconds, 440.0));
    assert!((first - 0.5 * 0.8).abs() < 0.01 && (later / first - 0.25).abs() < 0.01, "{first} and {later}");

    // A modulator at 1/32 of its full level gives an index of a quarter of pi, for which Bessel has these sidebands.
    let modulator = [[0x35, 4], [0x45, 40], [0x55, 31]];
    let wave = effect(Vgm::for_mega_drive().sine_instrument().write(0, &modulator).note(440.0).wait(0.2));
    for (multiple, size) in [(1.0, 0.852), (3.0, 0.363), (5.0, 0.363), (7.0, 0.073)] {
        assert!((level(&wave, 0.05, 440.0 * multiple) - 0.5 * size).abs() < 0.01, "harmonic {multiple}");
    }
}

#[test]
fn music_for_another_chip_is_a_stream_with_the_same_loop() {
    let mut vgm = Vgm::for_mega_drive();
    vgm.sine_instrument().note(330.0).wait(0.5).loop_here().note(440.0).wait(1.0).note(550.0).wait(0.5);
    let stream = streamed("", "music/a.vgm", &vgm.finish());
    // The loop starts a second late, so that it has what rings on from its end.
    assert_tones(&stream.intro.unwrap(), 0.5, &[330.0, 440.0, 440.0]);
    assert_tones(&stream.body.unwrap(), 0.5, &[550.0, 440.0, 440.0]);
    let [megadrive, amiga, neogeo] = outcomes("", &[("music/a.vgm", &vgm.finish())]);
    assert_says(&megadrive, &["played on the chips"]);
    assert_says(&amiga, &["music a: assets/music/a.vgm; chip RAM"]);
    assert_says(&neogeo, &["streamed as ADPCM-B"]);
}

#[test]
fn a_long_piece_is_notes_on_the_amiga() {
    let (mut vgm, drum) = (Vgm::for_mega_drive(), sine(11_025, 300.0, 1.0).map(|it| (128.0 + 127.0 * it) as u8));
    vgm.block(0, &Vec::from_iter(drum)).write(0, &[[0x2B, 0x80]]).sine_instrument().note(330.0).wait(1.0).loop_here();
    for hertz in [110.0, 440.0, 800.0] {
        vgm.note(hertz).wait(1.0);
    }
    vgm.write(0, &[[0x28, 1]]).square(254).wait(1.0).square(1016).wait(1.0).put(&[0x50, 0x9F]);
    let stream = on_paula("", "music/a.vgm", &vgm.put(&[0xE0, 0, 0, 0, 0]).put(&[0x84; 11_025]).finish());
    assert_tones(&stream.intro.unwrap(), 1.0, &[330.0]);
    assert_tones(&stream.body.unwrap(), 1.0, &[110.0, 440.0, 800.0, 440.4, 110.1, 300.0]);
    assert_says(&outcomes("", &[("music/a.vgm", &vgm.finish())])[1], &["its instruments are played as samples"]);
}
