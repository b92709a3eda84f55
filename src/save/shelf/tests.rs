use alloc::vec;

use super::*;
use crate::hal::COPY_BYTES;
use crate::save::copies::SMALL;
use crate::save::copies::tests::{Failing, GAME};

const MOST_BYTES: usize = 3 * COPY_BYTES;

fn read(store: &mut dyn Store) -> [Option<Saved>; 3] {
    let (_, shelf) = Shelf::find(store, GAME, MOST_BYTES, 0).unwrap();
    [0, 1, 2].map(|slot| shelf.get(slot).ok().map(|found| found.saved))
}

fn write(store: &mut dyn Store, slot: usize, saved: &Saved) -> Result<(), SaveError> {
    let (survey, mut shelf) = Shelf::find(store, GAME, MOST_BYTES, 0)?;
    shelf.remove(slot);
    shelf.add(slot, saved);
    shelf.write(survey, store, GAME)
}

fn contents(number: usize) -> Saved {
    let bytes = (0..300 + number * 137 % 400).map(|place| (place * number) as u8).collect();
    Saved { version: 3, shape: Some(number as u32), bytes }
}

#[test]
fn a_power_cut_loses_no_more_than_the_save_in_progress() {
    let mut memory = [[0xA5; COPY_BYTES]; 6];
    for number in 1..7 {
        let (old, slot, saved) = (read(&mut memory), number % 3, contents(number));
        let mut new = old.clone();
        new[slot] = Some(saved.clone());
        for wreckage in [None, Some(0x55)] {
            let is_cut_short = |&bytes_left: &usize| {
                let mut store = Failing { memory, bytes_left, wreckage };
                let outcome = write(&mut store, slot, &saved);
                let found = read(&mut store.memory);
                assert!(found == new || outcome.is_err() && found == old, "save {number}, byte {bytes_left}");
                write(&mut store.memory, slot, &saved).unwrap();
                assert_eq!(read(&mut store.memory), new);
                outcome.is_err()
            };
            assert!((0..32).chain((32..).step_by(23)).take_while(is_cut_short).count() > 40);
        }
        write(&mut memory, slot, &saved).unwrap();
    }
}

#[test]
fn a_store_that_is_too_small_is_left_as_it_was() {
    let mut memory = [[0; COPY_BYTES]; 2];
    write(&mut memory, 0, &contents(1)).unwrap();
    let before = memory;
    assert_eq!((write(&mut memory, 1, &contents(2)), memory), (Err(SaveError::Full), before));
}

/// Players have saves in this form, so it must stay readable.
#[test]
fn the_format_is_as_the_manual_has_it() {
    let mut memory = [[0; COPY_BYTES]; 2];
    memory.write(0, b"TSV\x01\x12\x34\x56\x78\x07\x02\x00\x02\xAC\x02\xDD\x21\xC7\xAB").unwrap();
    write(&mut memory, 2, &Saved { version: 5, shape: Some(0x0A0B_0C0D), bytes: vec![9] }).unwrap();
    let entries = b"\x80\x02\x00\x02\0\0\0\0\xAC\x02\x02\x05\x00\x01\x0A\x0B\x0C\x0D\x09";
    assert_eq!(memory[1][..LABEL_BYTES], *b"\xC8\x6C\xF2\x07\x12\x34\x56\x78\x08\x00\x30\x02\x00\x13\xB2\xE6\x32\x35");
    assert!(memory[1][LABEL_BYTES..].starts_with(entries));
    assert_eq!(read(&mut memory)[0], Some(Saved { version: 2, shape: None, bytes: vec![0xAC, 0x02] }));
    assert!(Survey::of::<SMALL>(&mut memory, GAME).unwrap().has_anothers());
}
