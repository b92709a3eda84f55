//! From actors/hero.actor.

use super::*;

#[derive(Default, Hash)]
pub struct Hero(pub Vars);

impl ActorType for Hero {
    const TRAITS: Traits = Traits::nudged(8, 16)
        .muzzle(Facing::UP_LEFT, -10, -2)
        .muzzle(Facing::UP, 0, -2)
        .muzzle(Facing::UP_RIGHT, 10, -2)
        .muzzle(Facing::LEFT, -10, -2)
        .muzzle(Facing::RIGHT, 10, -2)
        .muzzle(Facing::DOWN_LEFT, -10, -2)
        .muzzle(Facing::DOWN, 0, -2)
        .muzzle(Facing::DOWN_RIGHT, 10, -2);
}

impl Actor for Hero {
    const KIND: Kind = Kind::platformer(fx!(2), fx!(4), Jump::Float(fx!(0.2)))
        .gravity(fx!(0.3), fx!(4))
        .body(-6, -16, 12, 16)
        .pushable()
        .clear_children()
        .animation(art::hero_r::ALL)
        .attack(Attack::every(12))
        .meets_blocks();

    fn can_attack(me: &mut Me<Self>) -> bool {
        !me.is_playing(art::swing_r::ALL) && me.world.game.ammo > 0
    }

    fn on_attack(me: &mut Me<Self>, _: Option<Handle>) {
        me.world.sound.play_effect(effect::BLIP);
        me.play_by_direction(&[
            art::hop_r::ALL,
            art::hop_r::ALL,
            art::hop_r::ALL,
            art::swing_r::ALL,
            art::swing_r::ALL,
            art::swing_r::ALL,
            art::swing_r::ALL,
            art::swing_r::ALL,
            art::swing_r::ALL,
        ]);
        me.run(|world| world.shoot(ACTOR, Bolt::TYPE));
        me.world.game.ammo -= 1;
        me.run(code::attacked);
    }

    fn on_jump(me: &mut Me<Self>) {
        me.world.sound.play_effect(effect::BLIP);
    }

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

    fn on_cue(me: &mut Me<Self>, cue: Cue) {
        me.run(|world| animations::on_cue(world, cue));
    }

    fn on_animation_end(me: &mut Me<Self>) {
        me.run_finish(animations::on_finish);
    }

    fn on_land(me: &mut Me<Self>) {
        me.run_landing(code::landed);
    }
}
