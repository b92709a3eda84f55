//! Which actor is which player, and the pads as numbers.

use super::{Imported, PLAYER, Who, Word};
use crate::{Buttons, Pad, Player, World};

extension!(
    /// Which actor is which player, and the pads as numbers.
    impl<G: Imported> Players<G> for World<G> {
        /// Which player it is: 1 or 2, or 0 for neither.
        fn controller(&self, who: Who) -> Word {
            self.read(who, |body| body.seat.map_or(Word(0), |player| Word(player as i16 + 1)))
        }

        /// Gives a player's actor pad 1 or 2.
        fn set_controller(&mut self, who: Who, number: impl Into<Word>) {
            let slot = self.living(who).filter(|&slot| self.kind_in(slot).role.is_player());
            if let (Some(slot), Some(player)) = (slot, numbered(number.into())) {
                self.unseat(slot);
                self.seat(slot, player);
            }
        }

        /// Makes [`PLAYER`] the actor of pad 1 or 2.
        fn select_player(&mut self, number: impl Into<Word>) {
            self.select(PLAYER, numbered(number.into()).and_then(|player| self.seats[player as usize]));
        }

        /// Its pad, which is idle if it is no player.
        fn pad_of(&self, who: Who) -> Pad {
            self.read(who, |body| body.seat).map_or_else(Pad::default, |player| self.pad(player))
        }

        /// 1 if one of `buttons` has just been pressed, -1 if one is held, and 0 if none is.
        fn button(&self, player: Player, buttons: Buttons) -> Word {
            let pad = self.pad(player);
            if pad.pressed(buttons) { Word(1) } else { Word::truth(pad.held(buttons)) }
        }

        /// A bit for each of `buttons`, from bit 0, that is held.
        fn button_bits(&self, player: Player, buttons: &[Buttons]) -> Word {
            Word(buttons.iter().rev().fold(0, |bits, &button| bits << 1 | i16::from(self.pad(player).held(button))))
        }
    }
);

fn numbered(number: Word) -> Option<Player> {
    match number {
        Word(1) => Some(Player::One),
        Word(2) => Some(Player::Two),
        _ => None,
    }
}
