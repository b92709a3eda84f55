//! Builds the test program once, and makes a cartridge for each of its scenarios.

use std::path::Path;
use std::sync::LazyLock;

use telson::Buttons;
use telson_emulators::{Console, Emulator, Event, Headless, Run};
use telson_machine_megadrive::MEGA_DRIVE;
use telson_machine_megadrive::cartridge::Cartridge;
use telson_toolchain::{Build, Program, Toolchain};

/// More than any scenario that ends needs.
pub const VIDEO_FRAMES: u32 = 200;

pub static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../hal/m68k-rt/scenarios/Cargo.toml");
    let build =
        Build { manifest: &manifest, memory_map: &MEGA_DRIVE.memory_map, features: &[], environment: &[], lines: None };
    Toolchain::find().and_then(|toolchain| toolchain.build(&build)).unwrap_or_else(|error| panic!("{error}"))
});

pub struct Scenario(Cartridge);

impl Scenario {
    pub fn new(name: &str) -> Self {
        let cartridge = Cartridge::new(&PROGRAM, "Scenarios", 1).unwrap();
        Self(cartridge.with_replay(name.bytes().map(u16::from)).unwrap())
    }

    pub fn on<'a>(&'a self, emulator: &'a dyn Emulator) -> Console<'a> {
        Console::new(emulator, &self.0, &PROGRAM)
    }
}

pub fn run(console: Console, screenshot: bool) -> (Run, Vec<Event>) {
    let mut events = Vec::new();
    let run = console.run(Headless { video_frames: VIDEO_FRAMES, screenshot }, |event| events.push(event));
    (run.unwrap_or_else(|error| panic!("{error}")), events)
}

/// Runs a scenario that should finish, and returns its result and its log.
pub fn finish(emulator: &'static dyn Emulator, name: &str) -> (u32, Vec<String>) {
    let (run, events) = run(Scenario::new(name).on(emulator), false);
    (run.outcome.unwrap().state, log(&events))
}

pub fn log(events: &[Event]) -> Vec<String> {
    events.iter().filter_map(|event| if let Event::Log(line) = event { Some(line.to_string()) } else { None }).collect()
}

/// What the scenario `pads` logs, given whether each pad has six buttons and which are held.
pub fn pads_line(pads: [(bool, Buttons); 2]) -> String {
    format!("{:?}", pads.map(|(has_six, held)| (has_six, held.bits())))
}
