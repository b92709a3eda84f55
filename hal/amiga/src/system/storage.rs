//! The game's data: after the boot block of its floppy, or in a file beside its executable.

use core::ffi::CStr;

use super::library::{Library, dos, exec, peek, poke};
use crate::chip::Address;
use crate::layout::{BLOCK_BYTES, Block, FLOPPY_DATA, SECTOR_BYTES, checksum};

const TRIES: u16 = 4;

// A disk request's fields and commands.
const COMMAND: u32 = 28;
const ANSWER: u32 = 32;
const LENGTH: u32 = 36;
const DATA: u32 = 40;
const OFFSET: u32 = 44;
pub const READ: u16 = 2;

/// The commands that move no data.
#[derive(Clone, Copy)]
pub enum Order {
    ForgetTrack = 5,
    StopMotor = 9,
    AskProtection = 15,
}

const FROM_THE_START: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Storage {
    Floppy(Drive),
    File { dos: Library, handle: u32 },
}

impl Storage {
    pub fn open(file: &CStr) -> Self {
        unsafe extern "C" {
            static __amiga_disk_request: u32;
        }
        // SAFETY: the program's start has set the static, and the system only reads the name.
        unsafe {
            match peek((&raw const __amiga_disk_request).expose_provenance() as u32) {
                0 => {
                    let dos = Library::open(exec::OPEN_LIBRARY, c"dos.library");
                    Self::File {
                        dos,
                        handle: dos.call(dos::OPEN, [0, file.as_ptr().expose_provenance() as u32, dos::OLD_FILE, 0]),
                    }
                }
                request => Self::Floppy(Drive { request }),
            }
        }
    }

    /// # Safety
    /// It is not used again.
    pub unsafe fn close(self) {
        if let Self::File { dos, handle } = self {
            // SAFETY: both are open.
            unsafe {
                if handle != 0 {
                    dos.call(dos::CLOSE, [0, handle, 0, 0]);
                }
                dos.close();
            }
        }
    }

    /// Unpacks blocks into `to`. Kickstart 1.3 reads a floppy only into chip RAM, so they pass through `scratch`.
    ///
    /// # Safety
    /// `scratch` has room for the sectors of any block.
    #[inline(never)]
    pub unsafe fn load(self, blocks: &[Block], scratch: Address, to: &mut [u8]) {
        for (block, to) in blocks.iter().zip(to.chunks_mut(BLOCK_BYTES)) {
            // SAFETY: the caller's promise.
            let has_unpacked = unsafe {
                self.fetch(block, scratch);
                scratch.with_bytes(block.bytes.into(), |packed| lz4_flex::decompress_into(packed, to).is_ok())
            };
            assert!(has_unpacked, "the game's data is damaged at byte {}", block.start);
        }
    }

    /// Reads blocks that are not packed straight into chip RAM.
    ///
    /// # Safety
    /// `to` has room for all their sectors.
    pub unsafe fn load_unpacked(self, blocks: &[Block], to: Address) {
        for (block, offset) in blocks.iter().zip((0..).step_by(BLOCK_BYTES)) {
            // SAFETY: the caller's promise.
            unsafe { self.fetch(block, to + offset) }
        }
    }

    /// # Safety
    /// `to` has room for the block's sectors.
    #[inline(never)]
    unsafe fn fetch(self, block: &Block, to: Address) {
        let is_whole = |bytes: &mut [u8]| checksum(bytes) == block.sum;
        // SAFETY: the caller's promise.
        let has_read = (0..TRIES)
            .any(|tries| unsafe { self.read(block, to, tries != 0) && to.with_bytes(block.bytes.into(), is_whole) });
        assert!(has_read, "cannot read the game's data at byte {}. Is the disk in, and sound?", block.start);
    }

    /// Lets a floppy stop.
    pub fn rest(self) {
        if let Self::Floppy(drive) = self {
            drive.command(Order::StopMotor);
        }
    }

    /// # Safety
    /// As for [`fetch`](Self::fetch).
    unsafe fn read(self, block: &Block, to: Address, is_retry: bool) -> bool {
        let bytes = u32::from(block.bytes);
        match self {
            Self::Floppy(drive) => {
                if is_retry {
                    drive.command(Order::ForgetTrack);
                }
                // SAFETY: the caller's promise.
                unsafe {
                    drive.transfer(READ, FLOPPY_DATA + block.start, to, bytes.next_multiple_of(SECTOR_BYTES)) == 0
                }
            }
            Self::File { dos, handle } => {
                // SAFETY: the caller's promise.
                unsafe {
                    dos.call(dos::SEEK, [0, handle, block.start, FROM_THE_START]);
                    dos.call(dos::READ, [0, handle, to.0, bytes]) == bytes
                }
            }
        }
    }
}

/// The drive that the game booted from. Its calls return the system's error, or zero.
#[derive(Clone, Copy)]
pub struct Drive {
    request: u32,
}

impl Drive {
    pub fn command(self, order: Order) -> u8 {
        // SAFETY: none of them uses the request's address.
        unsafe { self.send(order as u16, 0) }
    }

    /// # Safety
    /// If the command moves data, the request has an address with room for `length` bytes.
    unsafe fn send(self, command: u16, length: u32) -> u8 {
        // SAFETY: the request is the boot block's, which is the game's to use.
        unsafe {
            poke(self.request + COMMAND, command);
            poke(self.request + LENGTH, length);
            Library::exec().call_on(exec::DO_IO, self.request, [0; 4]) as u8
        }
    }

    pub fn is_write_protected(self) -> bool {
        // SAFETY: the request has the field.
        self.command(Order::AskProtection) == 0 && unsafe { peek::<u32>(self.request + ANSWER) != 0 }
    }

    /// # Safety
    /// `memory` is chip RAM with room for `bytes`.
    pub unsafe fn transfer(self, command: u16, offset: u32, memory: Address, bytes: u32) -> u8 {
        // SAFETY: as in `send`, with the caller's promise.
        unsafe {
            poke(self.request + DATA, memory.0);
            poke(self.request + OFFSET, offset);
            self.send(command, bytes)
        }
    }
}
