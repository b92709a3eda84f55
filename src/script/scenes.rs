//! Pauses, fades and changes of scene, all with play frozen.

use crate::{Buttons, Colours, Game, Level, Panel, PanelSlot, Script, Spot, World};

impl<G: Game> Script<G> {
    /// Freezes play until one of `buttons` is pressed on either pad: a pause.
    pub async fn wait_for_press(self, buttons: Buttons) {
        self.freeze_until(|world| world.either_pad().pressed(buttons).then_some(())).await;
    }

    /// Fades to a brightness from 0 to 16, as [`Colours::fade_to`] does, with play frozen until it is there.
    ///
    /// A fade to 0 counts as the end of a scene: after a main panel, the level is as bright as it was before that.
    pub async fn fade_to(self, brightness: u8, frames: u16) {
        let fade = if brightness == 0 { Colours::fade_scene_to } else { Colours::fade_to };
        self.with(|world| fade(&mut world.colours, brightness, frames));
        self.freeze_until(|world| (!world.colours.is_fading()).then_some(())).await;
    }

    /// Fades out and [loads a level](World::load_level), which fades in as play starts. Only a game script goes on.
    pub async fn load_level(self, level: &'static Level) {
        self.leave_room().await;
        self.with(|world| world.load_level(level));
        self.freeze(1).await;
    }

    /// The same, but the level is a spot's, and the players [start there](World::restart_at).
    pub async fn restart_at(self, spot: &'static Spot) {
        self.leave_room().await;
        self.with(|world| world.restart_at(spot));
        self.freeze(1).await;
    }

    /// Fades out, [teleports](World::teleport), and fades in as play starts. Only a game script goes on in another level.
    pub async fn travel_to(self, spot: &'static Spot) {
        self.leave_room().await;
        self.with(|world| {
            world.teleport(spot);
            world.colours.fade_in(false);
            if world.voyage.is_none() {
                world.enter_room_wiping();
            }
        });
        self.freeze(1).await;
    }

    /// Fades out, and starts to fade in with a main panel, or for `None` with the level, as bright as it was.
    pub async fn show_main_panel(self, panel: Option<&'static Panel<G>>) {
        self.fade_out().await;
        self.with(|world| {
            world.show_panel(PanelSlot::Main, panel);
            world.colours.fade_in(panel.is_some());
        });
    }

    /// Asks `poll` once a frame, from the next, until it has an answer.
    pub(crate) async fn freeze_until<T>(self, mut poll: impl FnMut(&mut World<G>) -> Option<T>) -> T {
        loop {
            self.freeze(1).await;
            if let Some(answer) = self.with(&mut poll) {
                return answer;
            }
        }
    }

    /// A blank screen is dark already.
    pub(crate) async fn fade_out(self) {
        if self.with(|world| world.level().is_some() || world.panels.shows_main()) {
            self.fade_to(0, Colours::FADE_FRAMES).await;
        }
    }
}
