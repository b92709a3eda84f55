//! Imported from the Scorpion project project.sproject.
#![no_std]

extern crate alloc;

pub mod actors;
pub mod animations;
pub mod blocks;
pub mod code;
pub mod levels;
pub mod panels;
pub mod save;
pub mod state;
pub mod strip;

pub use alloc::boxed::Box;
pub use alloc::format;
pub use alloc::vec::Vec;

use telson::scorpion::*;
use telson::*;

pub use self::actors::*;
pub use self::state::*;

telson::scorpion::game!(Workshop with
    Beetle,
    Bolt,
    Drop,
    Dummy,
    Halo,
    Hero,
    Lift,
    Moth,
    Rover,
    Shell,
    Spark,
    Turret,
    Wisp,
    HudPicture,
    HudDigit,
);

impl Game for Workshop {
    const COMMANDS: &'static [Command<Self>] = &[
        Command::on_press(Buttons::START, |world, _| world.run(library::pause)),
        Command::on_press(Buttons::A, |world, _| world.run(code::pads)),
        Command::on_release(Buttons::A, |world, _| world.run(code::released)),
    ];

    const TALKPAD: Option<Talkpad> = Some(panels::talkpads::TALK);

    fn on_start(world: &mut World<Self>) {
        world.controls.jump = Buttons::C | Buttons::UP;
        world.controls.attack = Buttons::B;
        world.controls.autofire = false;
        world.controls.confirm = Buttons::B | Buttons::START;
        world.run(code::startup);
    }

    fn on_level_start(world: &mut World<Self>) {
        levels::on_start(world);
    }

    fn on_tick(world: &mut World<Self>) {
        world.game.frame_countdown -= 1;
    }

    fn on_level_timer(world: &mut World<Self>) {
        levels::on_timer(world);
    }

    fn on_type(world: &mut World<Self>) {
        world.run(code::typed);
    }

    fn on_block_clock(world: &mut World<Self>) {
        world.run_blocks(1024, blocks::beat);
    }
}
