//! How each emulator shows the Mega Drive's colours.

use telson_emulators::Emulator;

/// The value in its screenshots of each of the eight levels of a colour channel.
pub fn levels(emulator: &dyn Emulator) -> [u8; 8] {
    match emulator.command() {
        "mame" => [0, 52, 87, 116, 144, 172, 206, 255],
        _ => [0, 49, 87, 119, 146, 174, 206, 255],
    }
}
