//! `watch`, `--level` and `--record`.

use std::fs;

use tempfile::TempDir;

use crate::common::window::Display;
use crate::common::{A500, AES, HOST, MAME, assert_mentions, checkout, edit, headless, new_game, telson};

const START: &str = "world.game.coins = 0;";

#[test]
fn watching_restarts_the_game_on_each_save_and_outlasts_mistakes() {
    let (game, display) = (new_game("watched"), Display::new());
    let (source, map) = (game.join("src/lib.rs"), game.join("assets/levels/garden.tmx"));
    edit(&source, START, r#"telson::info!("first take");"#);
    let watch = display.start(telson("watch", &game));
    watch.wait_for("INFO  first take");

    edit(&source, "first take", "second take");
    watch.wait_for("INFO  second take");

    edit(&map, "<map", "<<map");
    watch.wait_for("garden.tmx");
    watch.wait_for("Watching for changes");
    edit(&map, "<<map", "<map");
    watch.wait_for("INFO  second take");
}

#[test]
#[ignore = "long: tools/test --all"]
fn on_the_host_an_edit_replays_what_has_been_played() {
    let (game, display) = (new_game("replayed"), Display::new());
    let source = game.join("src/lib.rs");
    edit(&source, START, r#"telson::info!("ready");"#);
    let watch = display.start(telson("watch", &game).args(HOST));
    watch.wait_for("ready");
    display.keys("search --sync --name replayed windowfocus --sync keydown Right");
    watch.wait_for("coins: 1");
    display.keys("keyup Right");
    edit(&source, "coins: {}", "pennies: {}");
    watch.wait_for("pennies: 1");
}

#[test]
#[ignore = "long: tools/test --all"]
fn what_is_played_in_a_window_replays_to_the_same_place() {
    let (game, display) = (new_game("recorded"), Display::new());
    let report = r#"START }
        fn on_tick(world: &mut World<Self>) {
            if let Some(hero) = world.player_body(telson::Player::One).filter(|_| world.frame() % 64 == 0) {
                telson::info!("at {} {} in frame {}", hero.point().x, hero.point().y, world.frame());
            }"#;
    edit(&game.join("src/lib.rs"), START, &report.replace("START", START));
    let file = game.join("played.input");
    let run = display.start(telson("run", &game).option("--record", &file));
    let at_first = run.wait_for(" in frame ");
    display.keys("keydown Right");
    run.wait_for("coins: 1");
    display.keys("keyup Right");
    let at_last = run.wait_for(" in frame ");
    display.keys("keydown Escape sleep 0.3 keyup Escape");
    assert!(run.ending().success());

    let frames = at_last.rsplit(' ').next().unwrap().parse().unwrap();
    let replay = headless(&game, MAME, frames, &fs::read_to_string(file).unwrap()).play();
    assert_mentions(&replay.stdout, &[&at_first, &at_last]);
    assert!(!at_last.starts_with(at_first.split(" in ").next().unwrap()));
}

#[test]
#[ignore = "long: tools/test --all"]
fn a_game_starts_in_the_level_asked_for_and_is_recorded_alike_on_each_machine() {
    let (game, folder, input) = (checkout("examples/tutorial"), TempDir::new().unwrap(), "20-60 right\n30-35 a+p2.b\n");
    let file = folder.path().join("played.input");
    let play = |machine| {
        let played = headless(&game, machine, 90, input).option("--level", "Hive").option("--record", &file).play();
        let recorded = telson_host::Input::load(&file).unwrap();
        assert_eq!(recorded.replay(90), input.parse::<telson_host::Input>().unwrap().replay(90), "{machine:?}");
        played.state
    };
    let on_host = play(HOST);
    assert_eq!([A500, AES].map(play), [on_host; 2]);
    assert_mentions(&telson("run", &game).option("--level", "hove").fails(), &["no level is named", "garden, hive"]);
}
