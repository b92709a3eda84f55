//! Game controllers. The first that was plugged in is the first player's.

use gilrs::{Axis, Button, Gilrs};
use telson::Player;

use super::Result;
use crate::controls::Controls;

/// In the order of the web's standard gamepad.
const BUTTONS: [Button; 16] = [
    Button::South,
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
    Button::Select,
    Button::Start,
    Button::LeftThumb,
    Button::RightThumb,
    Button::DPadUp,
    Button::DPadDown,
    Button::DPadLeft,
    Button::DPadRight,
];

pub struct Controllers(Gilrs);

impl Controllers {
    pub fn open() -> Result<Self> {
        Ok(Self(Gilrs::new()?))
    }

    pub fn read(&mut self, controls: &mut Controls) {
        while self.0.next_event().is_some() {}
        let mut connected = self.0.gamepads().map(|(_, pad)| {
            let buttons = BUTTONS.iter().rfold(0, |bits, &button| bits << 1 | u16::from(pad.is_pressed(button)));
            (buttons, [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)])
        });
        for player in Player::ALL {
            let (buttons, stick) = connected.next().unwrap_or_default();
            controls.set_controller(player, buttons, stick);
        }
    }
}
