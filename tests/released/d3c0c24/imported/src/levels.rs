//! What each level does at its start, on its timer and in its event rectangles.

use crate::*;

pub fn on_start(world: &mut World<Workshop>) {
    if world.level() == Some(level::CELLAR) {
        world.run(code::survey);
    } else if world.level() == Some(level::YARD) {
        world.spawn_at(HudPicture::TYPE, 0, 0);
        world.set_animation(NEW, art::hud_pictures::ALL, 0);
        _ = world.spawn(HudDigit(Vars::default().with(1, 1)), Point::new(24, 0));
        _ = world.spawn(HudDigit(Vars::default().with(1, 0)), Point::new(32, 0));
        world.set_level_timer(25);
        world.run(code::arrive);
    }
}

pub fn on_timer(world: &mut World<Workshop>) {
    if world.level() == Some(level::YARD) {
        world.run_timer(code::tock);
    }
}

pub fn on_event_enter(world: &mut World<Workshop>, event: Event) {
    match event {
        event::BARRED => {
            world.push_out(PLAYER, Rect::new(176, 0, 16, 224), Side::Left);
            code::barred(world);
        }
        event::ENTERED => {
            code::entered(world);
        }
        event::DESCEND => {
            code::descend(world);
        }
        _ => {}
    }
}

pub fn on_event_exit(world: &mut World<Workshop>, event: Event) {
    if event == event::ENTERED {
        code::left(world);
    }
}
