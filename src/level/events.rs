//! Rectangles that notice players.

use core::hash::{Hash, Hasher};

use crate::asset::{Array, EventArea};
use crate::cast::Uses;
use crate::{Actor, Game, Level, Me, Player, Rect, World};

/// What one rectangle remembers.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// A bit for each player.
    inside: u8,
    is_spent: bool,
}

impl Visit {
    #[inline(always)]
    fn has(&self, player: Player) -> bool {
        self.inside & 1 << player as u8 != 0
    }
}

/// The places where a body overlaps the same rectangles as when it was last tested. By default there are none.
#[derive(Clone, Copy, Default)]
struct Calm {
    /// While it is within this, it enters none.
    within: Rect,
    /// While it overlaps this, which may be inside out, it leaves none.
    across: Rect,
    is_in_none: bool,
}

impl Calm {
    #[inline(always)]
    fn around(body: Rect, events: &[EventArea]) -> Self {
        let (mut within, mut across) = (Level::UNWALLED, Level::UNWALLED);
        for &EventArea { area, .. } in events {
            if body.right <= area.left {
                within.right = within.right.min(area.left);
            } else if body.left >= area.right {
                within.left = within.left.max(area.right);
            } else if body.bottom <= area.top {
                within.bottom = within.bottom.min(area.top);
            } else if body.top >= area.bottom {
                within.top = within.top.max(area.bottom);
            } else {
                across = across.clipped(area);
            }
        }
        Self { within, across, is_in_none: across == Level::UNWALLED }
    }

    #[inline(always)]
    fn holds(&self, body: Rect) -> bool {
        self.within.encloses(body) && (self.is_in_none || self.across.overlaps(body))
    }
}

/// What each of the level's rectangles remembers.
pub(super) struct Visits<G: Game> {
    each: G::Events<Visit>,
    /// How many each player is inside, in a game with districts.
    entered: [u16; 4],
    /// For each player.
    calms: [Calm; 4],
}

impl<G: Game> Default for Visits<G> {
    fn default() -> Self {
        Self { each: Array::of(Visit::default()), entered: [0; 4], calms: Default::default() }
    }
}

impl<G: Game> Hash for Visits<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.each.as_ref().len().hash(hasher);
        for visit in self.each.as_ref() {
            (&Player::ALL.map(|player| visit.has(player))[..Uses::<G>::SEATS.len()], visit.is_spent).hash(hasher);
        }
    }
}

impl<G: Game> Visits<G> {
    /// A player who lands on a teleport has to leave it before it works, or a two-way door would never let go.
    pub fn land(&mut self, events: &[EventArea], player: Player, body: Rect) {
        for (number, event) in events.iter().enumerate() {
            if event.teleports && event.area.overlaps(body) {
                self.set_inside(number, player, true);
            }
        }
    }

    #[inline(always)]
    fn is_inside(&self, number: usize, player: Player) -> bool {
        self.each.as_ref()[number].has(player)
    }

    fn set_inside(&mut self, number: usize, player: Player, is_inside: bool) {
        let was_inside = self.is_inside(number, player);
        self.calms[player as usize] = Calm::default();
        self.each.as_mut()[number].inside ^= u8::from(was_inside != is_inside) << player as u8;
        if Uses::<G>::DISTRICTS {
            self.entered[player as usize] =
                self.entered[player as usize] + u16::from(is_inside) - u16::from(was_inside);
        }
    }
}

impl<G: Game> World<G> {
    /// Makes a player count as outside the rectangle with this area, and so able to enter it again.
    pub(crate) fn forget_visit(&mut self, area: Rect, player: Player) {
        let named = self.map.contents.events.iter().enumerate().filter(|(_, event)| event.area == area);
        named.for_each(|(number, _)| self.stage.visits.set_inside(number, player, false));
    }

    /// The numbers of some rectangles, among which are all that a player's body can have entered or left.
    #[inline(always)]
    fn events_near(&self, body: Rect, player: Player) -> Option<&'static [u16]> {
        let along = |pixel: i16, count: usize| {
            usize::from(pixel.max(0) as u16 / EventArea::DISTRICT as u16).min(count.wrapping_sub(1))
        };
        let (districts, visits) = (self.map.contents.districts, &self.stage.visits);
        let row = districts.get(along(body.top, districts.len()))?;
        let near = *row.get(along(body.left, row.len()))?;
        let entered = near.iter().filter(|&&number| visits.is_inside(number.into(), player)).count();
        let is_small = body.width().max(body.height()) <= EventArea::REACH;
        (is_small && entered == usize::from(visits.entered[player as usize])).then_some(near)
    }

    /// Holds the camera to the map's first zone that a player is in.
    #[inline(never)]
    pub(crate) fn find_camera_zone(&mut self) {
        if self.camera.has_rooms() {
            return;
        }
        let holds_player = |area: Rect| {
            Uses::<G>::SEATS
                .iter()
                .any(|&player| self.player_body(player).is_some_and(|body| body.recorded.overlaps(area)))
        };
        let mut zones = self
            .map
            .contents
            .events
            .iter()
            .zip(self.stage.visits.each.as_ref())
            .filter(|(event, visit)| event.camera_zone && (!visit.is_spent || visit.inside != 0));
        let zone = zones.find(|(event, _)| holds_player(event.area)).map(|(event, _)| event.area);
        self.camera.set_zone(zone);
    }
}

impl<A: Actor> Me<'_, A> {
    #[inline(always)]
    pub(crate) fn overlap_events(&mut self) {
        if self.kind().role.is_player()
            && Uses::<A::Game>::EVENTS
            && let Some(player) = self.seat
        {
            if Uses::<A::Game>::DISTRICTS
                && let Some(near) = self.world.events_near(self.recorded, player)
            {
                return near.iter().for_each(|&number| self.cross_if_due(number.into(), player));
            }
            if !self.world.stage.visits.calms[player as usize].holds(self.recorded) {
                core::hint::cold_path();
                self.shared().cross_events(player);
            }
        }
    }

    #[inline(never)]
    fn cross_events(mut self, player: Player) {
        self.world.stage.visits.calms[player as usize] = Calm::around(self.recorded, self.world.map.contents.events);
        (0..self.world.map.contents.events.len()).for_each(|number| self.cross_if_due(number, player));
    }

    #[inline(always)]
    fn cross_if_due(&mut self, number: usize, player: Player) {
        let event = &self.world.map.contents.events[number];
        let is_inside = event.area.overlaps(self.recorded);
        if is_inside != self.world.stage.visits.is_inside(number, player) {
            self.cross(event, number, player, is_inside);
        }
    }

    fn cross(&mut self, event: &EventArea, number: usize, player: Player, is_entering: bool) {
        let visit = &mut self.world.stage.visits.each.as_mut()[number];
        if is_entering && visit.is_spent {
            return;
        }
        visit.is_spent |= is_entering && event.once;
        self.world.stage.visits.set_inside(number, player, is_entering);
        if event.camera_zone {
            self.world.find_camera_zone();
        }
        match event.is_named.then_some(event.event) {
            Some(name) if is_entering => self.hook(|me| A::on_event_enter(me, name)),
            Some(name) => self.hook(|me| A::on_event_exit(me, name)),
            None => {}
        }
        if is_entering && event.teleports {
            let spot = self.world.map.level.exits[usize::from(event.exit)];
            if !A::Game::FADES_AT_TELEPORTS {
                self.world.teleport(spot);
            } else if !core::mem::replace(&mut self.world.stage.is_fading_to_teleport, true) {
                self.world.start_game_script(async |script| {
                    script.travel_to(spot).await;
                    script.with(|world| world.stage.is_fading_to_teleport = false);
                });
            }
        }
    }
}
