//! From code/pads.codeblock.

use super::*;

pub fn pads(world: &mut World<Workshop>) {
    world.game.sum = world.game.sum * 31
        + Word(world.pad(Player::One).x())
        + Word(world.pad(Player::One).y())
        + world.button(Player::One, world.controls.attack)
        + world.button(Player::One, world.controls.jump)
        + world.button_bits(
            Player::One,
            &[Buttons::B, Buttons::C, Buttons::A, Buttons::START, Buttons::Z, Buttons::Y, Buttons::X, Buttons::MODE],
        )
        + Word(world.pad(Player::Two).x());
    world.game.sum = world.game.sum * 31
        + Word(world.pad_of(PLAYER).x())
        + Word(world.pad_of(PLAYER).y())
        + world.controller(PLAYER);
    world.sound.play_effect(effect::BLIP);
    world.game.printed.set(format!("{}", world.game.sum));
}
