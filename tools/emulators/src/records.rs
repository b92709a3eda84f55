//! Turns the characters that a game sends into events.

use std::fmt;

use defmt_decoder::Table;
use log::Level;
use m68k_rt::wire::{Crashed, Finished, Kind, Registers, Token, Trace};
use telson::Buttons;
use telson::hal::Extras;
use telson_toolchain::Program;

use crate::{Error, Result};

/// Something that the game reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A log message.
    Log(Log),
    /// A step of the frame ran.
    Trace(Trace),
    /// Marks of a profile, each as the cycles since the last and its code.
    Marks(Vec<[u32; 2]>),
    /// An engine frame, and the input from then on.
    Pads(u32, [Buttons; 2], Extras),
    /// The game has just crashed.
    Crashed(Crash),
}

/// A decoded `defmt` message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    /// Its level. `println!` has none.
    pub level: Option<Level>,
    /// The message, with its arguments filled in.
    pub text: String,
}

impl fmt::Display for Log {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(level) = self.level {
            write!(formatter, "{level:5} ")?;
        }
        formatter.write_str(&self.text)
    }
}

/// A panic or a CPU exception.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
#[error("the game crashed: {cause}\nat {place}\n{registers}")]
pub struct Crash {
    /// What went wrong.
    pub cause: String,
    /// A panic's file and line, or an exception's address and function.
    pub place: String,
    /// An address in the instruction that caused an exception, as the program was linked.
    pub address: Option<u32>,
    /// The processor's registers.
    pub registers: Box<Registers>,
}

impl Crash {
    fn new(crashed: Crashed, program: &Program, moved_by: u32) -> Self {
        let pc = crashed.registers.pc().wrapping_sub(moved_by);
        let place = match (crashed.place, program.function_at(pc)) {
            ("", Some(function)) => format!("{pc:#08x} in `{function}`"),
            ("", None) => format!("{pc:#08x}, outside any function"),
            (file_and_line, _) => file_and_line.into(),
        };
        // The processor has gone past the start of any instruction that it could begin.
        let is_refused = ["illegal instruction", "privilege violation"].iter().any(|it| crashed.cause.starts_with(it));
        let address = crashed.place.is_empty().then_some(pc.wrapping_sub((!is_refused).into()));
        Self { cause: crashed.cause.into(), place, address, registers: crashed.registers.into() }
    }
}

/// Follows the records that a program sends.
pub struct Decoder<'a> {
    program: &'a Program,
    /// The program's log strings, read when the first message needs them.
    strings: Option<Table>,
    kind: Option<Kind>,
    digits: Vec<u8>,
    /// From where the program was linked to where it runs.
    pub(crate) moved_by: u32,
    /// How the game ended, once it has.
    pub outcome: Option<std::result::Result<Finished, Crash>>,
    /// An offset in the store and what the game has written there, until that is taken.
    pub(crate) stored: Option<(usize, Vec<u8>)>,
    /// The disk that the game has asked for, until that is taken.
    pub(crate) wanted_disk: Option<usize>,
    /// Whether the game has sent its last record.
    pub is_halted: bool,
}

impl<'a> Decoder<'a> {
    /// Starts at the beginning of a run of `program`.
    pub fn new(program: &'a Program) -> Self {
        Self {
            program,
            strings: None,
            kind: None,
            digits: Vec::new(),
            moved_by: 0,
            outcome: None,
            stored: None,
            wanted_disk: None,
            is_halted: false,
        }
    }

    /// Takes in a line, and passes on the events that it completes.
    pub fn feed(&mut self, line: &str, on_event: &mut dyn FnMut(Event)) -> Result<()> {
        for token in line.bytes().filter_map(Token::parse) {
            match token {
                Token::Begin(kind) => (self.kind, self.digits) = (Some(kind), Vec::new()),
                Token::Digit(digit) => self.digits.push(digit),
                Token::End => self.end_record()?.into_iter().for_each(&mut *on_event),
            }
        }
        Ok(())
    }

    fn end_record(&mut self) -> Result<Option<Event>> {
        let Some(kind) = self.kind.take() else { return Ok(None) };
        // Interrupt handlers outlive a finished game, for however long the emulator takes to pause.
        if let (Some(Ok(_)), Kind::Log | Kind::Trace | Kind::Marks) = (&self.outcome, kind) {
            return Ok(None);
        }
        let bytes: Vec<u8> = self.digits.as_chunks().0.iter().map(|[high, low]| high << 4 | low).collect();
        let garbled = || Error::Garbled(format!("the game's {kind:?} record {}", hex::encode(&bytes)));
        Ok(match kind {
            Kind::Log => Some(Event::Log(self.log(&bytes)?.ok_or_else(garbled)?)),
            Kind::Trace => Some(Event::Trace(Trace::from_bytes(&bytes).ok_or_else(garbled)?)),
            Kind::Marks => {
                let pairs = bytes.as_chunks().0.as_chunks().0.iter();
                Some(Event::Marks(pairs.map(|pair: &[[u8; 4]; 2]| pair.map(u32::from_be_bytes)).collect()))
            }
            Kind::Pads => {
                let (frame, pads) = bytes.split_first_chunk().ok_or_else(garbled)?;
                let words = Vec::from_iter(pads.as_chunks().0.iter().copied().map(u16::from_be_bytes));
                let (pads, extras) = words.split_first_chunk().ok_or_else(garbled)?;
                let extras = extras.first_chunk().copied().map_or(Extras::NONE, Extras::from_words);
                Some(Event::Pads(u32::from_be_bytes(*frame), pads.map(Buttons::from_bits), extras))
            }
            Kind::Stored => {
                let (offset, written) = bytes.split_first_chunk().ok_or_else(garbled)?;
                self.stored = Some((u16::from_be_bytes(*offset).into(), written.into()));
                None
            }
            Kind::Wanted => {
                self.wanted_disk = Some((*bytes.first().ok_or_else(garbled)?).into());
                None
            }
            Kind::Crashed => {
                let crash = Crash::new(Crashed::from_bytes(&bytes).ok_or_else(garbled)?, self.program, self.moved_by);
                self.outcome = Some(Err(crash.clone()));
                Some(Event::Crashed(crash))
            }
            Kind::Finished => {
                self.outcome = Some(Ok(Finished::from_bytes(&bytes).ok_or_else(garbled)?));
                None
            }
            Kind::Moved => {
                let start = u32::from_be_bytes(*bytes.first_chunk().ok_or_else(garbled)?);
                self.moved_by = start.wrapping_sub(self.program.symbol("__m68k_rt_reset")?);
                None
            }
            Kind::Halted => {
                self.is_halted = true;
                None
            }
        })
    }

    fn log(&mut self, bytes: &[u8]) -> Result<Option<Log>> {
        if self.strings.is_none() {
            self.strings = Table::parse(self.program.elf())
                .map_err(|error| Error::Garbled(format!("the game's log strings: {error}")))?;
        }
        let decoded = self.strings.as_ref().and_then(|strings| strings.decode(bytes).ok());
        Ok(decoded.map(|(frame, _)| Log {
            level: frame.level().and_then(|level| level.as_str().parse().ok()),
            text: frame.display_message().to_string(),
        }))
    }
}
