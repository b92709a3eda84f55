//! From actors/moth.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Moth(pub Vars);

impl ActorType for Moth {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Moth {
    const KIND: Kind =
        Kind::traveller(fx!(0.5)).facing(Facing::LEFT).body(-6, -16, 12, 16).pushable().animation(art::dot_r::ALL);

    fn on_tick(me: &mut Me<Self>) {
        if me.velocity != Vector::ZERO {
            me.run(|world| world.set_direction(ACTOR, MOVE_AT_PLAYER));
        }
    }

    fn on_off_left(me: &mut Me<Self>) {
        me.run(library::snap_to_screen);
    }
}
