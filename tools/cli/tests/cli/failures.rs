//! What the command says when a game, a file or an argument is wrong.

use std::fs;

use crate::common::{HOST, MAME, assert_mentions, checkout, headless, new_game, telson};

const PANICKING_GAME: &str = r#"#![no_std]
use telson::{Actor, Game, Kind, World};

telson::game!(Garden with Hero, Snail);

#[derive(Default, Hash)]
pub struct Garden;

impl Game for Garden {
    fn on_start(world: &mut World<Self>) {
        world.load_level(level::GARDEN);
    }

    fn on_tick(world: &mut World<Self>) {
        telson::info!("frame {}", world.frame());
        assert!(world.frame() < 5, "the bridge is out");
    }
}

#[derive(Default, Hash)]
struct Hero;

impl Actor for Hero {
    const KIND: Kind = Kind::still();
}

#[derive(Default, Hash)]
struct Snail;

impl Actor for Snail {
    const KIND: Kind = Kind::still();
}
"#;

#[test]
fn a_game_that_panics_or_does_not_compile_fails_with_its_cause_and_place() {
    let game = new_game("panicking");
    fs::write(game.join("src/lib.rs"), PANICKING_GAME).unwrap();
    for machine in [HOST, MAME] {
        assert_mentions(&headless(&game, machine, 4, "").play().stdout, &["INFO  frame 3\nINFO  frame 4\nframes=4"]);
        assert_mentions(&headless(&game, machine, 5, "").fails(), &["the bridge is out", "src/lib.rs:16"]);
    }

    let rom = game.join("dist/megadrive/panicking.bin");
    let last_good_rom = fs::read(&rom).unwrap();
    fs::write(game.join("src/lib.rs"), PANICKING_GAME.replace("level::GARDEN", "level::GRADEN")).unwrap();
    for (command, target) in [("check", "host"), ("build", "megadrive")] {
        assert_mentions(&telson(command, &game).option("--target", target).fails(), &["GRADEN", "src/lib.rs:11"]);
    }
    assert!(fs::read(&rom).unwrap() == last_good_rom);
}

#[test]
fn wrong_arguments_are_refused() {
    for (arguments, cause) in [
        ("--headless", "--frames"),
        ("--frames 5", "--headless"),
        ("--headless --frames 0", "invalid value '0'"),
        ("--screenshot a.png", "--headless"),
        ("--pal --ntsc", "cannot be used with"),
        ("--target all", "megadrive, amiga, neogeo, host"),
        ("--target amiga --emulator mame", "another machine"),
        ("--target amiga --model mvs", "another machine"),
        ("--target amiga --kickstart absent.rom", "absent.rom is not one"),
        ("--target neogeo --pal", "no PAL NeoGeo"),
        ("--target host --emulator mame", "uses no emulator"),
    ] {
        assert_mentions(&telson("run", checkout("examples/crowd")).args(arguments.split(' ')).fails(), &[cause]);
    }
}

#[test]
fn a_bad_input_file_is_named_with_its_line() {
    let game = checkout("examples/crowd");
    assert_mentions(&headless(&game, MAME, 9, "1-5 a\n6 jump").fails(), &["input:2: `jump` is not a button"]);
    let missing = telson("run", &game).args(["--headless", "--frames", "9", "--input", "absent.input"]).fails();
    assert_mentions(&missing, &["cannot read absent.input"]);
}

#[test]
fn each_missing_or_broken_part_of_a_game_is_named() {
    let game = new_game("broken");
    let refusal = || telson("build", &game).fails();

    fs::write(game.join("Cargo.toml"), "[package]\nname = 'broken'\n[workspace]").unwrap();
    assert_mentions(&refusal(), &["Cargo.toml does not depend on `telson`"]);
    fs::rename(game.join("src/lib.rs"), game.join("src/main.rs")).unwrap();
    assert_mentions(&refusal(), &["has no library", "src/lib.rs"]);
    fs::write(game.join("Cargo.toml"), "[package").unwrap();
    assert_mentions(&refusal(), &["Cargo.toml:1"]);
    fs::write(game.join("assets/sprites/hero.png"), "not a picture").unwrap();
    assert_mentions(&refusal(), &["assets/sprites/hero.png"]);
    fs::remove_file(game.join("telson.toml")).unwrap();
    assert_mentions(&refusal(), &["there is no telson.toml", "telson new"]);
    assert!(!game.join("dist").exists());
}

#[test]
fn a_game_that_an_amiga_has_no_room_for_is_refused_with_advice() {
    let game = new_game("bulky");
    image::RgbImage::from_pixel(640, 640, image::Rgb([255; 3])).save(game.join("assets/sprites/wall.png")).unwrap();
    let refusal = telson("build", &game).option("--target", "amiga").fails();
    assert_mentions(&refusal, &["garden.tmx: this needs", "chip RAM", "`bitplanes`"]);
}
