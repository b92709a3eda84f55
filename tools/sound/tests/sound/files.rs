//! Which file each machine takes, and what it says when it has none.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::recordings::{aiff, svx};
use crate::songs::{it, s3m, xm};
use crate::studio::{Vgm, module, sine, wav};
use crate::{assert_says, outcomes};

fn short_module() -> Vec<u8> {
    module(&[0, 0], &["428 4 F03; 0 0 D00"])
}

fn short_vgm(mut vgm: Vgm) -> Vec<u8> {
    vgm.block(0, &[9; 300]).sine_instrument().loop_here().note(440.0).wait(0.2).finish()
}

fn beep() -> Vec<u8> {
    wav(8000, sine(8000, 440.0, 0.05))
}

#[test]
fn a_module_alone_plays_everywhere_and_its_cost_is_reported() {
    for name in ["music/Title Song.MOD", "music/mod.title song"] {
        let [megadrive, amiga, neogeo] = outcomes("", &[(name, &short_module())]);
        assert_says(&megadrive, &["kept as notes", "ROM 0.2 KiB"]);
        assert_says(&amiga, &["chip RAM 4.1 KiB;"]);
        assert_says(&neogeo, &["streamed as ADPCM-B", "V ROM 3.2 KiB"]);
    }
}

#[test]
fn each_machine_prefers_its_own_format_and_then_a_file_that_is_marked_for_it() {
    let (module, vgm, beep) = (short_module(), short_vgm(Vgm::for_mega_drive()), beep());
    let mut files =
        vec![("music/a.mod", &module[..]), ("music/a.vgm", &vgm), ("music/a.wav", &beep), ("music/a.fur", b"")];
    for (outcome, file) in outcomes("", &files).iter().zip(["a.vgm", "a.mod", "a.wav"]) {
        assert_says(outcome, &["music a: assets/music/", file]);
    }
    files.push(("music/a.MegaDrive.wav", &beep));
    assert_says(&outcomes("", &files)[0], &["a.MegaDrive.wav streamed"]);
}

#[test]
fn what_a_machine_cannot_play_is_named_with_the_reason() {
    let (tune, vgm, song) = (short_module(), short_vgm(Vgm::for_neogeo()), xm(true, &[0], &["49 1 ..."]));
    let patched =
        |file: &[u8], place: usize, bytes: &[u8]| [&file[..place], bytes, &file[place + bytes.len()..]].concat();
    let of_mega_drive = |bytes: &[u8]| Vgm::for_mega_drive().put(bytes).wait(0.1).finish();
    for (machine, settings, name, bytes, reason) in [
        (2, "", "music/a.amiga.mod", tune.clone(), "for another machine"),
        (2, "", "music/a.fur", Vec::new(), "export it as MOD"),
        (0, "", "music/a.mod", patched(&tune, 1080, b"\0\0\0\0"), "not a MOD, XM, S3M or IT module"),
        (0, "", "music/a.xm", song[..400].into(), "cut short"),
        (1, "music.a.position = 1", "music/a.xm", song.clone(), "the module's are 0 to 0"),
        (0, "", "music/a.xm", patched(&xm(true, &[0; 200], &[";;;"]), 76, &[31, 0, 32]), "limit of 20 minutes"),
        (0, "", "effects/a.vgm", of_mega_drive(&[0x62; 3600]), "limit of 60 seconds"),
        (0, "", "music/a.mod", tune[..2000].into(), "cut short in its patterns"),
        (1, "music.a.position = 2", "music/a.mod", tune.clone(), "the module's are 0 to 1"),
        (2, "music.a.position = 1", "music/a.wav", beep(), "only a module has a `position`"),
        (0, "", "music/a.mod", module(&[0; 128], &["0 0 F1F | 0 0 F20"]), "limit of 20 minutes"),
        (0, "", "music/a.vgm", of_mega_drive(&[0x54, 1, 2]), "byte 256: it uses a YM2151"),
        (0, "", "music/a.vgm", of_mega_drive(&[0x52, 0x27, 0x85]), "CSM"),
        (0, "", "music/a.vgm", of_mega_drive(&[0x95, 0, 3, 0, 0]), "a block of samples that it does not have"),
        (0, "", "music/a.vgz", vec![0x1F, 0x8B, 8], "cannot be unpacked"),
        (2, "", "music/a.vgm", vgm[..vgm.len() - 2].into(), "cut short"),
        (2, "", "music/a.vgm", patched(&vgm, 0x4E, &[0]), "from 1 to 16 MHz"),
        (2, "", "music/a.vgm", Vgm::for_neogeo().write(0, &[[0x28, 0xF0]]).wait(0.1).finish(), "YM2610B"),
        (2, "", "effects/a.wav", beep()[..200].into(), "cut short"),
        (2, "", "effects/a.wav", patched(&beep(), 23, &[0x80]), "32769 channels, of at most 26"),
        (2, "", "effects/a.aiff", aiff(32769, &[7; 98]), "32769 channels, of at most 26"),
        (2, "", "effects/a.wav", b"a letter".into(), "cannot be read as sound"),
        (2, "", "effects/a.wav", wav(1000, sine(1000, 100.0, 61.0)), "limit of 60 seconds"),
    ] {
        assert_says(&outcomes(settings, &[(name, &bytes)])[machine], &["error: assets/", name, reason]);
    }
    for (settings, reason) in
        [("music.b.repeat = false", "has no file named b"), ("effects.a.priority = 100", "0 to 99")]
    {
        assert_says(&outcomes(settings, &[("music/a.mod", &tune)])[0], &["telson.toml, line 2", reason]);
    }
}

#[test]
fn wrong_markers_and_ranges_are_refused() {
    for (settings, reason) in [
        ("music.a.markers.x = -1", "at 0 to 3,600 seconds"),
        ("music.a.markers.x = nan", "at 0 to 3,600 seconds"),
        ("music.a.markers.x.every = 0", "`every` must be"),
        ("music.a.markers.x.after = 1", "a marker must be seconds"),
        ("effects.a.pitch_range = 25", "0 to 24"),
    ] {
        assert_says(&outcomes(settings, &[("music/a.mod", &short_module())])[0], &["telson.toml, line 2", reason]);
    }
}

#[test]
fn the_build_says_what_becomes_of_an_effect() {
    let note = |extra: &[[u8; 2]]| Vgm::for_neogeo().sine_instrument().write(0, extra).note(440.0).wait(0.1).finish();
    let mixed = "amiga.mix_effects = true\neffects.a.pitch_range = 24";
    for (machine, settings, name, bytes, remark) in [
        (2, "", "effects/a.vgm", note(&[[0x22, 8]]), "it plays on 1 FM and 0 SSG channels"),
        (2, "", "effects/a.vgm", note(&[[0x22, 8], [0xB5, 0xC3]]), "always a sample, since it needs the LFO"),
        (2, "", "effects/a.vgm", note(&[[0x28, 0xF1]; 700]), "always a sample, since its writes take over 2 KiB"),
        (1, mixed, "effects/a.wav", beep(), "highest pitch, it plays at 7.2 kHz; it is not mixed"),
    ] {
        assert_says(&outcomes(settings, &[(name, &bytes)])[machine], &["effect a: ", remark]);
    }
}

#[test]
fn more_sounds_than_the_limits_are_refused() {
    for (folder, limit, reason) in [("music", 512, "at most 512 pieces"), ("effects", 1024, "at most 1024 effects")] {
        let names = Vec::from_iter((0..=limit).map(|number| format!("{folder}/a{number}.wav")));
        let files = Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..])));
        assert!(crate::project("", &files[1..]).is_ok());
        assert_says(&outcomes("", &files)[0], &[reason]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: std::env::var("FUZZ_CASES").map_or(144, |cases| cases.parse().unwrap()), rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_spoilt_file_converts_or_is_refused_by_name(kind in 0..6_usize, changes in prop::collection::vec((0..1200_usize, any::<u8>()), 1..12)) {
        let name = ["music/a.mod", "music/a.vgm", "music/a.vgm", "effects/a.wav", "effects/a.8svx", "effects/a.aiff"][kind];
        let mut bytes = [short_module(), short_vgm(Vgm::for_mega_drive()), short_vgm(Vgm::for_neogeo()), beep(), svx(1, &[], &[7; 99]), aiff(1, &[7; 98])][kind].clone();
        let room = if kind >= 3 { 44 + 20 * (kind - 3) } else { bytes.len() };
        changes.into_iter().for_each(|(place, byte)| bytes[place % room] = byte);
        for outcome in outcomes("", &[(name, &bytes)]) {
            prop_assert!(!outcome.starts_with("error") || outcome.contains(name), "{outcome}");
        }
    }

    #[test]
    fn a_spoilt_vgm_is_an_effect_or_is_refused_by_name(repeats: bool, changes in prop::collection::vec((0..60_usize, any::<u8>()), 1..4)) {
        let mut bytes = Vgm::for_neogeo().sine_instrument().write(0, &[[0x07, 0x36], [0x08, 16]]).note(440.0).wait(0.01).finish();
        let commands = bytes.len() - 0x104;
        changes.into_iter().for_each(|(place, byte)| bytes[0x100 + place % commands] = byte);
        let game = crate::project(&format!("effects.a.repeat = {repeats}"), &[("effects/a.vgm", &bytes)]).unwrap();
        if let Err(error) = telson_machine_neogeo::sound::convert(&game, &telson_machine::Cache::NONE) {
            prop_assert!(error.to_string().contains("effects/a.vgm"), "{error}");
        }
    }

    #[test]
    fn a_spoilt_tracker_module_is_fitted_or_refused_by_name(kind in 0..3_usize, changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..8)) {
        let mut bytes = [xm(true, &[0], &["49 1 ...; 61 3 ..."]), s3m(&[0], &["49 1 C00"]), it(&[0], &["49 1 ...; 61 2 ..."])][kind].clone();
        let numbers = Vec::from_iter((1..bytes.len() - 3).filter(|&place| bytes[place - 1..place + 3].iter().any(|&byte| byte != 0) && !(900..4500).contains(&place)));
        changes.into_iter().for_each(|(place, byte)| bytes[*place.get(&numbers)] = byte);
        let game = crate::project("", &[("music/a.xm", &bytes)]).unwrap();
        if let Err(error) = telson_machine_amiga::sound::convert(&game, &telson_machine::Cache::NONE) {
            prop_assert!(error.to_string().contains("music/a.xm"), "{error}");
        }
    }
}
