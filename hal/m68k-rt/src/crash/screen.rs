//! Lays a crash out as text, for a machine to draw with the [font](crate::font).

use crate::wire::{Crashed, Registers};

/// Characters across the crash screen: 288 pixels.
pub const COLUMNS: usize = 36;
/// Lines down the crash screen: 192 pixels.
pub const ROWS: usize = 24;

const CAUSE_ROWS: core::ops::Range<usize> = 2..12;
const PLACE_ROWS: core::ops::Range<usize> = 13..17;
const FIRST_REGISTER_ROW: usize = 18;
/// A name, a space, eight digits and a space.
const REGISTER_COLUMNS: usize = 12;

type Row = [u8; COLUMNS];

/// The text of the crash screen. Every character is printable ASCII.
pub struct Screen([Row; ROWS]);

impl Screen {
    /// Lays out `crash`.
    #[inline(always)]
    pub fn new(crash: &Crashed) -> Self {
        let mut rows = [[b' '; COLUMNS]; ROWS];
        wrap(&mut rows[..1], "THE GAME HAS CRASHED");
        wrap(&mut rows[CAUSE_ROWS], crash.cause);
        wrap(&mut rows[PLACE_ROWS], crash.place);

        let cells = rows[FIRST_REGISTER_ROW..].as_flattened_mut();
        let cells = cells.as_chunks_mut::<REGISTER_COLUMNS>().0;
        for ((cell, name), &value) in cells.iter_mut().zip(&Registers::NAMES).zip(&crash.registers.0) {
            for (column, letter) in cell.iter_mut().zip(name.bytes()) {
                *column = letter;
            }
            cell[3..11].copy_from_slice(&hexadecimal(value));
        }
        Self(rows)
    }

    /// The lines, from the top.
    pub fn rows(&self) -> &[[u8; COLUMNS]; ROWS] {
        &self.0
    }
}

/// Eight digits, without the ROM that `core::fmt` takes for them.
#[inline(never)]
pub(super) fn hexadecimal(mut value: u32) -> [u8; 8] {
    let mut digits = [0; 8];
    // A length that it knew would have the compiler write out every turn.
    for digit in core::hint::black_box(&mut digits[..]) {
        value = value.rotate_left(4);
        *digit = b"0123456789ABCDEF"[value as usize & 0xF];
    }
    digits
}

/// Fills `rows` with as much of `text` as fits, breaking lines between words where it can.
#[inline(never)]
fn wrap(rows: &mut [Row], text: &str) {
    let mut rest = text.as_bytes();
    for row in rows {
        let (line, after) = split_line(rest);
        let characters = line.iter().filter(|&&byte| !continues_character(byte));
        for (column, &byte) in row.iter_mut().zip(characters) {
            let is_printable = (b' '..=b'~').contains(&byte);
            *column = if is_printable { byte } else { b'?' };
        }
        rest = after;
    }
}

fn continues_character(utf8_byte: u8) -> bool {
    utf8_byte & 0xC0 == 0x80
}

fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let mut last_break = None;
    for (index, &byte) in text.iter().enumerate() {
        if byte == b' ' || byte == b'\n' {
            last_break = Some((&text[..index], &text[index + 1..]));
        }
        if byte == b'\n' || index == COLUMNS {
            return last_break.unwrap_or(text.split_at(index));
        }
    }
    (text, &[])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn screen(cause: &str) -> Screen {
        Screen::new(&Crashed {
            registers: Registers(core::array::from_fn(|index| 0xABC0_0000 + index as u32)),
            place: "src/main.rs:7",
            cause,
        })
    }

    fn line(screen: &Screen, row: usize) -> &str {
        str::from_utf8(&screen.rows()[row]).unwrap().trim_end()
    }

    #[test]
    fn shows_cause_place_and_registers() {
        let screen = screen("index out of bounds: the len is 3 but the index is 9\ncaf\u{e9}\t!");
        assert_eq!(line(&screen, 2), "index out of bounds: the len is 3");
        assert_eq!(line(&screen, 3), "but the index is 9");
        assert_eq!(line(&screen, 4), "caf??!");
        assert_eq!(line(&screen, 13), "src/main.rs:7");
        assert_eq!(line(&screen, 18), "D0 ABC00000 D1 ABC00001 D2 ABC00002");
        assert_eq!(line(&screen, 23), "SP ABC0000F PC ABC00010 SR ABC00011");
    }

    #[test]
    fn an_endless_word_is_cut_and_leaves_the_place_alone() {
        let screen = screen(str::from_utf8(&[b'x'; 1000]).unwrap());
        assert_eq!(screen.rows()[11], [b'x'; COLUMNS]);
        assert_eq!(line(&screen, 12), "");
        assert_eq!(line(&screen, 13), "src/main.rs:7");
    }
}
