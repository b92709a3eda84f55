//! Works the debugger that FS-UAE has on its terminal, which is meant for a person.

use telson_emulators::probe::{PC, Probe, Registers, SR};
use telson_emulators::{Error, Link, Message, Result, Sandbox};

pub const SETTINGS: &str = "console_debugger = 1\nkeyboard_key_pause = action_enter_debugger\n";

/// Only a key opens the debugger. This presses that from inside whenever it finds the file `stop`, and removes the file.
pub const KEY_PRESSER: &str = r#"#include <pthread.h>
#include <unistd.h>
enum { KEY_DOWN = 0x300, PAUSE = 72, IS_SCANCODE = 1 << 30 };
int SDL_PushEvent(void *event);
static void *watch(void *unused) {
    for (;; usleep(20000))
        for (int is_up = unlink("stop") ? 2 : 0; is_up < 2; is_up++)
            SDL_PushEvent((int[16]){KEY_DOWN + is_up, 0, 0, !is_up, PAUSE, IS_SCANCODE | PAUSE});
    return unused;
}
__attribute__((constructor)) static void start(void) {
    pthread_t thread;
    pthread_create(&thread, 0, watch, 0);
}
"#;

/// What it says on stopping may come in the middle of a line of the game's. It starts with one of these,
/// and the last comes before the registers.
const STOPPING: [&str; 4] =
    ["Breakpoint at ", "Memwatch ", "WARNING: Activated debugger", " -- stub -- activate_console"];
const STOPPED: &str = "Next PC: ";
const PROMPT: char = '>';
/// The prompt ends no line, so each command is followed by a sum, whose answer does.
const SUM: [&str; 2] = ["?0", " = 0 = 0\n"];
/// A game's first line says where it has been loaded. This runs until the serial port sends the mark at a line's end.
const RUN_TO_A_LINE: &str = "w 0 dff030 2 W 17e\ng\n";
/// This runs for 40 lines of the picture, in which the rest of that record goes out.
const RUN_PAST_IT: &str = "w 0\nfs 40\n";
const BYTES_PER_LINE: usize = 16;
/// It prints no more for one command.
const MOST_LINES: usize = 400;
/// The status register's fields, each with the place of its lowest bit.
const FLAGS: [(&str, u32); 7] = [("S=", 13), ("IMASK=", 8), ("X=", 4), ("N=", 3), ("Z=", 2), ("V=", 1), ("C=", 0)];

#[derive(Default)]
pub struct Terminal {
    is_at_a_line: bool,
    is_stopping: bool,
    /// The start of a line of the game's.
    unfinished: String,
}

/// Returns all that a command prints.
fn ask(link: &mut Link, command: &str) -> Result<String> {
    link.type_in(&format!("{command}\n{}\n", SUM[0]));
    let mut answer = String::new();
    while !answer.ends_with(SUM[1]) {
        answer += &link.next_piece()?.ok_or_else(|| link.quit())?;
    }
    Ok(answer)
}

impl Probe for Terminal {
    fn resume(&mut self, link: &mut Link) {
        link.type_in("g\n");
    }

    fn receive(&mut self, link: &mut Link) -> Result<Message> {
        while let Some(piece) = link.next_piece()?.map(|piece| piece.replace(PROMPT, "")) {
            if self.is_stopping {
                self.is_stopping = !piece.starts_with(STOPPED);
                if !self.is_stopping {
                    return Ok(Message::Reply(piece));
                }
            } else if let Some(start) = STOPPING.iter().find_map(|words| piece.find(words)) {
                self.unfinished += &piece[..start];
                self.is_stopping = piece.contains(STOPPING[3]);
            } else {
                match Message::in_piece(&(std::mem::take(&mut self.unfinished) + &piece)) {
                    Some(line @ Message::Game(_)) => return Ok(line),
                    _ => link.keep(piece.trim()),
                }
            }
        }
        Ok(Message::Closed)
    }

    fn ask_to_stop(&mut self, sandbox: &Sandbox) -> Result<()> {
        sandbox.write("stop", "")
    }

    fn loads_program(&self) -> bool {
        true
    }

    fn boot(&mut self, link: &mut Link) {
        link.type_in(if self.is_at_a_line { RUN_PAST_IT } else { RUN_TO_A_LINE });
        self.is_at_a_line ^= true;
    }

    fn most_breakpoints(&self) -> usize {
        20
    }

    /// One command adds or removes it.
    fn set_breakpoint(&mut self, link: &mut Link, address: u32, _: bool) -> Result<()> {
        ask(link, &format!("f {address:x}")).map(drop)
    }

    fn registers(&mut self, link: &mut Link) -> Result<Registers> {
        let answer = ask(link, "r")?;
        registers_in(&answer).ok_or_else(|| Error::Garbled(format!("`{answer}` as registers")))
    }

    fn set_register(&mut self, link: &mut Link, number: usize, value: u32) -> Result<()> {
        ask(link, &format!("r {} {value:x}", name_of(number))).map(drop)
    }

    /// It does not read the chips' registers, and shows stars for them.
    fn read(&mut self, link: &mut Link, address: u32, bytes: usize) -> Result<Vec<u8>> {
        let mut answer = String::new();
        for offset in (0..bytes).step_by(MOST_LINES * BYTES_PER_LINE) {
            let lines = (bytes - offset).div_ceil(BYTES_PER_LINE).min(MOST_LINES);
            let dump = ask(link, &format!("m {:x} {lines:x}", address as usize + offset))?;
            answer.extend(dump.split_inclusive('\n').take(lines));
        }
        let lines = answer.lines().map(|line| line.trim_start_matches(PROMPT));
        let words = lines.flat_map(|line| (0..BYTES_PER_LINE / 2).map(|word| line.get(9 + 5 * word..13 + 5 * word)));
        let numbers = words.map(|word| word.and_then(|word| u16::from_str_radix(word, 16).ok()).unwrap_or(0));
        Ok(numbers.flat_map(u16::to_be_bytes).chain(std::iter::repeat(0)).take(bytes).collect())
    }

    fn write(&mut self, link: &mut Link, address: u32, bytes: &[u8]) -> Result<()> {
        for (start, line) in (address..).step_by(BYTES_PER_LINE).zip(bytes.chunks(BYTES_PER_LINE)) {
            ask(link, &format!("W {start:x}{}", String::from_iter(line.iter().map(|byte| format!(" {byte:02x}")))))?;
        }
        Ok(())
    }
}

fn name_of(register: usize) -> String {
    format!("{}{}", if register < 8 { 'D' } else { 'A' }, register % 8)
}

fn registers_in(answer: &str) -> Option<Registers> {
    let number = |text: &str| u32::from_str_radix(text.split_whitespace().next()?, 16).ok();
    let after = |name: &str| number(answer.split_once(&format!(" {name}"))?.1);
    let mut registers = [0; 18];
    for (place, register) in registers[..SR].iter_mut().enumerate() {
        *register = after(&(name_of(place) + " "))?;
    }
    registers[SR] = FLAGS.into_iter().map(|(name, place)| Some(after(name)? << place)).sum::<Option<u32>>()?;
    // The line before has the next instruction, after its address.
    registers[PC] = number(answer.split_once(STOPPED)?.0.lines().last()?)?;
    Some(registers)
}
