//! Each example ends in the same state on the host and in the emulators, and the cartridges lose no frame.

use std::fs;

use tempfile::TempDir;

use crate::common::{A500, A1200, AES, BLASTEM, HOST, MAME, WEB, checkout, headless, new_game};

/// Each machine keeps its saves in `saves`.
fn assert_lockstep_in(
    saves: &TempDir,
    example: &str,
    frames: u32,
    input_file: Option<&str>,
    machines: &[&[&str]],
) -> u32 {
    let game = checkout("examples").join(example);
    let input = input_file.map_or_else(String::new, |file| fs::read_to_string(game.join(file)).unwrap());
    let play = |machine: &[&str]| headless(&game, machine, frames, &input).keeping_saves(saves.path()).play();
    let on_host = play(HOST);
    for &machine in machines {
        let played = play(machine);
        assert_eq!(played.state, on_host.state, "{machine:?}");
        assert!(played.lost_frames == 0 || machine == A500, "{machine:?} lost {}", played.lost_frames);
    }
    on_host.state
}

fn assert_lockstep(example: &str, frames: u32, input_file: Option<&str>, machines: &[&[&str]]) -> u32 {
    assert_lockstep_in(&TempDir::new().unwrap(), example, frames, input_file, machines)
}

#[test]
fn the_platformer_from_its_title_to_its_ending_and_with_its_record_after_a_restart() {
    let (saves, machines) = (TempDir::new().unwrap(), [BLASTEM, A500, AES]);
    assert_lockstep_in(&saves, "platformer", 6000, Some("win.input"), &machines);
    assert_ne!(
        assert_lockstep_in(&saves, "platformer", 5, None, &machines),
        assert_lockstep("platformer", 5, None, &[])
    );
}

#[test]
#[ignore = "long: tools/test --all"]
fn the_adventure_from_its_title_to_its_ending() {
    let game = checkout("examples/adventure");
    let input = fs::read_to_string(game.join("ending.input")).unwrap();
    let last_press = input.lines().last().and_then(|line| line.split(['-', ' ']).next()?.parse::<u32>().ok()).unwrap();
    let run = |machine: &[&str]| headless(&game, machine, last_press + 120, &input);
    let on_host = run(HOST).play();
    assert_eq!(run(WEB).play().state, on_host.state);
    for machine in [BLASTEM, AES, A500, A1200] {
        let played = run(machine).strict().play();
        assert_eq!((played.state, played.lost_frames), (on_host.state, 0), "{machine:?}");
    }
}

#[test]
fn the_shooter_with_two_players() {
    assert_lockstep("shooter", 1500, Some("demo.input"), &[BLASTEM]);
}

#[test]
#[ignore = "long: tools/test --all"]
fn the_crowd_up_to_24_actors() {
    assert_lockstep("crowd", 1200, None, &[BLASTEM]);
}

#[test]
fn the_sleepers_all_round_their_tour() {
    assert_lockstep("sleepers", 3300, None, &[BLASTEM]);
}

const TOURING_GAME: &str = "#![no_std]
use telson::{Actor, Game, Kind, Point, World};

telson::game!(Tour with Snail);

#[derive(Default, Hash)]
pub struct Tour(u16);

impl Game for Tour {
    fn on_start(world: &mut World<Self>) {
        world.load_level(level::WIDE);
    }

    fn on_tick(world: &mut World<Self>) {
        let before = world.camera.position();
        world.camera.move_to(before + Point::new(16, 16));
        if world.camera.position() == before {
            telson::info!(\"{} woke on the way to {} {}\", core::mem::take(&mut world.game.0), before.x, before.y);
            world.load_level(level::TALL);
        }
    }
}

#[derive(Default, Hash)]
struct Snail([u16; 6]);

impl Actor for Snail {
    const KIND: Kind = Kind::still().animation(art::snail::CRAWL);

    fn on_spawn(me: &mut telson::Me<Self>) {
        me.world.game.0 += 1;
    }
}
";

/// A patterned level with 1,024 snails, half of them along its far edge and half along its near one.
fn level(columns: usize, rows: usize) -> String {
    let cells: Vec<_> =
        (0..columns * rows).map(|cell| (1 + cell % columns % 7 + cell / columns % 5).to_string()).collect();
    let snail = |number: usize| {
        let (along, across) = (4096 + number / 2 * 24, if number.is_multiple_of(2) { 8 } else { 2000 });
        let (x, y) = if columns > rows { (along, across) } else { (across, along) };
        format!(r#"<object id="{}" type="Snail" x="{x}" y="{y}"><point/></object>"#, number + 1)
    };
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../tilesets/garden.tsx"/>
        <layer id="1" name="ground" width="{columns}" height="{rows}"><data encoding="csv">{}</data></layer>
        <objectgroup id="2" name="snails">{}</objectgroup></map>"#,
        cells.join(","),
        (0..1024).map(snail).collect::<String>()
    )
}

#[test]
#[ignore = "long: tools/test --all"]
fn levels_of_1024_by_128_cells_either_way_round_fit_in_the_ram() {
    let game = new_game("large");
    let settings = fs::read_to_string(game.join("telson.toml")).unwrap() + "\n[pools]\ndormant = 1024\n";
    fs::write(game.join("telson.toml"), settings).unwrap();
    fs::write(game.join("src/lib.rs"), TOURING_GAME).unwrap();
    fs::remove_file(game.join("assets/levels/garden.tmx")).unwrap();
    fs::write(game.join("assets/levels/wide.tmx"), level(1024, 128)).unwrap();
    fs::write(game.join("assets/levels/tall.tmx"), level(128, 1024)).unwrap();

    let [on_host, in_mame] = [HOST, MAME].map(|machine| headless(&game, machine, 2030, "").play());
    assert_eq!(in_mame.state, on_host.state);
    for line in ["512 woke on the way to 16064 1824", "512 woke on the way to 1728 16160"] {
        assert!(in_mame.stdout.contains(line), "{}", in_mame.stdout);
    }
}
