//! A table made at compile time.

use core::hint::black_box;

static TABLE: [u32; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 {
        let (mut value, mut bit) = (index as u32, 0);
        while bit < 8 {
            (value, bit) = (value >> 1 ^ (value & 1) * 0xEDB8_8320, bit + 1);
        }
        table[index] = value;
        index += 1;
    }
    table
};

pub fn check() -> u32 {
    !black_box("123456789").bytes().fold(!0, |crc, byte| crc >> 8 ^ TABLE[usize::from(crc as u8 ^ byte)])
}
