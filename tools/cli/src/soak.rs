//! `telson soak`.

use miette::{Result, ensure};
use telson::asset::Devices;
use telson::hal::{Extras, Replay};
use telson::{Buttons, Key, Point, Random};
use telson_emulators::Headless;
use telson_host::Input;
use telson_machine::{files, patience, say, strict};

use crate::arguments::SoakArguments;
use crate::{open_game, targets};

const INPUT_FILE: &str = "target/telson/soak.input";
/// A difference that lasts this many frames is noticed.
const CHECKPOINT_FRAMES: u16 = 64;
/// With a mean of half this, the most frames that can be asked for fit in an Amiga's replay.
const LONGEST_HOLD: i16 = 60;

pub fn run(SoakArguments { dir, target, frames, seed, strict }: SoakArguments) -> Result<()> {
    let game = open_game(&dir)?;
    let input = random_input(seed, frames, game.project.settings.devices);
    let (input_file, mut replay) = (dir.join(INPUT_FILE), input.replay(frames));
    files::write(&input_file, input.to_string())?;
    Replay::add_checkpoints(&mut replay, CHECKPOINT_FRAMES);
    say(format_args!("The input is in {}", input_file.display()));

    let on_host = telson_machine_host::reference(&game)?;
    for machine in target.map_or_else(|| targets::machines().collect(), |machine| vec![machine]) {
        let (emulator, video) = (machine.emulators[0], machine.videos[0]);
        let expected = on_host.state_after(replay.clone(), video)?;
        let build = machine.build_quietly(&game)?.replaying(&replay)?;
        if strict {
            strict::compare(strict::check(&*build.image, &build.program, frames, video)?, expected, "on the host")?;
        }
        let headless = Headless { video_frames: patience(frames), screenshot: false };
        let finished = build.console(emulator).run(headless, drop)?.outcome?;
        ensure!(
            finished.state == expected,
            help = "Find the first frame that differs with `telson run --headless` and that input.",
            "the {} and the host have differed",
            machine.name
        );
        say(format_args!("{}: {frames} frames in {emulator}, in step with the host", machine.name));
    }
    Ok(())
}

/// Any chord on any pad, opposite directions included. Start is rare and right is common, so that play gets somewhere.
fn random_input(seed: u32, frames: u32, devices: Devices) -> Input {
    let (mut input, mut random, mut frame) = (Input::default(), Random::seeded(seed), 1);
    while frame <= frames {
        let mut chord = || {
            let chord = Buttons::from_bits(random.bits() & random.bits() & 0xFFF & !Buttons::START.bits());
            let mut one_in = |times, button| if random.one_in(times) { button } else { Buttons::NONE };
            chord | one_in(2, Buttons::RIGHT) | one_in(2, Buttons::A) | one_in(16, Buttons::START)
        };
        let (pads, mut extras) = ([chord(), chord()], Extras::NONE);
        extras.pads[..devices.players - 2].fill_with(chord);
        if devices.has_mouse {
            extras.mouse = Point::new(random.within(-4..5), random.within(-4..5));
        }
        if devices.has_keys {
            extras.keys.set(Key::NAMED[random.within(0..Key::NAMED.len() as i16) as usize].1, true);
        }
        input.hold_from(frame, pads, extras);
        // Those take four times the room.
        frame += random.within(1..LONGEST_HOLD * if devices.has_extras() { 4 } else { 1 }) as u32;
    }
    input
}
