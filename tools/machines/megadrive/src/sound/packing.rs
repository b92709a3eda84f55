//! Samples as the Z80 mixes them: three in two bytes, so that three voices leave the 68000 its bus.
//!
//! Both bytes are places in [`LEVELS`]. The second has the middle sample. The first has the step from that to the
//! sample before it, and its neighbour the step to the one after. A volume is then only another copy of the table.

use std::sync::{LazyLock, OnceLock};

use telson::Sound;

/// Samples a second: a quarter of an NTSC console's FM rate.
pub const RATE: f64 = 53_693_175.0 / 7.0 / 144.0 / 4.0;
/// What the Z80 mixes of a voice at once.
pub const BLOCK_SAMPLES: usize = 96;
/// The bytes of that. The Z80 numbers all the ROM in such blocks.
pub const BLOCK: usize = 64;
/// The first byte of the block after a sample's last. No step has this place.
pub const LINK: u8 = u8::MAX;
/// The volumes that the Z80 has room for a table of. Above [`FINE_VOLUMES`], it takes an odd one for the next.
pub const VOLUMES: [u8; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16];
/// See [`VOLUMES`].
pub const FINE_VOLUMES: u8 = 8;

/// Each 16 are larger than the last, and their neighbours go round the ways that a wave can slope and bend.
#[rustfmt::skip]
const LEVELS: [i8; 256] = [
       0,    0,    1,    0,    1,   -1,   -1,    2,    0,   -1,    0,   -3,   -1,    1,   -1,   -2,
       1,   -3,    3,    2,    2,   -2,    0,    4,    0,   -2,    2,   -5,    1,    3,   -3,   -4,
       5,   -6,    6,    3,    4,   -3,   -2,    5,   -1,   -3,    1,  -11,   -1,    4,   -5,   -6,
       8,  -10,   11,    5,    6,   -4,   -1,    7,    1,   -4,    3,  -10,    2,    5,   -7,   -9,
       8,  -19,   11,    8,    8,   -5,   -3,    7,   -2,   -6,    3,  -14,    1,    7,   -7,  -12,
       8,  -13,   14,    4,   10,   -7,   -3,   10,   -3,   -8,    0,  -20,    0,   11,  -10,  -10,
      16,  -15,   16,   13,   15,   -7,   -6,   11,    2,   -8,    7,  -26,    2,   14,  -14,  -15,
      18,  -20,   19,    6,   17,  -10,   -5,   14,   -2,  -12,    4,  -38,    8,   12,  -13,  -25,
      12,  -24,   22,   15,   20,  -15,   -4,   20,    0,   -7,   -1,  -31,    1,   18,  -27,  -16,
      25,  -36,   24,   24,   28,  -13,   -9,   23,   -8,  -17,    6,  -32,   -8,   35,  -31,  -23,
      19,  -35,   37,   26,   46,  -21,   -7,   31,   -3,  -16,    9,  -43,   -2,   27,  -25,  -29,
      30,  -64,   36,    8,   23,  -19,  -19,   29,    4,  -22,    7,  -67,   -1,   41,  -42,  -73,
      40,  -81,   64,   21,   33,  -18,  -11,   38,   -9,  -33,   13,  -45,    6,   32,  -39,  -41,
      43,  -58,   67,   44,   56,  -37,  -23,   50,  -16,  -51,   12,  -61,   10,   71,  -49,  -79,
      54, -111,   95,   51,  102,  -30,  -28,   59,    4,  -56,   24, -104,    9,   61,  -47,  -93,
      75,  -89,  110,   47,   83,  -54,  -18,   88,   -8,  -71,   18,  -98,    0,   79,  -76,  -85,
];
/// How many middles on each side of the nearest are tried, since the steps may suit them better.
const REACH: usize = 3;
const LOUDEST: f32 = 127.0;
/// At a lower volume a middle and a step can both be rounded up, and their sum must still fit a byte.
const LOUDEST_SUM: u16 = 126;

/// Whole blocks, for samples from -1 to 1.
pub fn pack(samples: &[f32]) -> Vec<u8> {
    let level = |place: usize| samples.get(place).map_or(0.0, |sample| (128.0 * sample).clamp(-LOUDEST, LOUDEST));
    let firsts = (0..samples.len().next_multiple_of(BLOCK_SAMPLES)).step_by(3);
    firsts.flat_map(|first| best_pair([first, first + 1, first + 2].map(level))).collect()
}

/// The samples of some blocks, as the Z80 plays them at full volume.
pub fn unpack(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().flat_map(|&pair| levels(pair)).map(|level| f32::from(level) / 128.0).collect()
}

/// The table for a volume.
pub fn page(volume: u8) -> [u8; 256] {
    LEVELS.map(|level| (f32::from(level) * f32::from(volume) / f32::from(Sound::FULL)).round() as i8 as u8)
}

fn levels([steps, middle]: [u8; 2]) -> [i16; 3] {
    let [before, middle, after] = [steps, middle, steps.wrapping_add(1)].map(|at| i16::from(LEVELS[usize::from(at)]));
    [middle + before, middle, middle + after]
}

fn best_pair(wanted: [f32; 3]) -> [u8; 2] {
    /// A place for each level that the table has, from the lowest up.
    static MIDDLES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut places = Vec::from_iter(0..=u8::MAX);
        places.sort_by_key(|&place| LEVELS[usize::from(place)]);
        places.dedup_by_key(|place| LEVELS[usize::from(*place)]);
        places
    });
    let level = |place: u8| f32::from(LEVELS[usize::from(place)]);
    let error = |pair: [u8; 2]| {
        let [before, middle, after] = levels(pair);
        let errors = [f32::from(before) - wanted[0], f32::from(middle) - wanted[1], f32::from(after) - wanted[2]];
        let fits = before.unsigned_abs().max(after.unsigned_abs()) <= LOUDEST_SUM;
        if fits { errors[0] * errors[0] + errors[1] * errors[1] + errors[2] * errors[2] } else { f32::MAX }
    };
    let above = MIDDLES.partition_point(|&place| level(place) < wanted[1]);
    let mut best = (f32::MAX, [0; 2]);
    for &middle in &MIDDLES[above.saturating_sub(REACH)..(above + REACH).min(MIDDLES.len())] {
        let mut steps = nearest_steps([wanted[0] - level(middle), wanted[2] - level(middle)]);
        if error([steps, middle]) == f32::MAX {
            steps = (0..LINK).min_by_key(|&steps| error([steps, middle]).to_bits()).unwrap_or(0);
        }
        if error([steps, middle]) < best.0 {
            best = (error([steps, middle]), [steps, middle]);
        }
    }
    best.1
}

/// Each answer is worked out once.
fn nearest_steps(wanted: [f32; 2]) -> u8 {
    static KNOWN: LazyLock<Vec<OnceLock<u8>>> = LazyLock::new(|| vec![OnceLock::new(); 512 * 512]);
    let [before, after] = [(wanted[0] + 256.5) as i32, (wanted[1] + 256.5) as i32];
    *KNOWN[(512 * before + after) as usize].get_or_init(|| {
        let gap = |place: u8, step: i32| (i32::from(LEVELS[usize::from(place)]) + 256 - step).pow(2);
        (0..LINK).min_by_key(|&place| gap(place, before) + gap(place + 1, after)).unwrap_or(0)
    })
}
