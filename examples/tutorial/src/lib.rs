//! The game that `docs/tutorial.md` ends with.
#![no_std]

use telson::*;

telson::game!(Garden with Hero, Snail, Bee);

const HUD: Panel<Garden> = Panel::new(
    panel::HUD,
    &[
        Element::label(2, 1, "●"),
        Element::number(4, 1, 2, |world| world.game.coins),
        Element::counter(34, 1, 3, "♡♥", |world| world.game.lives),
    ],
);

const TITLE: Panel<Garden> = Panel::new(
    panel::TITLE,
    &[Element::text(14, 16, 12, |world| world.game.headline), Element::label(14, 20, "PRESS START")],
);

/// What the game remembers.
#[derive(Default, Hash)]
pub struct Garden {
    coins: u32,
    lives: u32,
    has_won: bool,
    headline: &'static str,
}

impl Game for Garden {
    fn on_start(world: &mut World<Self>) {
        world.game.lives = 3;
        world.start_game_script(story);
    }

    fn on_level_start(world: &mut World<Self>) {
        world.show_panel(PanelSlot::Top, Some(&HUD));
    }
}

async fn story(script: Script<Garden>) {
    script.game(|game| game.headline = "BEE CAREFUL");
    loop {
        script.show_main_panel(Some(&TITLE)).await;
        script.wait_for_press(Buttons::START).await;
        script.game(|game| *game = Garden { lives: 3, ..Garden::default() });
        script.load_level(level::GARDEN).await;

        script.until(|world| world.game.lives == 0 || world.game.has_won).await;
        script.game(|game| game.headline = if game.has_won { "  YOU WIN" } else { " GAME OVER" });
        script.show_panel(PanelSlot::Top, None);
    }
}

fn lose_a_life(world: &mut World<Garden>) {
    world.game.lives = world.game.lives.saturating_sub(1);
    if let Some(level) = world.level() {
        world.load_level(level);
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
            me.world.sound.play_effect(effect::COIN);
        }
    }

    fn on_event_enter(me: &mut Me<Self>, event: Event) {
        if event == event::EXIT && me.world.level() == Some(level::GARDEN) {
            me.world.load_level(level::HIVE);
        } else if event == event::EXIT {
            me.world.game.has_won = true;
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
            lose_a_life(me.world);
        }
    }
}

#[derive(Default, Hash)]
struct Bee;

impl Actor for Bee {
    const KIND: Kind = Kind::wave(Vector::new(fx!(1), fx!(0.5)), Vector::new(fx!(0.02), fx!(0.04)))
        .body(-6, -10, 12, 9)
        .animation(art::bee::ALL);

    fn on_player_collision(me: &mut Me<Self>, _: Handle) {
        lose_a_life(me.world);
    }
}

#[cfg(test)]
mod tests {
    use telson_host::Console;

    use super::*;

    #[test]
    fn two_exits_win_the_game() {
        let mut console = Console::<Garden>::new();
        console.run(30).hold(Buttons::START).run(1).hold(Buttons::NONE).run(60);
        for level in [level::GARDEN, level::HIVE] {
            let mut world = console.world();
            assert_eq!(world.level(), Some(level));
            let hero = world.player(Player::One).unwrap();
            world.body_mut(hero).unwrap().position = Point::new(940, 100).into();
            drop(world);
            console.run(60);
        }
        assert_eq!(console.text(PanelSlot::Main, 16).trim(), "YOU WIN");
    }
}
