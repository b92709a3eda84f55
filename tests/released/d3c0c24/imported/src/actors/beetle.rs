//! From actors/beetle.actor.

use super::*;

#[derive(Hash)]
pub struct Beetle(pub Vars);

impl Default for Beetle {
    fn default() -> Self {
        Self(Vars::default().with(1, LIMIT).with(3, strip::HOP_L))
    }
}

impl ActorType for Beetle {
    const TRAITS: Traits = Traits::nudged(8, 16).tag(tag::PESTS);
}

impl Actor for Beetle {
    const KIND: Kind = Kind::walker(fx!(0.25))
        .speed_toward(Side::Top, fx!(4))
        .gravity(fx!(0.3), fx!(4))
        .walls(Wall::Block)
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .rides()
        .pushable()
        .recycle(Recycle::Always)
        .recycle_to_origin()
        .animation(art::beetle_r::ALL);

    fn on_spawn(me: &mut Me<Self>) {
        me.run_spawn(code::doze);
    }

    fn on_ledge(me: &mut Me<Self>) {
        me.run(library::flip_x_move);
    }

    fn on_player_collision(me: &mut Me<Self>, player: Handle) {
        me.run_with(PLAYER, player, code::squash);
    }

    fn on_projectile_collision(me: &mut Me<Self>, other: Handle) {
        me.run_with(PROJECTILE, other, code::shot);
    }

    fn on_struck(me: &mut Me<Self>, other: Handle, _: u8) {
        if me.world.body(other).and_then(Body::player).is_some() {
            me.run_with(PLAYER, other, code::struck);
        }
    }
}
