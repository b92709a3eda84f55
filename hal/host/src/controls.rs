//! A computer's keys, mouse and controllers, as a game's input.
//!
//! A key is named by its place, as a browser's `KeyboardEvent.code` has it: `KeyZ`, `ArrowUp` or `F1`.

use telson::asset::Devices;
use telson::hal::Extras;
use telson::{Buttons, Key, Player, Point};

/// Each button's key for each player who has one: the same as in the emulators.
pub const PAD_KEYS: [(Buttons, &[&str]); 12] = [
    (Buttons::UP, &["ArrowUp", "KeyI", "Numpad8", "Home"]),
    (Buttons::DOWN, &["ArrowDown", "KeyK", "Numpad5", "End"]),
    (Buttons::LEFT, &["ArrowLeft", "KeyJ", "Numpad4", "Delete"]),
    (Buttons::RIGHT, &["ArrowRight", "KeyL", "Numpad6", "PageDown"]),
    (Buttons::A, &["KeyZ", "KeyV", "Numpad7", "Insert"]),
    (Buttons::B, &["KeyX", "KeyB", "Numpad9", "PageUp"]),
    (Buttons::C, &["KeyC", "KeyN"]),
    (Buttons::X, &["KeyA", "KeyF"]),
    (Buttons::Y, &["KeyS", "KeyG"]),
    (Buttons::Z, &["KeyD", "KeyH"]),
    (Buttons::START, &["Enter", "KeyO"]),
    (Buttons::MODE, &["Backspace", "KeyU"]),
];

/// The mouse's buttons are named as keys are.
const MOUSE_KEYS: [(Buttons, &str); 2] = [(Buttons::A, "MouseLeft"), (Buttons::B, "MouseRight")];

/// What each of a controller's buttons is, in the order of the web's standard gamepad.
const CONTROLLER_BUTTONS: [Buttons; 16] = {
    use Buttons as B;
    let none = B::NONE;
    [B::A, B::B, B::C, B::X, B::Y, B::Z, none, none, B::MODE, B::START, none, none, B::UP, B::DOWN, B::LEFT, B::RIGHT]
};

/// How far a stick leans before it counts.
const LEAN: f32 = 0.5;

/// What the players are doing. A press that is over before the next frame still counts for that frame.
#[derive(Default)]
pub struct Controls {
    held: Vec<String>,
    /// Since the last frame.
    pressed: Vec<String>,
    controllers: [Buttons; 4],
    touched: Buttons,
    tapped: Buttons,
    pointer: Option<Point>,
    motion: Point,
}

impl Controls {
    /// A key has gone down or come up.
    pub fn set_key(&mut self, name: &str, is_down: bool) {
        if !is_down {
            self.held.retain(|held| held != name);
        } else if !self.is_held(name) {
            self.held.push(name.into());
            self.pressed.push(name.into());
        }
    }

    /// For when the keys have gone to another window.
    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    /// Whether a key is down.
    pub fn is_held(&self, name: &str) -> bool {
        self.held.iter().any(|held| held == name)
    }

    /// Whether it has gone down since this was last asked, or the last frame ran.
    pub fn take_press(&mut self, name: &str) -> bool {
        self.pressed.extract_if(.., |pressed| pressed == name).count() > 0
    }

    /// Sets a player's controller. It has a bit for each button of the web's standard gamepad, and a stick that
    /// leans up to 1 right and down.
    pub fn set_controller(&mut self, player: Player, buttons: u16, [x, y]: [f32; 2]) {
        let buttons = CONTROLLER_BUTTONS.into_iter().zip(0..).map(|(button, bit)| (button, buttons >> bit & 1 != 0));
        let leans = [(Buttons::LEFT, -x), (Buttons::RIGHT, x), (Buttons::UP, -y), (Buttons::DOWN, y)];
        self.controllers[player as usize] = those_held(buttons.chain(leans.map(|(way, lean)| (way, lean > LEAN))));
    }

    /// Sets what is held on a touch screen, which is the first player's.
    pub fn set_touched(&mut self, buttons: Buttons) {
        (self.touched, self.tapped) = (buttons, self.tapped | buttons);
    }

    /// The mouse is at this pixel of the view, or beyond it.
    pub fn point_at(&mut self, pixel: Point) {
        self.motion = self.motion + (pixel - self.pointer.replace(pixel).unwrap_or(pixel));
    }

    /// The input for a frame of a game that has these devices.
    pub fn read(&mut self, devices: Devices) -> ([Buttons; 2], Extras) {
        let down = [std::mem::take(&mut self.pressed), self.held.clone()].concat();
        let is_down = |name: &&str| down.iter().any(|down| down == name);
        let [mut one, two, pads @ ..] = [0, 1, 2, 3].map(|player| {
            let keys = those_held(PAD_KEYS.map(|(button, keys)| (button, keys.get(player).is_some_and(is_down))));
            if player < devices.players { keys | self.controllers[player] } else { Buttons::NONE }
        });
        one |= self.touched | std::mem::take(&mut self.tapped);
        let (mut extras, motion) = (Extras { pads, ..Extras::NONE }, std::mem::take(&mut self.motion));
        if devices.has_keys {
            down.iter().filter_map(|name| games_key(name)).for_each(|key| extras.keys.set(key, true));
        }
        if devices.has_mouse {
            extras.mouse = motion;
            one |= those_held(MOUSE_KEYS.map(|(button, name)| (button, is_down(&name))));
        }
        ([one, two], extras)
    }
}

/// Whether a game with these devices has a use for a key.
pub fn is_used(name: &str, devices: Devices) -> bool {
    let is_on_a_pad = PAD_KEYS.iter().any(|(_, keys)| keys.iter().take(devices.players).any(|&key| key == name));
    is_on_a_pad || devices.has_keys && games_key(name).is_some()
}

fn those_held(buttons: impl IntoIterator<Item = (Buttons, bool)>) -> Buttons {
    buttons.into_iter().filter(|&(_, is_held)| is_held).fold(Buttons::NONE, |all, (button, _)| all | button)
}

fn games_key(name: &str) -> Option<Key> {
    let unsided = ["Left", "Right"].iter().find_map(|side| name.strip_suffix(side)).filter(|&it| it != "Arrow");
    let bare = ["Key", "Digit", "Arrow"].iter().find_map(|sort| name.strip_prefix(sort)).or(unsided).unwrap_or(name);
    let bare = if bare == "Equal" { "Equals" } else { bare };
    Key::NAMED.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(bare)).map(|(_, key)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_each_sort_are_found() {
        let found =
            ["KeyQ", "Digit7", "F10", "ShiftRight", "ArrowLeft", "Equal", "Numpad7", "MouseLeft"].map(games_key);
        let names = found.map(|key| key.map_or(String::new(), |key| format!("{key:?}")));
        assert_eq!(names, ["Q", "Digit7", "F10", "Shift", "Left", "Equals", "", ""]);
    }

    #[test]
    fn a_tap_between_two_frames_counts_for_one() {
        let mut controls = Controls::default();
        [true, false].into_iter().for_each(|is_down| controls.set_key("KeyV", is_down));
        [Buttons::START, Buttons::NONE].into_iter().for_each(|buttons| controls.set_touched(buttons));
        let frames = [(); 2].map(|()| controls.read(Devices::TWO_PADS).0);
        assert_eq!(frames, [[Buttons::START, Buttons::A], [Buttons::NONE; 2]]);
    }

    #[test]
    fn a_controller_adds_to_its_players_keys_if_the_game_has_that_player() {
        let mut controls = Controls::default();
        controls.set_key("KeyB", true);
        controls.set_controller(Player::Two, 1 << 9, [0.9, -0.2]);
        controls.set_controller(Player::Three, 1, [0.0; 2]);
        let second = Buttons::B | Buttons::START | Buttons::RIGHT;
        assert_eq!(controls.read(Devices::TWO_PADS), ([Buttons::NONE, second], Extras::NONE));
        assert_eq!(controls.read(Devices { players: 3, ..Devices::TWO_PADS }).1.pads[0], Buttons::A);
    }
}
