//! Log messages with arguments, on the side that has a logger.

use core::hint::black_box;

#[cfg_attr(target_arch = "m68k", derive(defmt::Format))]
struct Hit {
    damage: u8,
    at: (i16, i16),
}

pub fn check() -> u32 {
    let hit = black_box(Hit { damage: 3, at: (-20, 144) });
    #[cfg(target_arch = "m68k")]
    defmt::info!("\"{=str}\" @ 100% \\ é; took {}", "beetle", hit);
    u32::from(hit.damage) + (hit.at.0 + hit.at.1) as u32
}
