//! From code/startup.codeblock.

use super::*;

pub fn startup(world: &mut World<Workshop>) {
    // Every result is folded into this.
    sums(world);
    world.set_talkpad(&panels::talkpads::TALK);
    world.stop_for(async |script| {
        save::read(script).await;
        if script.with(|world| world.game.loaded != 0) {
            let text = script.with(|world| {
                format!(
                    "Back again: {}, visit {}, best {}, total {}",
                    world.game.name, world.game.visits, world.game.best, world.game.total
                )
            });
            script.say(&text).await;
            script.quit(&text).await;
            return;
        }
        script.show_main_panel(Some(&panels::MENU)).await;
        script.wait_for_fire().await;
        script.show_main_panel(None).await;
        script.with(|world| {
            world.game.sum = world.game.sum * 31 + world.option();
            world.set_option(0);
            world.controls.jump = Buttons::C;
            world.controls.attack = Buttons::B;
            world.controls.autofire = false;
        });
        let choice = script
            .choose_among("Who?", &[Some("Ann"), bool::then_some(script.with(|world| world.game.ammo > 0), "Bob")])
            .await;
        if choice == 0 {
            script.with(ann);
        } else {
            script.with(bob);
        }
    });
}

pub fn ann(world: &mut World<Workshop>) {
    world.game.name.set("");
    play(world);
}

pub fn bob(world: &mut World<Workshop>) {
    world.game.name.set(format!("Bob {}", world.game.ammo));
    world.game.name.set(with_character(&world.game.name, 0, 82));
    play(world);
}

pub fn play(world: &mut World<Workshop>) {
    world.sound.play_music(music::HUM);
    world.game.musicvol = Word(128);
    world.sound.set_music_volume((world.game.musicvol.count() / 16).min(16) as u8);
    world.stop_for(async |script| {
        script.go_to_level(level::YARD).await;
        script.with(|world| {
            world.show_panel(PanelSlot::Top, Some(&panels::HUD));
            [world.game.red, world.game.green, world.game.blue] = channels(&PALETTE, 2);
            world.game.sum = world.game.sum * 31 + world.game.green;
            world.game.blue = world.game.green;
            world.set_colour(&PALETTE, 2, mixed(world.game.red, world.game.green, world.game.blue));
            world.set_colour(&PALETTE, 1, Colour::hex(0x0000FF));
            world.reset_colour(&PALETTE, 1);
        });
        while script.with(|world| world.game.frame_countdown > -400) {
            rest(script).await;
            script.with(|world| {
                world.game.sum = world.game.sum * 31 + world.x(PLAYER) + world.y(PLAYER) + world.camera_x()
            });
        }
    });
}
