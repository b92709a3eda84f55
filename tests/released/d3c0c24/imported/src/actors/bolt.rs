//! From actors/bolt.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Bolt(pub Vars);

impl ActorType for Bolt {
    const TRAITS: Traits = Traits::nudged(8, 16).at_most(2);
}

impl Actor for Bolt {
    const KIND: Kind = Kind::traveller(fx!(3))
        .walls(Wall::Destroy)
        .facing(Facing::LEFT)
        .body(-6, -16, 12, 16)
        .projectile()
        .pushable()
        .animation(art::dot_r::ALL)
        .meets_blocks();

    fn on_block_entry(me: &mut Me<Self>, cell: Point, block: Block, surface: Surface) -> Surface {
        me.run_entry(cell, surface, blocks::projectile_entry(block))
    }

    fn on_off_left(me: &mut Me<Self>) {
        me.run(library::destroy_actor);
    }

    fn on_off_right(me: &mut Me<Self>) {
        me.run(library::destroy_actor);
    }
}
