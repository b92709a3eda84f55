//! Derived `Debug`, plain and pretty.

use core::fmt::{self, Write};
use core::hint::black_box;

struct Hasher(u32);

impl Write for Hasher {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619));
        Ok(())
    }
}

#[derive(Debug)]
#[expect(dead_code)]
enum Item<'a> {
    Key,
    Note { text: &'a str, mark: char },
    Bag(&'a [Item<'a>], Option<(u8, bool)>),
}

pub fn check() -> u32 {
    let mut hasher = Hasher(1);
    let item =
        black_box(Item::Bag(&[Item::Key, Item::Note { text: "tab\t\"ü\"\u{200B}", mark: '\'' }], Some((7, true))));
    write!(hasher, "{item:?} {item:#?} {:?}", 3..=9).unwrap();
    hasher.0
}
