//! Actors entering the active pool, changing type, and leaving it.

use super::{Actor, Body, Claim, Facing, Handle, Life, Role, RollCall, Slot, SlotId, with_actor_apart};
use crate::asset::List;
use crate::cast::{Cast, Uses};
use crate::movement::{Course, Foothold, Quest};
use crate::script::Owner;
use crate::{Full, Game, Look, Player, Point, Rect, World};

/// How far from a player's body its shots can start.
const ARMS_REACH: i16 = 32;

/// An actor on its way into a pool.
pub(crate) struct Arrival<G: Game> {
    pub state: G::Cast,
    pub position: Point,
    pub facing: Facing,
}

impl<G: Game> Arrival<G> {
    pub fn new(state: G::Cast, position: Point) -> Self {
        Self { facing: state.kind().facing, state, position }
    }
}

impl<G: Game> World<G> {
    /// Makes an actor active at once, and runs its [`on_spawn`](Actor::on_spawn). A player takes the first free pad.
    pub fn spawn<A: Actor<Game = G>>(&mut self, actor: A, position: Point) -> Result<Handle, Full> {
        let may_claim = const { G::CAPACITIES.reserve != 0 && matches!(A::KIND.role, Role::Projectile) };
        let is_players = may_claim && !self.actors.has_room() && self.is_beside_a_player(position);
        let slot = self.admit_with(
            Arrival::new(actor.into_cast(), position),
            if is_players { Claim::Reserve } else { Claim::Common },
        )?;
        Ok(self.run_spawn_hook(slot))
    }

    /// A player's shot may come from a hook, a command or a script, so it is known by where it starts.
    #[inline(never)]
    fn is_beside_a_player(&self, position: Point) -> bool {
        let mut players = Uses::<G>::SEATS.iter().copied().filter_map(|player| self.player_body(player));
        let outline = |body: &Body| if body.area().is_empty() { Rect::pixel(body.point()) } else { body.area() };
        players.any(|body| outline(body).grown(ARMS_REACH).contains(position))
    }

    /// Spawns a player who takes the pad of `player`, from any actor that has it.
    pub fn spawn_player<A: Actor<Game = G>>(
        &mut self,
        actor: A,
        position: Point,
        player: Player,
    ) -> Result<Handle, Full> {
        const { assert!(A::KIND.role.is_player(), "add `.player()` to the kind of an actor that is spawned as a player") };
        let slot = self.admit_seated(Arrival::new(actor.into_cast(), position), player)?;
        Ok(self.run_spawn_hook(slot))
    }

    /// Destroys an actor. Its handle finds nothing from now on, and its slot is free from the end of the tick.
    pub fn destroy(&mut self, actor: Handle) {
        if let Some(slot) = self.actors.find(actor) {
            self.destroy_slot(slot);
        }
    }

    /// Turns an actor into another type at the end of this tick, and runs that type's `on_spawn`.
    ///
    /// It keeps its handle, position, velocity, facing and family. Its animation, timer and depth start
    /// afresh, and its scripts end. An animation that it is told to play after this call is kept.
    pub fn morph<A: Actor<Game = G>>(&mut self, actor: Handle, into: A) {
        if let Some(slot) = self.actors.find(actor) {
            self.morph_slot(slot, into.into_cast());
        }
    }

    pub(crate) fn morph_slot(&mut self, slot: SlotId, state: G::Cast) {
        let changing = self.actors.slot_mut(slot);
        (changing.next_state, changing.body.playback.chosen) = (Some(state), false);
        self.actors.is_unsettled = true;
    }

    pub(crate) fn admit_seated(&mut self, arrival: Arrival<G>, player: Player) -> Result<SlotId, Full> {
        let slot = self.admit(arrival)?;
        self.unseat(slot);
        self.seat(slot, player);
        Ok(slot)
    }

    pub(crate) fn spawn_child(&mut self, parent: SlotId, state: G::Cast, offset: Point) -> Result<Handle, Full> {
        let Slot { body, state: parents, .. } = self.actors.slot(parent);
        let position = body.turned_point::<G>(parents, offset);
        let claim = if G::CAPACITIES.reserve != 0 && body.seat.is_some() { Claim::Reserve } else { Claim::Common };
        let slot = self.admit_with(Arrival { state, position, facing: body.facing }, claim)?;
        self.actors.lift(slot, self.actors.slot(parent).height());
        let parent = self.actors.handle(parent);
        let child = &mut self.actors.slot_mut(slot).body;
        (child.parent, child.offset) = (Some(parent), offset);
        Ok(self.run_spawn_hook(slot))
    }

    /// Gives an actor a slot, without running its spawn hook.
    #[inline(always)]
    pub(crate) fn admit(&mut self, arrival: Arrival<G>) -> Result<SlotId, Full> {
        self.admit_with(arrival, Claim::Common)
    }

    #[inline(never)]
    fn admit_with(&mut self, arrival: Arrival<G>, claim: Claim) -> Result<SlotId, Full> {
        self.admit_inline(arrival, claim)
    }

    #[inline(always)]
    pub(crate) fn admit_inline(&mut self, arrival: Arrival<G>, claim: Claim) -> Result<SlotId, Full> {
        let kind = arrival.state.kind();
        let slot = self.actors.insert(arrival, kind, claim).ok_or_else(|| self.shortages.count(Full::Active))?;
        if Uses::<G>::PLAYERS && kind.role.is_player() {
            self.take_free_seat(slot);
        }
        Ok(slot)
    }

    #[inline(never)]
    pub(crate) fn run_spawn_hook(&mut self, slot: SlotId) -> Handle {
        with_actor_apart!(self, slot, |me: A| { A::on_spawn(me) });
        self.actors.handle(slot)
    }

    pub(crate) fn destroy_slot(&mut self, slot: SlotId) {
        let body = &mut self.actors.slot_mut(slot).body;
        if body.is_alive() {
            (body.life, body.look) = (Life::Destroyed, Look::Hidden);
            self.actors.is_unsettled = true;
            self.note_fall(slot);
            self.clear_children(slot);
        }
    }

    /// Destroys an actor's children, if its kind asks for that.
    pub(crate) fn clear_children(&mut self, parent: SlotId) {
        if Uses::<G>::CHILD_CLEARING && self.actors.slot(parent).state.kind().recycling.clears_children {
            let parent = Some(self.actors.handle(parent));
            for place in 0..self.actors.update_order.len() {
                let slot = self.actors.update_order[place];
                if self.actors.slot(slot).body.parent == parent {
                    self.destroy_slot(slot);
                }
            }
        }
    }

    /// Carries out the destroying, recycling and changes of type that hooks have asked for.
    #[inline]
    pub(crate) fn settle_actors(&mut self) {
        if self.actors.is_unsettled {
            self.settle_each_actor();
        }
    }

    #[inline(never)]
    fn settle_each_actor(&mut self) {
        self.actors.is_unsettled = false;
        let mut roll = RollCall::start(&self.actors);
        while let Some(slot) = roll.next(&self.actors) {
            if self.actors.slot(slot).next_state.is_some()
                && self.actors.slot(slot).body.life != Life::Destroyed
                && let Some(state) = self.actors.slot_mut(slot).next_state.take()
            {
                self.change_type(slot, state);
            }
            if self.actors.slot(slot).body.life != Life::Active {
                self.retire(slot);
            }
        }
        self.actors.tidy();
        if Uses::<G>::PLATFORMS {
            self.actors.move_platforms_first();
        }
    }

    /// Takes an actor out of play, and returns its variables.
    pub(crate) fn remove(&mut self, slot: SlotId) -> G::Cast {
        self.unseat(slot);
        self.scripts.end(Owner::Actor(self.actors.handle(slot)));
        self.spawner.note_free_slot();
        self.actors.slot_mut(slot).vacate()
    }

    pub(crate) fn remove_all_actors(&mut self) {
        for place in 0..self.actors.update_order.len() {
            self.remove(self.actors.update_order[place]);
        }
        self.actors.tidy();
        self.actors.platform_count = 0;
    }

    fn change_type(&mut self, slot: SlotId, state: G::Cast) {
        let kind = state.kind();
        let changed = self.actors.slot_mut(slot);
        changed.state = state;
        changed.quest.as_mut().fill(Quest::default());
        let body = &mut changed.body;
        (body.life, body.course) = (Life::Active, Course::UNSET);
        if !body.playback.chosen {
            body.playback.start(kind.idle);
            body.match_picture_to_facing(kind);
        }
        (body.timer, body.cooldown, body.depth) = (kind.timer, 0, kind.depth);
        (body.recorded, body.foothold) = (kind.body.moved(body.point()), Foothold::NONE);
        if !kind.rides {
            body.step_off_platform();
        }
        match (body.seat, kind.role.is_player()) {
            (None, true) => self.take_free_seat(slot),
            (Some(_), false) => self.unseat(slot),
            _ => {}
        }
        if kind.stature == 0 {
            self.actors.lift(slot, 0);
        }
        self.actors.depth_is_unsorted = true;
        self.actors.colliders.edit().retain(|collider| collider.slot != slot);
        self.actors.enrol(slot, kind);
        self.scripts.end(Owner::Actor(self.actors.handle(slot)));
        self.run_spawn_hook(slot);
    }

    fn take_free_seat(&mut self, slot: SlotId) {
        if let Some(player) = Uses::<G>::SEATS.iter().copied().find(|&player| self.player(player).is_none()) {
            self.seat(slot, player);
        }
    }

    pub(crate) fn seat(&mut self, slot: SlotId, player: Player) {
        if let Some(previous) = self.seats[player as usize] {
            self.unseat(previous);
        }
        self.seats[player as usize] = Some(slot);
        self.actors.slot_mut(slot).body.seat = Some(player);
    }

    pub(crate) fn unseat(&mut self, slot: SlotId) {
        if let Some(player) = self.actors.slot_mut(slot).body.seat.take() {
            self.seats[player as usize] = None;
        }
    }
}
