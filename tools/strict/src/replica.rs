//! A 68000 on its board, and the rules that every machine has.

use m68k::{AddressBus, CpuCore, CpuType, NoOpHleHandler};

use crate::board::Board;
use crate::bus::{Bus, READ_ONLY, UNWRITTEN};
use crate::layout::{Layout, Placement};
use crate::{opcodes, rule};

const ADDRESS_ERROR: u32 = 3;
const ILLEGAL: u32 = 4;
const LINE_A: u32 = 10;
const LINE_F: u32 = 11;
/// That of level 0, which is never used.
const INTERRUPT_VECTORS: u32 = 24;
const INTERRUPT_CYCLES: u64 = 44;
const ADDRESS_LINES: u32 = 0xFF_FFFF;

/// The model of a machine, with a game in it.
pub struct Replica {
    pub(crate) cpu: CpuCore,
    pub(crate) wiring: Wiring,
    pub(crate) placement: Option<Placement>,
    /// When the first line starts that the board has not been told of.
    next_line: u64,
}

pub struct Wiring {
    pub bus: Bus,
    pub board: Box<dyn Board>,
    has_used_port: bool,
}

fn processor() -> CpuCore {
    let mut cpu = CpuCore::new();
    cpu.set_cpu_type(CpuType::M68000);
    cpu.reset_soft();
    cpu
}

impl Replica {
    /// One whose program runs where it was linked.
    pub fn new(bus: Bus, board: Box<dyn Board>) -> Self {
        Self { cpu: processor(), wiring: Wiring { bus, board, has_used_port: false }, placement: None, next_line: 0 }
    }

    /// The same with a program that has been loaded elsewhere.
    pub fn with_placement(self, placement: Placement) -> Self {
        Self { placement: Some(placement), ..self }
    }

    /// Runs until the program is about to start, or the clock reaches a frame.
    pub(crate) fn boot(&mut self, layout: &Layout, deadline: u64) {
        self.cpu = processor();
        self.wiring.board.boot(&mut self.wiring.bus, &mut self.cpu);
        while self.cpu.pc != layout.entry
            && self.wiring.bus.breach.is_none()
            && self.wiring.bus.clock.frames() < deadline
        {
            let cycles = self.step();
            self.wiring.bus.clock.now += cycles;
        }
        self.wiring.bus.mark(layout.loaded.clone(), READ_ONLY);
        self.wiring.bus.mark(layout.ram.clone(), UNWRITTEN);
    }

    /// A machine that is the same in all but its garbage.
    pub(crate) fn twin(&self) -> Self {
        let mut twin =
            Self { next_line: self.next_line, ..Self::new(self.wiring.bus.clone(), self.wiring.board.copy()) };
        twin.cpu.set_sr(self.cpu.get_sr());
        (twin.cpu.pc, twin.cpu.dar) = (self.cpu.pc, self.cpu.dar);
        twin.wiring.bus.invert_garbage();
        twin
    }

    /// Takes an interrupt, runs an instruction or sleeps for a line. The caller adds the cycles to the clock.
    #[inline]
    pub(crate) fn step(&mut self) -> u64 {
        let Self { cpu, wiring: Wiring { bus, board, .. }, next_line, .. } = self;
        bus.mask = (cpu.int_mask >> 8) as u8;
        while *next_line <= bus.clock.now {
            board.start_line(bus, *next_line / bus.clock.line_cycles % bus.clock.lines);
            *next_line += bus.clock.line_cycles;
        }
        match board.poll(bus, cpu) {
            level if level > bus.mask => self.interrupt(level),
            _ if cpu.is_stopped() => *next_line - bus.clock.now,
            _ => self.execute(),
        }
    }

    fn interrupt(&mut self, level: u8) -> u64 {
        let Self { cpu, wiring, .. } = self;
        let status = cpu.get_sr();
        cpu.set_sr(status & 0xFF | 0x2000 | u16::from(level) << 8);
        cpu.push_32(wiring, cpu.pc);
        cpu.push_16(wiring, status);
        (cpu.pc, cpu.stopped) = (wiring.bus.peek_long(4 * (INTERRUPT_VECTORS + u32::from(level))), 0);
        cpu.invalidate_prefetch();
        wiring.board.acknowledge(level);
        INTERRUPT_CYCLES
    }

    #[inline]
    fn execute(&mut self) -> u64 {
        let Self { cpu, wiring, .. } = self;
        let (pc, opcode) = (cpu.pc, wiring.bus.peek(cpu.pc));
        (wiring.bus.pc, wiring.has_used_port) = (pc, false);
        if opcodes::is_tas_on_memory(opcode) {
            wiring.bus.fail(rule::TAS, format_args!("opcode {opcode:04x}"));
        } else if opcodes::is_misread(|word| wiring.bus.peek(pc.wrapping_add(2 * word))) {
            wiring
                .bus
                .fail(rule::LATER_OPCODE, format_args!("opcode {opcode:04x} with a long branch or a scaled index"));
        }
        let cycles = cpu.step_with_hle_handler(wiring, &mut NoOpHleHandler).cycles().unwrap_or(0);
        match cpu.last_exception_vector.take() {
            Some(ADDRESS_ERROR) => wiring.bus.fail(rule::ODD_ADDRESS, format_args!("opcode {opcode:04x}")),
            Some(ILLEGAL | LINE_A | LINE_F) => wiring.bus.fail(rule::LATER_OPCODE, format_args!("opcode {opcode:04x}")),
            _ if wiring.has_used_port && opcodes::is_clr(opcode) => {
                wiring.bus.fail(rule::CLR_ON_PORT, format_args!("opcode {opcode:04x}"));
            }
            _ => {}
        }
        cycles.max(1) as u64
    }

    /// Checks the two registers that must keep to the program's layout, and returns the bytes on its stack.
    #[inline]
    pub(crate) fn check_pointers(&mut self, layout: &Layout) -> u32 {
        let (stack, pc) = (self.cpu.sp() & ADDRESS_LINES, self.cpu.pc & ADDRESS_LINES);
        if stack < layout.stack_floor {
            let room = layout.ram.end - layout.stack_floor;
            self.wiring.bus.fail(rule::STACK_OVERFLOW, format_args!("the stack has outgrown its {room} bytes"));
        } else if layout.ram.contains(&pc) {
            self.wiring.bus.fail(rule::CODE_IN_DATA, format_args!("a jump to {pc:#08x}"));
        }
        layout.ram.end.saturating_sub(stack)
    }
}

impl Wiring {
    #[cold]
    fn read_port(&mut self, address: u32) -> u16 {
        self.has_used_port = true;
        self.board.read(&mut self.bus, address & ADDRESS_LINES)
    }

    #[cold]
    fn write_port(&mut self, address: u32, word: u16) {
        self.has_used_port = true;
        self.board.write(&mut self.bus, address & ADDRESS_LINES, word);
    }
}

impl AddressBus for Wiring {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.bus.read(address).unwrap_or_else(|| self.read_port(address).to_be_bytes()[address as usize & 1])
    }

    fn read_word(&mut self, address: u32) -> u16 {
        match self.bus.read(address).zip(self.bus.read(address | 1)) {
            Some(bytes) => u16::from_be_bytes(bytes.into()),
            None => self.read_port(address),
        }
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from(self.read_word(address)) << 16 | u32::from(self.read_word(address.wrapping_add(2)))
    }

    fn read_immediate_word(&mut self, address: u32) -> u16 {
        self.bus.peek(address)
    }

    fn write_byte(&mut self, address: u32, byte: u8) {
        if !self.bus.write(address, byte) {
            self.write_port(address, u16::from_be_bytes([byte; 2]));
        }
    }

    fn write_word(&mut self, address: u32, word: u16) {
        let [high, low] = word.to_be_bytes();
        if !(self.bus.write(address, high) && self.bus.write(address | 1, low)) {
            self.write_port(address, word);
        }
    }

    fn write_long(&mut self, address: u32, long: u32) {
        self.write_word(address, (long >> 16) as u16);
        self.write_word(address.wrapping_add(2), long as u16);
    }
}
