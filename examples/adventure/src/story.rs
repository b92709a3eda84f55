//! The way from the title to the ending.

use telson::{Buttons, Element, Panel, PanelSlot, Script};

use crate::hero::Hero;
use crate::kit::ALL_FLAMES;
use crate::treasure::Treasure;
use crate::{Adventure, art, chest, diary, effect, icon, music, panel, spot, title};

const ENDING: Panel<Adventure> = Panel::new(
    panel::ENDING,
    &[
        Element::label(3, 20, "The light burned again, and by morning every boat was home.")
            .wrapped(34, 2)
            .line_height(2),
        Element::label(16, 25, "THE END"),
    ],
);

pub async fn run(script: Script<Adventure>) {
    loop {
        let diary = title::show(script).await;
        script.with(|world| {
            (world.game.kit, world.game.place) = (diary.kit, diary.place);
            world.set_memory(diary.memory);
        });
        wake(script).await;
        if !script.game(|game| game.kit.has(Treasure::Sword) || game.kit.has(Treasure::Steel)) {
            begin(script).await;
        }
        adventure(script).await;
        end(script).await;
    }
}

/// Loads the level afresh, with the hero at its checkpoint.
async fn wake(script: Script<Adventure>) {
    script.restart_at(script.game(|game| game.place.checkpoint())).await;
    script.game(|game| game.kit.heal_fully());
}

async fn begin(script: Script<Adventure>) {
    script.set_portrait(Some(icon::KEEPER));
    script.say("Wick! The light is out, and the boats are still at sea. Three beasts have stolen its flames.").await;
    script.say("One fled west, to Root Hollow. My knees are too old for this, so take my sword.").await;
    chest::present(script, Treasure::Sword).await;
}

/// Lasts until the hero has all the flames.
async fn adventure(script: Script<Adventure>) {
    loop {
        let flames = script.game(|game| game.kit.flames);
        script.until(move |world| world.game.kit.health == 0 || world.game.kit.flames > flames).await;
        if script.game(|game| game.kit.health == 0) {
            faint(script).await;
            continue;
        }
        script.travel_to(spot::LIGHTHOUSE).await;
        if flames + 1 == ALL_FLAMES {
            return;
        }
        script.fade_to(16, 24).await;
        diary::write(script).await;
    }
}

async fn faint(script: Script<Adventure>) {
    if script.game(|game| game.kit.has(Treasure::Potion)) {
        script.play_effect(effect::SECRET);
        script.game(|game| game.kit.remove(Treasure::Potion));
        while script.game(|game| game.kit.is_hurt()) {
            script.game(|game| game.kit.heal(1));
            script.freeze(6).await;
        }
    } else {
        script.stop_music();
        script.play_effect(effect::FALL);
        script.with(|world| Hero::pose(world, art::hero::FAINT));
        script.freeze(90).await;
        wake(script).await;
    }
}

async fn end(script: Script<Adventure>) {
    script.set_portrait(Some(icon::KEEPER));
    script.say("All three! Up the stairs with you, Wick. The honour is yours.").await;
    script.play_effect(effect::FIRE);
    script.show_main_panel(Some(&ENDING)).await;
    script.show_panel(PanelSlot::Top, None);
    script.play_music(music::ENDING);
    script.freeze(120).await;
    script.wait_for_press(Buttons::START).await;
    script.end_credit();
}
