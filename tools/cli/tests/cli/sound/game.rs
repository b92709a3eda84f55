//! The jukebox's files. Its music is sines, so that a recording shows what played when.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::songs::xm;
use super::studio::{Vgm, module, sine, wav, with_loop};
use crate::common::new_game;

/// Each tune plays the first once, and then repeats the other two. They are Paula's pitches for 428, 320 and 254.
pub const NOTES: [f32; 3] = [258.97, 346.38, 436.38];
pub const NOTE_SECONDS: f32 = 0.24;
/// What `scale` adds to the last note on a cartridge: a square wave, and a drum.
pub const SQUARE: f32 = 1250.0;
pub const DRUM: f32 = 1157.4;
/// The effects `low`, `middle` and `high`, whose priorities rise too.
pub const EFFECTS: [f32; 3] = [1500.0, 1900.0, 2300.0];
pub const EFFECT_SECONDS: f32 = 0.6;
/// The effect `motor` has an intro and then a loop.
pub const MOTOR: [f32; 2] = [700.0, 900.0];
/// The effect `zap`. On a cartridge it takes three FM channels, the music's among them, and adds a square wave.
pub const ZAP: [f32; 2] = [3000.0, 2500.0];

const SETTINGS: &str = "name = 'jukebox'
saves = true
music.module.markers.turn = 0.5
[effects]
middle.priority = 1
high = { priority = 2, pitch_range = 5 }
motor = { repeat = true, pitch_range = 7 }
";

pub fn jukebox() -> &'static Path {
    static GAME: LazyLock<PathBuf> = LazyLock::new(|| make_jukebox("jukebox", ""));
    &GAME
}

pub fn make_jukebox(folder: &str, more_settings: &str) -> PathBuf {
    let game = new_game(folder);
    fs::remove_dir_all(game.join("assets")).unwrap();
    let manifest = fs::read_to_string(game.join("Cargo.toml")).unwrap();
    let serde = "[dependencies]\nserde = { version = '1', default-features = false, features = ['derive'] }\n";
    let tune = module(&[0, 1], &["428 1 000; 0 0 D00", "320 1 000; ; 254 1 000; 0 0 B01"]);
    // The slides take an XM's notes down to Paula's.
    let song = xm(true, &[0, 1], &["49 1 X2A;", "0 0 C00 | | | | | 54 1 X28; ; | | | | | 58 1 X28; 0 0 B01"]);
    let [low, high, zap] = [EFFECTS[0], EFFECTS[2], ZAP[0]].map(|it| wav(44_100, sine(44_100, it, EFFECT_SECONDS)));
    let motor = wav(44_100, MOTOR.into_iter().flat_map(|hertz| sine(44_100, hertz, 0.1)));
    // An operator at four times its channel's frequency.
    let mut middle = Vgm::for_mega_drive();
    middle.sine_instrument().write(0, &[[0x3D, 4]]).note(EFFECTS[1] / 4.0).wait(EFFECT_SECONDS);
    let files = [
        ("Cargo.toml", manifest.replace("[dependencies]\n", serde).into()),
        ("telson.toml", [SETTINGS, more_settings].concat().into()),
        ("src/lib.rs", include_bytes!("jukebox.rs").into()),
        ("assets/music/module.xm", song),
        ("assets/music/scale.mod", tune),
        ("assets/music/scale.vgm", mega_drive_scale()),
        ("assets/music/scale.neogeo.vgm", neogeo_scale()),
        ("assets/effects/low.wav", low),
        ("assets/effects/middle.vgm", middle.finish()),
        ("assets/effects/high.wav", high),
        ("assets/effects/motor.wav", with_loop(motor, [0, 4410, 8819])),
        ("assets/effects/zap.wav", zap),
        ("assets/effects/zap.megadrive.vgm", vgm_zap(Vgm::for_mega_drive().square(45))),
        ("assets/effects/zap.neogeo.vgm", vgm_zap(Vgm::for_neogeo().write(0, &[[0x02, 50], [0x07, 0x3D], [0x09, 12]]))),
    ];
    for (name, bytes) in files {
        fs::create_dir_all(game.join(name).parent().unwrap()).unwrap();
        fs::write(game.join(name), bytes).unwrap();
    }
    // These come first by name, so that `middle` and `scale` are on the second page of orders, and the rest not.
    let blip = ("effects", "wav", 126, wav(8000, sine(8000, 500.0, 0.001)));
    for (folder, extension, count, bytes) in [blip, ("music", "mod", 62, module(&[0], &["428 1 D00"]))] {
        for number in 0..count {
            fs::write(game.join(format!("assets/{folder}/a{number}.{extension}")), &bytes).unwrap();
        }
    }
    game
}

fn vgm_zap(vgm: &mut Vgm) -> Vec<u8> {
    vgm.write(0, &[[0x28, 0xF2], [0x28, 0xF5]]);
    vgm.sine_instrument().write(0, &[[0x3D, 8]]).note(ZAP[0] / 8.0).wait(EFFECT_SECONDS).finish()
}

/// The extras start with the last note, and `end` them.
fn scale(vgm: &mut Vgm, extras: &[u8], end: &[u8]) -> Vec<u8> {
    vgm.sine_instrument().note(NOTES[0]).wait(NOTE_SECONDS).loop_here();
    vgm.note(NOTES[1]).wait(NOTE_SECONDS).note(NOTES[2]).put(extras).wait(NOTE_SECONDS).put(end).finish()
}

fn mega_drive_scale() -> Vec<u8> {
    let mut vgm = Vgm::for_mega_drive();
    vgm.block(0, &Vec::from_iter(sine(16_000, DRUM, 0.2).map(|sample| (128.0 + 127.0 * sample) as u8)));
    vgm.write(0, &[[0x2B, 0x80]]).put(&[0x90, 0, 2, 0, 0x2A, 0x91, 0, 0, 1, 0, 0x92, 0]).put(&16_000_u32.to_le_bytes());
    // The PSG's period of 89 is as near as it gets.
    scale(&mut vgm, &[0x50, 0x89, 0x50, 0x05, 0x50, 0x92, 0x95, 0, 0, 0, 0], &[0x50, 0x9F])
}

fn neogeo_scale() -> Vec<u8> {
    let mut vgm = Vgm::for_neogeo();
    // Each nibble's step stays the same, so this is a triangle of 16 samples, from the fifth page on.
    let cycle = [0x33, 0x33, 0xBB, 0xBB, 0xBB, 0xBB, 0x33, 0x33];
    vgm.block(0x82, &[&[0, 0, 1, 0, 0, 4, 0, 0][..], &cycle.repeat(224)].concat());
    vgm.write(1, &[[0x01, 0x3F], [0x0C, 0xDF], [0x14, 4], [0x24, 10]]).write(0, &[[0x00, 100], [0x07, 0x3E]]);
    scale(&mut vgm, &[0x58, 0x08, 12, 0x59, 0x00, 0x10], &[0x58, 0x08, 0])
}
