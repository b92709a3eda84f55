//! A game's art and sound, as its executable or its page carries them.

use std::marker::PhantomData;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Art;
use crate::sound::Sounds;

const COMPRESSION: u8 = 6;

/// All that a game shows and plays.
pub struct Media {
    pub(crate) art: Art,
    pub(crate) sounds: Sounds,
}

impl Media {
    /// The bytes for [`load`](Self::load).
    pub fn bytes_of(art: &Packed<Art>, sounds: &Sounds) -> Vec<u8> {
        postcard::to_stdvec(&(art, sounds)).expect("lists of numbers always serialise")
    }

    /// Reads them, for as long as the program runs.
    pub fn load(bytes: &[u8]) -> Result<&'static Self, postcard::Error> {
        let (art, sounds): (Packed<Art>, _) = postcard::from_bytes(bytes)?;
        Ok(Box::leak(Box::new(Self { art: art.unpack(), sounds })))
    }
}

/// A value that is kept compressed until it is needed.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Packed<T>(Vec<u8>, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Packed<T> {
    /// Compresses it.
    pub fn new(value: &T) -> Self {
        let bytes = postcard::to_stdvec(value).expect("lists of numbers always serialise");
        Self(compress_to_vec(&bytes, COMPRESSION), PhantomData)
    }

    pub(crate) fn unpack(&self) -> T {
        let value = decompress_to_vec(&self.0).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok());
        value.expect("the game's art or sound is damaged")
    }
}
