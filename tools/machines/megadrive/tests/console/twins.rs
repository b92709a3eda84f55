//! The HAL's assembly does what its plain Rust does.

use telson_emulators::Headless;
use telson_machine_megadrive::emulators::MAME;

use crate::scenario::Scenario;

pub fn tests() -> Vec<libtest_mimic::Trial> {
    vec![crate::trial("scroll_tables_are_filled_alike", scroll_tables_are_filled_alike)]
}

fn scroll_tables_are_filled_alike() {
    let run = Scenario::new("scroll tables").on(MAME).run(Headless { video_frames: 1000, screenshot: false }, drop);
    assert_eq!(run.unwrap().outcome.unwrap().state, 60);
}
