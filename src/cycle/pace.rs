//! Keeping engine frames in time with video frames.

use core::cell::Cell;

use super::note;
use crate::asset::Pace;
use crate::hal::{Hal, VideoStandard};
use crate::trace::Mark;

/// Holds each frame back until it is due, and counts the ones that come late.
pub(crate) struct Pacer {
    /// The vertical blank after which the next frame should be presented.
    due: Cell<u16>,
    /// Not after a scene load, when the next frame is late through no fault of its own.
    counts_loss: Cell<bool>,
    fifths: Cell<u8>,
    lost_frames: Cell<u32>,
}

impl Default for Pacer {
    /// As after a scene load.
    #[inline(always)]
    fn default() -> Self {
        let (counts_loss, fifths, lost_frames) = Default::default();
        Self { due: Cell::new(u16::MAX), counts_loss, fifths, lost_frames }
    }
}

impl Pacer {
    pub fn lost_frames(&self) -> u32 {
        self.lost_frames.get()
    }

    #[inline(always)]
    pub fn restart(&self, hal: &mut impl Hal) {
        note(hal, Mark::Load);
        // One that has gone by, so that no wait comes first.
        self.due.set(hal.vblanks().wrapping_sub(1));
        self.counts_loss.set(false);
    }

    /// Call just before presenting a frame.
    #[inline(always)]
    pub fn wait_until_due(&self, pace: Pace, hal: &mut impl Hal) {
        let due = self.due.get();
        while pace != Pace::Full && (hal.vblanks().wrapping_sub(due) as i16) < 0 {
            hal.wait_for_vblank();
        }
        let now = hal.vblanks();
        if now != due && self.counts_loss.replace(true) {
            note(hal, Mark::Lost(now.wrapping_sub(due)));
            self.lost_frames.update(|lost| lost.saturating_add(now.wrapping_sub(due).into()));
        }
        self.due.set(now.wrapping_add(self.showings(pace, hal)));
    }

    /// For how many video frames the frame being presented stays on screen.
    #[inline(always)]
    fn showings(&self, pace: Pace, hal: &impl Hal) -> u16 {
        match pace {
            Pace::Half => 2,
            Pace::Fifty if hal.video_standard() == VideoStandard::Ntsc => {
                self.fifths.update(|fifths| if fifths == 4 { 0 } else { fifths + 1 });
                if self.fifths.get() == 0 { 2 } else { 1 }
            }
            Pace::Fifty | Pace::Full => 1,
        }
    }
}
