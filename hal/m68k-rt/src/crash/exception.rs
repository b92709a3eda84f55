//! Puts a CPU exception into words.

use core::fmt::{Result, Write};

use super::screen::hexadecimal;

/// In a bus or address error's stack frame, this bit of the first word is set for a read.
const ACCESS_WAS_READ: u16 = 0x10;
/// The unused vector that `asm/exceptions.s` reports this through.
const STACK_OVERFLOW: u16 = 63;

/// What `asm/exceptions.s` knows of an exception, besides the registers.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Exception {
    vector: u16,
    /// Only for a bus or address error, like `address`.
    access: u16,
    address: u32,
}

impl Exception {
    pub fn describe(self, text: &mut impl Write) -> Result {
        text.write_str(match self.vector {
            2 => "bus error",
            3 => "address error",
            4 | 10 | 11 => "illegal instruction",
            5 => "division by zero",
            6 => "CHK out of bounds",
            7 => "TRAPV overflow",
            8 => "privilege violation",
            24 => "spurious interrupt",
            25..=31 => "no handler for interrupt level ",
            32..=47 => "TRAP instruction",
            STACK_OVERFLOW => "stack overflow",
            _ => "unexpected exception",
        })?;
        match self.vector {
            2 | 3 => {
                let was_read = self.access & ACCESS_WAS_READ != 0;
                text.write_str(if was_read { " reading " } else { " writing " })?;
                hexadecimal(self.address).into_iter().try_for_each(|digit| text.write_char(digit.into()))
            }
            25..=31 => text.write_char((b'0' + self.vector as u8 - 24).into()),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn names_the_access_or_the_level() {
        for (vector, access, expected) in [
            (3, 0x15, "address error reading 00FF0001"),
            (2, 0x05, "bus error writing 00FF0001"),
            (28, 0, "no handler for interrupt level 4"),
        ] {
            let exception = Exception { vector, access, address: 0xFF_0001 };
            let mut text = std::string::String::new();
            exception.describe(&mut text).unwrap();
            assert_eq!(text, expected);
        }
    }
}
