//! A small game to grow your own from. The d-pad runs and button A jumps.
//!
//! The names `level::GARDEN`, `art::hero::WALK` and so on come from the files in `assets/`.
#![no_std]

use telson::{Actor, Block, Element, Fx, Game, Handle, Jump, Kind, Me, Panel, PanelSlot, Point, World, fx};

telson::game!(Garden with Hero, Snail);

const HUD: Panel<Garden> =
    Panel::new(panel::HUD, &[Element::label(2, 1, "●"), Element::number(4, 1, 2, |world| world.game.coins)]);

/// What the game remembers.
#[derive(Default, Hash)]
pub struct Garden {
    coins: u32,
}

impl Game for Garden {
    fn on_start(world: &mut World<Self>) {
        world.show_panel(PanelSlot::Top, Some(&HUD));
        world.load_level(level::GARDEN);
    }

    fn on_level_start(world: &mut World<Self>) {
        world.game.coins = 0;
    }
}

#[derive(Default, Hash)]
struct Hero;

impl Actor for Hero {
    const KIND: Kind = Kind::platformer(fx!(2), fx!(5), Jump::Cut(fx!(2)))
        .acceleration(fx!(0.25))
        .body(-5, -18, 10, 18)
        .animation(art::hero::IDLE)
        .moving_animation(art::hero::WALK)
        .air_animations(art::hero::JUMP, art::hero::JUMP);

    fn on_block_overlap(me: &mut Me<Self>, cell: Point, block: Block) {
        if block == block::COIN && me.world.set_block(cell, None).is_ok() {
            me.world.game.coins += 1;
            telson::info!("coins: {}", me.world.game.coins);
        }
    }
}

#[derive(Default, Hash)]
struct Snail;

impl Actor for Snail {
    const KIND: Kind = Kind::walker(fx!(0.25)).turn_at_ledges().body(-7, -11, 14, 11).animation(art::snail::CRAWL);

    fn on_player_collision(me: &mut Me<Self>, player: Handle) {
        let Some(hero) = me.world.body_mut(player) else { return };
        if hero.velocity.y > Fx::ZERO {
            hero.jump(fx!(3));
            me.destroy();
        } else {
            me.world.load_level(level::GARDEN);
        }
    }
}

#[cfg(test)]
mod tests {
    use telson::{Buttons, Player};
    use telson_host::Console;

    use super::*;

    #[test]
    fn the_hero_jumps_and_comes_down() {
        let mut console = Console::<Garden>::new();
        let height = |console: &Console<Garden>| console.world().player_body(Player::One).unwrap().point().y;
        let ground = height(console.run(10));
        assert!(height(console.hold(Buttons::A).run(20)) < ground - 32);
        assert_eq!(height(console.run(40)), ground);
    }
}
