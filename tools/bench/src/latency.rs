//! How long a press takes to show.

use miette::{Result, miette};
use telson::{Buttons, Player};
use telson_emulators::Console;

const MOST_FRAMES: usize = 6;

/// In a game that starts with a title screen, the vertical blanks that start between the pad being read with a jump
/// on it and the first picture that shows the jump. MAME's frames end with the blank in which the pad is read.
pub fn of_jump(console: Console<'_>) -> Result<u32> {
    let pictures = |jump: Buttons| -> Result<Vec<_>> {
        let mut session = console.start()?;
        for (buttons, frames) in [(Buttons::NONE, 60), (Buttons::START, 4), (Buttons::NONE, 120), (jump, 0)] {
            session.hold(Player::One, buttons)?;
            session.advance(frames)?;
        }
        (0..MOST_FRAMES).map(|_| Ok(session.advance(1).and_then(|_| session.screenshot())?)).collect()
    };
    let first = pictures(Buttons::NONE)?.into_iter().zip(pictures(Buttons::A)?).position(|(still, jump)| still != jump);
    first
        .and_then(|frames| (frames as u32).checked_sub(1))
        .ok_or_else(|| miette!("a jump did not show in {MOST_FRAMES} frames"))
}
