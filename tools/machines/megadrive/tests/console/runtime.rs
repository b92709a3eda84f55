//! Start-up, interrupts, the heap and the log.

use telson_emulators::{Emulator, Event, Finished, Trace};
use telson_machine_megadrive::emulators::MAME;

use crate::scenario::{Scenario, VIDEO_FRAMES, finish, log, run};

tests! {
    each: [
        start_up_does_not_trust_ram,
        critical_sections_nest,
        handlers_run_and_keep_the_registers,
        freed_memory_is_used_again,
        log_lines_arrive_decoded_and_in_order
    ],
    once: [
        a_reset_sets_statics_and_heap_up_again,
        tmss_is_unlocked_before_any_video_access,
        the_quick_command_is_right_for_every_address
    ]
}

const FRESH_STATICS: [&str; 1] = ["INFO  [1, 2, 3] and 0 not zero"];

fn start_up_does_not_trust_ram(emulator: &'static dyn Emulator) {
    let scenario = Scenario::new("statics");
    let mut session = scenario.on(emulator).start().unwrap();
    session.write(0xFF_0000, &[0xA5; 0x1_0000]).unwrap();
    assert_eq!(log(&session.advance(VIDEO_FRAMES).unwrap()), FRESH_STATICS);
    assert_eq!(session.read(0xFF_0000, 1000).unwrap(), [0xA5; 1000], "only the statics are cleared");
}

fn a_reset_sets_statics_and_heap_up_again() {
    let scenario = Scenario::new("statics");
    let mut session = scenario.on(MAME).start().unwrap();
    session.write_u16(0xFF_0000, 0x1234).unwrap();
    for _ in 0..3 {
        assert_eq!(log(&session.advance(VIDEO_FRAMES).unwrap()), FRESH_STATICS);
        assert_eq!(session.finished().unwrap().state, 100, "bytes in use on the heap");
        session.reset().unwrap();
    }
    assert_eq!(session.read_u16(0xFF_0000).unwrap(), 0x1234, "the button leaves RAM alone");
}

fn tmss_is_unlocked_before_any_video_access() {
    let scenario = Scenario::new("idle");
    let mut session = scenario.on(MAME).start().unwrap();
    session.watch(0xA1_4000..=0xA1_4003).unwrap();
    session.watch(0xC0_0000..=0xC0_001F).unwrap();
    session.advance(1).unwrap();
    let write = |address, text: &[u8; 2]| (address, Some(u16::from_be_bytes(*text)));
    let accesses: Vec<_> = session.accesses().unwrap().iter().map(|access| (access.address, access.written)).collect();
    assert_eq!(accesses[..3], [write(0xA1_4000, b"SE"), write(0xA1_4002, b"GA"), (0xC0_0004, None)]);
}

fn the_quick_command_is_right_for_every_address() {
    assert_eq!(finish(MAME, "commands").0, 0x1_0000);
}

fn critical_sections_nest(emulator: &'static dyn Emulator) {
    assert_eq!(finish(emulator, "critical sections").1, ["INFO  before 1, inner 0, outer 0, after 1"]);
}

fn handlers_run_and_keep_the_registers(emulator: &'static dyn Emulator) {
    let (sum, log) = finish(emulator, "interrupts");
    assert_eq!(sum, (0..20_000).fold(0, |sum: u32, number| sum.rotate_left(3) ^ number));
    assert_eq!(log, ["INFO  28 line interrupts"], "one for every eight lines");
}

fn freed_memory_is_used_again(emulator: &'static dyn Emulator) {
    let (in_use, log) = finish(emulator, "heap");
    assert_eq!(log, ["INFO  sum 338350", "INFO  too much is refused: true"]);
    assert_eq!(in_use, 0);
}

fn log_lines_arrive_decoded_and_in_order(emulator: &'static dyn Emulator) {
    let (run, events) = run(Scenario::new("log").on(emulator), false);
    let expected = [
        "INFO  200 -2 0xdeadbeef -5000000000 1.5 true",
        "WARN  Some(Coins { count: 300, at: (-1, 2) })",
        &format!("ERROR $Zoë#00 H.\n {:?}", [7; 100]),
        "no level",
    ];
    assert_eq!(log(&events), expected);
    assert_eq!(events[1], Event::Trace(Trace { frame: 70_000, step: 0x1064 }));
    assert_eq!(run.outcome, Ok(Finished { state: 0, frames: 70_000, lost_frames: 2 }));
}
