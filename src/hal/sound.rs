//! What a machine's sound driver is told.
//!
//! Fades and markers are the engine's own work. Whether an effect repeats is the build's: it goes on until it is
//! stopped or replaced.
//!
//! # The bytes for a sound processor
//!
//! None is under 32, since a NeoGeo's BIOS has those.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | `20` to `30` | the music's volume |
//! | `31`, `32` | pause, resume |
//! | `33` | stop every effect |
//! | `34` to `3B` | the next byte is on page 1 to 8, and not on page 0 |
//! | `3C`, `80` + n | the next effect has the [`Verb`] n |
//! | `3D`, `80` + n | it is n steps below the full volume, from 1 to 16 |
//! | `3E`, `80` + n | it is on the left for -1, and on the right for 1 |
//! | `3F`, `80` + n | it is n semitones up, from -24 to 24, within its [range](Effect::pitch_range) |
//! | `40` to `7F` | start one of a page's 64 tunes, of which the very first is silence |
//! | `80` to `FF` | one of a page's 128 effects. The four settings then go back to 0, which is a plain start |

use crate::asset::{Effect, Music};
use crate::{Sound, Voicing};

/// One change of sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundOrder {
    /// Sets the music's volume, up to [`Sound::FULL`].
    Volume(u8),
    /// Silences the music and holds it.
    Pause,
    /// Ends a pause.
    Resume,
    /// Ends the music, any pause, and any jingle's hold on it.
    Stop,
    /// Starts music, and ends any pause and any jingle's hold on it.
    Music(Music),
    /// Starts an effect.
    Effect(Effect),
    /// Starts an effect with a voicing, which is within its limits.
    Voiced(Effect, Voicing),
    /// Gives a new voicing to each channel that has this effect.
    Adjust(Effect, Voicing),
    /// Ends this effect on each channel that has it.
    StopEffect(Effect),
    /// Ends every effect.
    StopEffects,
    /// Starts an effect with [a jingle's priority](Effect::JINGLE_PRIORITY), in place of any other jingle.
    ///
    /// The music is silent until that effect ends or is stopped. This is apart from any pause, which may outlast it.
    Jingle {
        /// What to play.
        effect: Effect,
        /// Whether the music keeps its place meanwhile. If not, it runs on.
        holds: bool,
    },
}

/// What a sound processor is to do with the next effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// [`SoundOrder::Effect`] or [`SoundOrder::Voiced`].
    Start,
    /// A [`SoundOrder::Jingle`] that holds the music.
    Hold,
    /// One that lets it run on.
    Hush,
    /// [`SoundOrder::Adjust`].
    Adjust,
    /// [`SoundOrder::StopEffect`].
    Stop,
}

impl SoundOrder {
    /// The most of [`Effect`](Self::Effect) that one frame has. They come last.
    pub const MOST_EFFECTS_IN_A_FRAME: usize = 4;
    /// The most of the other orders for effects. They come after those for music, of which there are up to three.
    pub const MOST_CONTROLS_IN_A_FRAME: usize = 2;
    /// The most bytes that a frame's orders are [encoded](Self::encode) as.
    pub const MOST_CODES_IN_A_FRAME: usize =
        4 + 2 * Self::MOST_EFFECTS_IN_A_FRAME + 10 * Self::MOST_CONTROLS_IN_A_FRAME;

    /// Plus a page's number, this is the byte that says which page the next is on.
    pub const PAGE: u8 = 0x33;
    /// Plus a setting's number, this is the byte before its value.
    pub const SETTING: u8 = 0x3C;

    /// The effect that it is about.
    pub const fn effect(self) -> Option<Effect> {
        match self {
            Self::Effect(effect)
            | Self::Voiced(effect, _)
            | Self::Adjust(effect, _)
            | Self::StopEffect(effect)
            | Self::Jingle { effect, .. } => Some(effect),
            _ => None,
        }
    }

    /// Its page, and its last byte.
    #[inline(always)]
    pub const fn code(self) -> (u8, u8) {
        match (self, self.effect()) {
            (_, Some(Effect { id, .. })) => ((id >> 7) as u8, 0x80 | id as u8),
            (Self::Music(Music(id)), _) => (((id + 1) >> 6) as u8, 0x40 | (id + 1) as u8 & 0x3F),
            (Self::Volume(volume), _) => (0, 0x20 + volume),
            (Self::Pause, _) => (0, 0x31),
            (Self::Resume, _) => (0, 0x32),
            (Self::StopEffects, _) => (0, Self::PAGE),
            _ => (0, 0x40),
        }
    }

    /// Sends all its bytes.
    #[inline(always)]
    pub fn encode(self, mut send: impl FnMut(u8)) {
        if let Some((verb, Voicing { volume, pan, pitch })) = self.settings() {
            for (value, code) in [verb as u8, Sound::FULL - volume, pan as u8, pitch as u8].iter().zip(Self::SETTING..)
            {
                if *value != 0 {
                    send(code);
                    send(value ^ 0x80);
                }
            }
        }
        let (page, code) = self.code();
        if page != 0 {
            send(Self::PAGE + page);
        }
        send(code);
    }

    #[inline(always)]
    fn settings(self) -> Option<(Verb, Voicing)> {
        match self {
            Self::Voiced(_, voicing) => Some((Verb::Start, voicing)),
            Self::Adjust(_, voicing) => Some((Verb::Adjust, voicing)),
            Self::StopEffect(_) => Some((Verb::Stop, Voicing::PLAIN)),
            Self::Jingle { holds, .. } => Some((if holds { Verb::Hold } else { Verb::Hush }, Voicing::PLAIN)),
            _ => None,
        }
    }
}
