//! The game's variables and constants.

use crate::*;

pub const LIMIT: Word = Word(6);
pub static SQUARES: [i16; 5] = include!("tables/squares.in");
pub static PALETTE: [Colour; 4] =
    [Colour::hex(0x000000), Colour::hex(0xFF0000), Colour::hex(0x00FF00), Colour::hex(0x0000FF)];

#[derive(Hash)]
pub struct Workshop {
    pub attacks: Word,
    pub bumps: Word,
    pub cues: Word,
    pub entries: Word,
    pub volleys: Word,
    pub landings: Word,
    pub exits: Word,
    pub drills: Word,
    pub raps: Word,
    pub visits: Word,
    pub best: Word,
    pub total: Long,
    pub name: Text,
    pub releases: Word,
    pub beats: Word,
    pub shots: Word,
    pub crates: Word,
    pub sum: Word,
    pub got: Word,
    pub coins: Word,
    pub ammo: Word,
    pub woken: Word,
    pub blows: Word,
    pub type_value: Word,
    pub small: Word,
    pub big: Long,
    pub half: Fx,
    pub list: [Word; 5],
    pub swings: Word,
    pub tocks: Word,
    pub letters: Word,
    pub wraps: Word,
    pub dice: Word,
    pub math_x: Fx,
    pub math_y: Fx,
    pub red: Word,
    pub green: Word,
    pub blue: Word,
    pub saved: Word,
    pub loaded: Word,
    pub frame_countdown: Word,
    pub musicvol: Word,
    pub printed: Text,
    pub stack: Vec<Word>,
}

impl Default for Workshop {
    fn default() -> Self {
        Self {
            attacks: Word(0),
            bumps: Word(0),
            cues: Word(0),
            entries: Word(0),
            volleys: Word(0),
            landings: Word(0),
            exits: Word(0),
            drills: Word(0),
            raps: Word(0),
            visits: Word(0),
            best: Word(0),
            total: Long(0),
            name: "nobody".into(),
            releases: Word(0),
            beats: Word(0),
            shots: Word(0),
            crates: Word(0),
            sum: Word(0),
            got: Word(0),
            coins: Word(0),
            ammo: Word(5),
            woken: Word(0),
            blows: Word(0),
            type_value: Word(32767),
            small: Word(0),
            big: Long(70000),
            half: fx!(0.5),
            list: [Word(0); 5],
            swings: Word(0),
            tocks: Word(0),
            letters: Word(0),
            wraps: Word(0),
            dice: Word(0),
            math_x: Fx::ZERO,
            math_y: Fx::ZERO,
            red: Word(0),
            green: Word(0),
            blue: Word(0),
            saved: FALSE,
            loaded: FALSE,
            frame_countdown: Word(0),
            musicvol: Word(256),
            printed: Text::default(),
            stack: Vec::new(),
        }
    }
}

/// Groups of actors and of blocks.
pub mod tag {
    use crate::*;

    pub const PESTS: Word = Word(1);
    pub const PROPS: Word = Word(2);
    pub const TREASURE: Word = Word(3);
}
