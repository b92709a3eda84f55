//! A digit of a number that Scorpion draws on the backdrop. Its first variable says which.

use super::*;

#[derive(Default, Hash)]
pub struct HudDigit(pub Vars);

impl ActorType for HudDigit {}

impl Actor for HudDigit {
    const KIND: Kind = Kind::camera_locked().depth(i16::MAX).timer(8);

    fn on_spawn(me: &mut Me<Self>) {
        me.set_timer(1);
    }

    fn on_timer(me: &mut Me<Self>) {
        me.run(|world| {
            let digit = match world.var(ACTOR, 1).0 {
                0 => world.game.coins % 10,
                1 => world.game.coins / 10 % 10,
                _ => return,
            };
            world.set_animation(ACTOR, art::hud_digits::ALL, digit);
        });
    }
}
