//! Runs a build that has marks in it. MAME reads them from outside, or else the machine times them itself.

use std::path::PathBuf;

use miette::{Result, miette};
use telson::trace::{Gauge, Mark};
use telson_emulators::{Error, Event, Headless};
use telson_machine::{Build, Clock, patience};

use super::functions::Functions;
use super::ledger::{Account, Ledger, Place};
use super::lines::Lines;

const LAST_MARK: &str = "telson_hal_shared::profile::post_mark::LAST_MARK";
/// The 68000 has 24 address lines.
const ADDRESS_MASK: u32 = 0xFF_FFFF;

pub struct Timing {
    pub frames: Vec<Account>,
    pub functions: Functions,
    /// The game's own lines that have run, by number.
    pub lines: Vec<String>,
    /// The bytes that the linker has kept for the stack.
    pub stack_room: u32,
    pub state: u32,
}

pub fn measure(build: &Build, own_sources: PathBuf, frames: u32) -> Result<Timing> {
    let (mut ledger, functions) = (Ledger::default(), Functions::of(&build.program));
    let mut lines = Lines::new(&build.program, own_sources);
    let place_of = |address| Place { function: functions.number_at(address), line: lines.number_at(address) };
    let state = match build.machine.profiling.clock {
        Clock::Outside => from_outside(build, patience(frames), place_of, &mut ledger)?,
        Clock::Inside { sample_cycles } => from_inside(build, patience(frames), sample_cycles, place_of, &mut ledger)?,
    };
    ledger.frames.truncate(frames as usize);
    Ok(Timing { frames: ledger.frames, functions, lines: lines.names, stack_room: build.program.usage().stack, state })
}

fn from_outside(
    build: &Build,
    video_frames: u32,
    mut place_of: impl FnMut(u32) -> Place,
    ledger: &mut Ledger,
) -> Result<u32> {
    let (stack_top, stack_room) = (build.program.symbol("__stack_top")?, build.program.usage().stack);
    let (mut session, mut last_code) = (build.console(build.machine.headless_emulator()).start_recording()?, 0);
    session.record_in_parts(video_frames, Some(build.program.symbol(LAST_MARK)?), |instructions| {
        for instruction in instructions {
            if std::mem::replace(&mut last_code, instruction.watched) != instruction.watched {
                Mark::from_code(last_code).into_iter().for_each(|mark| ledger.mark(mark));
            }
            // Firmware has a stack of its own.
            let depth = stack_top.wrapping_sub(instruction.stack) & ADDRESS_MASK;
            ledger.mark(Mark::Used(Gauge::Stack, if depth <= 2 * stack_room { depth } else { 0 }));
            ledger.spend(instruction.cycles, Some(place_of(instruction.address)));
        }
    })?;
    Ok(session.finished().ok_or(Error::Hung { video_frames, function: None })?.state)
}

fn from_inside(
    build: &Build,
    video_frames: u32,
    sample_cycles: u32,
    mut place_of: impl FnMut(u32) -> Place,
    ledger: &mut Ledger,
) -> Result<u32> {
    let reset = build.program.symbol("__m68k_rt_reset")?;
    let console = build.console(build.machine.headless_emulator());
    let run = console.run(Headless { video_frames, screenshot: false }, |event| {
        let Event::Marks(marks) = event else { return };
        for [cycles, code] in marks {
            ledger.spend(cycles, None);
            match Mark::from_code(code) {
                Some(Mark::Sample(offset)) => ledger.sample(sample_cycles, place_of((reset + offset) & ADDRESS_MASK)),
                mark => mark.into_iter().for_each(|mark| ledger.mark(mark)),
            }
        }
    })?;
    Ok(run.outcome.map_err(|crash| miette!(crash))?.state)
}
