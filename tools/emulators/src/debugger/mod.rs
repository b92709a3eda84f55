//! A game that stops at breakpoints, for GDB.
//!
//! GDB never talks to an emulator itself. BlastEm's stub quits at a packet that it does not know and cannot be
//! interrupted, FS-UAE has none, and the game's log and saves need looking after in all of them.

mod gdb;
pub mod probe;
mod successors;

use std::collections::BTreeSet;
use std::time::Instant;

use self::probe::{PC, Probe, Registers, SP, SR};
use crate::session::GLANCE;
use crate::{Error, Event, Message, Result, Session};

/// The 68000 has 24 address lines.
const ADDRESS_MASK: u32 = 0xFF_FFFF;
const INTERRUPT_MASK: u32 = 0x0700;
/// What the processor and `start.s` push on the way into a handler.
const INTERRUPT_BYTES: u32 = 6 + 16;
/// A step takes up to two breakpoints.
const STEP_BREAKPOINTS: usize = 2;
/// How far into the reset code its `lea` has the top of the stack.
const STACK_TOP_IN_RESET: u32 = 6;
const LARGEST_STACK: u32 = 96 << 10;

/// Why a game is not running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    /// It is at its start, at a breakpoint or at the end of a step.
    Arrived,
    Interrupted,
    Crashed,
    /// It has come to the end of its input, or its window has been closed.
    Ended,
}

/// What the user wants of a running game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    Run,
    Interrupt,
    Leave,
}

/// A game that is stopped between calls.
pub struct Debugger<'a> {
    session: Session<'a>,
    probe: Box<dyn Probe>,
    on_event: &'a mut dyn FnMut(Event),
    /// The user's breakpoints, those that are always there, and those that the emulator has now.
    breakpoints: BTreeSet<u32>,
    landmarks: BTreeSet<u32>,
    placed: BTreeSet<u32>,
    /// From where the statics were linked to where they are.
    data_moved_by: u32,
    /// Where the stack was before an exception's handler took it over, and what was on it.
    lost_stack: Option<(u32, Vec<u8>)>,
    has_crashed: bool,
}

impl<'a> Debugger<'a> {
    /// Runs the machine until it has the program.
    pub(crate) fn new(session: Session<'a>, on_event: &'a mut dyn FnMut(Event)) -> Result<Self> {
        let probe = session.console.emulator.probe();
        let [breakpoints, landmarks, placed] = Default::default();
        let (data_moved_by, lost_stack, has_crashed) = (0, None, false);
        let mut debugger =
            Self { session, probe, on_event, breakpoints, landmarks, placed, data_moved_by, lost_stack, has_crashed };
        if debugger.probe.loads_program() {
            debugger.boot()?;
        }
        let own = debugger.probe.landmarks(&mut debugger.session.link, debugger.session.console.program)?;
        let ends = [debugger.code("__m68k_rt_handle_exception")?, debugger.code("__m68k_rt_halt")?];
        debugger.landmarks.extend(own.into_iter().chain(ends));
        Ok(debugger)
    }

    fn boot(&mut self) -> Result<()> {
        let mut is_on = self.wait(&|| Wish::Interrupt)?;
        while is_on && self.session.decoder.moved_by == 0 {
            self.probe.boot(&mut self.session.link);
            is_on = self.wait(&|| Wish::Run)?;
        }
        if !is_on {
            return Err(self.session.link.quit());
        }
        let stack_top = self.read_long(self.code("__m68k_rt_reset")? + STACK_TOP_IN_RESET)?;
        self.data_moved_by = stack_top.wrapping_sub(self.data("__stack_top")?);
        Ok(())
    }

    fn code(&self, symbol: &str) -> Result<u32> {
        Ok(self.session.console.program.symbol(symbol)?.wrapping_add(self.session.decoder.moved_by))
    }

    fn data(&self, symbol: &str) -> Result<u32> {
        Ok(self.session.console.program.symbol(symbol)?.wrapping_add(self.data_moved_by))
    }

    /// After a crash, they are as the crash found them.
    fn registers(&mut self) -> Result<Registers> {
        if !self.has_crashed {
            let mut registers = self.probe.registers(&mut self.session.link)?;
            registers[PC] &= ADDRESS_MASK;
            return Ok(registers);
        }
        self.registers_at_crash()
    }

    fn registers_at_crash(&mut self) -> Result<Registers> {
        let mut registers = self.read_as(self.data("__m68k_rt_registers")?, u32::from_be_bytes)?;
        // The runtime keeps these two the other way round.
        registers.swap(SR, PC);
        Ok(registers)
    }

    fn read(&mut self, address: u32, bytes: usize) -> Result<Vec<u8>> {
        self.probe.read(&mut self.session.link, address & ADDRESS_MASK, bytes)
    }

    fn read_as<T, const BYTES: usize, const N: usize>(
        &mut self,
        address: u32,
        number: fn([u8; BYTES]) -> T,
    ) -> Result<[T; N]> {
        let bytes = self.read(address, BYTES * N)?;
        Ok(std::array::from_fn(|place| number(bytes.as_chunks().0[place])))
    }

    fn read_long(&mut self, address: u32) -> Result<u32> {
        self.read_as(address, u32::from_be_bytes).map(|[long]| long)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.probe.write(&mut self.session.link, address & ADDRESS_MASK, bytes)
    }

    /// False if the emulator has no room for it.
    fn add_breakpoint(&mut self, address: u32) -> bool {
        let has_room = self.breakpoints.len() + self.landmarks.len() + STEP_BREAKPOINTS < self.probe.most_breakpoints();
        self.breakpoints.extend(has_room.then_some(address));
        has_room
    }

    /// Runs one instruction, and any interrupt handlers that come first.
    fn step(&mut self, wish: &dyn Fn() -> Wish) -> Result<Stop> {
        let before = self.registers()?;
        let [code, stack] = [PC, SP].map(|pointer| self.read_as(before[pointer], u16::from_be_bytes));
        let successors = successors::of(&before, code?, stack?);
        loop {
            let stop = self.run_to(&successors, wish)?;
            if stop != Stop::Arrived {
                return Ok(stop);
            }
            // A handler may run the same code.
            let now = self.registers()?;
            let is_in_handler =
                now[SR] & INTERRUPT_MASK > before[SR] & INTERRUPT_MASK && now[SP] + INTERRUPT_BYTES <= before[SP];
            if !is_in_handler || self.breakpoints.contains(&now[PC]) {
                return Ok(stop);
            }
        }
    }

    /// Runs to one of `goals` or to a breakpoint.
    fn run_to(&mut self, goals: &[u32], wish: &dyn Fn() -> Wish) -> Result<Stop> {
        if self.has_crashed {
            return Ok(Stop::Ended);
        }
        let stops = BTreeSet::from_iter(self.breakpoints.iter().chain(goals).copied());
        self.place(&stops | &self.landmarks)?;
        let (exception, halt) = (self.code("__m68k_rt_handle_exception")?, self.code("__m68k_rt_halt")?);
        loop {
            self.probe.resume(&mut self.session.link);
            if !self.wait(wish)? {
                return Ok(Stop::Ended);
            }
            let registers = self.registers()?;
            match registers[PC] {
                pc if pc == exception => self.keep_stack()?,
                pc if pc == halt => return self.end(),
                pc if stops.contains(&pc) => return Ok(Stop::Arrived),
                _ if wish() == Wish::Interrupt => return self.leave_handler(&registers, wish),
                _ => {}
            }
        }
    }

    fn place(&mut self, wanted: BTreeSet<u32>) -> Result<()> {
        for &address in self.placed.difference(&wanted).chain(wanted.difference(&self.placed)) {
            self.probe.set_breakpoint(&mut self.session.link, address, wanted.contains(&address))?;
        }
        self.placed = wanted;
        Ok(())
    }

    /// Decodes the game's lines until it stops. False if it is over instead.
    fn wait(&mut self, wish: &dyn Fn() -> Wish) -> Result<bool> {
        let mut last_asked = Instant::now();
        loop {
            match wish() {
                Wish::Leave => return Ok(false),
                Wish::Interrupt if last_asked.elapsed() >= GLANCE => {
                    self.probe.ask_to_stop(&self.session.sandbox)?;
                    last_asked = Instant::now();
                }
                _ => {}
            }
            self.session.link.wait_at_most(GLANCE);
            match self.probe.receive(&mut self.session.link) {
                Ok(Message::Game(line)) => self.session.hear(&line, self.on_event)?,
                Ok(Message::Reply(_)) => return self.session.keep_saves().map(|_| true),
                Ok(Message::Closed) if self.session.sandbox.wait()? => {
                    return self.session.collect_saves().map(|()| false);
                }
                Ok(Message::Closed) => return Err(self.session.link.quit()),
                Err(Error::Unresponsive { .. }) => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// An emulator that can only stop at the vertical blank goes on to the code that this has interrupted.
    fn leave_handler(&mut self, registers: &Registers, wish: &dyn Fn() -> Wish) -> Result<Stop> {
        let is_entry = |level| self.code(&format!("__m68k_rt_enter_level_{level}")).is_ok_and(|it| it == registers[PC]);
        if !(1..=6).any(is_entry) {
            return Ok(Stop::Interrupted);
        }
        // The status register is on top.
        let interrupted = self.read_long(registers[SP] + 2)? & ADDRESS_MASK;
        let stop = self.run_to(&[interrupted], &|| if wish() == Wish::Leave { Wish::Leave } else { Wish::Run })?;
        Ok(if stop == Stop::Arrived { Stop::Interrupted } else { stop })
    }

    fn keep_stack(&mut self) -> Result<()> {
        let pointer = self.registers_at_crash()?[SP];
        let bytes = self.data("__stack_top")?.wrapping_sub(pointer) & ADDRESS_MASK;
        if self.lost_stack.is_none() && bytes <= LARGEST_STACK {
            self.lost_stack = Some((pointer, self.read(pointer, bytes as usize)?));
        }
        Ok(())
    }

    /// By now a crash has been reported and shown, so its stack can be put back.
    fn end(&mut self) -> Result<Stop> {
        self.has_crashed = !matches!(self.session.outcome(), Some(Ok(_)));
        self.lost_stack.take().map(|(pointer, stack)| self.write(pointer, &stack)).transpose()?;
        Ok(if self.has_crashed { Stop::Crashed } else { Stop::Ended })
    }
}
