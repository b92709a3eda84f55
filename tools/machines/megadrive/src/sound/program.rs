//! The source of the Z80's program.

use telson::Effect;
use telson_megadrive::z80;
use telson_sound::score::program::{Program, table};

use super::image::block_of;
use super::opcodes::{BEATS, DAC_SLOT, FIRST_REGISTER, STREAM_VOICE, TEMPO, VOICES};
use super::packing::{BLOCK_SAMPLES, FINE_VOLUMES, VOLUMES, page};

const CODE: &str = concat!(
    include_str!("../../asm/memory.z80"),
    include_str!("../../asm/sound.z80"),
    include_str!("../../asm/mixer.z80"),
    include_str!("../../asm/player.z80"),
    include_str!("../../asm/effects.z80"),
    include_str!("../../asm/data.z80"),
);
/// A page for each of the volumes ends the Z80's RAM.
const VOLUME_PAGES: usize = z80::RAM_BYTES - 256 * VOLUMES.len();

/// An effect's priority as the Z80 has it, which is above that of the music's samples.
pub fn priority(of_effect: u8) -> u8 {
    of_effect + 2
}

/// For a directory at this address.
pub fn source(directory: usize, tune_count: usize) -> String {
    let constants = &[
        ("GATE", z80::GATE),
        ("IS_PAL", z80::IS_PAL),
        ("ORDERS", z80::ORDERS),
        ("ORDER_ROOM", z80::ORDER_ROOM),
        ("MUSIC_VOICE", z80::MUSIC_VOICE),
        ("STREAM_PRIORITY", z80::STREAM_PRIORITY.into()),
        ("JINGLE_PRIORITY", priority(Effect::JINGLE_PRIORITY).into()),
        ("VOLUME_PAGES", VOLUME_PAGES),
        ("FINE_VOLUMES", FINE_VOLUMES.into()),
        ("BLOCK_SAMPLES", BLOCK_SAMPLES),
        ("VOICE_COUNT", VOICES),
        ("STREAM_VOICE", STREAM_VOICE.into()),
        ("SLOT_DAC", DAC_SLOT.into()),
        ("OP_TEMPO", TEMPO.into()),
        ("OP_BEATS", (*BEATS.start()).into()),
        ("OP_FIRST_REGISTER", FIRST_REGISTER.into()),
    ];
    let directory = block_of(directory).into();
    let program = Program { code: CODE, constants, square_step_decibels: 2.0, directory, tune_count };
    program.source() + &table("volume_pages", VOLUMES.into_iter().flat_map(page))
}
