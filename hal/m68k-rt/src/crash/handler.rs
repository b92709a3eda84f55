//! The two ways into a crash, and the one way out.

use core::fmt::Write;
use core::panic::PanicInfo;

use heapless::String;
use heapless::string::StringView;

use super::Screen;
use super::exception::Exception;
use super::screen::hexadecimal;
use crate::wire::{Crashed, Kind, Registers};
use crate::{machine, report};

/// Bytes kept of a cause, and of a place.
const CAUSE_BYTES: usize = 320;
const PLACE_BYTES: usize = 140;
/// Leaves room in the place for a colon and a line number.
const FILE_BYTES: usize = PLACE_BYTES - 11;

// How far the handling of a crash has come. Any other value means that none has begun, so a wild
// write that caused the crash is unlikely to hide it.
const FORMATTING: u32 = u32::from_be_bytes(*b"FRMT");
const SENDING: u32 = u32::from_be_bytes(*b"SEND");
const SHOWING: u32 = u32::from_be_bytes(*b"SHOW");

static mut STAGE: u32 = 0;
/// The file and line of the panic whose message is being formatted.
static mut PANIC_PLACE: (&str, u32) = ("", 0);

unsafe extern "C" {
    static mut __m68k_rt_registers: Registers;
    static mut __m68k_rt_exception: Exception;
    /// Fills in `__m68k_rt_registers` and masks interrupts.
    safe fn __m68k_rt_save_registers();
}

/// The linker knows this function by its first call, so it must not be merged with a caller.
#[panic_handler]
#[inline(never)]
fn panic(info: &PanicInfo) -> ! {
    __m68k_rt_save_registers();
    give_up_if_nested();
    let place = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    // SAFETY: interrupts are masked for good. The compiler puts file names in ROM.
    unsafe { PANIC_PLACE = (&*core::ptr::from_ref(place.0), place.1) };

    // This runs the game's own `Display` code, which may crash in turn.
    set_stage(FORMATTING);
    let mut cause = String::<CAUSE_BYTES>::new();
    _ = write!(Text(&mut cause), "panic: {}", info.message());
    finish(&cause, Some(place))
}

/// `asm/exceptions.s` jumps here on a fresh stack, with interrupts masked.
#[cold]
#[unsafe(no_mangle)]
extern "C" fn __m68k_rt_handle_exception() -> ! {
    give_up_if_nested();
    let mut cause = String::<CAUSE_BYTES>::new();
    // SAFETY: it has just been filled in, and nothing else runs.
    _ = unsafe { __m68k_rt_exception }.describe(&mut Text(&mut cause));
    finish(&cause, None)
}

/// Each crash within the handler skips the stage that caused it.
#[inline(never)]
fn give_up_if_nested() {
    // SAFETY: interrupts are masked for good, and the place is set before its stage is.
    match unsafe { (&raw const STAGE).read_volatile() } {
        FORMATTING => finish("panic, and another crash while formatting its message", Some(unsafe { PANIC_PLACE })),
        SENDING => {
            set_stage(SHOWING);
            let cause = "another crash while reporting a crash";
            send(cause, "");
            show(cause, "")
        }
        SHOWING => report::halt(),
        _ => {}
    }
}

#[inline(never)]
fn finish(cause: &str, file_and_line: Option<(&str, u32)>) -> ! {
    set_stage(SENDING);
    let mut place = String::<PLACE_BYTES>::new();
    if let Some((file, line)) = file_and_line {
        // The end of a long path says the most.
        let start = file.ceil_char_boundary(file.len().saturating_sub(FILE_BYTES));
        _ = write!(Text(&mut place), "{}:{line}", file.get(start..).unwrap_or_default());
    }

    machine::prepare_for_crash();
    send(cause, &place);

    set_stage(SHOWING);
    if file_and_line.is_none() {
        _ = Text(&mut place).write_str("near PC ");
        for digit in hexadecimal(crashed(cause, "").registers.pc()) {
            _ = Text(&mut place).write_char(digit.into());
        }
    }
    show(cause, &place)
}

#[inline(never)]
fn send(cause: &str, place: &str) {
    report::begin(Kind::Crashed);
    crashed(cause, place).write(report::write);
    report::end();
}

#[inline(never)]
fn show(cause: &str, place: &str) -> ! {
    machine::show_crash(&Screen::new(&crashed(cause, place)));
    report::halt()
}

fn crashed<'a>(cause: &'a str, place: &'a str) -> Crashed<'a> {
    Crashed {
        // SAFETY: both ways into a crash fill them in, and nothing else runs.
        registers: unsafe { __m68k_rt_registers },
        place,
        cause,
    }
}

fn set_stage(stage: u32) {
    // SAFETY: interrupts are masked for good. Volatile, since an exception may read it at any time.
    unsafe { (&raw mut STAGE).write_volatile(stage) }
}

/// Writes to a string, which keeps the start of whatever is too long for it.
struct Text<'a>(&'a mut StringView);

impl Write for Text<'_> {
    #[inline(never)]
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        let end = text.floor_char_boundary(self.0.capacity() - self.0.len());
        _ = self.0.push_str(text.get(..end).unwrap_or_default());
        // An error stops a formatter that would go on for ever.
        if end == text.len() { Ok(()) } else { Err(core::fmt::Error) }
    }

    #[inline(never)]
    fn write_char(&mut self, character: char) -> core::fmt::Result {
        self.write_str(character.encode_utf8(&mut [0; 4]))
    }
}
