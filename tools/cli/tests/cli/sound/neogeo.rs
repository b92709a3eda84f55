//! The jukebox and a NeoGeo's BIOS.

use std::fs;

use telson::{Buttons, Player};
use telson_emulators::{Console, Event, Saves, Session};
use telson_machine_neogeo::mame::MAME;
use tempfile::TempDir;

use super::game::jukebox;
use crate::common::tour::Build;
use crate::common::{AES, headless};

const CARD: u32 = 0x80_0000;
const SOUND_PORT: u32 = 0x32_0000;

fn build() -> Build {
    Build::in_folder(jukebox(), "jukebox", "neogeo")
}

/// Returns the last line that the game logs.
fn press(session: &mut Session, button: Buttons) -> Option<String> {
    let events = [button, Buttons::NONE].map(|held| {
        session.hold(Player::One, held).unwrap();
        session.advance(20).unwrap()
    });
    events.into_iter().flatten().rev().find_map(|event| if let Event::Log(log) = event { Some(log.text) } else { None })
}

#[test]
fn an_mvs_keeps_a_save_though_the_credit_never_ends() {
    let saves = TempDir::new().unwrap();
    for visit in ["visit 1", "visit 2", "visit 3"] {
        let mvs = headless(jukebox(), &["--target", "neogeo", "--model", "mvs"], 12, "5 start");
        let log = mvs.keeping_saves(saves.path()).play().stdout;
        assert!(log.contains(visit), "{log}");
    }
}

#[test]
fn a_card_that_cannot_be_read_is_formatted_only_if_the_player_says_so() {
    // The stand-in answers $81 and $83 for cards that start with these.
    for mark in [0x11, 0x55] {
        let (build, saves, mut card) = (build(), TempDir::new().unwrap(), [0xA5; 2048]);
        card[0] = mark;
        fs::write(saves.path().join("neogeo.card"), card).unwrap();
        let log = headless(jukebox(), AES, 12, "5 start").keeping_saves(saves.path()).play().stdout;
        assert!(log.contains("save: NOTHING TO SAVE ON"), "{log}");

        let mut session = Console { saves: Saves::Kept(saves.path()), ..build.console(MAME) }.start().unwrap();
        session.advance(60).unwrap();
        let picture = session.screenshot().unwrap();
        press(&mut session, Buttons::START);
        assert!(session.screenshot().unwrap() != picture, "nothing is asked");
        assert_eq!(press(&mut session, Buttons::B).unwrap(), "save: NOTHING TO SAVE ON");
        assert!(session.screenshot().unwrap() == picture, "the question stays");
        assert!(session.read(CARD, 2 * card.len()).unwrap().into_iter().skip(1).step_by(2).eq(card));

        press(&mut session, Buttons::START);
        assert_eq!(press(&mut session, Buttons::A).unwrap(), "visit 1");
        assert_eq!(press(&mut session, Buttons::START).unwrap(), "visit 2");
    }
}

#[test]
fn the_chip_falls_silent_when_the_bios_takes_the_sound_rom_away() {
    let build = build();
    let mut session = Console { records_sound: true, ..build.console(MAME) }.start().unwrap();
    // The swing of the last 50 ms.
    let loudness = |session: &Session| {
        let sound = session.sound().unwrap();
        let last = sound.iter().rev().take(2400).map(|[left, _]| i32::from(*left));
        last.clone().max().unwrap() - last.min().unwrap()
    };
    // The scale is then on its chord, and the module is a stream.
    for tune in [Buttons::UP, Buttons::DOWN] {
        session.advance(60).unwrap();
        press(&mut session, tune);
        session.hold(Player::One, Buttons::A).unwrap();
        session.advance(2).unwrap();
        assert!(loudness(&session) > 2000);
        session.write(SOUND_PORT, &[1]).unwrap();
        session.advance(14).unwrap();
        assert_eq!(session.read(SOUND_PORT, 1).unwrap(), [1]);
        assert!(loudness(&session) < 50, "{}", loudness(&session));
        session.write(SOUND_PORT, &[3]).unwrap();
    }
}
