//! A mock of the Mega EverDrive Pro.

use std::io::{self, Read, Write};
use std::thread;
use std::time::Duration;

use serialport::{SerialPort, TTYPort};

use super::{built, flash};
use crate::common::assert_mentions;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// It starts in service mode, and is deaf to one command while it restarts.
    InService,
    StuckInService,
    /// Each of these happens halfway through the upload.
    CablePulled,
    Silence,
    CardFull,
    WrongByte,
}

struct Mock {
    port: TTYPort,
    fault: Fault,
    path: Vec<u8>,
    file: Vec<u8>,
    for_the_menu: Vec<u8>,
}

impl Mock {
    fn take(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.port.read_exact(&mut bytes).map(|()| bytes)
    }

    fn number(&mut self, length: usize) -> io::Result<usize> {
        Ok(self.take(length)?.into_iter().fold(0, |number, byte| number << 8 | usize::from(byte)))
    }

    fn text(&mut self) -> io::Result<Vec<u8>> {
        self.number(2).and_then(|length| self.take(length))
    }

    /// Until the other end closes, or the fault ends it.
    fn serve(&mut self) -> io::Result<()> {
        loop {
            let command = self.take(4)?;
            assert_eq!(command, [b'+', !b'+', command[2], !command[2]]);
            let is_in_service = matches!(self.fault, Fault::InService | Fault::StuckInService);
            match command[2] {
                0x10 => self.port.write_all(&[0xA5, 0])?,
                0x11 => self.port.write_all(&[if is_in_service { 0xA1 } else { 0xA2 }])?,
                0xF1 if self.fault == Fault::InService => self.fault = self.take(4).map(|_| Fault::None)?,
                0xF1 => assert!(is_in_service),
                other if is_in_service => panic!("command {other:#x} in service mode"),
                0x1A => self.write_memory()?,
                0x29 if self.number(1)? == 0 => self.port.write_all(b"r")?,
                0x29 | 0xCE => {}
                0xD2 => drop(self.text()?),
                0xC9 => self.path = self.number(1).and_then(|_mode| self.text())?,
                0xCC => self.receive()?,
                0xCA => {
                    assert_eq!(self.number(4)?, self.file.len());
                    self.file.chunks(4096).try_for_each(|block| self.port.write_all(&[&[0], block].concat()))?;
                }
                other => panic!("command {other:#x}"),
            }
        }
    }

    fn write_memory(&mut self) -> io::Result<()> {
        let (address, length, _) = (self.number(4)?, self.number(4)?, self.number(1)?);
        let bytes = self.take(length)?;
        if address == 0x181_0000 {
            self.for_the_menu.extend(&bytes);
        }
        if bytes == self.path { self.port.write_all(&[0]) } else { Ok(()) }
    }

    fn receive(&mut self) -> io::Result<()> {
        let length = self.number(4)?;
        while self.file.len() < length {
            match if self.file.len() == length / 2 { self.fault } else { Fault::None } {
                Fault::None | Fault::InService | Fault::StuckInService => {}
                Fault::CablePulled => return Err(io::ErrorKind::BrokenPipe.into()),
                Fault::Silence => drop(self.take(1)?),
                Fault::CardFull => return self.port.write_all(&[7]),
                Fault::WrongByte => self.file[99] ^= 1,
            }
            self.port.write_all(&[0])?;
            let block = self.take(1024.min(length - self.file.len()))?;
            self.file.extend(block);
        }
        Ok(())
    }
}

/// What the command printed, the cartridge's file, and what its menu was told.
fn upload(fault: Fault) -> (String, Vec<u8>, Vec<u8>) {
    // Unlike the pair, a copy is not inherited by the command, which would keep it open.
    let (mut port, cable) = TTYPort::pair().map(|(port, cable)| (port.try_clone_native().unwrap(), cable)).unwrap();
    port.set_timeout(Duration::from_secs(900)).unwrap();
    let cartridge = thread::spawn(move || {
        let mut mock = Mock { port, fault, path: Vec::new(), file: Vec::new(), for_the_menu: Vec::new() };
        _ = mock.serve();
        (mock.file, mock.for_the_menu)
    });
    let command = flash().option("--usb", cable.name().unwrap());
    let output = if matches!(fault, Fault::None | Fault::InService) { command.succeeds() } else { command.fails() };
    drop(cable);
    let (file, for_the_menu) = cartridge.join().unwrap();
    (output, file, for_the_menu)
}

#[test]
fn a_game_is_uploaded_and_started_even_from_service_mode() {
    for fault in [Fault::None, Fault::InService] {
        let (_, file, for_the_menu) = upload(fault);
        assert!(file == built("megadrive/garden.bin"));
        assert_eq!(for_the_menu, b"*i\0\x14usb-games/garden.bin*s");
    }
}

#[test]
fn after_any_fault_the_cause_is_named_and_nothing_is_started() {
    for (fault, cause) in [
        (Fault::StuckInService, "it stays in that mode"),
        (Fault::CablePulled, "the cable has come out"),
        (Fault::Silence, "it does not answer"),
        (Fault::CardFull, "error 0x07"),
        (Fault::WrongByte, "other bytes"),
    ] {
        let (output, _, for_the_menu) = upload(fault);
        assert_mentions(&output, &[cause]);
        assert!(for_the_menu.is_empty());
    }
}
