//! Reading and changing an actor.

use super::effects::FIRST_TINTED_MODE;
use super::words::Running;
use super::{ACTOR, Imported, NEW, Vars, Who, Word};
use crate::actor::SlotId;
use crate::cast::Cast;
use crate::movement::Push;
use crate::{Animation, Body, Fx, Ground, Kind, Look, Point, Rect, Side, Vector, World};

/// The render mode of an actor that shows.
pub const RENDER_DEFAULT: Word = Word(0);
/// That of one that is hidden.
pub const RENDER_OFF: Word = Word(1);
/// That of one that blinks. So do the other even modes, and the other odd ones show as usual, unless
/// [they have outfits](super::words::Effects::dress_by_render_mode).
pub const RENDER_BLINK: Word = Word(2);

/// What a change of type leaves as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Neither of these.
    Nothing,
    /// Its speed and facing.
    Movement,
    /// An animation that a script has set.
    Animation,
    /// Both.
    Both,
}

/// The places of the variables that are a locked actor's offset.
const OFFSET_VARS: [usize; 2] = [4, 5];

extension!(
    /// Reading and changing an actor.
    impl<G: Imported> Actors<G> for World<G> {
        /// The column of its pixel.
        #[inline(always)]
        fn x(&self, who: Who) -> Word {
            self.read(who, |body| body.position.x.into())
        }

        /// The line of its pixel.
        #[inline(always)]
        fn y(&self, who: Who) -> Word {
            self.read(who, |body| body.position.y.into())
        }

        /// Moves it sideways, through any walls.
        #[inline]
        fn set_x(&mut self, who: Who, x: impl Into<Word>) {
            self.change(who, |body| body.position.x = x.into().into());
        }

        /// Moves it up or down, through any walls, and so off the ground.
        #[inline]
        fn set_y(&mut self, who: Who, y: impl Into<Word>) {
            self.change(who, |body| {
                let y = Fx::from(y.into());
                if core::mem::replace(&mut body.position.y, y) != y {
                    body.leave_ground();
                }
            });
        }

        /// Its speed to the right.
        #[inline(always)]
        fn x_speed(&self, who: Who) -> Fx {
            self.read(who, |body| body.velocity.x)
        }

        /// Its speed down.
        #[inline(always)]
        fn y_speed(&self, who: Who) -> Fx {
            self.read(who, |body| body.velocity.y)
        }

        /// Sets its speed to the right.
        #[inline(always)]
        fn set_x_speed(&mut self, who: Who, speed: Fx) {
            self.change(who, |body| body.velocity.x = speed);
        }

        /// Sets its speed down. One that goes up leaves the ground.
        #[inline]
        fn set_y_speed(&mut self, who: Who, speed: Fx) {
            self.change(who, |body| {
                body.velocity.y = speed;
                if speed < Fx::ZERO {
                    body.leave_ground();
                }
            });
        }

        /// Sets both.
        fn set_speed(&mut self, who: Who, speed: Vector) {
            self.set_x_speed(who, speed.x);
            self.set_y_speed(who, speed.y);
        }

        /// Where it goes dormant or, if it is locked, its offset.
        fn origin(&self, who: Who) -> Point {
            let is_locked = self.slot_of(who).is_some_and(|slot| self.kind_in(slot).movement.is_lock());
            self.read(who, |body| if is_locked { body.offset } else { body.origin })
        }

        /// The column of that.
        fn origin_x(&self, who: Who) -> Word {
            Word(self.origin(who).x)
        }

        /// The line of that.
        fn origin_y(&self, who: Who) -> Word {
            Word(self.origin(who).y)
        }

        /// Sets the column of its [origin](Self::origin).
        fn set_origin_x(&mut self, who: Who, x: impl Into<Word>) {
            let Word(x) = x.into();
            self.change(who, |body| (body.origin.x, body.offset.x) = (x, x));
        }

        /// Sets the line of its [origin](Self::origin).
        fn set_origin_y(&mut self, who: Who, y: impl Into<Word>) {
            let Word(y) = y.into();
            self.change(who, |body| (body.origin.y, body.offset.y) = (y, y));
        }

        /// One of its variables, from 1 to 6.
        #[inline(always)]
        fn var(&self, who: Who, number: usize) -> Word {
            self.slot_of(who).map_or(Word(0), |slot| G::vars(self.state_in(slot)).words[number - 1])
        }

        /// Sets one. The fourth and fifth of a locked actor also set its offset.
        #[inline(always)]
        fn set_var(&mut self, who: Who, number: usize, value: impl Into<Word>) {
            let (Some(slot), value) = (self.slot_of(who), value.into()) else { return };
            self.vars_mut(slot).words[number - 1] = value;
            if OFFSET_VARS.contains(&number) {
                let offset = &mut self.actors.slot_mut(slot).body.offset;
                *(if number == OFFSET_VARS[0] { &mut offset.x } else { &mut offset.y }) = value.0;
            }
        }

        /// What it stands on: 0 for nothing, -1 for flat ground, 1 for a slope and 2 for an actor.
        #[inline(always)]
        fn footing(&self, who: Who) -> Word {
            self.read(who, |body| match body.ground {
                Ground::Air => Word(0),
                Ground::Flat | Ground::DropThrough | Ground::Ladder => Word(-1),
                Ground::Slope => Word(1),
                Ground::Platform => Word(2),
            })
        }

        /// Takes it off the ground for 0. It finds any other footing by itself.
        fn set_footing(&mut self, who: Who, footing: impl Into<Word>) {
            if footing.into() == 0 {
                self.change(who, Body::leave_ground);
            }
        }

        /// The ticks until its timer runs out.
        fn timer(&self, who: Who) -> Word {
            self.read(who, |body| Word(body.timer as i16))
        }

        /// Sets those.
        #[inline(always)]
        fn set_timer(&mut self, who: Who, ticks: impl Into<Word>) {
            self.change(who, |body| body.wind_timer(ticks.into().count()));
        }

        /// The number of its type, or 0 once it has been destroyed.
        #[inline]
        fn type_of(&self, who: Who) -> Word {
            self.living(who).map_or(Word(0), |slot| Word(self.state_in(slot).index() as i16 + 1))
        }

        /// The tag of its type.
        fn tag_of(&self, who: Who) -> Word {
            self.living(who).map_or(Word(0), |slot| G::TRAITS[usize::from(self.state_in(slot).index())].tag)
        }

        /// Destroys it. Code can still read where it was.
        fn destroy_actor(&mut self, who: Who) {
            if let Some(slot) = self.slot_of(who) {
                self.destroy_slot(slot);
            }
        }

        /// Changes its type, and starts its movement and animation afresh.
        fn set_type(&mut self, who: Who, new_type: Word) {
            self.set_type_keeping(who, new_type, Keep::Nothing);
        }

        /// Changes its type, or destroys it for a number that is none. No spawn code runs, and a yield on its timer ends.
        /// It keeps those of its variables that the new type has no first value for.
        #[inline(never)]
        fn set_type_keeping(&mut self, who: Who, new_type: Word, keep: Keep) {
            let (Some(slot), Some(mut state)) = (self.living(who), Self::fresh_state(new_type)) else {
                return self.destroy_actor(who);
            };
            let (old, kind, vars) = (*G::vars(self.state_in(slot)), state.kind(), G::vars_mut(&mut state));
            for (word, old) in vars.words.iter_mut().zip(old.words).filter(|(word, _)| word.0 == 0) {
                *word = old;
            }
            (vars.render_mode, vars.has_changed_type) = (old.render_mode, true);
            if self.actors.slot(slot).body.seat.is_some() {
                self.layer.former_player = Some(self.actors.handle(slot));
            }
            let was_chosen = self.actors.slot(slot).body.playback.chosen;
            self.morph_slot(slot, state);
            let body = &mut self.actors.slot_mut(slot).body;
            body.playback.chosen = was_chosen && matches!(keep, Keep::Animation | Keep::Both);
            if matches!(keep, Keep::Nothing | Keep::Animation) {
                if !kind.role.is_player() {
                    body.facing = kind.facing;
                }
                body.velocity = kind.starting_velocity(body.facing);
            }
            if !kind.falls() || body.velocity.y < Fx::ZERO {
                body.leave_ground();
            }
        }

        /// Plays an animation once, as it is drawn, from a frame that is counted from 0.
        fn set_animation(&mut self, who: Who, animation: &'static Animation, frame: impl Into<Word>) {
            self.change(who, |body| {
                body.play_once(animation, frame.into().count().min(u8::MAX.into()) as u8);
                body.playback.set_mirrored(false);
            });
        }

        /// How it is drawn.
        fn render_mode(&self, who: Who) -> Word {
            self.slot_of(who).map_or(RENDER_DEFAULT, |slot| Word(G::vars(self.state_in(slot)).render_mode.into()))
        }

        /// Sets that.
        fn set_render_mode(&mut self, who: Who, mode: impl Into<Word>) {
            let (Some(slot), mode) = (self.living(who), mode.into()) else { return };
            self.vars_mut(slot).render_mode = mode.0 as u8;
            self.layer.has_tinted |= mode.0 as u8 >= FIRST_TINTED_MODE;
            self.actors.slot_mut(slot).body.look = match mode {
                Word(1) => Look::Hidden,
                Word(2 | 4 | 6 | 8 | 10) => Look::Blinking,
                _ => Look::Normal,
            };
        }

        /// Moves it by `x` and `y` pixels over some ticks.
        fn push_actor(&mut self, who: Who, x: impl Into<Word>, y: impl Into<Word>, ticks: impl Into<Word>) {
            let ticks = ticks.into().count().clamp(1, u8::MAX.into()) as u8;
            let share = |pixels: Word| Fx::from_bits(Fx::from(pixels).to_bits() / i32::from(ticks));
            self.change(who, |body| body.push = Push::steady(Vector::new(share(x.into()), share(y.into())), ticks));
        }

        /// Moves it to just past one side of an event rectangle, as if it had never come in.
        fn push_out(&mut self, who: Who, area: Rect, side: Side) {
            let Some(body) = self.slot_of(who).map(|slot| self.kind_in(slot).outline()) else { return };
            if let Some(player) = self.read(who, |body| body.seat) {
                self.forget_visit(area, player);
            }
            match side {
                Side::Left => self.set_x(who, Word(area.left) - body.right),
                Side::Right => self.set_x(who, Word(area.right) - body.left),
                Side::Top => self.set_y(who, Word(area.top) - body.bottom),
                Side::Bottom => self.set_y(who, Word(area.bottom) - body.top),
            }
        }

        /// Moves it out of another actor's body by the shortest way.
        fn separate(&mut self, who: Who, from: Who) {
            self.separate_toward(who, from, &Side::ALL);
        }

        /// The same, to one of these sides of it.
        fn separate_toward(&mut self, who: Who, from: Who, sides: &[Side]) {
            let area =
                |who| self.slot_of(who).map(|slot| self.kind_in(slot).outline().moved(self.read(who, Body::point)));
            let (Some(own), Some(other)) = (area(who), area(from)) else { return };
            let depths = [
                (own.right - other.left, Side::Left),
                (other.right - own.left, Side::Right),
                (own.bottom - other.top, Side::Top),
                (other.bottom - own.top, Side::Bottom),
            ];
            let allowed = depths.into_iter().filter(|depth| sides.contains(&depth.1));
            if let Some((_, side)) = allowed.min_by_key(|depth| depth.0).filter(|_| own.overlaps(other)) {
                self.push_out(who, other, side);
            }
        }

        /// Makes a melee box for [`ACTOR`], as [`Me::strike`](crate::Me::strike) does.
        fn strike(&mut self, area: Rect) {
            if let Some(attacker) = self.handle_of(ACTOR) {
                self.add_strike(attacker, area, 0, false);
            }
        }

        /// Makes a melee box for any actor. `area` is the left, top, width and height, in the level.
        fn strike_at(&mut self, who: Who, area: [Word; 4]) {
            let ([left, top, width, height], Some(attacker)) = (area, self.handle_of(who)) else { return };
            let (left, top) = (left - self.x(who), top - self.y(who));
            let local = Rect { left: left.0, top: top.0, right: (left + width).0, bottom: (top + height).0 };
            let is_mirrored = self.read(who, |body| body.playback.is_mirrored());
            self.add_strike(attacker, if is_mirrored { local.mirrored() } else { local }, 0, false);
        }

        /// Stops it from touching anything, and from moving if its `on_move` asks whether it is `tangible`.
        fn set_frozen(&mut self, who: Who, is_frozen: bool) {
            self.change(who, |body| body.tangible = !is_frozen);
        }

        /// Makes it [`NEW`].
        fn take_as_new(&mut self, who: Who) {
            self.select(NEW, self.slot_of(who));
        }

        /// Makes its parent [`NEW`].
        fn take_parent_as_new(&mut self, who: Who) {
            self.select(NEW, self.read(who, |body| body.parent).and_then(|parent| self.actors.find(parent)));
        }

        /// Whether it is of a type, and at a pixel.
        fn is_at(&self, who: Who, of_type: Word, x: i16, y: i16) -> bool {
            self.type_of(who) == of_type && self.x(who) == x && self.y(who) == y
        }

        /// Whether its body is in or against an area of the level.
        fn is_beside(&self, who: Who, area: Rect) -> bool {
            self.read(who, |body| body.recorded.grown(1).overlaps(area))
        }

        /// How many actors are active.
        fn actor_count(&self) -> Word {
            Word(self.actors().count() as i16)
        }

        /// Runs code as each active actor in turn.
        fn for_each_actor(&mut self, code: impl FnMut(&mut Self)) {
            let (mut code, outer) = (code, self.slot_of(ACTOR));
            for place in 0..self.actors.update_order.len() {
                self.select(ACTOR, Some(self.actors.update_order[place]));
                if self.living(ACTOR).is_some() {
                    code(self);
                }
            }
            self.select(ACTOR, outer);
        }
    }
);

impl<G: Imported> World<G> {
    pub(super) fn fresh_state(of_type: Word) -> Option<G::Cast> {
        let index = u16::try_from(of_type.0.wrapping_sub(1)).ok()?;
        (usize::from(index) < G::TRAITS.len()).then(|| G::Cast::default_of(index))
    }

    #[inline(always)]
    pub(super) fn living(&self, who: Who) -> Option<SlotId> {
        self.slot_of(who).filter(|&slot| self.actors.slot(slot).body.is_alive())
    }

    /// Code sees a change of type at once, though the engine makes it at the end of the tick.
    #[inline(always)]
    pub(super) fn state_in(&self, slot: SlotId) -> &G::Cast {
        let slot = self.actors.slot(slot);
        slot.next_state.as_ref().unwrap_or(&slot.state)
    }

    #[inline(always)]
    pub(super) fn kind_in(&self, slot: SlotId) -> &'static Kind {
        self.state_in(slot).kind()
    }

    #[inline(always)]
    pub(super) fn vars_mut(&mut self, slot: SlotId) -> &mut Vars {
        let slot = self.actors.slot_mut(slot);
        G::vars_mut(slot.next_state.as_mut().unwrap_or(&mut slot.state))
    }

    #[inline(always)]
    pub(super) fn read<T: Default>(&self, who: Who, value: impl FnOnce(&Body) -> T) -> T {
        self.slot_of(who).map_or_else(T::default, |slot| value(&self.actors.slot(slot).body))
    }

    #[inline(always)]
    pub(super) fn change(&mut self, who: Who, change: impl FnOnce(&mut Body)) {
        if let Some(slot) = self.slot_of(who) {
            change(&mut self.actors.slot_mut(slot).body);
        }
    }
}

impl Body {
    #[inline(always)]
    pub(super) fn leave_ground(&mut self) {
        (self.ground, self.platform) = (Ground::Air, None);
    }
}
