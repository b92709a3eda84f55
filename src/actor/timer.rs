//! An actor's timer.

use super::latch::ANY_TIMER;
use super::{Actor, Body, Me, SlotId, with_actor};
use crate::{Game, World};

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
        if self.kind().timer != 0 || self.timer != 0 && (self.is_timer_latched() || ANY_TIMER.is_set()) {
            self.timer -= 1;
            if self.timer == 0 {
                self.expire_timer();
            }
        }
    }

    #[inline(always)]
    fn is_timer_latched(&mut self) -> bool {
        if const { A::IS_ANYONE } { self.world.is_timer_latched(self.slot) } else { A::timer_latch().is_set() }
    }

    #[inline(always)]
    pub(crate) fn expire_timer(&mut self) {
        self.timer = self.kind().timer;
        self.rare_hook(A::on_timer);
    }
}

impl<G: Game> World<G> {
    #[inline]
    fn is_timer_latched(&mut self, slot: SlotId) -> bool {
        with_actor!(self, slot, |_me: A| -> bool { A::timer_latch().is_set() })
    }
}
