//! `telson profile`: times a replay on a machine, and plays it again on the host to learn where everything was.

mod costs;
mod functions;
mod labels;
mod ledger;
mod lines;
mod page;
mod timing;

use miette::{IntoDiagnostic, Result, ensure};
use telson_host::Input;
use telson_machine::{Tracing, files, say};

use crate::arguments::ProfileArguments;
use crate::open_game;

/// Ten minutes, which make a page of some tens of megabytes.
pub const FRAME_LIMIT: u32 = 36_000;
const FEWEST_FRAMES: u32 = 600;

pub fn run(arguments: &ProfileArguments) -> Result<()> {
    let (game, machine) = (open_game(&arguments.dir)?, arguments.target);
    let input = arguments.input.as_ref().map(Input::load).transpose().into_diagnostic()?.unwrap_or_default();
    let frames = arguments.frames.unwrap_or(input.last_frame().max(FEWEST_FRAMES));
    ensure!(
        frames <= FRAME_LIMIT,
        help = "Say how many to run with --frames.",
        "the input goes on to frame {frames}, and a profile holds at most {FRAME_LIMIT}"
    );

    // A frame's end is marked by the start of the next.
    let replay = input.replay(frames + 1);
    let host = telson_machine_host::reference(&game)?;
    let game = game.with_lines();
    let build = machine.build(&game, Tracing::Timed)?.replaying(&replay)?;
    let mut tour = host.tour(replay)?;
    tour.stops.pop();
    eprintln!("Timing {frames} frames");
    let timing = timing::measure(&build, game.sources(), frames)?;
    if timing.state != tour.state {
        eprintln!("warning: the game plays differently on the host, so the page's map and pools may be wrong");
    }

    let usual = || game.dist_folder(machine.id).join("profile.html");
    let output = arguments.output.clone().unwrap_or_else(usual);
    files::write(&output, page::write(&game.project, machine, &timing, &tour)?)?;
    let functions = Vec::from_iter(timing.functions.names());
    let step = |part| labels::of_part(part, &tour.types, machine.profiling.vblank_steps).0;
    let function = |number: usize| functions[number].to_owned();
    say(costs::table("cycles a frame, by step or actor type", &timing.frames, |frame| &frame.parts, step));
    say(costs::table("by function", &timing.frames, |frame| &frame.functions, function));
    say(format_args!("Wrote {}", output.display()));
    Ok(())
}
