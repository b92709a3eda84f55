//! The spawn window, and waking the sleepers inside it.

use core::hash::{Hash, Hasher};

use super::scan::Scan;
use super::sleepers::{Filed, Sleepers, Status};
use super::wires::Wires;
use crate::actor::{Arrival, Claim};
use crate::asset::Project;
use crate::cast::{Cast, Uses};
use crate::level::Badge;
use crate::{Camera, Full, Game, Point, Rect, World};

const DEFAULT_MARGIN: i16 = 16;
/// How far from the view's corner a window's edges can be. Any further, and sums would overflow in a large level.
const REACH: i16 = 1000;

pub(crate) struct Spawner<G: Game> {
    pub(super) sleepers: Sleepers<G>,
    pub(super) wires: Wires,
    /// Both windows are relative to the camera.
    pub(super) spawn_window: Rect,
    recycle_window: Rect,
    /// Kept because each actor's test for being inside is quicker with it.
    recycle_size: Point,
    /// That of the last trip.
    pub(super) scan: Scan,
    /// Whether a sleeper is due to wake, and only lacks a slot.
    pub(super) is_waiting: bool,
}

impl<G: Game> Default for Spawner<G> {
    #[inline(always)]
    fn default() -> Self {
        let spawn_window = G::Project::VIEW.grown(DEFAULT_MARGIN);
        let recycle_window = spawn_window.grown(DEFAULT_MARGIN);
        Self {
            sleepers: Sleepers::default(),
            wires: Wires::TRIPPED,
            spawn_window,
            recycle_window,
            recycle_size: size_of_window(recycle_window),
            scan: Scan::EMPTY,
            is_waiting: false,
        }
    }
}

impl<G: Game> Spawner<G> {
    pub fn reset(&mut self, level: Rect) {
        if Uses::<G>::DORMANCY {
            self.sleepers.reset(level);
            (self.wires, self.is_waiting) = (Wires::TRIPPED, false);
        }
    }

    /// Adds one of a level's own actors. The build has made sure that they fit.
    pub fn place(&mut self, arrival: Arrival<G>, badge: Badge<G>) {
        self.sleepers.insert(arrival, badge, Status::New);
    }

    /// Has the next search cover the whole window.
    pub fn look_again(&mut self) {
        self.wires.trip();
    }

    pub fn sleepers(&self) -> impl Iterator<Item = (&G::Cast, Point)> {
        self.sleepers.iter()
    }

    /// All that the spawn window can cover before a wire trips.
    pub fn wires(&self) -> Option<Rect> {
        let (safe, window) = (self.wires.safe(), self.spawn_window);
        (!safe.is_empty()).then(|| Rect {
            left: safe.left.saturating_add(window.left),
            top: safe.top.saturating_add(window.top),
            right: safe.right.saturating_add(window.right - 1),
            bottom: safe.bottom.saturating_add(window.bottom - 1),
        })
    }

    /// Whether a place, relative to the camera, is in the recycle window.
    #[inline(always)]
    pub(super) fn keeps_awake(&self, point: Point) -> bool {
        let inside = point - self.recycle_window.corner();
        (inside.x as u16) < self.recycle_size.x as u16 && (inside.y as u16) < self.recycle_size.y as u16
    }

    pub fn note_free_slot(&mut self) {
        if Uses::<G>::DORMANCY && self.is_waiting {
            self.wires.trip();
        }
    }

    pub(super) fn recycle(&mut self, sleeper: Arrival<G>, badge: Badge<G>, camera: &Camera) {
        let window = self.spawn_window.moved(camera.position());
        let status = if camera.shuts_out(sleeper.position) {
            // No wire is needed, since a change of room looks again.
            Status::Armed
        } else if window.contains(sleeper.position) {
            self.wires.hold(sleeper.position);
            Status::Unarmed
        } else {
            self.wires.avoid(sleeper.position, &window);
            Status::Armed
        };
        self.wires.string(self.spawn_window);
        self.sleepers.insert(sleeper, badge, status);
    }
}

#[inline(always)]
fn size_of_window(window: Rect) -> Point {
    Point::new(window.width().max(0), window.height().max(0))
}

impl<G: Game> Hash for Spawner<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.sleepers, self.spawn_window, self.recycle_window).hash(hasher);
    }
}

impl<G: Game> World<G> {
    /// The bytes of RAM that each place in the dormant pool takes.
    pub const DORMANT_BYTES: usize = Sleepers::<G>::BYTES_EACH;

    /// How many actors are dormant.
    pub fn dormant_count(&self) -> usize {
        self.spawner.sleepers.count()
    }

    /// Where dormant actors wake, relative to the view's corner. At first, the view and 16 pixels around it.
    pub fn spawn_window(&self) -> Rect {
        self.spawner.spawn_window
    }

    /// Changes the spawn window, and the recycle window with it. Edges stop 1,000 pixels from the view's corner.
    pub fn set_spawn_window(&mut self, window: Rect) {
        let distance = self.recycle_distance();
        let [left, top, right, bottom] =
            [window.left, window.top, window.right, window.bottom].map(|edge| edge.clamp(-REACH, REACH));
        self.spawner.spawn_window = Rect { left, top, right, bottom };
        self.spawner.wires.string(self.spawner.spawn_window);
        self.set_recycle_distance(distance);
    }

    /// How far the recycle window reaches past the spawn window on every side. At first, 16 pixels.
    pub fn recycle_distance(&self) -> i16 {
        self.spawner.recycle_window.right - self.spawner.spawn_window.right
    }

    /// Changes the recycle distance, to between 0 and 1,000 pixels.
    pub fn set_recycle_distance(&mut self, distance: i16) {
        self.spawner.recycle_window = self.spawner.spawn_window.grown(distance.clamp(0, REACH));
        self.spawner.recycle_size = size_of_window(self.spawner.recycle_window);
    }

    #[inline(always)]
    pub(crate) fn wake_sleepers(&mut self) {
        if Uses::<G>::DORMANCY && self.spawner.wires.are_tripped(self.camera.position()) {
            core::hint::cold_path();
            while self.wake_after_trip() {
                self.spawner.wires.trip();
            }
        }
    }

    /// Wakes sleepers from left to right, then from the top down, then oldest first. Says whether more may be due.
    #[inline(never)]
    fn wake_after_trip(&mut self) -> bool {
        self.spawner.search(&self.camera);
        for place in self.spawner.scan.places() {
            if !self.actors.has_room() {
                self.spawner.is_waiting = true;
                self.shortages.count(Full::Active);
                return false;
            }
            self.wake(self.spawner.scan.due(place));
        }
        self.spawner.scan.is_full()
    }

    #[inline(always)]
    fn wake(&mut self, filed: Filed) {
        let (arrival, badge, was_active) = self.spawner.sleepers.remove(filed);
        let runs_hook = !was_active || arrival.state.kind().recycling.repeats_spawn_hook;
        let Ok(slot) = self.admit_inline(arrival, Claim::Common) else { return };
        self.actors.slot_mut(slot).badge = badge;
        if runs_hook {
            self.run_spawn_hook(slot);
        }
    }
}
