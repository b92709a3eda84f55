//! `telson debug` under a real GDB, and the lines of a crash.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::Value;

use crate::common::{A500, AES, BLASTEM, MAME, Telson, assert_mentions, edit, headless, new_game, telson};

const HOOK: &str = "
    fn on_tick(world: &mut World<Self>) {
        if world.pad(telson::Player::One).pressed(telson::Buttons::A) {
            world.game.coins = descend(2); // shallow
            telson::info!(\"found {}\", world.game.coins); // log
        }
        if world.pad(telson::Player::One).pressed(telson::Buttons::B) {
            world.game.coins = descend(30000); // deep
        }
    }
}

#[inline(never)]
fn descend(depth: u16) -> u32 { // heading
    if core::hint::black_box(depth) == 0 {
        return core::hint::black_box(7); // bottom
    }
    core::hint::black_box(descend(depth - 1)) + 1 // again
}

#[derive(Default, Hash)]
struct Hero;";

fn game(title: &str) -> PathBuf {
    let game = new_game(title);
    edit(&game.join("src/lib.rs"), "}\n\n#[derive(Default, Hash)]\nstruct Hero;", HOOK);
    fs::write(game.join("input"), "5 a\n10 b\n").unwrap();
    game
}

/// The place of the line that ends in a comment.
fn place(game: &Path, comment: &str) -> String {
    let source = fs::read_to_string(game.join("src/lib.rs")).unwrap();
    format!("src/lib.rs:{}", 1 + source.lines().position(|line| line.ends_with(&format!("// {comment}"))).unwrap())
}

fn debug(game: &Path, machine: &[&str]) -> Telson {
    telson("debug", game).args(machine).args(["--headless"])
}

fn breaks_steps_and_traces_a_crash(game: &Path, machine: &[&str]) {
    let at = |comment| place(game, comment);
    let commands = [
        &format!("tbreak {}", at("bottom")),
        "continue",
        "backtrace 4",
        "up 2",
        "finish",
        "next",
        "continue",
        "backtrace -12",
    ];
    let gdb = debug(game, machine).option("--input", game.join("input")).args(["--frames=20", "--", "-batch", "-nx"]);
    let output = commands.into_iter().fold(gdb, |gdb, command| gdb.option("-ex", command)).succeeds();
    let mut rest = &*output;
    let (again, shallow) = (at("again") + "\n#", at("shallow") + "\n");
    for part in [
        "#0  ",
        "::descend () at ",
        &at("bottom"),
        &again,
        &again,
        "::Garden::on_tick () at ",
        &shallow,
        "// log\n",
        "INFO  found 9",
        "stack overflow",
        "SIGABRT",
        &at("heading"),
        &at("deep"),
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("expected `{part}` in turn in:\n{output}")).1;
    }
}

/// Speaks to the port as an editor's GDB does, to stop a game that would run for ever.
fn is_interrupted(game: &Path, machine: &[&str]) {
    let mut command = debug(game, machine).args(["--port=0"]).0.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(command.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.starts_with("Waiting for gdb on ")).unwrap();
    let mut port = TcpStream::connect(line.split([' ', ',']).nth(4).unwrap()).unwrap();
    for (request, reply) in [("$screenshot x#00", "+$#00"), ("$mzz#00", "+$E01#a6"), ("$c#63\x03", "+$S02#b5")] {
        port.write_all(request.as_bytes()).unwrap();
        let mut answer = vec![0; reply.len()];
        port.read_exact(&mut answer).unwrap();
        assert_eq!(String::from_utf8_lossy(&answer), reply);
    }
    port.write_all(b"$c#63").unwrap();
    drop(port);
    assert!(command.wait().unwrap().success());
}

/// The crash has lines only if those change none of the program's bytes.
fn a_crash_has_lines(game: &Path, machine: &[&str]) {
    assert_mentions(&headless(game, machine, 20, "10 b").fails(), &["stack overflow", &place(game, "heading")]);
}

#[test]
fn on_a_mega_drive() {
    let game = game("debugged");
    for emulator in [BLASTEM, MAME] {
        breaks_steps_and_traces_a_crash(&game, emulator);
        is_interrupted(&game, emulator);
    }
    assert!(!game.join("dist").exists(), "a build with lines went to dist/");
    a_crash_has_lines(&game, MAME);

    let read = |file| serde_json::from_slice::<Value>(&fs::read(game.join(".vscode").join(file)).unwrap()).unwrap();
    let (tasks, launch) = (read("tasks.json"), read("launch.json")["configurations"][0].take());
    let task = tasks["tasks"].as_array().unwrap().iter().find(|task| task["label"] == launch["preLaunchTask"]).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    assert!(text(&launch["miDebuggerServerAddress"]).ends_with(&text(&task["args"][4])));
    assert!(Path::new(&text(&launch["program"]).replace("${workspaceFolder}", game.to_str().unwrap())).is_file());
}

#[test]
#[ignore = "long: tools/test --all"]
fn on_a_neogeo_and_an_amiga() {
    let game = game("debugged-elsewhere");
    for machine in [AES, A500] {
        breaks_steps_and_traces_a_crash(&game, machine);
        is_interrupted(&game, machine);
        a_crash_has_lines(&game, machine);
    }
}

#[test]
fn the_host_is_refused() {
    assert_mentions(&telson("debug", ".").option("--target", "host").fails(), &["--target host has no emulator"]);
}
