//! From actors/dummy.actor.

use super::*;

#[derive(Hash)]
pub struct Dummy(pub Vars);

impl Default for Dummy {
    fn default() -> Self {
        Self(Vars::default().with(1, 1).with(2, 2).with(3, 3).with(4, 4).with(5, 5).with(6, 6))
    }
}

impl ActorType for Dummy {
    const TRAITS: Traits = Traits::nudged(8, 16).tag(tag::PROPS);
}

impl Actor for Dummy {
    const KIND: Kind = Kind::traveller(fx!(1))
        .walls(Wall::Bounce)
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .pushable()
        .recycle(Recycle::Never)
        .spawn_when_near()
        .animation(art::beetle_r::ALL);

    fn on_spawn(me: &mut Me<Self>) {
        me.run_spawn(code::drill);
    }
}
