//! The host's executable, as a player gets it. Its libraries take minutes to compile.

use std::fs;
use std::process::Command;

use crate::common::window::Display;
use crate::common::{Telson, edit, new_game, telson};

#[test]
#[ignore = "long: tools/test --all"]
fn a_whole_build_has_a_page_with_every_image_and_an_executable_that_plays() {
    let game = new_game("shipped");
    edit(&game.join("src/lib.rs"), "world.game.coins = 0;", r#"telson::info!("ready");"#);
    telson("build", &game).succeeds();
    let page = fs::read_to_string(game.join("dist/web/index.html")).unwrap();
    for file in ["bin", "adf", "neo"].map(|extension| format!("downloads/shipped.{extension}")) {
        assert!(page.contains(&file) && game.join("dist/web").join(&file).is_file(), "{file}");
    }

    let (executable, display) = (game.join("dist/host/shipped"), Display::new());
    let first_build = fs::read(&executable).unwrap();
    fs::remove_dir_all(game.join("target")).unwrap();
    telson("build", &game).option("--target", "host").succeeds();
    assert!(fs::read(&executable).unwrap() == first_build, "a second build differs");

    let running = display.start(Telson(Command::new(executable)));
    running.wait_for("ready");
    display.keys("search --sync --name shipped windowfocus --sync keydown Right");
    running.wait_for("coins: 1");
    display.keys("keyup Right key Escape");
    assert!(running.ending().success());
}
