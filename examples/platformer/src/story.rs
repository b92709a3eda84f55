//! The way from the title to an ending, and the panels along it.

use telson::{Buttons, Element, Panel, PanelSlot, Script, Sound};

use crate::{FULL_HEALTH, Platformer, golem, level, music, panel, records, spot};

pub const HUD: Panel<Platformer> = Panel::new(
    panel::HUD,
    &[
        Element::counter(2, 1, FULL_HEALTH as u8, "♡♥", |world| world.game.health.into()),
        Element::label(10, 1, "●"),
        Element::number(11, 1, 3, |world| world.game.coins),
        Element::text(17, 1, 6, |world| if world.game.is_paused { "PAUSED" } else { "" }),
        Element::bar(28, 1, 10, " ▏▎▍▌▋▊▉█", golem::HEALTH, |world| world.game.golem_health.into()),
    ],
);

const NOTICE: Element<Platformer> = Element::text(14, 26, 20, |world| world.game.notice);

const TITLE: Panel<Platformer> = Panel::new(
    panel::TITLE,
    &[
        Element::option(14, 22, "START"),
        Element::option(14, 24, "THE CAVERN"),
        Element::label(28, 22, "BEST ●"),
        Element::number(34, 22, 3, |world| world.game.records.most_coins),
        NOTICE,
    ],
)
.cursor('▶');

const OTHER_SAVE: Panel<Platformer> = Panel::new(
    panel::TITLE,
    &[Element::option(14, 22, "KEEP THAT SAVE"), Element::option(14, 24, "REPLACE IT"), NOTICE],
)
.cursor('▶');

const FAREWELL: &[Element<Platformer>] = &[
    Element::label(17, 22, "●"),
    Element::number(19, 22, 3, |world| world.game.coins),
    Element::label(14, 24, "PRESS START"),
    NOTICE,
];
const GAME_OVER: Panel<Platformer> = Panel::new(panel::GAME_OVER, FAREWELL);
const ENDING: Panel<Platformer> = Panel::new(panel::ENDING, FAREWELL);

pub async fn run(script: Script<Platformer>) {
    records::load(script).await;
    loop {
        script.show_main_panel(Some(&TITLE)).await;
        script.play_music(music::TITLE);
        let starts_in_cavern = script.menu(PanelSlot::Main).await == 1;
        script.game(|game| *game = Platformer { health: FULL_HEALTH, records: game.records, ..Platformer::default() });
        script.load_level(level::MEADOW).await;
        if starts_in_cavern {
            script.teleport(spot::CAVERN_MOUTH);
        }

        script.until(|world| world.game.health == 0 || world.game.has_won).await;
        let has_won = script.game(|game| game.has_won);
        script.set_music_volume(Sound::FULL);
        script.play_music(if has_won { music::WON } else { music::LOST });
        script.sleep(90).await;
        script.show_main_panel(Some(if has_won { &ENDING } else { &GAME_OVER })).await;
        script.show_panel(PanelSlot::Top, None);
        let was_refused = records::save_if_beaten(script).await;
        script.wait_for_press(Buttons::START).await;
        if was_refused {
            script.show_main_panel(Some(&OTHER_SAVE)).await;
            if script.menu(PanelSlot::Main).await == 1 {
                records::overwrite(script).await;
            }
        }
        script.end_credit();
    }
}

pub async fn pause(script: Script<Platformer>) {
    script.game(|game| game.is_paused = true);
    script.pause_music();
    script.wait_for_press(Buttons::START).await;
    script.game(|game| game.is_paused = false);
    script.resume_music();
}

pub async fn greeting(script: Script<Platformer>) {
    script.say("Hoo! A golem has woken in the cavern, and its stamping shakes the acorns from our trees.").await;
    if script.choose("Shall I tell you how to beat it?", ["Yes, please.", "I'll manage."]).await == 0 {
        script.say("Keep clear while its fists whirl. When it stops to roar, swing your sword with B.").await;
    } else {
        script.say("Hoo. They all say that.").await;
    }
}
