//! Mesa Run: one or two ships fly down a canyon that scrolls by itself.
//!
//! The d-pad steers and B fires.
#![no_std]

mod enemies;
mod ship;
#[cfg(test)]
mod tests;

use telson::{Buttons, Element, Fx, Game, Panel, PanelSlot, Player, Script, Vector, World, fx};

use crate::enemies::{Blast, Dart, DartWave, Drone, DroneWave, Orb, Turret};
use crate::ship::{Ship, Shot};

telson::game!(Shooter with Ship, Shot, DroneWave, Drone, DartWave, Dart, Turret, Orb, Blast);

const LIVES: u16 = 3;

const TITLE: Panel<Shooter> =
    Panel::new(panel::TITLE, &[Element::option(14, 22, "1 PLAYER"), Element::option(14, 24, "2 PLAYERS")]).cursor('▶');

const SCORES: &[Element<Shooter>] = &[
    Element::label(1, 1, "1P"),
    Element::number(4, 1, 6, |world| world.game.pilots[0].score),
    Element::counter(11, 1, LIVES as u8, " ♥", |world| world.game.pilots[0].lives.into()),
    Element::label(26, 1, "2P"),
    Element::number(29, 1, 6, |world| world.game.pilots[1].score),
    Element::counter(36, 1, LIVES as u8, " ♥", |world| world.game.pilots[1].lives.into()),
];
const HUD: Panel<Shooter> = Panel::new(panel::HUD, SCORES);
const GAME_OVER: Panel<Shooter> = Panel::new(panel::GAME_OVER, &[Element::label(14, 24, "PRESS START")]);

#[derive(Default, Hash)]
struct Pilot {
    score: u32,
    lives: u16,
}

/// One game, which goes round the canyon until no ship is left.
#[derive(Default, Hash)]
pub struct Shooter {
    pilots: [Pilot; 2],
    laps: i16,
}

impl Shooter {
    fn pilot(&mut self, player: Player) -> &mut Pilot {
        &mut self.pilots[player as usize]
    }

    fn is_over(&self) -> bool {
        self.pilots.iter().all(|pilot| pilot.lives == 0)
    }
}

impl Game for Shooter {
    fn on_start(world: &mut World<Self>) {
        world.start_game_script(run);
    }

    fn on_level_start(world: &mut World<Self>) {
        let speed = fx!(1) + fx!(0.25) * world.game.laps.min(8);
        world.camera.scroll(Vector::new(speed, Fx::ZERO));
        world.show_panel(PanelSlot::Top, Some(&HUD));
        for player in Player::BOTH {
            Ship::launch(world, player);
        }
    }
}

async fn run(script: Script<Shooter>) {
    loop {
        script.show_main_panel(Some(&TITLE)).await;
        script.play_music(music::TITLE);
        let players = script.menu(PanelSlot::Main).await + 1;
        script.game(|game| {
            *game = Shooter::default();
            game.pilots[..players].iter_mut().for_each(|pilot| pilot.lives = LIVES);
        });
        script.play_music(music::CANYON);
        while !script.game(|game| game.is_over()) {
            script.load_level(level::CANYON).await;
            script.until(|world| world.game.is_over() || world.camera.view().right == level::CANYON.area().right).await;
            script.sleep(90).await;
            script.game(|game| game.laps = game.laps.saturating_add(1));
        }
        script.stop_music();
        script.show_main_panel(Some(&GAME_OVER)).await;
        script.wait_for_press(Buttons::START).await;
        script.show_panel(PanelSlot::Top, None);
        script.end_credit();
    }
}
