//! Loading levels, and what lasts as long as one.

mod blocks;
mod events;
mod lasting;
mod map;
mod memory;
mod parallax;
mod properties;
mod sight;
mod sorted;
mod tiles;

use core::hash::{Hash, Hasher};

pub(crate) use lasting::{Badge, Lasting};
pub(crate) use map::Map;
pub use memory::Memory;

use self::events::Visits;
use self::parallax::Parallax;
use self::tiles::AnimatedTiles;
use crate::actor::{ANY_LEVEL_TIMER, Arrival};
use crate::asset::{Placement, Project};
use crate::cast::{Cast, Uses};
use crate::clock::Clock;
use crate::movement::Guide;
use crate::script::Owner;
use crate::{Camera, Game, Level, Look, Player, Point, Spot, World};

/// The clocks and moving scenery of the level that is loaded.
pub(crate) struct Stage<G: Game> {
    pub parallax: Parallax,
    pub tiles: AnimatedTiles<G>,
    visits: Visits<G>,
    clocks: Clocks,
    /// So that a second player who enters a teleport starts no second fade.
    is_fading_to_teleport: bool,
}

#[derive(Default, Hash)]
struct Clocks {
    timer_period: u16,
    timer: Clock,
    block_clock: Clock,
    blink_clock: Clock,
    is_blinked_off: bool,
}

impl<G: Game> Default for Stage<G> {
    #[inline(always)]
    fn default() -> Self {
        let (parallax, tiles, visits, clocks) = Default::default();
        Self { parallax, tiles, visits, clocks, is_fading_to_teleport: false }
    }
}

impl<G: Game> Hash for Stage<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.parallax, &self.tiles, &self.visits, &self.clocks).hash(hasher);
    }
}

impl<G: Game> Stage<G> {
    #[inline]
    pub fn run_blink_clock(&mut self, period: u8) {
        if self.clocks.blink_clock.beats(period.into()) {
            self.clocks.is_blinked_off = !self.clocks.is_blinked_off;
        }
    }

    #[inline]
    pub fn faintest_look_shown(&self) -> Look {
        if self.clocks.is_blinked_off { Look::Normal } else { Look::Blinking }
    }
}

/// A level that loads at the end of this frame.
#[derive(Clone, Copy)]
pub(crate) struct Voyage {
    level: &'static Level,
    /// Where the players land, if not where the map has them.
    landing: Option<Point>,
    /// Whether those are the present players, and not the map's own.
    takes_players: bool,
}

impl<G: Game> World<G> {
    /// The level that is loaded.
    #[inline]
    pub fn level(&self) -> Option<&'static Level> {
        (self.map.level.size.y != 0).then_some(self.map.level)
    }

    /// Loads a level at the end of this frame, afresh but for [what lasts](Self::memory), and then runs [`Game::on_level_start`].
    ///
    /// The actors and scripts of the last level end, the main panel goes, and a dark screen fades in.
    pub fn load_level(&mut self, level: &'static Level) {
        self.set_out(Voyage { level, landing: None, takes_players: false });
    }

    /// Ends the level at the end of this frame, with its actors and scripts, and leaves none loaded.
    pub fn unload_level(&mut self) {
        self.load_level(&map::NO_LEVEL);
    }

    /// Moves the players to a spot, and the camera with them.
    ///
    /// If it is in another level, that level loads, and they arrive with their variables in place of its own players.
    pub fn teleport(&mut self, spot: &'static Spot) {
        if spot.level == self.map.level {
            self.land_players(spot.position);
            self.snap_camera();
        } else {
            self.colours.cut_to_black();
            self.set_out(Voyage { level: spot.level, landing: Some(spot.position), takes_players: true });
        }
    }

    /// [Loads](Self::load_level) a spot's level, even if it is the present one. The map's players start at the spot.
    pub fn restart_at(&mut self, spot: &'static Spot) {
        self.set_out(Voyage { level: spot.level, landing: Some(spot.position), takes_players: false });
    }

    /// Runs [`Game::on_level_timer`] every `period` ticks from now, until the level ends. Zero stops it.
    pub fn set_level_timer(&mut self, period: u16) {
        ANY_LEVEL_TIMER.set();
        (self.stage.clocks.timer_period, self.stage.clocks.timer) = (period, Clock::default());
    }

    #[inline]
    pub(crate) fn run_level_timer(&mut self) {
        G::on_tick(self);
        if ANY_LEVEL_TIMER.is_set()
            && self.stage.clocks.timer_period != 0
            && self.stage.clocks.timer.beats(self.stage.clocks.timer_period)
        {
            G::on_level_timer(self);
        }
    }

    /// Scripts end now and not at the load, so that one started after this call belongs to the new level.
    fn set_out(&mut self, voyage: Voyage) {
        self.scripts.end(Owner::Level);
        self.voyage = Some(voyage);
    }

    #[inline]
    pub(crate) fn load_requested_level(&mut self) {
        if let Some(voyage) = self.voyage {
            self.arrive(voyage);
        }
    }

    #[cold]
    #[inline(never)]
    fn arrive(&mut self, Voyage { level, landing, takes_players }: Voyage) {
        let comes = |player: Player| takes_players && Uses::<G>::PLAYERS && (player as usize) < Uses::<G>::SEATS.len();
        let travellers = Player::ALL.map(|player| self.take_along(player, landing.filter(|_| comes(player))?));
        self.remember_level();
        self.clear_for(level);
        self.recall_level();
        let brings_players = travellers.iter().any(Option::is_some);
        for (player, arrival) in Uses::<G>::SEATS.iter().copied().zip(travellers) {
            if let Some(arrival) = arrival {
                let runs_hook = arrival.state.kind().recycling.repeats_spawn_hook;
                if let Ok(slot) = self.admit_seated(arrival, player)
                    && runs_hook
                {
                    self.run_spawn_hook(slot);
                }
            }
        }
        self.place_actors(self.map.contents.placements, brings_players);
        if let Some(position) = landing.filter(|_| Uses::<G>::PLAYERS) {
            self.land_players(position);
        }
        if self.level().is_none() {
            return;
        }
        G::on_level_start(self);
        if Uses::<G>::EVENTS {
            self.find_camera_zone();
        }
        self.snap_camera();
        self.enter_room_wiping();
        self.wake_sleepers();
        self.settle_actors();
    }

    fn take_along(&mut self, player: Player, position: Point) -> Option<Arrival<G>> {
        let slot = self.player_slot(player)?;
        let facing = self.actors.slot(slot).body.facing;
        Some(Arrival { state: self.remove(slot), position, facing })
    }

    fn clear_for(&mut self, level: &'static Level) {
        self.remove_all_actors();
        self.spawner.reset(level.area());
        self.map.reset(level);
        if Uses::<G>::SEEKERS {
            self.guide = Some(Guide::new());
        }
        self.camera = Camera::new(G::Project::VIEW, level.area());
        self.fit_camera_to_strips();
        (self.stage, self.voyage) = (Stage::default(), None);
        self.panels.make_way_for_level(self.level().is_some());
        self.colours.fade_in_new_level();
        self.stage_effects();
    }

    /// Every actor that starts active has its slot before any spawn hook can use one up.
    fn place_actors(&mut self, placements: &[Placement], skips_players: bool) {
        let first = self.actors.update_order.len();
        for (placement, number) in placements.iter().zip(0..) {
            let Some(badge) = self.badge_for(placement, number) else { continue };
            let mut state = G::Cast::default_of(G::Cast::CLASS_TYPES[usize::from(placement.class)]);
            if G::Project::HAS_DETAILS {
                let details = self.map.contents.details;
                let later = &details[details.partition_point(|detail| detail.placement < number)..];
                for &detail in later.iter().take_while(|detail| detail.placement == number) {
                    G::Project::fill_in(&mut state, detail, lasting::key_of::<G>(self.map.level));
                }
            }
            let kind = state.kind();
            let facing =
                Placement::FACINGS[usize::from(placement.facing) % Placement::FACINGS.len()].unwrap_or(kind.facing);
            let arrival = Arrival { state, position: placement.position, facing };
            if Uses::<G>::DORMANCY && !kind.starts_active() {
                self.spawner.place(arrival, badge);
            } else if !(skips_players && kind.role.is_player()) {
                // Only travellers can have left too little room, and the shortage is counted.
                let _ = self.admit(arrival).map(|slot| self.actors.slot_mut(slot).badge = badge);
            }
        }
        for place in first..self.actors.update_order.len() {
            self.run_spawn_hook(self.actors.update_order[place]);
        }
    }

    fn land_players(&mut self, position: Point) {
        for &player in Uses::<G>::SEATS {
            self.land_player(player, position);
        }
        self.find_camera_zone();
    }

    pub(crate) fn land_player(&mut self, player: Player, position: Point) {
        if let Some(slot) = self.player_slot(player) {
            let landing = self.actors.slot_mut(slot);
            let (body, area) = (&mut landing.body, landing.state.kind().body.moved(position));
            body.step_off_platform();
            (body.position, body.recorded) = (position.into(), area);
            self.stage.visits.land(self.map.contents.events, player, area);
        }
    }
}
