//! Pauses, fades and changes of scene, all with play frozen.

use crate::{Buttons, Colours, Game, Level, Panel, PanelSlot, Script, World};

impl<G: Game> Script<G> {
    /// Freezes play until one of `buttons` is pressed on either pad: a pause.
    pub async fn wait_for_press(self, buttons: Buttons) {
        self.freeze_until(|world| world.either_pad().pressed(buttons).then_some(())).await;
    }

    /// Fades to a brightness from 0 to 16, as [`Colours::fade_to`] does, with play frozen until it is there.
    pub async fn fade_to(self, brightness: u8, frames: u16) {
        self.with(|world| world.colours.fade_to(brightness, frames));
        self.freeze_until(|world| (!world.colours.is_fading()).then_some(())).await;
    }

    /// Fades out and [loads a level](World::load_level), which fades in as play starts. Only a game script goes on.
    pub async fn load_level(self, level: &'static Level) {
        self.fade_out().await;
        self.with(|world| world.load_level(level));
        self.freeze(1).await;
    }

    /// Fades out, and starts to fade in with a main panel, or with the level again for `None`.
    pub async fn show_main_panel(self, panel: Option<&'static Panel<G>>) {
        self.fade_out().await;
        self.with(|world| {
            world.show_panel(PanelSlot::Main, panel);
            world.colours.fade_in();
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
