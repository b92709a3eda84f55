//! What an imported game's world holds besides the engine's own state.

use super::Word;
use crate::actor::SlotId;
use crate::cast::Layer;
use crate::needs::{self, Need, Remedy};
use crate::{Buttons, Fx, Handle, Kind, Outfit, Pad, Point, Rect};

/// What running code is about. An actor that has been destroyed can still be read, so these are slots and not handles.
#[derive(Clone, Copy, Default)]
pub(super) struct Subjects {
    pub actors: [Option<SlotId>; 4],
    pub cell: Point,
}

#[derive(Default)]
pub struct Registers {
    pub(super) subjects: Subjects,
    pub(super) block_collision: Word,
    /// Whether code is waiting to stop play, so that no more may run on this tick.
    pub(super) is_stopping: bool,
    /// Names the script that has yielded on the level's timer, if it is not zero.
    pub(super) level_ticket: u16,
    pub(super) last_ticket: u16,
    pub(super) option: Word,
    /// The frame on which `frame_countdown` is zero.
    pub(super) countdown_end: Word,
    /// What every actor that is no player reads, and only code sets.
    pub(super) spare_pad: Pad,
    pub(super) spare_pad_drives: bool,
    pub(super) brake: Option<Buttons>,
    /// How the camera followed in the level that has just ended: its sides, its box and its top speed.
    pub(super) last_camera: Option<([bool; 4], Rect, u8)>,
    /// The last player to have changed its type, which code still calls the player while there is no other.
    pub(super) former_player: Option<Handle>,
    /// Whether code is spawning an actor.
    pub(super) is_spawning: bool,
    /// For each pad, what is added to its actor's speed to the left, to the right, up and down, unless all are zero.
    pub(super) boosts: Option<[[Fx; 4]; 4]>,
    /// How long the music takes to fade out when the main panel goes, unless it is zero.
    pub(super) music_fade: u16,
    /// The ticks of the level, in one whose tiles run code.
    pub(super) tile_ticks: u32,
    /// How far ahead of the camera the backdrop's pointer is.
    pub(super) backdrop_lead: Word,
    /// What a palette swap has dressed actors in.
    pub(super) usual_outfit: Option<Outfit>,
    /// Whether any actor has ever had a render mode that can have an outfit. It may since have gone dormant with it.
    pub(super) has_tinted: bool,
}

impl Layer for Registers {
    /// The ticket of a yield, or zero.
    type Label = u16;

    /// Scripts may park an actor anywhere, and read its place back.
    const STOPS_STRAYS: bool = false;

    /// Scripts do their own sums with the camera's place, and expect it to stay in the level.
    const CAMERA_AVOIDS_STRIPS: bool = false;

    const NUMBERS_ASSETS: bool = true;
}

impl Registers {
    /// Scorpion lets any actor have code for collisions, walls and movements, whether or not they can happen to it.
    pub const fn remedy(kind: &Kind, need: Need) -> Remedy {
        match needs::remedy(kind, need) {
            Remedy::Body | Remedy::Floor | Remedy::Jump | Remedy::Platformer | Remedy::Walker | Remedy::Walls => {
                Remedy::None
            }
            remedy => remedy,
        }
    }
}
