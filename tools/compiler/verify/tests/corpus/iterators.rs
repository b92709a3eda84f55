//! Long chains of adapters.

use core::hint::black_box;

pub fn check() -> u32 {
    let heights = black_box([3u8, 9, 4, 4, 12, 0, 7, 7, 7, 1, 15, 2]);
    let climbs = heights.windows(2).map(|pair| i32::from(pair[1]) - i32::from(pair[0])).scan(0, |best, step| {
        *best = step.max(*best);
        Some(*best + step)
    });
    let runs = heights.chunk_by(|a, b| a == b).map(|run| run.len() as i32);
    let mut mixed = climbs
        .zip(runs.cycle())
        .skip_while(|&(climb, _)| climb > 5)
        .flat_map(|(climb, run)| (0..run).rev().map(move |n| climb * n))
        .chain((1..40).step_by(11))
        .peekable();
    let mut hash = heights.iter().rposition(|&height| height == 7).unwrap_or(0) as u32;
    while let Some(value) = mixed.next() {
        hash = hash.rotate_left(4) ^ value as u32 ^ u32::from(mixed.next_if(|&next| next > value).is_some());
    }
    hash
}
