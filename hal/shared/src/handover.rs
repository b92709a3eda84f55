//! Passes a machine's one prepared frame between the main loop and the vertical blank interrupt.

use core::cell::UnsafeCell;
use core::marker::PhantomData;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU16};

use crate::idle::{self, wait_until};
use crate::{VideoMutex, VideoSection};

/// A frame that lives in a static [`Handover`].
pub trait Passed: Sized + 'static {
    /// That static.
    fn handover() -> &'static Handover<Self>;
}

/// The home of a frame, and the interrupt's side of it.
pub struct Handover<F>(VideoMutex<Shared<F>>);

struct Shared<F> {
    /// The interrupt's while `presented` is set, and otherwise the main loop's.
    frame: UnsafeCell<F>,
    presented: AtomicBool,
    vblanks: AtomicU16,
}

impl<F> Handover<F> {
    /// The main loop has the frame first.
    pub const fn new(frame: F) -> Self {
        Self(VideoMutex::new(Shared {
            frame: UnsafeCell::new(frame),
            presented: AtomicBool::new(false),
            vblanks: AtomicU16::new(0),
        }))
    }

    /// For the vertical blank's handler.
    #[inline(always)]
    pub fn count_vblank(&self, section: VideoSection<'_>) {
        self.0.borrow(section).vblanks.store(self.vblanks().wrapping_add(1), Relaxed);
    }

    /// If a frame waits, runs `commit`, which says whether it is done with it.
    #[inline(always)]
    pub fn commit(&self, section: VideoSection<'_>, commit: impl FnOnce(&mut F) -> bool) {
        let shared = self.0.borrow(section);
        if shared.presented.load(Acquire) {
            shared.presented.store(false, Relaxed);
            // SAFETY: the main loop has given the frame up, and cannot run until the section ends. A call from within
            // `commit` finds no frame.
            if !commit(unsafe { &mut *shared.frame.get() }) {
                shared.presented.store(true, Relaxed);
            }
        }
    }

    /// How many vertical blanks there have been, wrapping.
    #[inline(always)]
    pub fn vblanks(&self) -> u16 {
        self.0.0.vblanks.load(Relaxed)
    }

    /// Sleeps until there has been one more.
    #[inline(never)]
    pub fn wait_for_vblank(&self) {
        let before = self.vblanks();
        wait_until(|_| self.vblanks() != before);
    }

    /// See [`Hal::take_idle_time`](telson::hal::Hal::take_idle_time).
    pub fn take_idle_time(&self) -> u32 {
        idle::take_time(|| self.wait_for_vblank())
    }

    /// Sleeps until no frame is waiting.
    #[inline(always)]
    pub fn wait_for_commit(&self) {
        wait_until(|section| !self.0.borrow(section).presented.load(Acquire));
    }
}

/// The main loop's side.
pub struct Holder<F> {
    has_frame: bool,
    frame: PhantomData<F>,
}

impl<F: Passed> Holder<F> {
    /// # Safety
    /// A program makes only one, and keeps it out of interrupt handlers. `F` always gives the same handover.
    pub unsafe fn new() -> Self {
        Self { has_frame: true, frame: PhantomData }
    }

    /// The frame to prepare. Waits until the last one has been committed.
    #[inline(always)]
    pub fn frame(&mut self) -> &mut F {
        if !self.has_frame {
            self.catch_up_apart();
        }
        // SAFETY: the interrupt leaves the frame alone until `present`, which cannot be called while this borrow lasts.
        unsafe { &mut *F::handover().0.0.frame.get() }
    }

    /// Takes the frame back once it has been committed. Most frames do this before they need it.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        F::handover().wait_for_commit();
        self.has_frame = true;
    }

    #[cold]
    #[inline(never)]
    fn catch_up_apart(&mut self) {
        self.catch_up();
    }

    /// Gives the frame to the next vertical blank.
    #[inline(always)]
    pub fn present(&mut self) {
        self.has_frame = false;
        F::handover().0.0.presented.store(true, Release);
    }
}

/// The methods of a `Hal` that are the same for every [`Machine`](crate::Machine), given its static [`Handover`]
/// and its field with the [`Holder`].
#[macro_export]
macro_rules! timed_by {
    ($handover:path, $holder:ident) => {
        #[inline(always)]
        fn trace(&mut self, frame: u32, mark: $crate::Mark) {
            $crate::report(frame, mark);
        }

        fn record(&mut self, frame: u32, pads: [telson::Buttons; 2], extras: telson::hal::Extras) {
            $crate::record(frame, pads, extras);
        }

        #[inline(always)]
        fn vblanks(&self) -> u16 {
            $crate::Machine::vblanks_passed(self, || $handover.vblanks())
        }

        #[inline(always)]
        fn catch_up(&mut self) {
            if !$crate::Machine::runs_ahead(self) {
                self.$holder.catch_up();
            }
        }

        fn wait_for_vblank(&mut self) {
            $handover.wait_for_vblank();
        }

        fn take_idle_time(&mut self) -> Option<u32> {
            Some($handover.take_idle_time())
        }
    };
}
