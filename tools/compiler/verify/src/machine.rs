//! Runs a program on an emulated 68000.

use m68k::{CpuCore, CpuType, NoOpHleHandler};
use telson_emulators::{Decoder, Event};
use telson_toolchain::Program;

use crate::Error;
use crate::bus::{Bus, ROM_BYTES, Signal};

/// A minute on a Mega Drive.
pub const CYCLE_LIMIT: u64 = 460_000_000;

const ADDRESS_ERROR_VECTOR: usize = 3;

/// A check that returned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// What it returned.
    pub result: u32,
    /// Clock cycles from the call to the result, with no wait states.
    pub cycles: u64,
    /// The most bytes that were on the stack.
    pub stack: u32,
    /// Its `defmt` messages.
    pub log: Vec<String>,
}

/// The bare machine with a program in its ROM.
pub struct Machine {
    program: Program,
    rom: Vec<u8>,
}

impl Machine {
    /// Takes a program that was linked for it.
    pub fn new(program: Program) -> Self {
        let mut rom = vec![0; ROM_BYTES];
        for segment in program.segments() {
            rom.iter_mut().skip(segment.address).zip(&segment.bytes).for_each(|(cell, &byte)| *cell = byte);
        }
        Self { program, rom }
    }

    /// The program in ROM.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Runs one check from reset.
    pub fn run(&self, check: u16, cycle_limit: u64) -> Result<Run, Error> {
        let stack_top = self.program.symbol("__stack_top")?;
        let (mut cpu, mut bus) = (CpuCore::new(), Bus::new(&self.rom, check));
        cpu.set_cpu_type(CpuType::M68000);
        cpu.reset(&mut bus);
        let on_address_error = u32::from_be_bytes(self.rom.as_chunks().0[ADDRESS_ERROR_VECTOR]);

        let (mut run, mut decoder) = (Run::default(), Decoder::new(&self.program));
        while run.cycles < cycle_limit {
            // A stopped processor would wait for ever, as nothing here can interrupt it.
            let Some(cycles) = cpu.step_with_hle_handler(&mut bus, &mut NoOpHleHandler).cycles() else { break };
            run.cycles += cycles as u64;
            run.stack = run.stack.max(stack_top.saturating_sub(cpu.sp()));
            match bus.signal.take() {
                // The emulator stacks this exception's details in the wrong order, so the runtime cannot report it.
                _ if cpu.pc == on_address_error => return Err(Error::OddAddress { function: self.function(&cpu) }),
                None => {}
                Some(Signal::Started) => run.cycles = 0,
                Some(Signal::Result(result)) => return Ok(Run { result, ..run }),
                Some(Signal::Line(line)) => receive(&mut decoder, &line, &mut run.log)?,
                Some(Signal::StrayAccess(address)) => {
                    return Err(Error::StrayAccess { address, function: self.function(&cpu) });
                }
            }
        }
        Err(Error::Hung { cycles: run.cycles.min(cycle_limit), function: self.function(&cpu) })
    }

    /// The function that holds the instruction which ran last.
    fn function(&self, cpu: &CpuCore) -> String {
        self.program.function_at(cpu.ppc).map_or_else(|| format!("{:#08x}", cpu.ppc), str::to_owned)
    }
}

fn receive(decoder: &mut Decoder, line: &str, log: &mut Vec<String>) -> Result<(), Error> {
    let mut crash = None;
    decoder.feed(line, &mut |event| match event {
        Event::Log(message) => log.push(message.text),
        Event::Crashed(details) => crash = Some(details),
        Event::Trace(_) | Event::Marks(_) | Event::Pads(..) => {}
    })?;
    crash.map_or(Ok(()), |crash| Err(Error::Crashed(crash)))
}
