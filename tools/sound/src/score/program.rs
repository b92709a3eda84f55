//! The source of a Z80's program: the constants that both ends share, the code, and its tables.

use std::fmt::Write;

use telson::hal::{SoundOrder, Verb};
use telson::{Effect, Sound};
use telson_assets::Project;

use super::{FIRST_PORT, FM_SLOTS, MODE_SLOT, SLOT, SQUARE_SLOTS, WAIT};

const FINE_STEP_DECIBELS: f64 = 0.75;
const SILENT: f64 = 127.0;

/// The parts of the source that a machine gives.
pub struct Program<'a> {
    /// Its code.
    pub code: &'a str,
    /// The constants that it needs.
    pub constants: &'a [(&'a str, usize)],
    /// One step of its square waves' volume.
    pub square_step_decibels: f64,
    /// Where in the ROM the [`Directory`] is.
    pub directory: usize,
    /// How many tunes that has.
    pub tune_count: usize,
}

/// What a Z80 looks an order up in. Each entry has `BYTES`.
#[derive(Default)]
pub struct Directory<const BYTES: usize> {
    /// The places of the scores, with the silent one first.
    pub tunes: Vec<[u8; 3]>,
    /// In the machine's own form.
    pub effects: Vec<[u8; BYTES]>,
}

impl<const BYTES: usize> Directory<BYTES> {
    /// Room for a game's.
    pub fn blank(project: &Project) -> Vec<u8> {
        vec![0; BYTES * (1 + project.music.len() + project.effects.len())]
    }

    /// Fills that room in, at the start of `rom`.
    pub fn write_to(&self, rom: &mut [u8]) {
        let entries = self.tunes.iter().map(|tune| &tune[..]).chain(self.effects.iter().map(|effect| &effect[..]));
        rom.chunks_mut(BYTES).zip(entries).for_each(|(room, entry)| room[..entry.len()].copy_from_slice(entry));
    }
}

impl Program<'_> {
    /// The whole text, for the assembler. Before the code come the constants, and the macro `loss_table`: for each
    /// volume, its steps for the FM chip and for the square waves.
    pub fn source(&self) -> String {
        let shared = [
            ("FULL_VOLUME", Sound::FULL),
            ("ORDER_VOLUME", SoundOrder::Volume(0).code().1),
            ("ORDER_PAUSE", SoundOrder::Pause.code().1),
            ("ORDER_RESUME", SoundOrder::Resume.code().1),
            ("ORDER_STOP", SoundOrder::Stop.code().1),
            ("ORDER_EFFECT", SoundOrder::Effect(Effect::new(0, 0, &0)).code().1),
            ("ORDER_PAGE", SoundOrder::PAGE),
            ("ORDER_SETTING", SoundOrder::SETTING),
            ("VERB_HOLD", Verb::Hold as u8),
            ("VERB_HUSH", Verb::Hush as u8),
            ("VERB_ADJUST", Verb::Adjust as u8),
            ("VERB_STOP", Verb::Stop as u8),
            ("OP_FIRST_PORT", FIRST_PORT),
            ("OP_SLOT", SLOT),
            ("OP_WAIT", WAIT),
            ("FM_SLOTS", FM_SLOTS),
            ("SLOT_SQUARES", SQUARE_SLOTS),
            ("SLOT_MODE", MODE_SLOT),
            ("SLOT_COUNT", MODE_SLOT + 1),
        ];
        let (mut source, sizes) = (String::new(), [("DIRECTORY", self.directory), ("TUNE_COUNT", self.tune_count)]);
        for (name, value) in shared.map(|(name, value)| (name, value.into())).iter().chain(&sizes).chain(self.constants)
        {
            _ = writeln!(source, "{name} equ {value}");
        }
        let losses = (0..=Sound::FULL).flat_map(|volume| {
            let decibels = 20.0 * (f64::from(Sound::FULL) / f64::from(volume)).log10();
            [FINE_STEP_DECIBELS, self.square_step_decibels].map(|step| (decibels / step).round().min(SILENT) as u8)
        });
        source + "\t.macro loss_table\n" + &bytes(losses) + "\t.endm\n" + self.code
    }
}

/// Bytes with a label.
pub fn table(label: &str, values: impl Iterator<Item = u8>) -> String {
    format!("{label}:\n{}", bytes(values))
}

fn bytes(values: impl Iterator<Item = u8>) -> String {
    values.fold(String::new(), |text, byte| text + &format!("\tdb {byte}\n"))
}
