//! What the hero uses with B.

use telson::{Actor, Cue, Fx, Handle, Kind, Look, Me, Player, Point, Rect, Recycle, Wall, Ways, fx};

use crate::foes::FOES;
use crate::hero::Hero;
use crate::treasure::Treasure;
use crate::{art, blow, effect};

const HAND: Point = Point::new(4, -6);
/// It reaches into the wall that is about to stop an arrow or a fire.
const TIP: Rect = Rect::new(-4, -5, 12, 10);

/// Says whether anything has been used. Only one bomb burns at a time.
pub fn use_what_is_in_hand(hero: &mut Me<Hero>) -> bool {
    let (outcome, sound) = match hero.world.game.kit.in_hand {
        Some(Treasure::Bombs) if hero.world.actors_of::<Bomb>().next().is_none() => {
            (hero.world.spawn(Bomb, hero.point() + hero.facing().step() * 10), effect::BLIP)
        }
        Some(Treasure::Bow) => (hero.spawn_child(Arrow, HAND), effect::SHOOT),
        Some(Treasure::Lantern) => (hero.spawn_child(Fire, HAND), effect::FIRE),
        _ => return false,
    };
    hero.world.sound.play_effect(sound);
    outcome.is_ok()
}

#[derive(Default, Hash)]
pub struct Bomb;

impl Actor for Bomb {
    const KIND: Kind = Kind::still().depth_by_y().recycle(Recycle::Trash).animation(art::bomb::FUSE);

    fn on_animation_end(me: &mut Me<Self>) {
        me.world.sound.play_effect(effect::BLAST);
        me.world.screen.shake(3, 12);
        me.morph(Blast);
    }
}

#[derive(Default, Hash)]
pub struct Blast;

impl Actor for Blast {
    const KIND: Kind = Kind::still().depth(i16::MAX).recycle(Recycle::Trash).animation(art::blast::BURST);

    fn on_cue(me: &mut Me<Self>, _: Cue) {
        me.strike(Rect::new(-20, -26, 40, 40), blow::BLAST);
    }

    fn on_animation_end(me: &mut Me<Self>) {
        me.destroy();
    }
}

/// It flies the way that the hero faces.
const fn missile(speed: Fx) -> Kind {
    Kind::traveller(speed).walls(Wall::Destroy).turns_about(0, 0).depth(i16::MAX).recycle(Recycle::Trash)
}

#[derive(Default, Hash)]
pub struct Arrow;

impl Actor for Arrow {
    const KIND: Kind = missile(fx!(4)).animation(art::arrow::SIDE);

    fn on_spawn(me: &mut Me<Self>) {
        me.play_facing(&Ways { up: art::arrow::UP, side: art::arrow::SIDE, down: art::arrow::DOWN });
    }

    fn on_tick(me: &mut Me<Self>) {
        me.strike(TIP, blow::ARROW);
    }

    fn on_strike(me: &mut Me<Self>, victim: Handle, _: u8) {
        if me.world.is_in_group(victim, FOES) {
            me.destroy();
        }
    }
}

#[derive(Default, Hash)]
pub struct Fire;

impl Actor for Fire {
    const KIND: Kind = missile(fx!(2)).walls(Wall::Block).timer(22).animation(art::fire::BURN);

    fn on_tick(me: &mut Me<Self>) {
        me.strike(TIP, blow::FIRE);
    }

    fn on_timer(me: &mut Me<Self>) {
        me.destroy();
    }

    fn on_strike(me: &mut Me<Self>, victim: Handle, _: u8) {
        if me.world.is_in_group(victim, FOES) {
            me.destroy();
        }
    }
}

/// The lantern's light. A dark level places one, anywhere.
#[derive(Default, Hash)]
pub struct Glow;

impl Actor for Glow {
    const KIND: Kind = Kind::still().recycle(Recycle::Never).animation(art::glow::ALL);

    fn on_spawn(me: &mut Me<Self>) {
        me.look = Look::Hidden;
    }

    fn on_tick(me: &mut Me<Self>) {
        let hero = me.world.player_body(Player::One).filter(|_| me.world.game.kit.has(Treasure::Lantern));
        if let Some(position) = hero.map(|hero| hero.position) {
            (me.position, me.look) = (position, Look::Normal);
        }
    }
}
