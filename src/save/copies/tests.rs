use super::*;
use alloc::vec;

type Memory = [[u8; COPY_BYTES]; 2];

pub const GAME: u32 = 0x1234_5678;

/// Loses its power after some bytes have been written.
pub struct Failing<const PLACES: usize> {
    pub memory: [[u8; COPY_BYTES]; PLACES],
    pub bytes_left: usize,
    /// What the rest of that place becomes, as on a floppy's track.
    pub wreckage: Option<u8>,
}

impl<const PLACES: usize> Store for Failing<PLACES> {
    fn room(&self, place: usize) -> usize {
        self.memory.room(place)
    }

    fn read(&mut self, place: usize, bytes: &mut [u8]) -> Result<(), SaveError> {
        self.memory.read(place, bytes)
    }

    fn write(&mut self, place: usize, bytes: &[u8]) -> Result<(), SaveError> {
        let written = bytes.len().min(self.bytes_left);
        self.bytes_left -= written;
        self.memory.write(place, &bytes[..written])?;
        if written == bytes.len() {
            return Ok(());
        }
        self.wreckage.inspect(|&byte| self.memory[place][written..].fill(byte));
        Err(SaveError::Missing)
    }
}

fn read(store: &mut dyn Store, game: u32) -> Result<Saved, SaveError> {
    Ok(Survey::of::<SMALL>(store, game)?.into_save()?.saved)
}

fn write(store: &mut dyn Store, game: u32, saved: &Saved) -> Result<(), SaveError> {
    Survey::of::<SMALL>(store, game)?.replace(store, game, saved).map(drop)
}

fn contents(number: usize) -> Saved {
    Saved {
        version: 3,
        shape: Some(number as u32),
        bytes: (0..number * 37 % 60).map(|place| (place * number) as u8).collect(),
    }
}

#[test]
fn a_power_cut_at_any_byte_leaves_the_old_save_or_the_new_one() {
    for start in [0, 0xFF, 0xA5] {
        let mut memory = [[start; COPY_BYTES]; 2];
        for number in 1..6 {
            let (old, new) = (read(&mut memory, GAME), contents(number));
            for wreckage in [None, Some(0x55)] {
                let is_cut_short = |&bytes_left: &usize| {
                    let mut store = Failing { memory, bytes_left, wreckage };
                    let outcome = write(&mut store, GAME, &new);
                    let found = read(&mut store.memory, GAME);
                    assert!(found.as_ref() == Ok(&new) || outcome.is_err() && found == old, "{bytes_left}: {found:?}");
                    write(&mut store.memory, GAME, &contents(9)).unwrap();
                    assert_eq!(read(&mut store.memory, GAME), Ok(contents(9)));
                    outcome.is_err()
                };
                assert!((0..).take_while(is_cut_short).count() >= HEADER_BYTES + new.bytes.len());
            }
            write(&mut memory, GAME, &new).unwrap();
        }
    }
}

#[test]
fn the_newest_save_wins_when_the_serial_number_wraps() {
    let mut memory = [[0; COPY_BYTES]; 2];
    for number in 0..600 {
        write(&mut memory, GAME, &contents(number)).unwrap();
        assert_eq!(read(&mut memory, GAME), Ok(contents(number)));
    }
}

#[test]
fn each_kind_of_useless_store_has_its_own_error() {
    for (byte, error) in [(0, SaveError::Blank), (0xFF, SaveError::Blank), (0xA5, SaveError::Foreign)] {
        assert_eq!(read(&mut [[byte; COPY_BYTES]; 2], GAME), Err(error));
    }
    let mut memory = [[0; COPY_BYTES]; 2];
    write(&mut memory, GAME, &contents(1)).unwrap();
    assert_eq!(read(&mut memory, GAME + 1), Err(SaveError::Foreign));
    memory[0][20] ^= 1;
    assert_eq!(read(&mut memory, GAME), Ok(contents(1)));
    memory[1][20] ^= 1;
    assert_eq!(read(&mut memory, GAME), Err(SaveError::Damaged));
}

#[test]
fn a_write_that_does_not_stay_is_an_error() {
    struct Forgetful;
    impl Store for Forgetful {
        fn room(&self, _: usize) -> usize {
            COPY_BYTES
        }
        fn read(&mut self, _: usize, _: &mut [u8]) -> Result<(), SaveError> {
            Ok(())
        }
        fn write(&mut self, _: usize, _: &[u8]) -> Result<(), SaveError> {
            Ok(())
        }
    }
    assert_eq!(write(&mut Forgetful, GAME, &contents(1)), Err(SaveError::Damaged));
}

fn holding(copy: &[u8]) -> Memory {
    let mut memory = [[0; COPY_BYTES]; 2];
    memory.write(0, copy).unwrap();
    memory
}

/// Players have saves in these forms, so they must stay readable.
#[test]
fn both_formats_are_as_the_manual_has_them() {
    let first = b"TSV\x01\x12\x34\x56\x78\x07\x02\x00\x02\xAC\x02\xDD\x21\xC7\xAB";
    let saved = Saved { version: 2, shape: None, bytes: vec![0xAC, 0x02] };
    assert_eq!(read(&mut holding(first), GAME).as_ref(), Ok(&saved));

    let second = encode::<SMALL>(GAME, 7, &Saved { shape: Some(0x0A0B_0C0D), ..saved });
    assert_eq!(second, b"\x0A\x0B\x0C\x0D\x12\x34\x56\x78\x07\x02\x20\x02\xAC\x02\x1E\x5C\x32\x3E");
    assert_eq!(second.len(), first.len(), "a save fits wherever it did");
}

#[test]
fn a_later_format_is_not_taken_for_a_torn_copy() {
    let third = b"\x0A\x0B\x0C\x0D\x12\x34\x56\x78\x07\x02\x30\x02\xAC\x02\x4E\x45\x65\xA1";
    assert!(Survey::of::<SMALL>(&mut holding(third), GAME).unwrap().has_anothers());
}
