//! From actors/halo.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Halo(pub Vars);

impl ActorType for Halo {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Halo {
    const KIND: Kind = Kind::orbiter(fx!(4.26667))
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .pushable()
        .depth(2)
        .spawn_at_start()
        .animation(art::dot_r::ALL);
}
