//! Wick and the Three Flames: win back the lighthouse's flames from the island's three dungeons.
//!
//! The d-pad walks. A swings the sword, talks and opens. B uses what is in hand, and Start opens the satchel.
#![no_std]
#![forbid(unsafe_code)]

mod blow;
mod bosses;
mod chest;
mod diary;
mod foes;
mod folk;
mod gear;
mod hero;
mod hud;
mod kit;
mod litter;
mod obstacles;
mod place;
mod satchel;
mod shop;
mod story;
#[cfg(test)]
mod tests;
mod title;
mod treasure;
mod trial;

use telson::{Block, Buttons, Command, Game, Handle, Level, PanelSlot, Point, Talkpad, World};

use crate::bosses::{Gloam, Serpent, Thornback};
use crate::chest::Chest;
use crate::diary::Summary;
use crate::foes::{
    Bat, Boar, Crab, Crow, Ghost, Hexer, Jelly, Shot, Shroom, Skeleton, Slime, Snapper, Spitter, Urchin,
};
use crate::folk::{Keeper, Sign, Tablet, Trader, Villager};
use crate::gear::{Arrow, Blast, Bomb, Fire, Glow};
use crate::hero::Hero;
use crate::kit::Kit;
use crate::litter::{Pickup, Puff};
use crate::place::Place;
use crate::trial::{Boulder, Trial};

// Those that come in crowds are first, and the bosses last.
telson::game!(Adventure with
    Hero, Shot, Puff, Pickup, Arrow, Fire, Bomb, Blast, Glow,
    Slime, Crow, Spitter, Shroom, Bat, Boar, Crab, Jelly, Snapper, Urchin, Skeleton, Ghost, Hexer,
    Villager, Keeper, Trader, Sign, Tablet, Chest, Trial, Boulder,
    Thornback, Serpent, Gloam
);

/// The journey that is under way.
#[derive(Default, Hash)]
pub struct Adventure {
    kit: Kit,
    place: Place,
    /// Zero outside a fight.
    boss_health: u8,
    /// The save slot that the journey is kept in.
    slot: u8,
    /// What the title says of each slot.
    summaries: [Summary; diary::SLOTS],
}

impl Game for Adventure {
    const COMMANDS: &'static [Command<Self>] = &[Command::on_press(Buttons::START, satchel::open)];

    const TALKPAD: Option<Talkpad> =
        Some(Talkpad::new(panel::TALKPAD, 6, 1, 33, 5).line_height(2).cursor('▶').prompt('▼'));
    const BLOCK_TICKS: u16 = 60;
    const FADES_AT_TELEPORTS: bool = true;

    fn on_start(world: &mut World<Self>) {
        world.start_game_script(story::run);
    }

    fn on_start_in(world: &mut World<Self>, level: &'static Level) {
        world.game.kit = Kit::with_all_gear();
        world.load_level(level);
    }

    fn on_level_start(world: &mut World<Self>) {
        world.game.boss_health = 0;
        world.show_panel(PanelSlot::Top, Some(&hud::HUD));
        Place::enter(world);
    }

    fn on_type(world: &mut World<Self>) {
        if world.frame().is_multiple_of(4) {
            world.sound.play_effect(effect::BLIP);
        }
    }

    fn on_block_struck(world: &mut World<Self>, cell: Point, block: Block, _: Handle, blow: u8) {
        obstacles::strike(world, cell, block, blow);
    }
}
