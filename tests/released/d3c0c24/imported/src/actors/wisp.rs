//! From actors/wisp.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Wisp(pub Vars);

impl ActorType for Wisp {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Wisp {
    const KIND: Kind = Kind::wave(Vector::new(fx!(1), fx!(1)), Vector::new(fx!(0.05), fx!(0.1)))
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .pushable()
        .recycle(Recycle::Trash)
        .animation(art::dot_r::ALL);
}
