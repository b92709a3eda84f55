//! From actors/shell.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Shell(pub Vars);

impl ActorType for Shell {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Shell {
    const KIND: Kind = Kind::walker(fx!(0))
        .speed_toward(Side::Top, fx!(4))
        .gravity(fx!(0.3), fx!(4))
        .walls(Wall::Block)
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .rides()
        .pushable()
        .animation(art::beetle_r::ALL)
        .timer(20);

    fn on_spawn(me: &mut Me<Self>) {
        me.run_spawn(code::doze);
    }

    fn on_timer(me: &mut Me<Self>) {
        me.run_timer(library::jump_actor);
    }

    fn on_ledge(me: &mut Me<Self>) {
        me.run(library::freeze_actor);
    }
}
