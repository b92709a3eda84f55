//! Finding active actors.

use super::{Actor, Body, Handle, Me, SlotId};
use crate::{Game, Player, Rect, World};

impl<G: Game> World<G> {
    /// The body of an actor of any type.
    #[inline]
    pub fn body(&self, actor: Handle) -> Option<&Body> {
        self.actors.find(actor).map(|slot| &self.actors.slot(slot).body)
    }

    /// The body of an actor of any type, to change.
    #[inline]
    pub fn body_mut(&mut self, actor: Handle) -> Option<&mut Body> {
        self.actors.find(actor).map(|slot| &mut self.actors.slot_mut(slot).body)
    }

    /// An actor's variables, if it has the type `A`.
    #[inline]
    pub fn state<A: Actor<Game = G>>(&self, actor: Handle) -> Option<&A> {
        A::of(&self.actors.slot(self.actors.find(actor)?).state)
    }

    /// Whether an actor has the type `A`.
    #[inline]
    pub fn is<A: Actor<Game = G>>(&self, actor: Handle) -> bool {
        self.state::<A>(actor).is_some()
    }

    /// An actor as its own hooks see it, if it has the type `A`.
    #[inline]
    pub fn get<A: Actor<Game = G>>(&mut self, actor: Handle) -> Option<Me<'_, A>> {
        let slot = self.actors.find(actor)?;
        A::of(&self.actors.slot(slot).state).is_some().then(|| Me::new(self, slot))
    }

    /// The actor that a player controls.
    #[inline]
    pub fn player(&self, player: Player) -> Option<Handle> {
        self.player_slot(player).map(|slot| self.actors.handle(slot))
    }

    /// The body of the actor that a player controls.
    #[inline]
    pub fn player_body(&self, player: Player) -> Option<&Body> {
        self.player_slot(player).map(|slot| &self.actors.slot(slot).body)
    }

    #[inline]
    pub(crate) fn player_slot(&self, player: Player) -> Option<SlotId> {
        self.seats[player as usize].filter(|&slot| self.actors.slot(slot).body.is_alive())
    }

    /// Every active actor, in the order that they update.
    pub fn actors(&self) -> impl Iterator<Item = (Handle, &Body)> {
        self.actors_whose(|_| true)
    }

    /// Every active actor of the type `A`.
    pub fn actors_of<A: Actor<Game = G>>(&self) -> impl Iterator<Item = (Handle, &Body)> {
        self.actors_whose(|state| A::of(state).is_some())
    }

    /// Those whose variables pass a test.
    pub(crate) fn actors_whose(&self, test: impl Fn(&G::Cast) -> bool) -> impl Iterator<Item = (Handle, &Body)> {
        let all = self.actors.update_order.iter().map(|&slot| self.actors.slot(slot));
        all.filter(move |slot| slot.body.is_alive() && test(&slot.state)).map(|slot| (slot.handle(), &slot.body))
    }

    /// Every active actor whose body overlaps `area`.
    pub fn actors_in(&self, area: Rect) -> impl Iterator<Item = (Handle, &Body)> {
        self.actors().filter(move |(_, body)| !body.recorded.is_empty() && body.recorded.overlaps(area))
    }

    /// Every active child of an actor.
    pub fn children(&self, parent: Handle) -> impl Iterator<Item = (Handle, &Body)> {
        self.actors().filter(move |(_, body)| body.parent == Some(parent))
    }

    /// Runs `work` on every active actor of the type `A`, apart from those that it spawns.
    pub fn for_each<A: Actor<Game = G>>(&mut self, mut work: impl FnMut(&mut Me<A>)) {
        for place in 0..self.actors.update_order.len() {
            if let Some(mut actor) = self.get(self.actors.handle(self.actors.update_order[place])) {
                work(&mut actor);
            }
        }
    }
}
