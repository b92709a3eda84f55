//! From actors/rover.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Rover(pub Vars);

impl ActorType for Rover {
    const TRAITS: Traits = Traits::nudged(8, 16);
}

impl Actor for Rover {
    const KIND: Kind = Kind::steered(fx!(1.5))
        .facing(Facing::LEFT)
        .never_facing(Facing::UP_LEFT)
        .body(-6, -16, 12, 16)
        .pushable()
        .auto_scroll()
        .animation(art::hero_r::ALL)
        .meets_blocks();

    fn on_block_entry(me: &mut Me<Self>, cell: Point, block: Block, surface: Surface) -> Surface {
        me.run_entry(cell, surface, blocks::player_entry(block))
    }

    fn on_block_overlap(me: &mut Me<Self>, cell: Point, block: Block) {
        me.run_at(cell, blocks::player_overlap(block));
    }

    fn on_strike_block(me: &mut Me<Self>, cell: Point, block: Block) {
        me.run_at(cell, blocks::player_hit(block));
    }

    fn on_event_enter(me: &mut Me<Self>, event: Event) {
        me.run(|world| levels::on_event_enter(world, event));
    }

    fn on_event_exit(me: &mut Me<Self>, event: Event) {
        me.run(|world| levels::on_event_exit(world, event));
    }
}
