//! An arcade machine's demo, title and credits, around a game that knows nothing of them.
//!
//! Until a player starts, the game runs with no buttons under a line of text. Then it starts afresh.

use telson::Buttons;

use crate::bios;

/// The operator's times, as `asm/cartridge.s` lists them. Zero is for ever.
const DEMO_TIME: usize = 0;
const IDLE_LIMIT: usize = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cabinet {
    /// A home console, or a replay.
    None,
    Demo {
        frames: u32,
    },
    Title,
    Playing {
        idle_frames: u32,
    },
}

impl Cabinet {
    pub fn new() -> Self {
        if !bios::is_arcade() || telson_hal_shared::replay().is_some() {
            bios::begin_play();
            Self::None
        } else if bios::is_in_game() {
            Self::Playing { idle_frames: 0 }
        } else {
            bios::end_play();
            if bios::wants_title() { Self::Title } else { Self::Demo { frames: 0 } }
        }
    }

    /// The buttons of the players who have paid. It does not return if the game is to end or start again.
    #[inline(never)]
    pub fn filter(&mut self, pads: [Buttons; 2]) -> [Buttons; 2] {
        let paid = [0, 1].map(|player| if bios::is_playing(player) { pads[player] } else { Buttons::NONE });
        match self {
            Self::None => return pads,
            Self::Demo { .. } | Self::Title if bios::is_in_game() => bios::restart_game(),
            Self::Demo { frames } => count(frames, DEMO_TIME),
            Self::Title => {}
            Self::Playing { idle_frames } if paid == [Buttons::NONE; 2] => count(idle_frames, IDLE_LIMIT),
            Self::Playing { idle_frames } => *idle_frames = 0,
        }
        paid
    }

    pub fn end_credit(self) {
        if let Self::Playing { .. } = self {
            bios::give_back();
        }
    }

    /// Whether it waits for a player.
    pub fn invites(self) -> bool {
        matches!(self, Self::Demo { .. } | Self::Title)
    }
}

fn count(frames: &mut u32, setting: usize) {
    *frames = frames.wrapping_add(1);
    if *frames == bios::time_setting(setting) {
        bios::give_back();
    }
}
