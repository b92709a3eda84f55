//! `--strict`.

use std::thread;

use miette::{Result, ensure, miette};
use telson_emulators::Video;
use telson_strict::Trial;
use telson_toolchain::Program;

use crate::{Image, patience, say};

/// Tries `image`, which is made from `program` with a replay of `frames`, and returns the state that it ends in.
pub fn check(image: &dyn Image, program: &Program, frames: u32, video: Video) -> Result<u32> {
    let plain = Trial { image, program, frames, video_frames: patience(frames), video, interrupts_everywhere: false };
    let other_video = if video == Video::Pal { Video::Ntsc } else { Video::Pal };
    let trials = [plain, Trial { interrupts_everywhere: true, ..plain }, Trial { video: other_video, ..plain }];
    let verdicts =
        thread::scope(|scope| trials.map(|trial| scope.spawn(move || trial.run())).map(|thread| thread.join()));
    let mut states = Vec::new();
    for (Trial { video, interrupts_everywhere, .. }, verdict) in trials.into_iter().zip(verdicts) {
        let name = format!("strict, {video}{}", if interrupts_everywhere { ", interrupted everywhere" } else { "" });
        let verdict = verdict.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let verdict = verdict.map_err(|error| miette!("{name}: {error}"))?;
        say(format_args!("{name}: {verdict}"));
        states.push(verdict.finished.state);
    }
    compare(states[0], states[1], "when it is interrupted everywhere").map(|()| states[0])
}

/// Fails unless the model ended in the same state as another run, which went as `how` says.
pub fn compare(strict_state: u32, other: u32, how: &str) -> Result<()> {
    ensure!(
        strict_state == other,
        help = "Look for state that depends on time, on an address, or on what a reset leaves in RAM.",
        "the game ends in state {strict_state:08x} under --strict, but in {other:08x} {how}"
    );
    Ok(())
}
