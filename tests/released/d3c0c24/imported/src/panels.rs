//! The panels.

use crate::*;

pub const HUD: Panel<Workshop> = Panel::new(
    panel::HUD,
    &[
        Element::number(1, 0, 2, |world: &World<Workshop>| world.game.coins.unsigned()),
        Element::number(4, 0, 6, |world: &World<Workshop>| world.game.big.unsigned()),
        Element::counter(12, 0, 5, " \u{e000}", |world: &World<Workshop>| world.game.ammo.unsigned()),
        Element::bar(18, 0, 2, " \u{e001}", 768, |world: &World<Workshop>| world.x(PLAYER).unsigned()),
        Element::string(24, 0, 6, |world: &World<Workshop>| &world.game.name),
    ],
);

pub const MENU: Panel<Workshop> =
    Panel::new(panel::MENU, &[Element::option(8, 10, ""), Element::option(8, 12, "")]).cursor('\u{e000}');

pub const TALK: Panel<Workshop> =
    Panel::new(panel::TALK, &[Element::string(1, 1, 30, |world: &World<Workshop>| &world.game.printed)]);

pub mod talkpads {
    use crate::*;

    pub const TALK: Talkpad = Talkpad::new(panel::TALK, 1, 1, 30, 3).prompt('\u{e000}').cursor('\u{e000}');
}
