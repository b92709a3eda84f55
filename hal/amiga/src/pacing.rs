//! How much of a frame's time is left, in lines of the beam, for what can wait: tiles, text and a blitted backdrop.

use core::marker::PhantomData;

use telson::asset::Pace;
use telson_hal_shared::Build;

use crate::custom::{self, Window};
use crate::frame::HANDOVER;
use crate::overload::Overload;
use crate::playfield::Backdrop;
use crate::{Art, notice, overtime};

/// At this lateness frames are lost anyway, and nothing is gained by putting work off.
const OVERLOADED: u16 = 3;
/// Roughly how far the beam goes while a blitted backdrop is finished. One at rest adds half as much to new tiles.
const BACKDROP_LINES: i16 = 80;

pub struct Pacing<B> {
    pub window: Window,
    /// How many lines the **rest** of a frame is likely to take: all that must be drawn after the tiles in view.
    pub rest_lines: i16,
    rest_started_at: Option<i16>,
    /// The vertical blank that the last frame followed.
    last_vblank: u16,
    /// Goes up with each frame that is lost, and down with each that is not.
    lateness: u16,
    overload: Overload,
    /// The line at which the last frame was finished, and how many have gone on waiting since.
    finished_at: i16,
    pub idle_lines: i16,
    build: PhantomData<B>,
}

impl<B: Build<Art>> Pacing<B> {
    /// In the classic order, the logic always runs ahead of the picture.
    const CAN_RUN_AHEAD: bool = B::SETTINGS.is_planned && matches!(B::SETTINGS.pace, Pace::Full);

    pub fn new(window: Window) -> Self {
        let (overload, build) = (Overload::default(), PhantomData);
        Self {
            window,
            rest_lines: 0,
            rest_started_at: None,
            last_vblank: 0,
            lateness: 0,
            overload,
            finished_at: 0,
            idle_lines: 0,
            build,
        }
    }

    #[inline(always)]
    pub fn runs_ahead(&self) -> bool {
        Self::CAN_RUN_AHEAD && self.overload.runs_ahead()
    }

    /// At a slower pace, most vertical blanks are not meant to have a frame. Nor are those of a load.
    #[inline(always)]
    pub fn is_in_overtime(&self) -> bool {
        B::SETTINGS.pace == Pace::Full && overtime::is_running(self.window) && !notice::is_closed()
    }

    /// The line from which no tile is drawn that can wait. In the classic order the logic is still to come.
    #[inline(always)]
    fn deadline(&self) -> i16 {
        if B::SETTINGS.pace == Pace::Half || self.lateness >= OVERLOADED {
            i16::MAX
        } else {
            self.window.last_line - if B::SETTINGS.is_planned && !self.runs_ahead() { 36 } else { 100 }
        }
    }

    /// The same for what comes before the rest, and that for what would soon be missed.
    #[inline(always)]
    pub fn early_deadlines(&self) -> [i16; 2] {
        let last_line = self.window.last_line - if B::SETTINGS.is_planned { 20 } else { 100 };
        [self.deadline(), if B::SETTINGS.pace == Pace::Half { i16::MAX } else { last_line }]
            .map(|line| line - self.rest_lines)
    }

    /// The same for what comes after the actors, and that for what is soon due.
    #[inline(always)]
    pub fn late_deadlines(&self, backdrop: &Backdrop) -> [i16; 2] {
        let (deadline, lines) = (self.deadline(), Self::backdrop_lines(backdrop));
        [deadline - if backdrop.is_owed() { lines } else { lines / 2 }, deadline.max(self.window.last_line - 20)]
    }

    /// The line from which what is left of a backdrop waits until its frame has been committed.
    #[inline(always)]
    pub fn backdrop_deadline(&self) -> i16 {
        // In the classic order the logic comes next, and may take until the beam is in the view. A lost frame has time.
        let can_wait = B::SETTINGS.is_planned && !overtime::has_run_out(self.window);
        if can_wait { self.window.last_line + self.window.top / 4 } else { i16::MAX }
    }

    /// The lines to leave for a backdrop.
    #[inline(always)]
    fn backdrop_lines(backdrop: &Backdrop) -> i16 {
        match backdrop {
            _ if !B::GRAPHICS.shape.blits_backdrops || !backdrop.is_blitted() => 0,
            _ if backdrop.is_moving() => BACKDROP_LINES,
            _ => BACKDROP_LINES / 2,
        }
    }

    /// For once the tiles in view have been drawn.
    #[inline(always)]
    pub fn start_rest(&mut self) {
        self.rest_started_at = Some(overtime::line());
    }

    /// Does some work that could have waited, and so is no part of the rest.
    #[inline(always)]
    pub fn leave_out(&mut self, work: impl FnOnce()) {
        let start = overtime::line();
        work();
        self.rest_started_at = self.rest_started_at.map(|line| line + overtime::line() - start);
    }

    /// For when the frame lacks only what is left of a backdrop. Returns the lines until the vertical blank.
    #[inline(always)]
    pub fn finish_rest(&mut self, backdrop: &Backdrop) -> i16 {
        let (line, further) =
            (overtime::line(), if B::GRAPHICS.shape.blits_backdrops { backdrop.further_lines() } else { 0 });
        // A frame that is late tells little, so the guess comes down only slowly.
        let least = self.rest_lines - (self.rest_lines >> 3);
        let lines = self.rest_started_at.take().map_or(0, |start| line - start + further);
        self.rest_lines = lines.max(least).min(self.window.last_line);
        self.window.last_line - line
    }

    /// For just before the wait for the last frame's vertical blank.
    #[inline(always)]
    pub fn note_idle_lines(&mut self) {
        let is_waiting = HANDOVER.vblanks() == self.last_vblank;
        self.idle_lines = if is_waiting { self.window.last_line - custom::beam() } else { 0 };
    }

    /// The same when the logic has run ahead.
    #[inline(always)]
    pub fn note_lead(&mut self, backdrop: &Backdrop) {
        self.note_idle_lines();
        self.overload.note(self.idle_lines - Self::backdrop_lines(backdrop));
    }

    /// For a frame that has been finished after the vertical blank `now`, and has had `spare_lines` before what was
    /// left of its backdrop. Says whether it is late.
    #[inline(always)]
    pub fn note_frame(&mut self, now: u16, spare_lines: i16, backdrop: &Backdrop) -> bool {
        let is_late = now.wrapping_sub(core::mem::replace(&mut self.last_vblank, now)) > 1;
        let backdrop_lines = Self::backdrop_lines(backdrop);
        // A backdrop that moves makes up for lost frames itself.
        let is_overloaded = is_late && !notice::is_closed() && backdrop_lines != BACKDROP_LINES;
        self.lateness =
            if is_overloaded { (self.lateness + 2).min(2 * OVERLOADED) } else { self.lateness.saturating_sub(1) };
        if Self::CAN_RUN_AHEAD && !self.runs_ahead() && !notice::is_closed() {
            self.overload.note(if is_late { 0 } else { spare_lines - 2 * backdrop_lines });
        }
        is_late
    }

    /// Tells a blitted backdrop how full the frame has been, given the lines that it has had until the vertical blank.
    #[inline(always)]
    pub fn pace_backdrop(&mut self, backdrop: &mut Backdrop, is_late: bool, lead: i16) {
        let line = custom::beam() + if HANDOVER.vblanks() == self.last_vblank { 0 } else { self.window.last_line + 1 };
        let slip = line - core::mem::replace(&mut self.finished_at, line);
        // At a slower pace, some frames are meant to show twice.
        if !is_late || B::SETTINGS.pace == Pace::Full {
            let spare_lines = if is_late { -self.window.top } else { self.idle_lines - slip };
            backdrop.adapt(spare_lines, line - self.window.last_line, lead);
        }
        self.note_idle_lines();
    }
}
