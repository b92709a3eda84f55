//! The memory card, through the BIOS.

use alloc::vec::Vec;

use telson::SaveError;
use telson::hal::{Store, save_buffer};
use volatile_register::{RO, RW};

use crate::boot::touch;
use crate::{bios, notice};

/// As much as the smallest card has.
const CARD: *const [RO<u16>; 2048] = 0x80_0000 as _;
const COMMAND: *const RW<u8> = 0x10_FDC4 as _;
const ANSWER: *const RW<u8> = 0x10_FDC6 as _;
const DATA: *const RW<u32> = 0x10_FDC8 as _;
/// The data's size, the game's number, and in the next byte which of the game's files is meant.
const FILE: *const RW<[u16; 3]> = 0x10_FDCC as _;
const UNLOCK_CARD: [usize; 2] = [0x3A_0005, 0x3A_0017];
const LOCK_CARD: [usize; 2] = [0x3A_0015, 0x3A_0007];

const FORMAT: u8 = 0;
const LOAD: u8 = 2;
const SAVE: u8 = 3;
const DELETE: u8 = 4;
const NO_CARD: u8 = 0x80;
const UNFORMATTED: u8 = 0x81;
const NO_SUCH_FILE: u8 = 0x82;
/// Both of the card's lists of blocks are damaged, so that none of its files can be found.
const UNREADABLE: u8 = 0x83;

/// A file starts with a title for the BIOS's menu, and takes whole blocks.
const TITLE_BYTES: usize = 20;
const BLOCK_BYTES: usize = 64;

/// The most that each copy of the saves can take of SNK's card of 2 KiB, which has 27 blocks for files.
pub const SMALL_CARD_COPY_BYTES: usize = 27 / 2 * BLOCK_BYTES - TITLE_BYTES;
/// The same for the largest card that a BIOS knows, of 16 KiB.
pub const LARGE_CARD_COPY_BYTES: usize = 230 / 2 * BLOCK_BYTES - TITLE_BYTES;

unsafe extern "C" {
    fn __neogeo_card();
    /// It starts with the game's name.
    static __neogeo_soft_dips: [u8; 16];
}

pub struct Card;

impl Card {
    /// Returns the BIOS's answer.
    fn ask(command: u8, place: usize, file: &mut [u8]) -> u8 {
        UNLOCK_CARD.into_iter().filter(|_| command != LOAD).for_each(touch);
        // SAFETY: these are the BIOS's variables for the call, which touches no RAM of the game's but `file`.
        unsafe {
            (*COMMAND).write(command);
            // A BIOS that knows nothing of cards leaves this.
            (*ANSWER).write(NO_CARD);
            (*DATA).write(file.as_mut_ptr().expose_provenance() as u32);
            (*FILE).write([file.len() as u16, bios::game_number(), (place as u16) << 8]);
            __neogeo_card();
            LOCK_CARD.into_iter().for_each(touch);
            (*ANSWER).read()
        }
    }

    /// Formatting destroys whatever the card holds, so it is for the player to allow.
    fn may_format() -> bool {
        if telson_hal_shared::replay().is_some() {
            // SAFETY: the BIOS has found a card.
            let words = unsafe { &*CARD };
            // A replay has no player, but a card that was never written has nothing to lose.
            return words.iter().all(|word| word.read() as u8 == words[0].read() as u8);
        }
        notice::ask(&[
            b"                              ",
            b" THE MEMORY CARD IS NEW OR    ",
            b" CANNOT BE READ. FORMAT IT,   ",
            b" AND ERASE ALL THAT IS ON IT? ",
            b"                              ",
            b" A: FORMAT     B: DO NOT SAVE ",
            b"                              ",
        ])
    }
}

fn outcome(answer: u8) -> Result<(), SaveError> {
    match answer {
        0 => Ok(()),
        NO_CARD => Err(SaveError::Missing),
        0x84 => Err(SaveError::Full),
        0x85 => Err(SaveError::WriteProtected),
        _ => Err(SaveError::Damaged),
    }
}

fn file_for(bytes: &[u8]) -> Result<Vec<u8>, SaveError> {
    save_buffer((TITLE_BYTES + bytes.len()).next_multiple_of(BLOCK_BYTES), 0)
}

impl Store for Card {
    fn room(&self, place: usize) -> usize {
        if place < 2 { LARGE_CARD_COPY_BYTES } else { 0 }
    }

    fn read(&mut self, place: usize, bytes: &mut [u8]) -> Result<(), SaveError> {
        let mut file = file_for(bytes)?;
        match Self::ask(LOAD, place, &mut file) {
            UNFORMATTED | NO_SUCH_FILE | UNREADABLE => Ok(()),
            answer => outcome(answer).map(|()| bytes.copy_from_slice(&file[TITLE_BYTES..][..bytes.len()])),
        }
    }

    fn write(&mut self, place: usize, bytes: &[u8]) -> Result<(), SaveError> {
        let mut file = file_for(bytes)?;
        file.fill(b' ');
        // SAFETY: it is a constant.
        file[..16].copy_from_slice(unsafe { &__neogeo_soft_dips });
        file[TITLE_BYTES..][..bytes.len()].copy_from_slice(bytes);
        // The old file may be shorter.
        if let UNFORMATTED | UNREADABLE = Self::ask(DELETE, place, &mut []) {
            if !Self::may_format() {
                return Err(SaveError::Missing);
            }
            outcome(Self::ask(FORMAT, place, &mut []))?;
        }
        outcome(Self::ask(SAVE, place, &mut file))
    }
}
