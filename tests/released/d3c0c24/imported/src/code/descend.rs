//! From code/descend.codeblock.

use super::*;

pub fn descend(world: &mut World<Workshop>) {
    world.sound.pause_music();
    world.stop_for(async |script| {
        script.fade_to(0, Colours::FADE_FRAMES).await;
        script.with(|world| {
            world.sound.resume_music();
            world.show_panel(PanelSlot::Top, None);
        });
        script.go_to_level(level::CELLAR).await;
        script.with(|world| world.colours.fade_to(16, Colours::FADE_FRAMES));
        script.freeze(4).await;
        script.with(|world| {
            world.go_on(async |script| {
                script.yield_on_level(150).await;
                script.with(finish);
            });
        });
    });
}
