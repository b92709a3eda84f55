//! The project's palette for the machine.

use std::io::Cursor;

use super::Source;

impl Source {
    /// Its red, green and blue, or `None` if it has none that can be read.
    pub fn palette(&self) -> Option<Vec<[u8; 3]>> {
        let path = self.shelf(".palette.png").remove(self.target.platform())?;
        let mut decoder = png::Decoder::new(Cursor::new(self.bytes(&path, &path).ok()?));
        // Some palette editors do not renew them.
        decoder.ignore_checksums(true);
        let reader = decoder.read_info().ok()?;
        Some(reader.info().palette.as_ref()?.as_chunks().0.to_vec())
    }
}
