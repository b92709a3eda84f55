//! Saves, which the page keeps as the bytes of a `host.save` file.

use telson::SaveError;
use telson::hal::Store;
use telson_host::SaveMemory;

use crate::page;

/// It has nothing in memory, so it finds what another tab has saved.
pub struct PageStore;

fn contents() -> Result<SaveMemory, SaveError> {
    let bytes = page::saved().ok_or(SaveError::Missing)?;
    if bytes.is_empty() { Ok(SaveMemory::BLANK) } else { SaveMemory::from_bytes(&bytes).or(Err(SaveError::Missing)) }
}

impl Store for PageStore {
    fn room(&self, place: usize) -> usize {
        SaveMemory::BLANK.room(place)
    }

    fn read(&mut self, place: usize, bytes: &mut [u8]) -> Result<(), SaveError> {
        contents()?.read(place, bytes)
    }

    fn write(&mut self, place: usize, bytes: &[u8]) -> Result<(), SaveError> {
        let mut memory = contents()?;
        memory.write(place, bytes)?;
        page::save(memory.as_flattened()).then_some(()).ok_or(SaveError::Full)
    }
}
