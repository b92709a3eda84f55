//! Where everything is between two frames, for the map in a profile and for the inspector.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::asset::Project;
use crate::cast::Cast;
use crate::{Body, Game, Rect, World};

/// The left, top, right and bottom of an area of the level.
type Edges = [i16; 4];

/// An actor: the number of its type, and its box or, if it is dormant or has none, its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting(pub u16, pub Edges);

/// The camera, the recycling that goes with it, and the actors.
#[derive(Debug, Serialize, Deserialize)]
pub struct Survey {
    /// The id of the level that is loaded.
    pub level: Option<u16>,
    /// What the camera sees.
    pub view: Edges,
    /// Where dormant actors wake.
    pub spawn_window: Edges,
    /// Where active ones stay so.
    pub recycle_window: Edges,
    /// The trip wires, as the lines that the spawn window's edges must not cross. `None` while they are tripped.
    pub wires: Option<Edges>,
    /// The active actors.
    pub active: Vec<Sighting>,
    /// The dormant ones.
    pub dormant: Vec<Sighting>,
    /// How many cells differ from the map's.
    pub changed_blocks: u16,
}

impl Survey {
    /// The body of each of a world's [`active`](Self::active) actors.
    pub fn bodies<G: Game>(world: &World<G>) -> Vec<Body> {
        world.actors.update_order.iter().map(|&slot| world.actors.slot(slot).body.clone()).collect()
    }

    /// Looks at a world.
    pub fn of<G: Game>(world: &World<G>) -> Self {
        let edges = |Rect { left, top, right, bottom }| [left, top, right, bottom];
        let (camera, spawn_window) = (world.camera.position(), world.spawn_window());
        let active = world.actors.update_order.iter().map(|&slot| world.actors.slot(slot)).map(|actor| {
            let area = Some(actor.state.kind().body).filter(|area| !area.is_empty());
            let area = area.map_or(Rect::pixel(actor.body.point()), |area| area.moved(actor.body.point()));
            Sighting(actor.state.index(), edges(area))
        });
        let dormant = world.spawner.sleepers().map(|(state, place)| Sighting(state.index(), edges(Rect::pixel(place))));
        Self {
            level: world.level().map(|level| level.id),
            view: edges(G::Project::VIEW.moved(camera)),
            spawn_window: edges(spawn_window.moved(camera)),
            recycle_window: edges(spawn_window.grown(world.recycle_distance()).moved(camera)),
            wires: world.spawner.wires().map(edges),
            active: active.collect(),
            dormant: dormant.collect(),
            changed_blocks: world.map.change_count(),
        }
    }
}
