//! MML, as the writes of the VGM that it becomes.

use std::path::Path;

use serde_json::json;
use telson_import::{Economy, Game};

use crate::assert_mentions;
use crate::project::Project;

const ORGAN: &str = "@1 fm 7 0\n 31 0 0 15 0 10 0 1 0 0\n 31 0 0 15 0 20 0 1 0 0, 31 0 0 15 0 30 0 1 0 0 ; two\n 31 0 0 15 0 40 0 1 0 0\n";

fn import(project: Project, mml: &str) -> Game {
    project.file("tune.mml", mml).code("startup", "Music tune").import()
}

fn vgm(mml: &str) -> Vec<u8> {
    let game = import(Project::yard(), mml);
    game.files.get(Path::new("assets/music/tune.vgm")).unwrap_or_else(|| panic!("{}", game.report)).clone()
}

/// Each with its frame.
fn commands(vgm: &[u8]) -> Vec<(usize, &[u8])> {
    let (mut rest, mut frame, mut commands) = (&vgm[0x100..], 0, Vec::new());
    while rest != [0x66] {
        let size = match rest[0] {
            0x62 => 1,
            0x50 | 0x94 => 2,
            0x52 | 0x53 => 3,
            0x92 => 6,
            0x67 => 7 + usize::from(rest[3]),
            _ => 5,
        };
        frame += usize::from(rest[0] == 0x62);
        commands.push((frame, &rest[..size]));
        rest = &rest[size..];
    }
    commands
}

/// The first channel's: the frames that each starts and ends on, and its semitones from middle C. A tick is a frame.
fn notes(tracks: &str) -> Vec<(usize, usize, i32)> {
    let (vgm, mut frequency, mut notes) = (vgm(&format!("{ORGAN}A t150 @1 o5\n{tracks}")), [0; 2], Vec::new());
    for (frame, command) in commands(&vgm) {
        match *command {
            [0x52, 0xA4, high] => frequency[0] = high,
            [0x52, 0xA0, low] => frequency[1] = low,
            [0x52, 0x28, 0xF0] => {
                let number = f64::from(u16::from_be_bytes(frequency) & 0x7FF);
                let hertz = number * 53_267.0 * f64::from(frequency[0] >> 3).exp2() / f64::from(1 << 21);
                notes.push((frame, usize::MAX, (12.0 * (hertz / 261.63).log2()).round() as i32));
            }
            [0x52, 0x28, 0] => notes.last_mut().into_iter().for_each(|note| note.1 = frame.min(note.1)),
            _ => {}
        }
    }
    notes
}

#[test]
fn notes_have_their_lengths_and_pitches() {
    assert_eq!(notes(" c d+8. r16 >e-:5^:7 <<b"), [(0, 24, 0), (24, 42, 3), (48, 60, 15), (60, 84, -1)]);
    assert_eq!(notes(" Q4 c c^ q2 c&d"), [(0, 12, 0), (24, 48, 0), (72, 118, 0)]);
    assert_eq!(notes(" Q2 c^^^ c v9 ^"), [(0, 24, 0), (96, 108, 0)]);
    assert_eq!(notes(" c ~d16 e R8 s2 f f"), [(0, 18, 0), (18, 24, 2), (24, 36, 4), (36, 62, 5), (62, 84, 5)]);
}

#[test]
fn loops_calls_drums_keys_and_choices_are_followed() {
    let pitches = |tracks| Vec::from_iter(notes(tracks).into_iter().map(|note| note.2));
    assert_eq!(pitches(" [c [d] / e]2 *40 _2 c __1 c\n*40 o5 g"), [0, 2, 2, 4, 0, 2, 2, 7, 2, 3]);
    assert_eq!(pitches(" _{D} c f f= _{c} e a _{+g} g\nBA {c/d}"), [1, 6, 5, 3, 8, 8, 2]);
    assert_eq!(pitches(" D40 b a D0 \\=2,1 c d \\\n*40 o4 c\n*41 o6 c"), [12, -12, 0, 2, 0]);
}

#[test]
fn a_song_repeats_when_all_its_tracks_do() {
    let vgm = vgm("A t150 c L d2\nG L c2.");
    let frames = |place: usize| u32::from_le_bytes(vgm[place..][..4].try_into().unwrap()) / 735;
    assert_eq!([frames(0x18), frames(0x20)], [24 + 144, 144]);
}

#[test]
fn a_square_wave_follows_its_envelope() {
    let vgm = vgm("@2 psg 15>13 / 8:2 0\nG t150 @2 v14 o4 a:6 r");
    let written = commands(&vgm).into_iter().filter(|(_, command)| command[0] == 0x50).skip(4);
    let expected = [(0, 0x8F), (0, 0x07), (0, 0x91), (1, 0x92), (2, 0x93), (6, 0x98), (8, 0x9F)];
    assert_eq!(Vec::from_iter(written.map(|(frame, command)| (frame, command[1]))), expected);
}

#[test]
fn it_goes_beside_a_module_and_can_be_an_effect_with_a_sample() {
    let mut wav = std::io::Cursor::new(Vec::new());
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 8, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::new(&mut wav, spec).unwrap();
    [0_i8, 64, -64].into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    let project = Project::yard().file("tune.mod", "").file("kick.wav", wav.into_inner()).file("kick.mml", "?");
    let project = project.file("thud.mml", "@1 pcm \"kick.wav\"\nF @1 c");
    let game = import(
        project.with("project.sproject", json!({"MMLMetaData": {"thud": {"IsMusic": false, "Priority": 3}}})),
        "G c",
    );
    let sounds =
        game.files.keys().filter(|path| path.starts_with("assets/music") || path.starts_with("assets/effects"));
    let names = Vec::from_iter(sounds.map(|path| path.file_name().unwrap()));
    assert_eq!(names, ["kick.wav", "thud.vgm", "tune.mod", "tune.vgm"]);
    assert_eq!(commands(&game.files[Path::new("assets/effects/thud.vgm")])[0].1[7..], [128, 192, 65]);
    assert_mentions(&game.settings.text("yard", "Yard", Economy::None), &["thud.priority = 3"]);
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (mml, fault) in [
        ("\nA [c", "tune.mml:2: a `]` is missing"),
        ("A *40\n*40 *40", "tune.mml:2: its loops and calls go too deep"),
        ("A [[[[]999]999]999]999", "tune.mml:1: its loops and calls go too deep"),
        ("A @3 c", "tune.mml:1: there is no instrument @3"),
        ("@1 fm 1 2 3\nA c", "tune.mml:1: an FM instrument needs 42 numbers"),
        ("A t1 [c1]999", "tune.mml: it is over the limit of 20 minutes"),
    ] {
        assert_mentions(&import(Project::yard(), mml).report.to_string(), &[fault]);
    }
}

#[test]
fn damage_never_panics() {
    let whole = format!(
        "{ORGAN}@2 2op 1 1 2 3 4 5\n@3 psg 15>0:9 | 3 / 2\n@M1 0>-6:5 | V0:1:5\n*70 'carry' L r16 'tl2 -2' V+3 c\n\
         AGJ t200 {{@2/@3/@3}} M1 G9 K-9 P70 _{{f+}} L [c8&d16./ ~e32 \\=1,2 \\]3 'mode 1' 'fm3 0011' 'lfo 1 2' 'write $30 1' q3 >g^8"
    );
    let (mut random, project) = (fastrand::Rng::with_seed(1), Project::yard());
    let project = (0..200).fold(project, |project, number| {
        let mut mml = whole.clone().into_bytes();
        for _ in 0..number % 4 {
            let (place, byte) = (random.usize(..mml.len()), whole.as_bytes()[random.usize(..whole.len())]);
            mml.splice(place..place + random.usize(..2), [byte].repeat(random.usize(..3)));
        }
        project.file(&format!("damaged{number}.mml"), mml)
    });
    assert!(import(project, &whole).files.contains_key(Path::new("assets/music/tune.vgm")));
}
