//! An actor's timer.

use super::latch::ANY_TIMER;
use super::{Actor, Body, Me};

impl Body {
    /// Makes [`on_timer`](Actor::on_timer) run after this many ticks. A kind with a [timer](crate::Kind::timer) then
    /// keeps its usual period, and for any other it runs once.
    #[inline]
    pub fn set_timer(&mut self, ticks: u16) {
        ANY_TIMER.set();
        self.wind_timer(ticks);
    }

    #[inline(always)]
    pub(crate) fn wind_timer(&mut self, ticks: u16) {
        self.timer = ticks.max(1);
    }
}

impl<A: Actor> Me<'_, A> {
    /// Does what [`Body::set_timer`] does, at no cost to the actors of other types.
    #[inline]
    pub fn set_timer(&mut self, ticks: u16) {
        if A::KIND.timer == 0 {
            A::timer_latch().set();
        }
        self.wind_timer(ticks);
    }

    #[inline(always)]
    pub(crate) fn count_down(&mut self) {
        if A::KIND.timer != 0 || self.timer != 0 && (A::timer_latch().is_set() || ANY_TIMER.is_set()) {
            self.timer -= 1;
            if self.timer == 0 {
                self.expire_timer();
            }
        }
    }

    #[inline(always)]
    pub(crate) fn expire_timer(&mut self) {
        self.timer = A::KIND.timer;
        self.hook(A::on_timer);
    }
}
