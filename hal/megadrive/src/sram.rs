//! The cartridge's battery-backed RAM, which has only the odd addresses.

use telson::SaveError;
use telson::hal::{COPY_BYTES, Store};
use volatile_register::{RW, WO};

use crate::dma;

/// The address of its first byte.
pub const START: usize = 0x20_0001;
/// Its size. Each copy of the save has half.
pub const BYTES: usize = 0x2000;

/// While this is 1, the RAM takes the place of any ROM from 2 MiB up.
const SWITCH: *const WO<u8> = 0x00A1_30F1 as _;

pub(crate) struct Sram {
    pub has_sound: bool,
}

fn cell(place: usize, index: usize) -> &'static RW<u8> {
    // SAFETY: a cartridge that lacks the RAM still answers there.
    unsafe { &*((START + place * BYTES + 2 * index) as *const RW<u8>) }
}

impl Sram {
    /// Neither an interrupt nor the Z80 may read the ROM meanwhile.
    fn switched_in(&self, work: impl FnOnce()) -> Result<(), SaveError> {
        let mut outcome = Err(SaveError::Missing);
        // SAFETY: the code and the stack stay in reach, and the spare byte is in neither copy.
        dma::at_once(self.has_sound, || unsafe {
            (*SWITCH).write(1);
            let spare = cell(0, BYTES / 2 - 1);
            let probe = !spare.read();
            spare.write(probe);
            if spare.read() == probe {
                spare.write(!probe);
                work();
                outcome = Ok(());
            }
            (*SWITCH).write(0);
        });
        outcome
    }
}

impl Store for Sram {
    fn read(&mut self, place: usize, bytes: &mut [u8; COPY_BYTES]) -> Result<(), SaveError> {
        self.switched_in(|| bytes.iter_mut().enumerate().for_each(|(index, byte)| *byte = cell(place, index).read()))
    }

    fn write(&mut self, place: usize, bytes: &[u8]) -> Result<(), SaveError> {
        // SAFETY: nothing else is kept in the RAM.
        self.switched_in(|| {
            bytes.iter().enumerate().for_each(|(index, &byte)| unsafe { cell(place, index).write(byte) })
        })?;
        m68k_rt::report::stored((place * BYTES / 2) as u16, bytes);
        Ok(())
    }
}
