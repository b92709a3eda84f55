//! The bare machine's memory and ports. `linker/bare.ld` has the same map.

use std::ops::Range;

use m68k::AddressBus;

use crate::ports::{CHECK_PORT, RESULT_PORT, TEXT_PORT};

pub const ROM_BYTES: usize = 4 << 20;
const RAM: Range<u32> = 0x00F0_0000..0x0100_0000;
/// RAM starts full of this, so that nothing can rely on zeros.
const JUNK: u8 = 0xA5;

/// Something that the machine must act on.
pub enum Signal {
    Started,
    Result(u32),
    Line(String),
    StrayAccess(u32),
}

pub struct Bus<'a> {
    rom: &'a [u8],
    ram: Vec<u8>,
    check: u16,
    line: String,
    result: [u8; 4],
    pub signal: Option<Signal>,
}

impl<'a> Bus<'a> {
    pub fn new(rom: &'a [u8], check: u16) -> Self {
        Self { rom, ram: vec![JUNK; RAM.len()], check, line: String::new(), result: [0; 4], signal: None }
    }
}

impl AddressBus for Bus<'_> {
    fn read_byte(&mut self, address: u32) -> u8 {
        if let Some(&byte) = self.rom.get(address as usize) {
            byte
        } else if RAM.contains(&address) {
            self.ram[(address - RAM.start) as usize]
        } else if let Some(&byte) = self.check.to_be_bytes().get(address.wrapping_sub(CHECK_PORT) as usize) {
            self.signal = Some(Signal::Started);
            byte
        } else {
            self.signal.get_or_insert(Signal::StrayAccess(address));
            0
        }
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        match address {
            _ if RAM.contains(&address) => self.ram[(address - RAM.start) as usize] = value,
            TEXT_PORT if value == b'\n' => self.signal = Some(Signal::Line(std::mem::take(&mut self.line))),
            TEXT_PORT => self.line.push(value.into()),
            _ if let Some(byte) = self.result.get_mut(address.wrapping_sub(RESULT_PORT) as usize) => {
                *byte = value;
                self.signal = Some(Signal::Result(u32::from_be_bytes(self.result)));
            }
            _ => _ = self.signal.get_or_insert(Signal::StrayAccess(address)),
        }
    }

    fn read_word(&mut self, address: u32) -> u16 {
        u16::from_be_bytes([self.read_byte(address), self.read_byte(address + 1)])
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from(self.read_word(address)) << 16 | u32::from(self.read_word(address + 2))
    }

    fn write_word(&mut self, address: u32, value: u16) {
        self.write_byte(address, (value >> 8) as u8);
        self.write_byte(address + 1, value as u8);
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.write_word(address, (value >> 16) as u16);
        self.write_word(address + 2, value as u16);
    }
}
