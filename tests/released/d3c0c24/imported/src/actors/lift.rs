//! From actors/lift.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Lift(pub Vars);

impl ActorType for Lift {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Lift {
    const KIND: Kind = Kind::path_follower(fx!(0.5))
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .pushable()
        .rideable()
        .animation(art::beetle_r::ALL);
}
