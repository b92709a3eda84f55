//! The words on a profile's page.

use telson::trace::{Gauge, NamedSteps, Step, play, render};
use telson_machine::Profiling;

use super::ledger::Part;

/// The bands of the timeline, from the bottom.
pub const GROUPS: [&str; 8] = [
    "Vertical blank and interrupts",
    "Pads, panels and hand-over",
    "Game hooks and scripts",
    "Waking actors",
    "Actors",
    "Collisions",
    "Camera, scrolling and tiles",
    "Drawing actors",
];

/// A place in [`GROUPS`].
#[derive(Debug, PartialEq)]
enum Group {
    Interrupts,
    Presenting,
    Hooks,
    Waking,
    Actors,
    Collisions,
    Scrolling,
    Drawing,
}

impl Group {
    fn of(step: Step) -> Self {
        use play::*;
        use render::*;
        match step {
            READ_PADS | UPDATE_STRIPS | UPDATE_MAIN_PANEL | END_WITHOUT_LEVEL => Self::Presenting,
            CATCH_UP | FADE | PRESENT => Self::Presenting,
            RUN_COMMANDS | TICK_GAME | DISMISS_TALKPAD => Self::Hooks,
            RUN_BLOCK_CLOCK | RUN_BLINK_CLOCK | DRIFT_BACKDROP => Self::Hooks,
            WAKE_SLEEPERS => Self::Waking,
            RESOLVE_COLLISIONS | RESOLVE_STRIKES => Self::Collisions,
            AUTO_SCROLL | FOLLOW_WITH_CAMERA | SET_SCROLL => Self::Scrolling,
            ANIMATE_TILES | DRAW_TILES_BEFORE_ACTORS | DRAW_TILES => Self::Scrolling,
            SORT_BY_DEPTH | PLACE_LOCKED_ACTORS | DRAW_ACTORS | DRAW_FOREGROUND => Self::Drawing,
            _ => Self::Interrupts,
        }
    }
}

/// A part's name and group, on a machine whose vertical blank has the steps `vblank`.
pub fn of_part(part: Part, types: &[String], vblank: NamedSteps) -> (String, usize) {
    let (name, group) = match part {
        Part::Actor(index) => (types[usize::from(index)].clone(), Group::Actors),
        Part::Interrupt(level) => (format!("level {level} interrupt"), Group::Interrupts),
        Part::Step(step) => (of_step(step, vblank), Group::of(step)),
    };
    (name, group as usize)
}

fn of_step(step: Step, vblank: NamedSteps) -> String {
    let moved = vblank.iter().map(|&(step, words)| (step.moved_to_render(), words));
    let mut all = [render::STEPS, play::STEPS, vblank].concat().into_iter().chain(moved);
    all.find(|&(named, _)| named == step).map_or(step.to_string(), |(_, words)| format!("{step}: {words}"))
}

pub fn of_gauge(gauge: Gauge, machine: &Profiling) -> &'static str {
    match gauge {
        Gauge::Stack => "Stack, bytes",
        Gauge::Sprites => "Actors' hardware sprites",
        Gauge::VideoMemory => machine.video_memory,
        Gauge::Transfers => machine.transfers,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_of_the_engine_has_a_band() {
        for &(step, words) in render::STEPS.iter().chain(play::STEPS) {
            assert_ne!(Group::of(step), Group::Interrupts, "{words}");
        }
    }

    #[test]
    fn a_step_is_labelled_with_its_number_and_its_words() {
        const TEXT: Step = Step::vblank(7);
        let label = |step| of_step(step, &[(TEXT, "write text")]);
        assert_eq!(label(render::DRAW_ACTORS), "render 7.2: draw actors");
        assert_eq!(label(TEXT), "vblank 7: write text");
        assert_eq!(label(TEXT.moved_to_render()), "render vblank.7: write text");
    }
}
