//! Mistakes that do not compile, and what the compiler says to do about each.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// The errors in a game of `Woods` with these further actor types and items. Only `--emit=metadata` is `cargo check`.
fn errors(actors: &str, items: &str, emit: &str) -> String {
    let test = env::current_exe().unwrap();
    let libraries = test.parent().unwrap();
    // Cargo has just made sure that it is up to date, so any newer one is too.
    let woods = (fs::read_dir(libraries).unwrap().map(Result::unwrap))
        .filter(|file| file.file_name().to_str().is_some_and(|it| it.starts_with("libwoods-") && it.ends_with(".rlib")))
        .max_by_key(|file| file.metadata().unwrap().modified().unwrap())
        .unwrap();
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"))
        .args(["-", "--edition=2024", "--crate-type=lib", "--cap-lints=allow", "--emit", emit])
        .args(["--out-dir", env!("CARGO_TARGET_TMPDIR")])
        .arg(format!("-Ldependency={}", libraries.display()))
        .arg(format!("--extern=woods={}", woods.path().display()))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    write!(rustc.stdin.take().unwrap(), "use woods::telson;\nwoods::game!({actors});\n{items}").unwrap();
    String::from_utf8(rustc.wait_with_output().unwrap().stderr).unwrap()
}

const ENTRY: &str = "on_block_entry(_: &mut Me<Self>, _: Point, _: Block, surface: Surface) -> Surface { surface }";
const JUMP: &str = "on_jump(_: &mut Me<Self>) {}";

/// A hook, a kind that it cannot run for, the remedy, and a kind that has taken it.
#[rustfmt::skip]
const HOOKS: [[&str; 4]; 15] = [
    ["can_attack(_: &mut Me<Self>) -> bool { true }", "still()", "add_an_attack_to_the_kind_of", "still().attack(Attack::every(1))"],
    ["on_attack(_: &mut Me<Self>, _: Option<Handle>) {}", "still()", "add_an_attack_to_the_kind_of", "still().attack(Attack::every(1))"],
    ["on_block_overlap(_: &mut Me<Self>, _: Point, _: Block) {}", "still()", "add_touches_blocks_to_the_kind_of", "still().touches_blocks()"],
    ["on_event_enter(_: &mut Me<Self>, _: Event) {}", "still()", "add_player_to_the_kind_of", "still().player()"],
    ["on_event_exit(_: &mut Me<Self>, _: Event) {}", "still()", "add_player_to_the_kind_of", "steered(fx!(1))"],
    [ENTRY, "walker(fx!(1))", "add_meets_blocks_to_the_kind_of", "walker(fx!(1)).meets_blocks()"],
    [ENTRY, "traveller(fx!(1)).meets_blocks()", "add_walls_to_the_kind_of", "traveller(fx!(1)).meets_blocks().walls(Wall::Block)"],
    ["on_wall(_: &mut Me<Self>, _: Side, _: Point) {}", "traveller(fx!(1))", "add_walls_to_the_kind_of", "traveller(fx!(1)).side_walls(Wall::Bounce)"],
    [JUMP, "walker(fx!(1))", "use_kind_platformer_for", "platformer(fx!(1), fx!(4), Jump::Cut(fx!(1)))"],
    [JUMP, "platformer(fx!(1), fx!(4), Jump::Jetpack(fx!(1)))", "choose_a_jump_other_than_jetpack_for", "platformer(fx!(1), fx!(4), Jump::Brake(fx!(1)))"],
    ["on_land(_: &mut Me<Self>) {}", "walker(fx!(1)).walls(Wall::Ignore)", "add_a_bottom_wall_to_the_kind_of", "walker(fx!(1))"],
    ["on_ledge(_: &mut Me<Self>) {}", "still()", "use_kind_walker_for", "walker(fx!(1))"],
    ["on_player_collision(_: &mut Me<Self>, _: Handle) {}", "still()", "add_a_body_to_the_kind_of", "still().body(0, 0, 1, 1)"],
    ["on_projectile_collision(_: &mut Me<Self>, _: Handle) {}", "still()", "add_a_body_to_the_kind_of", "still().body(0, 0, 1, 1)"],
    ["on_struck(_: &mut Me<Self>, _: Handle, _: u8) {}", "still()", "add_a_body_to_the_kind_of", "still().body(0, 0, 1, 1)"],
];

#[test]
fn a_hook_that_could_never_run_fails_a_check_with_its_remedy_and_its_actor() {
    let (mut names, mut items) = (Vec::new(), String::new());
    for (number, [hook, wrong, _, right]) in HOOKS.iter().enumerate() {
        for (name, kind) in [(format!("Wrong{number}x"), wrong), (format!("Right{number}x"), right)] {
            items += &format!("#[derive(Default, Hash)] struct {name};\n");
            items += &format!("impl Actor for {name} {{\nconst KIND: Kind = Kind::{kind};\nfn {hook}\n}}\n");
            names.push(name);
        }
    }
    let errors = errors(&names.join(","), &items, "metadata");
    for (number, [_, _, remedy, _]) in HOOKS.iter().enumerate() {
        assert!(errors.contains(&format!("{remedy}<Wrong{number}x")), "no remedy for case {number} in:\n{errors}");
    }
    assert_eq!(errors.matches("error[").count(), HOOKS.len(), "{errors}");
}

#[test]
fn a_call_that_its_kind_forbids_fails_a_build_with_its_remedy_and_its_actor() {
    let items = "#[unsafe(no_mangle)] fn work(me: &mut Me<Acorn>) {
        me.start_script(async |_| {});
        _ = me.world.spawn_player(Acorn, Point::ZERO, Player::One);
    }";
    let errors = errors("", items, "llvm-bc");
    for words in ["add `.scripted()`", "Acorn>>::start_script", "add `.player()`", "spawn_player::<Acorn>"] {
        assert!(errors.contains(words), "no {words:?} in:\n{errors}");
    }
}
