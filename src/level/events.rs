//! Rectangles that notice players.

use crate::asset::EventArea;
use crate::cast::Uses;
use crate::{Actor, Game, Me, Player, Rect, World};

/// What one rectangle remembers.
#[derive(Clone, Copy, Default, Hash)]
struct Visit {
    is_inside: [bool; 2],
    is_spent: bool,
}

/// What each of the level's rectangles remembers.
#[derive(Hash)]
pub(super) struct Visits([Visit; EventArea::LIMIT]);

impl Default for Visits {
    fn default() -> Self {
        Self([Visit::default(); EventArea::LIMIT])
    }
}

impl Visits {
    /// A player who lands on a teleport has to leave it before it works, or a two-way door would never let go.
    pub fn land(&mut self, events: &[EventArea], player: Player, body: Rect) {
        for (event, visit) in events.iter().zip(&mut self.0) {
            visit.is_inside[player as usize] |= event.teleport.is_some() && event.area.overlaps(body);
        }
    }
}

impl<G: Game> World<G> {
    /// Makes a player count as outside the rectangle with this area, and so able to enter it again.
    pub(crate) fn forget_visit(&mut self, area: Rect, player: Player) {
        let visits = self.map.level.events.iter().zip(&mut self.stage.visits.0);
        visits.filter(|(event, _)| event.area == area).for_each(|(_, visit)| visit.is_inside[player as usize] = false);
    }

    /// Holds the camera to the map's first zone that a player is in.
    #[inline(never)]
    pub(crate) fn find_camera_zone(&mut self) {
        let holds_player = |area: Rect| {
            Player::BOTH
                .into_iter()
                .any(|player| self.player_body(player).is_some_and(|body| body.recorded.overlaps(area)))
        };
        let mut zones = self
            .map
            .level
            .events
            .iter()
            .zip(&self.stage.visits.0)
            .filter(|(event, visit)| event.camera_zone && (!visit.is_spent || visit.is_inside.contains(&true)));
        let zone = zones.find(|(event, _)| holds_player(event.area)).map(|(event, _)| event.area);
        self.camera.set_zone(zone);
    }
}

impl<A: Actor> Me<'_, A> {
    #[inline(always)]
    pub(crate) fn overlap_events(&mut self) {
        if A::KIND.role.is_player()
            && Uses::<A::Game>::EVENTS
            && let Some(player) = self.seat
        {
            let mut events = self.world.map.level.events.iter().zip(&self.world.stage.visits.0);
            let body = self.recorded;
            if events.any(|(event, visit)| event.area.overlaps(body) != visit.is_inside[player as usize]) {
                self.cross_events(player);
            }
        }
    }

    #[inline(never)]
    fn cross_events(&mut self, player: Player) {
        for (number, event) in self.world.map.level.events.iter().enumerate() {
            let is_inside = event.area.overlaps(self.recorded);
            if is_inside != self.world.stage.visits.0[number].is_inside[player as usize] {
                self.cross(event, number, player, is_inside);
            }
        }
    }

    fn cross(&mut self, event: &EventArea, number: usize, player: Player, is_entering: bool) {
        let visit = &mut self.world.stage.visits.0[number];
        if is_entering && visit.is_spent {
            return;
        }
        visit.is_inside[player as usize] = is_entering;
        visit.is_spent |= is_entering && event.once;
        if event.camera_zone {
            self.world.find_camera_zone();
        }
        match event.event {
            Some(name) if is_entering => self.hook(|me| A::on_event_enter(me, name)),
            Some(name) => self.hook(|me| A::on_event_exit(me, name)),
            None => {}
        }
        if is_entering && let Some(spot) = event.teleport {
            self.world.teleport(spot);
        }
    }
}
