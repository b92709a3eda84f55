//! A game as it was written for the first release. `host.save` is what it saved after `played.input`.
//!
//! Nothing in this folder is ever edited: a change that breaks it breaks users' games.
#![no_std]

use serde::{Deserialize, Serialize};
use telson::*;

telson::game!(Released with Hero, Snail, Spark);

const HUD: Panel<Released> = Panel::new(
    panel::HUD,
    &[Element::number(2, 1, 3, |world| world.game.diary.coins), Element::counter(30, 1, 3, "♡♥", |_| 2)],
);

#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize, Deserialize)]
struct Diary {
    coins: u32,
    stomps: u8,
    last_seen: Option<(i16, i16)>,
}

impl Save for Diary {
    const VERSION: u8 = 1;
}

/// The game.
#[derive(Default, Hash)]
pub struct Released {
    diary: Diary,
}

impl Game for Released {
    const COMMANDS: &'static [Command<Self>] = &[Command::on_press(Buttons::START, |world, player| {
        world.game.diary.last_seen = world.player_body(player).map(|hero| (hero.point().x, hero.point().y));
        let diary = world.game.diary.clone();
        world.start_script(async move |script| script.save(&diary).await.expect("there is a store"));
    })];

    fn on_start(world: &mut World<Self>) {
        world.start_game_script(async |script| {
            let diary = script.load().await.unwrap_or_default();
            script.with(|world| {
                world.game.diary = diary;
                world.show_panel(PanelSlot::Top, Some(&HUD));
                world.load_level(level::GARDEN);
            });
        });
    }
}

#[derive(Default, Hash)]
struct Hero;

impl Actor for Hero {
    const KIND: Kind = Kind::platformer(fx!(2), fx!(5), Jump::Cut(fx!(2)))
        .acceleration(fx!(0.25))
        .body(-5, -18, 10, 18)
        .animation(art::hero::IDLE)
        .moving_animation(art::hero::WALK);

    fn on_block_overlap(me: &mut Me<Self>, cell: Point, block: Block) {
        if block == block::COIN && me.world.set_block(cell, None).is_ok() {
            me.world.game.diary.coins += 1;
            _ = me.spawn_child(Spark, Point::new(0, -8));
        }
    }
}

#[derive(Default, Hash)]
struct Snail;

impl Actor for Snail {
    const KIND: Kind = Kind::walker(fx!(0.25)).turn_at_ledges().body(-7, -11, 14, 11).animation(art::snail::CRAWL);

    fn on_player_collision(me: &mut Me<Self>, _: Handle) {
        me.world.game.diary.stomps += 1;
        me.morph(Spark);
    }
}

#[derive(Default, Hash)]
struct Spark;

impl Actor for Spark {
    const KIND: Kind = Kind::traveller(fx!(1)).facing(Facing::UP).scripted().animation(art::snail::CRAWL);

    fn on_spawn(me: &mut Me<Self>) {
        me.start_script(async |script| {
            script.sleep(20).await;
            script.me(|me| me.destroy());
        });
    }
}

#[cfg(test)]
mod tests {
    use telson_host::{Console, Input};

    use super::*;

    const DIARY: Diary = Diary { coins: 10, stomps: 2, last_seen: Some((813, 192)) };

    #[test]
    fn the_recording_plays_as_it_did() {
        let input: Input = include_str!("../played.input").parse().unwrap();
        assert_eq!(Console::<Released>::new().play(&input, 420).world().game.diary, DIARY);
    }

    #[test]
    fn the_save_opens() {
        let mut console = Console::<Released>::new();
        console.save_memory().as_flattened_mut().copy_from_slice(include_bytes!("../host.save"));
        assert_eq!(console.run(5).world().game.diary, DIARY);
    }
}
