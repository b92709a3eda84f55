//! From actors/drop.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Drop(pub Vars);

impl ActorType for Drop {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Drop {
    const KIND: Kind = Kind::traveller(fx!(4))
        .facing(Facing::DOWN)
        .body(-6, -16, 12, 16)
        .pushable()
        .recycle(Recycle::Never)
        .spawn_when_near()
        .animation(art::dot_r::ALL);

    fn on_off_bottom(me: &mut Me<Self>) {
        me.run(code::wrapped);
    }
}
