//! What Scorpion draws of a backdrop in front of the tiles.

use super::*;

#[derive(Default, Hash)]
pub struct HudPicture(pub Vars);

impl ActorType for HudPicture {}

impl Actor for HudPicture {
    const KIND: Kind = Kind::camera_locked().depth(i16::MAX);
}
