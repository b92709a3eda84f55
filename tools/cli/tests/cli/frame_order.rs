//! The steps that the emulated machines report, against the lists in `docs/frame.md`.

use std::collections::BTreeMap;

use crate::common::{A500, AES, HOST, MAME, checkout, headless};

const PLAY_BEFORE_ACTORS: &str = "play 1, play 2, play 3, play 4, play 5";
const ACTOR_UNTIL_ANIMATION: &str =
    "play 6.1, play 6.2, play 6.3, play 6.4, play 6.5, play 6.6, play 6.7, play 6.8, play 6.9";
const PLAY_AFTER_CONTACTS: &str = "play 9, play 10, play 11, play 12, play 13, play 14";

/// The tour has put five actors in its first level by this frame.
const PLAYING: u32 = 10;

/// Each frame's steps, apart from the vertical blank's, and then those.
fn steps(variant: &str, machine: &[&str], frames: u32) -> BTreeMap<u32, [String; 2]> {
    let (_, trace) = headless(&checkout("tools/cli/tests/tour").join(variant), machine, frames, "").trace();
    let mut steps = BTreeMap::<u32, [Vec<&str>; 2]>::new();
    for (frame, step) in trace.lines().map(|line| line.split_once(' ').unwrap()) {
        steps.entry(frame.parse().unwrap()).or_default()[usize::from(step.starts_with("vblank"))].push(step);
    }
    steps.into_iter().map(|(frame, phases)| (frame, phases.map(|steps| steps.join(", ")))).collect()
}

fn play_cycle(animation_and_off_screen: &str, contacts: &str) -> String {
    let actor = format!("{ACTOR_UNTIL_ANIMATION}, {animation_and_off_screen}, play 6.12, play 6.13");
    format!("{PLAY_BEFORE_ACTORS}, {}, {contacts}, {PLAY_AFTER_CONTACTS}", vec![actor; 5].join(", "))
}

/// The first steps of a vertical blank.
fn vblank(steps: u8) -> String {
    Vec::from_iter((1..=steps).map(|step| format!("vblank {step}"))).join(", ")
}

/// `drawing` is the steps between the wait and the hand-over.
fn assert_classic(machine: &[&str], drawing: &str, vblank: String) {
    let frames = steps("narrow", machine, 130);
    let without_a_level = "render 1, render 2, render 3, render 4";
    let render = format!("{without_a_level}, render 5, {drawing}, render 12");
    let play = play_cycle("play 6.10, play 6.11", "play 7, play 8");
    assert_eq!(frames[&PLAYING], [format!("{render}, {play}"), vblank]);

    assert_eq!(frames[&1][0], without_a_level);
    let later = || frames.range(PLAYING..).map(|(_, [steps, _])| steps);
    assert!(later().any(|steps| *steps == render), "no frame is paused");
    assert!(later().any(|steps| steps == without_a_level), "no frame shows a main panel");
}

/// `moved` is the steps for dirty tiles and for panels, if they come from the vertical blank.
fn assert_planned(machine: &[&str], moved: [&str; 2], drawing: &str, vblank: String) {
    let frames = steps("wide", machine, 130);
    let start = format!("render 5, {}render 1", moved[0]);
    let panels = format!("render 2, render 3, {}render 4", moved[1]);
    let play = play_cycle("play 6.11, play 6.10", "play 8, play 7");
    assert_eq!(frames[&PLAYING], [format!("{start}, {play}, {panels}, {drawing}, render 12"), vblank]);

    let later = || frames.range(PLAYING..).map(|(_, [steps, _])| steps);
    assert!(later().any(|steps| *steps == format!("{start}, {panels}, {drawing}, render 12")), "no frame is paused");
    assert!(later().any(|steps| *steps == format!("render 5, render 1, {panels}")), "no frame shows a main panel");
}

#[test]
fn the_mega_drive_and_the_host() {
    let drawing = "render 7.1, render 7.2, render 9, render 10, render 11";
    let moved = ["render vblank.6, ", "render vblank.7, "];
    assert_classic(MAME, drawing, vblank(8));
    assert_planned(MAME, moved, drawing, vblank(5) + ", vblank 8");
    assert_planned(HOST, moved, drawing, vblank(0));
}

#[test]
fn the_neogeo() {
    let drawing = "render 7.1, render 7.2, render 9, render 11";
    assert_classic(AES, drawing, vblank(7));
    assert_planned(AES, ["render vblank.5, ", "render vblank.6, "], drawing, vblank(4) + ", vblank 7");
}

#[test]
#[ignore = "long: tools/test --all"]
fn the_amiga() {
    let vblank = |last: &str| format!("vblank 1, vblank 2, vblank 4, vblank 5, vblank 6, {last}");
    assert_classic(A500, "render 6, render 7.1, render 7.2, render 8", vblank("vblank 7, vblank 8"));
    assert_planned(A500, ["", ""], "render 7.1, render 7.2, render 8, render 9, render 11", vblank("vblank 8"));
}
