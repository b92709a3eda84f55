//! The YM2610's two kinds of 4-bit samples. A nibble is a sign, and a number of eighths of a step that adapts.

use super::samples::PAGE;

/// ADPCM-A's value has 12 bits, and wraps.
pub fn encode_a(samples: &[f32]) -> Vec<u8> {
    const INDEX_CHANGES: [isize; 8] = [-1, -1, -1, -1, 2, 5, 7, 9];
    let mut index = 0_usize;
    encode(samples, 2047, 16, |size| {
        index = index.saturating_add_signed(INDEX_CHANGES[size]).min(48);
        (16.0 * 1.1_f64.powi(index as i32)) as i32
    })
}

pub fn encode_b(samples: &[f32]) -> Vec<u8> {
    const SIXTY_FOURTHS: [i32; 8] = [57, 57, 57, 57, 77, 102, 128, 153];
    let mut step = 127;
    let mut bytes = encode(samples, 32767, step, |size| {
        step = (step * SIXTY_FOURTHS[size] / 64).clamp(127, 24576);
        step
    });
    // On a repeat the last nibble may be decoded after the reset, where a large one would scale all that follows.
    bytes.last_mut().into_iter().for_each(|last| *last &= 0xF8);
    bytes
}

/// Takes the nibble that comes closest without passing `limit`. Silence fills the last page.
fn encode(samples: &[f32], limit: i32, mut step: i32, mut next_step: impl FnMut(usize) -> i32) -> Vec<u8> {
    let mut value = 0;
    let mut nibble = |place: usize| {
        let goal = (samples.get(place).unwrap_or(&0.0) * limit as f32) as i32;
        let outcome = |nibble: i32| value + (2 * (nibble & 7) + 1) * step / 8 * if nibble < 8 { 1 } else { -1 };
        let best =
            (0..16).min_by_key(|&nibble| (outcome(nibble).abs() > limit, outcome(nibble).abs_diff(goal))).unwrap_or(0);
        (value, step) = (outcome(best), next_step(best as usize & 7));
        best as u8
    };
    (0..samples.len().max(1).div_ceil(2).next_multiple_of(PAGE))
        .map(|byte| nibble(2 * byte) << 4 | nibble(2 * byte + 1))
        .collect()
}
