//! The game that `telson new` makes, from its creation to a headless run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{BLASTEM, HOST, MAME, WEB, assert_mentions, headless, new_game, telson};
use tempfile::TempDir;

const INPUT: &str = "10-150 right\n40-60 a\n90-110 a\n";

fn built_files(game: &Path) -> [Vec<u8>; 2] {
    ["megadrive/zoe-s-big-run.bin", "megadrive/zoe-s-big-run.elf"]
        .map(|file| fs::read(game.join("dist").join(file)).unwrap())
}

/// One test, since each build takes a while and the steps share them.
#[test]
fn it_builds_repeatably_and_plays_the_same_everywhere() {
    let game = new_game("Zoë's \"big\" run");
    let build = |target| telson("build", &game).option("--target", target).succeeds();
    let output = ["megadrive", "amiga", "neogeo"].map(build).concat();
    assert_mentions(&output, &["level garden:\n  patterns ", "\n  ROM ", "\n  RAM ", "\n  chip RAM ", "\n  P ROM "]);
    let first_build = built_files(&game);
    for file in ["amiga/zoe-s-big-run.adf", "neogeo/zoe-s-big-run.neo"] {
        assert!(game.join("dist").join(file).is_file(), "{file}");
    }
    assert!(
        fs::read_to_string(game.join("dist/neogeo/hash/neogeo.xml"))
            .unwrap()
            .contains("Zoë&apos;s &quot;big&quot; run")
    );
    assert_eq!(&first_build[0][0x100..0x104], b"SEGA");

    let source = game.join("src/lib.rs");
    fs::write(&source, fs::read(&source).unwrap()).unwrap();
    fs::remove_dir_all(game.join("target")).unwrap();
    fs::remove_dir_all(game.join("dist")).unwrap();
    build("megadrive");
    assert!(built_files(&game) == first_build, "a second build differs");

    let (on_host, host_picture) = headless(&game, HOST, 200, INPUT).screenshot();
    let (in_mame, mame_picture) = headless(&game, MAME, 200, INPUT).screenshot();
    let in_blastem = headless(&game, BLASTEM, 200, INPUT).pal().play();
    assert_eq!([in_mame.state, in_blastem.state], [on_host.state; 2]);
    assert_eq!(in_blastem.lost_frames, 0);
    assert_eq!([host_picture.dimensions(), mame_picture.dimensions()], [(320, 224); 2]);

    let (on_the_web, web_picture) = headless(&game, WEB, 200, INPUT).screenshot();
    assert!(on_the_web.state == on_host.state && web_picture == host_picture, "the browser differs");

    let (idle, idle_picture) = headless(&game, HOST, 200, "").screenshot();
    assert!(idle.state != on_host.state && idle_picture != host_picture, "the input had no effect");

    let (traced, trace) = headless(&game, HOST, 200, INPUT).trace();
    assert_eq!(traced.state, on_host.state);
    assert!(trace.starts_with("1 render ") && trace.contains("\n200 play 6.6\n"), "{trace}");
    assert!(built_files(&game) == first_build, "a headless run changed dist/");
}

fn workspace_root(game: &Path) -> PathBuf {
    let output = Command::new("cargo")
        .args(["locate-project", "--workspace", "--message-format", "plain", "--manifest-path"])
        .arg(game.join("Cargo.toml"))
        .output()
        .unwrap();
    Path::new(str::from_utf8(&output.stdout).unwrap().trim_end()).parent().unwrap().to_owned()
}

#[test]
fn it_joins_a_workspace_that_lists_it_and_otherwise_stands_alone() {
    let (workspace, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    fs::write(workspace.path().join("Cargo.toml"), "[workspace]\nmembers = ['games/*']\n").unwrap();
    let [listed, unlisted] = ["games/listed", "unlisted"].map(|folder| workspace.path().join(folder));
    let outside = elsewhere.path().join("outside");
    for (game, root) in [(&listed, workspace.path()), (&unlisted, &unlisted), (&outside, &outside)] {
        telson("new", game).succeeds();
        assert_eq!(workspace_root(game), root);
    }
}

#[test]
fn it_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    let [ignored, settings] = [".gitignore", "telson.toml"].map(|file| folder.path().join(file));
    fs::write(&ignored, "mine").unwrap();
    telson("new", &folder).succeeds();
    fs::write(&settings, "mine").unwrap();
    assert!(telson("new", &folder).fails().contains("is not empty"));
    assert!(telson("new", &settings).fails().contains("cannot create"));
    assert_eq!([ignored, settings].map(|file| fs::read_to_string(file).unwrap()), ["mine"; 2]);
}
