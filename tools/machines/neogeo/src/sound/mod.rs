//! The NeoGeo's sound: the Z80's program and scores in the M ROM, and samples in the V ROM.

mod chip;
mod chip_effects;
mod effects;
mod samples;
mod streams;

use telson_assets::model::{SoundFormat, Tune};
use telson_assets::{Error, Place, Project, ensure};
use telson_machine::{Budget, Cache};
use telson_sound::choice::{Listener, Playable};
use telson_sound::score::program::{Directory, Program, table};
use telson_sound::score::timeline::Timeline;
use telson_sound::score::{Memory, Score};
use telson_sound::vgm::Chip;
use telson_sound::{Result, Source, kibibytes};

use self::chip::{DRUM_SLOTS, STREAM_LEVEL_SLOT, STREAM_RATE_SLOTS, Ym2610};
use self::effects::Effects;
use self::samples::{ROM_BYTES, SampleRom};
use self::streams::{Encoded, Plan};

/// The YM2610's samples a second.
const CHIP_RATE: f64 = 8_000_000.0 / 144.0;
const TICK_SAMPLES: usize = 192;
const TICKS_A_SECOND: f64 = CHIP_RATE / TICK_SAMPLES as f64;

/// Where the directory starts in the M ROM, and after it the scores. The program comes before.
pub const SCORES_START: usize = OWNERS + 0x200;
/// Where the program's last table is.
const OWNERS: usize = 0x800;
const MEMORY: Memory = Memory { window: 0x4000, block: 0x4000 };
/// MAME reaches no more of an M ROM.
const M_ROM_BYTES: usize = 256 << 10;

const LISTENER: Listener = Listener {
    machine: "neogeo",
    chip: Some(Chip::Ym2610),
    formats: [SoundFormat::Vgm, SoundFormat::Recording, SoundFormat::Module, SoundFormat::Tracker],
};
const TOO_MUCH_MUSIC: &str =
    "with this the streams fill a NeoGeo's V ROM, which holds 70 minutes at most: use a VGM for some of the music";

/// A game's sound. Even a silent game has a program, since the BIOS talks to it.
pub struct Sounds {
    /// The Z80's program, in assembly. It comes to [`SCORES_START`] bytes.
    pub program: String,
    /// The rest of the M ROM.
    pub scores: Vec<u8>,
    /// The V ROM.
    pub samples: Vec<u8>,
    /// A second one for ADPCM-B, if the streams need it.
    pub streams: Vec<u8>,
    /// Lines on what each part takes.
    pub usage: Vec<String>,
    /// What they take of those ROMs.
    pub budgets: Vec<Budget>,
    /// If the streams have had to give up quality.
    pub warning: Option<Error>,
}

/// A piece of music, and what it has taken so far.
struct Piece<'project> {
    tune: &'project Tune,
    /// As a progress line names it.
    label: String,
    source: Source,
    /// Its length, if it is a stream.
    seconds: Option<f64>,
    start: [u8; 3],
    score_bytes: usize,
    sample_bytes: usize,
}

/// Converts a game's sound.
///
/// # Errors
/// If a file cannot be played or does not fit. The error names it.
pub fn convert(project: &Project, cache: &Cache) -> Result<Sounds> {
    let (mut pieces, mut scores, mut samples) =
        (measure(project, cache)?, Directory::<8>::blank(project), SampleRom::default());
    let effects = Effects::convert(project, cache)?;
    // They go where the Z80 always sees them, once their samples have places.
    let tables = scores.len()..scores.len() + effects.table_bytes(SCORES_START + scores.len())?;
    scores.resize(tables.end, 0);
    let silence = Score::once(vec![chip::silence()]).encode(&MEMORY, SCORES_START, &mut scores);
    for piece in pieces.iter_mut().filter(|piece| piece.seconds.is_none()) {
        piece.add_vgm(cache, &mut scores, &mut samples)?;
    }
    let mut apart = samples.clone();
    let entries = effects.add_to(&mut samples, SCORES_START + tables.start, &mut scores[tables])?;
    let effect_bytes = samples.bytes.len() - apart.bytes.len();

    let seconds = Vec::from_iter(pieces.iter().filter_map(|piece| piece.seconds));
    let plan = Plan::choose(&seconds, apart.bytes.len(), effect_bytes);
    let plan = plan.ok_or_else(|| Place::file("assets/music").error(TOO_MUCH_MUSIC))?;
    for piece in pieces.iter_mut().filter(|piece| piece.seconds.is_some()) {
        piece.add_stream(cache, plan.rate, &mut scores, if plan.is_apart { &mut apart } else { &mut samples })?;
    }
    let tunes = [silence].into_iter().chain(pieces.iter().map(|piece| piece.start)).collect();
    Directory { tunes, effects: entries }.write_to(&mut scores);

    let of_pieces = |size: fn(&Piece) -> usize| pieces.iter().map(move |piece| (&piece.tune.name, size(piece)));
    let m_rom = Budget::of_bytes("M ROM", M_ROM_BYTES).with_all(of_pieces(|piece| piece.score_bytes));
    let own_bytes = SCORES_START + scores.len() - m_rom.used();
    let v_rom = Budget::of_bytes("V ROM", (1 + usize::from(plan.is_apart)) * ROM_BYTES).with("effects", effect_bytes);
    let total =
        project.has_sound().then(|| format!("{} effects: V ROM {}", project.effects.len(), kibibytes(effect_bytes)));
    Ok(Sounds {
        program: program(1 + pieces.len(), effects.has_scores()),
        usage: effects.remarks().chain(total).chain(pieces.iter().map(Piece::usage)).collect(),
        budgets: vec![m_rom.with("sound program", own_bytes), v_rom.with_all(of_pieces(|piece| piece.sample_bytes))],
        warning: (plan.rate < Plan::BEST_RATE).then(|| {
            Place::file("assets/music").error(format_args!(
                "to fit {:.0} minutes of streams in the NeoGeo's V ROM, they have {:.1} kHz in place of 27.8. A VGM needs \
                 no stream",
                seconds.iter().sum::<f64>() / 60.0,
                plan.rate / 1000.0
            ))
        }),
        scores,
        samples: samples.bytes,
        streams: if plan.is_apart { apart.bytes } else { Vec::new() },
    })
}

/// The streams' rate depends on all their lengths.
fn measure<'project>(project: &'project Project, cache: &Cache) -> Result<Vec<Piece<'project>>> {
    let (mut pieces, mut lengths) = (Vec::new(), Vec::new());
    for (tune, number) in project.music.iter().zip(1..) {
        let label = format!("music {} ({number} of {})", tune.name, project.music.len());
        let (source, seconds) = cache.convert(format_args!("{label} to its length"), tune, || {
            let (source, playable) = LISTENER.for_cartridge(tune)?;
            let Playable::Stream(stream) = playable else { return Ok((source, None)) };
            Ok::<_, Error>((source, Some(stream.intro.iter().chain(&stream.body).map(|part| part.seconds()).sum())))
        })?;
        lengths.extend(seconds);
        ensure!(Plan::choose(&lengths, 0, 0).is_some(), source.place, "{TOO_MUCH_MUSIC}");
        pieces.push(Piece { tune, label, source, seconds, start: [0; 3], score_bytes: 0, sample_bytes: 0 });
    }
    Ok(pieces)
}

impl Piece<'_> {
    fn playable(&self) -> Result<Playable> {
        Ok(LISTENER.for_cartridge(self.tune)?.1)
    }

    /// Its score has addresses in both ROMs, so it depends on what they hold already.
    fn add_vgm(&mut self, cache: &Cache, scores: &mut Vec<u8>, samples: &mut SampleRom) -> Result<()> {
        let (base, before) = (SCORES_START + scores.len(), samples.bytes.len());
        let (start, score, added) =
            cache.convert(&self.label, (self.tune, base, before, crc32fast::hash(&samples.bytes)), || {
                let (Playable::Score(vgm), mut bytes) = (self.playable()?, Vec::new()) else {
                    unreachable!("it is no stream")
                };
                let score = Timeline::new(&vgm, TICKS_A_SECOND, &mut Ym2610::new(&vgm, samples))?.finish();
                Ok::<_, Error>((score.encode(&MEMORY, base, &mut bytes), bytes, samples.since(before)))
            })?;
        samples.restore(&added);
        self.sample_bytes = samples.bytes.len() - before;
        self.add_score(start, &score, scores)
    }

    fn add_stream(&mut self, cache: &Cache, rate: f64, scores: &mut Vec<u8>, samples: &mut SampleRom) -> Result<()> {
        let encoded = cache.convert(&self.label, (self.tune, rate.to_bits()), || {
            let Playable::Stream(stream) = self.playable()? else { unreachable!("it has a length") };
            Ok::<_, Error>(Encoded::new(&stream, rate))
        })?;
        let (before, mut bytes) = (samples.bytes.len(), Vec::new());
        let score = encoded.add_to(samples).map_err(|problem| self.source.place.error(problem))?;
        self.sample_bytes = samples.bytes.len() - before;
        self.add_score(score.encode(&MEMORY, SCORES_START + scores.len(), &mut bytes), &bytes, scores)
    }

    fn add_score(&mut self, start: [u8; 3], score: &[u8], scores: &mut Vec<u8>) -> Result<()> {
        (self.start, self.score_bytes) = (start, score.len());
        scores.extend(score);
        ensure!(
            SCORES_START + scores.len() <= M_ROM_BYTES,
            self.source.place,
            "with this the M ROM takes {}, and holds 256: use a recording of some of the music",
            kibibytes(SCORES_START + scores.len())
        );
        Ok(())
    }

    fn usage(&self) -> String {
        let how = if self.seconds.is_some() { "streamed as ADPCM-B" } else { "played on the chip" };
        let [m_rom, v_rom] = [self.score_bytes, self.sample_bytes].map(kibibytes);
        format!(
            "music {}: {} {how}; M ROM {m_rom}, V ROM {v_rom}{}",
            self.tune.name, self.source.place, self.source.remarks
        )
    }
}

fn program(tune_count: usize, has_chip_effects: bool) -> String {
    let constants = &[
        ("TICK_SAMPLES", TICK_SAMPLES),
        ("SLOT_DRUMS", DRUM_SLOTS.into()),
        ("SLOT_STREAM_LEVEL", STREAM_LEVEL_SLOT.into()),
        ("SLOT_STREAM_RATE", STREAM_RATE_SLOTS.into()),
        ("JINGLE_PRIORITY", telson::Effect::JINGLE_PRIORITY.into()),
        ("HAS_CHIP_EFFECTS", has_chip_effects.into()),
        ("OWNERS", OWNERS),
        ("STEP_MIXER", chip_effects::MIXER_STEP.into()),
        ("STEP_END", chip_effects::END_STEP.into()),
    ];
    let parts = [include_str!("../../asm/sound.z80"), include_str!("../../asm/effects.z80")];
    let code = &(parts.concat() + if has_chip_effects { include_str!("../../asm/chip_effects.z80") } else { "" });
    let code = &[code, include_str!("../../asm/score.z80")].concat();
    let program = Program { code, constants, square_step_decibels: 3.0, directory: SCORES_START, tune_count }.source();
    format!("{program}\torg {OWNERS}\n{}", table("owners", chip_effects::owners()))
}
