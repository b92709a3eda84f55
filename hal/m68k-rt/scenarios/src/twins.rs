//! Assembly beside the Rust that it stands for. Each scenario returns how many cases agreed.

use alloc::vec::Vec;
use core::num::NonZeroU16;

use telson_megadrive::scroll_table::{LINES, Run, Table};

struct Dice(u16);

impl Dice {
    fn below(&mut self, limit: u16) -> u16 {
        self.0 = self.0.wrapping_mul(25_173).wrapping_add(13_849);
        (self.0 >> 4) % limit
    }
}

/// Three runs of any length and period, over two bands.
pub fn scroll_tables() -> u32 {
    let mut dice = Dice(1);
    let agrees = |_: &u32| {
        let mut line = 0;
        let parts = [(); 3].map(|()| {
            let top = (line + dice.below(2) * dice.below(40)).min(LINES);
            line = (top + dice.below(140)).min(LINES);
            let period = [0, 1, 2 + dice.below(8), 2 + dice.below(200)][usize::from(dice.below(4))];
            let offset = |place: u16| 3 * place.checked_rem(period).unwrap_or(place) as i16 - 50;
            (top as i16, Vec::from_iter((0..line - top).map(offset)), NonZeroU16::new(period))
        });
        let runs = parts.each_ref().map(|(top, offsets, period)| Run { top: *top, offsets, period: *period });
        let (runs, edge) = (&runs[..dice.below(6).min(3).into()], 8 * dice.below(LINES / 8));
        let [mut quick, mut plain] = [Table::EMPTY; 2];
        for (lines, base) in [(0..edge, -700), (edge..LINES, 40)] {
            quick.fill(lines.clone(), base, runs);
            plain.fill_plainly(lines, base, runs);
        }
        quick.entries()[..LINES.into()] == plain.entries()[..LINES.into()]
    };
    (0..60).take_while(agrees).count() as u32
}
