//! What happens on the frames of animations, and at their ends.

use crate::*;

pub fn on_cue(world: &mut World<Workshop>, cue: Cue) {
    match cue {
        cue::SWING_R_0 => {
            code::cued(world);
        }
        cue::SWING_R_1 => {
            world.strike(Rect::new(4, -16, 40, 14));
            world.sound.play_effect(effect::BLIP);
            if world.game.cues < 3 {
                world.spawn_from(ACTOR, Spark::TYPE);
                world.set_direction(NEW, MOVE_UP);
            }
        }
        _ => {}
    }
}

pub fn on_finish(body: &Body) -> Option<Code<Workshop>> {
    match body {
        _ if body.is_playing(art::swing_r::ALL) => Some(code::swung),
        _ => None,
    }
}
