//! Panics and CPU exceptions, in the log and on the screen.

use image::RgbImage;
use m68k_rt::font;
use m68k_rt::wire::Registers;
use telson_emulators::{Crash, Emulator, Error, Event};
use telson_machine_megadrive::emulators::{BLASTEM, MAME};

use crate::scenario::{PROGRAM, Scenario, VIDEO_FRAMES, run};

tests! {
    each: [
        a_panic_shows_its_message_and_place,
        an_exception_shows_its_address_and_registers,
        address_errors_name_the_access,
        other_exceptions_are_named,
        endless_recursion_is_a_stack_overflow
    ],
    once: [
        running_out_of_memory_says_how_much,
        an_endless_message_is_cut,
        a_crash_within_a_crash_keeps_the_first_place,
        a_crash_while_reporting_one_is_still_reported,
        a_crash_cuts_a_log_line_short,
        a_reset_recovers_from_a_crash
    ]
}

const OUT_OF_BOUNDS: &str = "panic: index out of bounds: the len is 3 but the index is 9";

fn crash(emulator: &'static dyn Emulator, name: &str) -> Crash {
    let (run, events) = run(Scenario::new(name).on(emulator), false);
    let crash = run.outcome.unwrap_err();
    assert_eq!(events, [Event::Crashed(crash.clone())]);
    crash
}

fn crash_and_screen(emulator: &'static dyn Emulator, name: &str) -> (Crash, String) {
    let (run, _) = run(Scenario::new(name).on(emulator), true);
    (run.outcome.unwrap_err(), read_text(&run.screenshot.unwrap()))
}

/// The words on a screen of white characters.
fn read_text(screen: &RgbImage) -> String {
    let character = |left: u32, top: u32| {
        let is_white = |x, y| screen.get_pixel(left + x, top + y).0 == [255; 3];
        let rows = [0, 1, 2, 3, 4, 5, 6, 7].map(|y| (0..8).fold(0, |bits, x| bits << 1 | u8::from(is_white(x, y))));
        let index = font::GLYPHS.iter().position(|glyph| *glyph == rows).expect("every cell holds a character");
        char::from(font::FIRST + index as u8)
    };
    let cells = (0..screen.height()).step_by(8).flat_map(|top| (0..screen.width()).step_by(8).map(move |x| (x, top)));
    let text: String = cells.map(|(left, top)| character(left, top)).collect();
    words(&text)
}

fn words(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The file and line where `code` is.
fn place_of(code: &str) -> String {
    let source = include_str!("../../../../../hal/m68k-rt/scenarios/src/faults.rs");
    format!("src/faults.rs:{}", source.lines().position(|line| line.contains(code)).unwrap() + 1)
}

fn register(crash: &Crash, name: &str) -> u32 {
    crash.registers.0[Registers::NAMES.iter().position(|&other| other == name).unwrap()]
}

fn a_panic_shows_its_message_and_place(emulator: &'static dyn Emulator) {
    let (Crash { cause, place, registers, .. }, screen) = crash_and_screen(emulator, "panic");
    assert_eq!([&cause, &place], [OUT_OF_BOUNDS, &place_of("[1, 2, 3]")]);
    assert_eq!(screen, words(&format!("THE GAME HAS CRASHED {cause} {place} {registers}")));
}

fn an_exception_shows_its_address_and_registers(emulator: &'static dyn Emulator) {
    let (crash, screen) = crash_and_screen(emulator, "illegal instruction");
    let (pc, registers) = (register(&crash, "PC"), &crash.registers);
    assert_eq!(crash.place, format!("{pc:#08x} in `scenarios::faults::illegal_instruction`"));
    assert_eq!([register(&crash, "D3"), register(&crash, "A4")], [0x1234_5678, 0xAB_CDEF]);
    assert_eq!(register(&crash, "SR") & 0xFF00, 0x2700);
    assert!((PROGRAM.symbol("__heap_end").unwrap()..0x100_0000).contains(&register(&crash, "SP")));
    assert_eq!(screen, words(&format!("THE GAME HAS CRASHED illegal instruction near PC {pc:08X} {registers}")));
}

fn assert_exception(emulator: &'static dyn Emulator, name: &str, cause: &str) {
    let crash = crash(emulator, name);
    assert_eq!(crash.cause, cause);
    assert!(crash.place.ends_with(&format!("`scenarios::faults::{}`", name.replace(' ', "_"))), "{crash}");
}

fn address_errors_name_the_access(emulator: &'static dyn Emulator) {
    assert_exception(emulator, "odd read", "address error reading 00FF8001");
    assert_exception(emulator, "odd write", "address error writing 00FF8001");
}

fn other_exceptions_are_named(emulator: &'static dyn Emulator) {
    assert_exception(emulator, "division by zero", "division by zero");
    assert_exception(emulator, "unhandled trap", "TRAP instruction");
}

fn endless_recursion_is_a_stack_overflow(emulator: &'static dyn Emulator) {
    let crash = crash(emulator, "endless recursion");
    assert_eq!(crash.cause, "stack overflow");
    assert!(crash.place.ends_with("endless_recursion::descend`"), "{crash}");
}

fn running_out_of_memory_says_how_much() {
    let heap = PROGRAM.usage().heap;
    let expected = format!("panic: out of memory: no room for 100000 bytes in a heap of {heap} with 0 in use");
    assert_eq!(crash(BLASTEM, "out of memory").cause, expected);
}

fn an_endless_message_is_cut() {
    assert_eq!(crash(BLASTEM, "long panic").cause, format!("panic: 1{}", "é".repeat(156)));
}

fn a_crash_within_a_crash_keeps_the_first_place() {
    for (name, code) in [("panic in a panic", "Crashing(panic)"), ("fault in a panic", "Crashing(odd_read)")] {
        let crash = crash(BLASTEM, name);
        assert_eq!(crash.cause, "panic, and another crash while formatting its message");
        assert_eq!(crash.place, place_of(code));
    }
}

fn a_crash_while_reporting_one_is_still_reported() {
    let scenario = Scenario::new("late panic");
    let mut session = scenario.on(BLASTEM).start().unwrap();
    session.advance(1).unwrap();
    // Nothing that a game does can fault at this stage, so the handler is told that it has reached it.
    session.write(PROGRAM.symbol("m68k_rt::crash::handler::STAGE").unwrap(), b"SEND").unwrap();
    let error = session.advance(VIDEO_FRAMES).unwrap_err();
    assert!(error.to_string().starts_with("the game crashed: another crash while reporting a crash"));
}

fn a_crash_cuts_a_log_line_short() {
    assert_eq!(crash(BLASTEM, "panic in a log").cause, OUT_OF_BOUNDS);
}

fn a_reset_recovers_from_a_crash() {
    let scenario = Scenario::new("late panic");
    let mut session = scenario.on(MAME).start().unwrap();
    for _ in 0..2 {
        assert!(matches!(session.advance(VIDEO_FRAMES), Err(Error::Crashed(crash)) if crash.cause == OUT_OF_BOUNDS));
        session.reset().unwrap();
    }
}
