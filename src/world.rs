//! Everything that a game's hooks can reach.

use alloc::boxed::Box;
use core::hash::{Hash, Hasher};

use crate::actor::{ActivePool, SlotId};
use crate::asset::Project;
use crate::cast::Uses;
use crate::level::{Lasting, Map, Stage, Voyage};
use crate::movement::Guide;
use crate::panel::Panels;
use crate::recycling::Spawner;
use crate::save::Errands;
use crate::script::Scripts;
use crate::state::StateHasher;
use crate::{Camera, Colours, Controls, Game, Keyboard, Pad, Player, Point, Random, Rect, Screen, Shortages, Sound};

/// The running game: its own state, the level, the actors, the camera and the panels.
///
/// ```
/// # woods::game!();
/// /// Clears the view of acorns, and pays for each.
/// fn sweep(world: &mut World<Woods>) {
///     let view = world.camera.view();
///     world.for_each::<Acorn>(|acorn| {
///         if view.contains(acorn.point()) {
///             acorn.world.game.coins += 1;
///             acorn.destroy();
///         }
///     });
/// }
///
/// fn acorns_carried(world: &World<Woods>) -> Option<u8> {
///     Some(world.state::<Fox>(world.player(Player::One)?)?.acorns)
/// }
///
/// fn coins_in_view(world: &World<Woods>) -> usize {
///     world.blocks_in(world.camera.view().cells()).filter(|&(_, block)| block == block::COIN).count()
/// }
/// ```
pub struct World<G: Game> {
    /// The game's own state.
    pub game: G,
    /// The view's place in the level.
    pub camera: Camera,
    /// Fades and colour changes.
    pub colours: Colours,
    /// Shakes, wipes and other picture effects.
    pub screen: Screen,
    /// What the buttons do.
    pub controls: Controls,
    /// Music and effects.
    pub sound: Sound,
    /// Random numbers.
    pub random: Random,
    /// How often a pool has been full.
    pub shortages: Shortages,
    pub(crate) frame: u32,
    pub(crate) pads: [Pad; 4],
    pub(crate) keyboard: Keyboard,
    pub(crate) mouse: Point,
    pub(crate) credit_has_ended: bool,
    pub(crate) seats: [Option<SlotId>; 4],
    pub(crate) actors: ActivePool<G>,
    pub(crate) spawner: Spawner<G>,
    pub(crate) map: Map<G>,
    pub(crate) stage: Stage<G>,
    pub(crate) lasting: Lasting,
    pub(crate) voyage: Option<Voyage>,
    pub(crate) guide: Option<Box<Guide>>,
    pub(crate) panels: Panels<G>,
    pub(crate) scripts: Scripts<G>,
    pub(crate) errands: Errands<G::Project>,
    pub(crate) layer: G::Layer,
}

impl<G: Game> World<G> {
    // Inlined so that the pools are built in place: a copy on the stack could need more RAM than there is.
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            game: G::default(),
            camera: Camera::new(G::Project::VIEW, Rect::EMPTY),
            colours: Colours::AS_DRAWN,
            screen: Screen::new::<G::Project>(),
            controls: Controls::default(),
            sound: Sound::default(),
            random: Random::default(),
            shortages: Shortages::default(),
            frame: 0,
            pads: Default::default(),
            mouse: Point::ZERO,
            credit_has_ended: false,
            keyboard: Keyboard::default(),
            seats: [None; 4],
            actors: ActivePool::default(),
            spawner: Spawner::default(),
            map: Map::default(),
            stage: Stage::default(),
            lasting: Lasting::default(),
            voyage: None,
            guide: None,
            panels: Panels::default(),
            scripts: Scripts::default(),
            errands: Errands::default(),
            layer: G::Layer::default(),
        }
    }

    /// The number of this frame. The first is 1.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// What a player's pad is doing.
    #[inline]
    pub fn pad(&self, player: Player) -> Pad {
        self.pads[player as usize]
    }

    /// All the pads as one, for menus that any player can work.
    pub fn either_pad(&self) -> Pad {
        self.pads[..Uses::<G>::SEATS.len()].iter().copied().fold(Pad::default(), Pad::with)
    }

    /// How far the mouse has moved on this frame. Its buttons count as the first pad's.
    #[inline]
    pub fn mouse_motion(&self) -> Point {
        self.mouse
    }

    /// Says that the game is over, after its last screen. An arcade machine goes back to asking for coins, and
    /// starts the game afresh. On any other, nothing happens.
    pub fn end_credit(&mut self) {
        self.credit_has_ended = true;
    }

    /// Whether the play cycle runs: a level shows, and no script has frozen it.
    #[inline]
    pub(crate) fn is_playing(&self) -> bool {
        self.shows_level() && !self.scripts.is_frozen()
    }

    #[inline]
    pub(crate) fn shows_level(&self) -> bool {
        self.panels.shows_level
    }

    pub(crate) fn state_hash(&self) -> u32 {
        let mut hasher = StateHasher::default();
        (&self.game, &self.camera, &self.colours, &self.random, &self.shortages, self.frame).hash(&mut hasher);
        (&self.actors, &self.spawner, &self.map, &self.stage, &self.panels, &self.scripts).hash(&mut hasher);
        if Uses::<G>::LASTING {
            self.lasting.hash(&mut hasher);
        }
        hasher.finish() as u32
    }
}
