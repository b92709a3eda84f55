//! Loads music and effects. One piece of music is in memory at a time.

use telson::asset::{Effect, Music};

use super::{Place, Stock};
use crate::chip::Address;
use crate::data::{BLOCK_BYTES, EffectEntry, NONE, Reader, TuneEntry};
use crate::sound::{self, Sample, Tune};

pub struct Jukebox {
    /// The rooms for a module's samples and for a score, and the parcels that are in them.
    samples: Address,
    score: Address,
    loaded: TuneEntry,
    /// What the next scene is to load.
    pub expected: Option<TuneEntry>,
}

impl Jukebox {
    /// # Safety
    /// The rooms are as large as the catalogue asks for, and nothing else uses them.
    pub unsafe fn new(samples: Address, score: Address) -> Self {
        // SAFETY: there is always room for the silence.
        unsafe { samples.put(0_u32) };
        Self { samples, score, loaded: TuneEntry { score: NONE, samples: NONE }, expected: None }
    }

    /// Each parcel of a piece that is not in its room, with that room.
    fn lacking(&self, tune: TuneEntry) -> impl Iterator<Item = (u16, Address)> + use<> {
        let parts = [(tune.score, self.loaded.score, self.score), (tune.samples, self.loaded.samples, self.samples)];
        parts.into_iter().filter(|(wanted, loaded, _)| wanted != loaded).map(|(parcel, _, room)| (parcel, room))
    }
}

impl Stock {
    pub(super) fn bytes_to_load(&self, tune: TuneEntry) -> u32 {
        self.jukebox.lacking(tune).map(|(parcel, _)| self.shelf.size_of(parcel)).sum()
    }

    #[inline(never)]
    pub(super) fn load_expected_music(&mut self) {
        let Some(tune) = self.jukebox.expected.take() else { return };
        for (parcel, room) in self.jukebox.lacking(tune) {
            sound::play(None);
            // SAFETY: the room is large enough for any, and what was there has stopped playing.
            unsafe { self.shelf.fetch(parcel, room) };
        }
        self.jukebox.loaded = tune;
    }

    /// Loads a piece unless it is there. The result lasts until another is loaded, which ends the music first.
    #[cold]
    #[inline(never)]
    pub fn tune(&mut self, music: Music) -> Option<Tune> {
        self.expect_music(music);
        self.jukebox.expected?;
        self.load_expected_music();
        self.shelf.rest();
        let mut reader = Reader(self.jukebox.score);
        // SAFETY: the score has been loaded there.
        Some(unsafe { Tune { lending_order: *reader.one(), regions: reader.list(), score: reader.list() } })
    }

    /// Loads an effect unless it is there.
    #[inline(always)]
    pub fn effect(&mut self, effect: Effect) -> Sample {
        let entry = &self.catalogue.effects[usize::from(effect.id)];
        if entry.loaded.get() == 0 {
            self.load_strange_effect(effect.id);
        }
        Sample::of(effect, entry)
    }

    #[cold]
    #[inline(never)]
    fn load_strange_effect(&mut self, number: u16) {
        let effect = &self.catalogue.effects[usize::from(number)];
        self.make_room_for_stranger(effect.parcel, Place::Chip);
        let room = self.filled.chip - self.floor.chip;
        if self.shelf.size_of(effect.parcel) <= room {
            self.load_effect(number, false);
        } else {
            // The build has left room for a block at least, so its start is heard.
            let bytes = room - room % BLOCK_BYTES as u32;
            let to = self.take(bytes, Place::Chip);
            // SAFETY: the room has just been taken.
            unsafe { self.shelf.read_once(effect.parcel, to, bytes) };
            note(effect, to, bytes);
        }
        self.shelf.rest();
    }

    pub(super) fn load_effect(&mut self, number: u16, is_for_good: bool) {
        let effect = &self.catalogue.effects[usize::from(number)];
        if effect.loaded.get() == 0 {
            note(effect, self.load(effect.parcel, Place::Chip, is_for_good), self.shelf.size_of(effect.parcel));
        }
    }
}

fn note(effect: &EffectEntry, sample: Address, bytes: u32) {
    effect.loaded.set(sample.0);
    effect.words.set((bytes / 2) as u16);
}
