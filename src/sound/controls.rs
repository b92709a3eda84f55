//! The orders for effects that are more than a plain start. A frame gives only a few, and the rest wait their turn.

use crate::asset::Effect;
use crate::hal::SoundOrder::{self, Adjust, Jingle, StopEffect, StopEffects, Voiced};

#[derive(Debug, Default)]
pub(super) struct Controls(heapless::Vec<SoundOrder, 8, u8>);

impl Controls {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(never)]
    pub fn add(&mut self, order: SoundOrder) {
        match order {
            StopEffects => self.0.clear(),
            StopEffect(effect) => self.0.retain(|waiting| waiting.effect() != Some(effect)),
            _ if self.0.iter_mut().any(|waiting| absorbs(waiting, order)) => return,
            _ => {}
        }
        if self.0.is_full() {
            match self.0.iter().enumerate().min_by_key(|(_, waiting)| weight(**waiting)) {
                Some((place, &least)) if weight(least) < STOP && weight(least) <= weight(order) => {
                    _ = self.0.remove(place)
                }
                // An effect that repeats must not miss its end.
                _ if weight(order) == STOP => return self.add(StopEffects),
                _ => {}
            }
        }
        _ = self.0.push(order);
    }

    pub fn next(&mut self) -> Option<SoundOrder> {
        (!self.is_empty()).then(|| self.0.remove(0))
    }

    pub fn stops(&self, effect: Effect) -> bool {
        self.0.iter().any(|waiting| matches!(waiting, StopEffect(other) if other.id == effect.id))
    }
}

/// Makes one order of two, if they can be.
fn absorbs(waiting: &mut SoundOrder, order: SoundOrder) -> bool {
    *waiting = match (*waiting, order) {
        (Voiced(effect, _), Voiced(same, voicing) | Adjust(same, voicing)) if same == effect => Voiced(effect, voicing),
        (Adjust(effect, _), Adjust(same, _)) if same == effect => order,
        (Jingle { .. }, Jingle { .. }) => order,
        _ => return false,
    };
    true
}

const STOP: u8 = u8::MAX;

/// With no room left, the lightest order is dropped.
fn weight(order: SoundOrder) -> u8 {
    match order {
        Voiced(effect, _) | Adjust(effect, _) => effect.priority,
        Jingle { .. } => Effect::JINGLE_PRIORITY,
        _ => STOP,
    }
}
