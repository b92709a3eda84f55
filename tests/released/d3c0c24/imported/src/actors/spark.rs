//! From actors/spark.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Spark(pub Vars);

impl ActorType for Spark {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Spark {
    const KIND: Kind = Kind::traveller(fx!(1))
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .pushable()
        .animation(art::dot_r::ALL)
        .timer(15);

    fn on_timer(me: &mut Me<Self>) {
        me.run_timer(library::destroy_actor);
    }
}
