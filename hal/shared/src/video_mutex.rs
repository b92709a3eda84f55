//! Data that the main loop shares with the video interrupt, and with no other.
//!
//! A handler has no critical section while a higher level can interrupt it, as the Amiga's sound does. Masking that
//! level would make the music late, so the handler has a weaker proof, which opens only this kind of mutex.

use core::cell::{RefCell, RefMut};
use core::marker::PhantomData;

use critical_section::CriticalSection;

/// Proof that neither the main loop nor the video interrupt can break in.
#[derive(Clone, Copy)]
pub struct VideoSection<'section>(PhantomData<CriticalSection<'section>>);

impl VideoSection<'_> {
    /// # Safety
    /// The caller is the video interrupt's handler, and no handler that can interrupt it uses a [`VideoMutex`].
    #[inline(always)]
    pub unsafe fn new() -> Self {
        Self(PhantomData)
    }
}

impl<'section> From<CriticalSection<'section>> for VideoSection<'section> {
    #[inline(always)]
    fn from(_: CriticalSection<'section>) -> Self {
        Self(PhantomData)
    }
}

/// A value that takes a [`VideoSection`] or a critical section to reach.
pub struct VideoMutex<T>(pub(crate) T);

// SAFETY: the holders of sections never run in the middle of each other.
unsafe impl<T: Send> Sync for VideoMutex<T> {}

impl<T> VideoMutex<T> {
    /// Wraps a value.
    pub const fn new(value: T) -> Self {
        Self(value)
    }

    /// The value, for as long as the section lasts.
    #[inline(always)]
    pub fn borrow<'section>(&'section self, _: impl Into<VideoSection<'section>>) -> &'section T {
        &self.0
    }
}

impl<T> VideoMutex<RefCell<T>> {
    /// The same, to change.
    #[inline(always)]
    pub fn borrow_ref_mut<'section>(&'section self, _: impl Into<VideoSection<'section>>) -> RefMut<'section, T> {
        self.0.borrow_mut()
    }
}
