//! What the emulators offer: pictures, regions, memory, pads, and an end to a game that hangs.

use image::RgbImage;
use telson::{Buttons, Player};
use telson_emulators::mame::Mame;
use telson_emulators::{Console, Emulator, Error, Headless, Session, Video};
use telson_machine_megadrive::emulators::{BLASTEM, MegaDrive, Pad};

use crate::colours;
use crate::scenario::{PROGRAM, Scenario, finish, log, pads_line, run};

tests! {
    each: [
        a_screenshot_is_exactly_the_last_view,
        the_region_reaches_the_game,
        memory_is_read_and_written_between_frames,
        the_end_of_a_large_cartridge_is_in_reach,
        a_hang_is_an_error
    ],
    once: [each_port_has_its_own_pad, blastem_says_what_needs_mame]
}

fn a_screenshot_is_exactly_the_last_view(emulator: &'static dyn Emulator) {
    let levels = colours::levels(emulator);
    for (name, width, video) in [("narrow picture", 256, Video::Ntsc), ("wide picture", 320, Video::Pal)] {
        let (run, _) = run(Console { video, ..Scenario::new(name).on(emulator) }, true);
        let expected = RgbImage::from_fn(width, 224, |x, y| match (x % 8, y % 8) {
            (0, 1..) => [0, 0, levels[7]].into(),
            (level, _) => [levels[level as usize], 0, 0].into(),
        });
        assert!(run.screenshot.unwrap() == expected, "{name}");
    }
}

fn the_region_reaches_the_game(emulator: &'static dyn Emulator) {
    for video in [Video::Ntsc, Video::Pal] {
        let (run, _) = run(Console { video, ..Scenario::new("is pal").on(emulator) }, false);
        assert_eq!(run.outcome.unwrap().state == 1, video == Video::Pal);
    }
}

fn memory_is_read_and_written_between_frames(emulator: &'static dyn Emulator) {
    let (scenario, vblanks) = (Scenario::new("idle"), PROGRAM.symbol("VBLANKS").unwrap());
    let mut session = scenario.on(emulator).start().unwrap();
    session.advance(20).unwrap();
    session.write_u16(vblanks, 1000).unwrap();
    session.advance(25).unwrap();
    assert_eq!(session.read_u16(vblanks).unwrap(), 1025);
    assert_eq!(session.read(0x100, 4).unwrap(), b"SEGA");
    assert_eq!(session.finished(), None);
}

fn the_end_of_a_large_cartridge_is_in_reach(emulator: &'static dyn Emulator) {
    let two_and_a_half_mebibytes = format!("last word{}*", "\0".repeat(1280 << 10));
    assert_eq!(finish(emulator, &two_and_a_half_mebibytes).0, u32::from(b'*'));
}

fn a_hang_is_an_error(emulator: &'static dyn Emulator) {
    let hang = |name| {
        let error = Scenario::new(name).on(emulator).run(Headless { video_frames: 30, screenshot: false }, drop);
        error.unwrap_err().to_string()
    };
    let message = "the game had not finished after 30 video frames";
    assert_eq!(hang("idle"), format!("{message}, and was in `scenarios::hardware::idle`"));
    assert!(hang("masked loop").starts_with(message));
}

fn each_port_has_its_own_pad() {
    let scenario = Scenario::new("pads");
    let seen = |session: &mut Session, frames| log(&session.advance(frames).unwrap()).pop().unwrap();

    let mut session = scenario.on(&Mame(MegaDrive { pads: [Pad::ThreeButton, Pad::SixButton] })).start().unwrap();
    session.hold(Player::One, Buttons::LEFT | Buttons::START | Buttons::X).unwrap();
    session.advance(20).unwrap();
    for (_, button) in Buttons::NAMED {
        session.hold(Player::Two, button).unwrap();
        assert_eq!(seen(&mut session, 3), pads_line([(false, Buttons::LEFT | Buttons::START), (true, button)]));
    }

    let mut session = scenario.on(&Mame(MegaDrive { pads: [Pad::SixButton, Pad::Unplugged] })).start().unwrap();
    Player::BOTH.into_iter().for_each(|player| session.hold(player, Buttons::A).unwrap());
    assert_eq!(seen(&mut session, 20), pads_line([(true, Buttons::A), (false, Buttons::NONE)]));
}

fn blastem_says_what_needs_mame() {
    let scenario = Scenario::new("idle");
    assert!(matches!(scenario.on(BLASTEM).start().unwrap().reset(), Err(Error::NeedsMame("reset"))));
}
