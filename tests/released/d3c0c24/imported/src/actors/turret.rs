//! From actors/turret.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Turret(pub Vars);

impl ActorType for Turret {
    const TRAITS: Traits = Traits::nudged(8, 16).tag(tag::PESTS);
}

impl Actor for Turret {
    const KIND: Kind = Kind::still()
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .pushable()
        .animation(art::beetle_r::ALL)
        .attack(Attack::every(40));

    fn can_attack(me: &mut Me<Self>) -> bool {
        me.faces_player()
    }

    fn on_attack(me: &mut Me<Self>, _: Option<Handle>) {
        me.run(|world| world.shoot(ACTOR, Spark::TYPE));
        me.run(code::fired);
    }
}
