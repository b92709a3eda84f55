//! Which actor is which player, and the pads as numbers.

use super::{ActorType, Imported, PLAYER, Who, Word};
use crate::cast::Uses;
use crate::{Buttons, Fx, Me, Pad, Player, Vector, World};

extension!(
    /// Which actor is which player, and the pads as numbers.
    impl<G: Imported> Players<G> for World<G> {
        /// Which player it is: from 1, or 0 for none.
        fn controller(&self, who: Who) -> Word {
            self.read(who, |body| body.seat.map_or(Word(0), |player| Word(player as i16 + 1)))
        }

        /// Gives a player's actor the pad with this number, or none if the game has no such pad.
        fn set_controller(&mut self, who: Who, number: impl Into<Word>) {
            let slot = self.living(who).filter(|&slot| self.kind_in(slot).role.is_player());
            let Some(slot) = slot else { return };
            self.unseat(slot);
            if let Some(player) = numbered::<G>(number.into()) {
                self.seat(slot, player);
            }
        }

        /// Makes [`PLAYER`] the actor of the pad with this number.
        fn select_player(&mut self, number: impl Into<Word>) {
            self.select(PLAYER, numbered::<G>(number.into()).and_then(|player| self.seats[player as usize]));
        }

        /// Its pad. Those that have none share a spare one, which only code works.
        fn pad_of(&self, who: Who) -> Pad {
            self.read(who, |body| body.seat).map_or(self.layer.spare_pad, |player| self.pad(player))
        }

        /// Which player it is, if it has a pad.
        fn seat_of(&self, who: Who) -> Option<Player> {
            self.read(who, |body| body.seat)
        }

        /// -1 if a pad is held left, 1 if it is held right, and otherwise 0. `None` is the spare pad.
        #[inline(always)]
        fn pad_x(&self, player: impl Into<Option<Player>>) -> Word {
            Word(player.into().map_or(self.layer.spare_pad, |player| self.pad(player)).x())
        }

        /// The same for up and down.
        #[inline(always)]
        fn pad_y(&self, player: impl Into<Option<Player>>) -> Word {
            Word(player.into().map_or(self.layer.spare_pad, |player| self.pad(player)).y())
        }

        /// Sets what is [added](Boosting::move_by_boost) to a player's speed to the left, to the right, up and down.
        fn set_boost(&mut self, player: impl Into<Option<Player>>, speeds: [Fx; 4]) {
            if let Some(player) = player.into() {
                let mut boosts = self.layer.boosts.unwrap_or_default();
                boosts[player as usize] = speeds;
                self.layer.boosts = Some(boosts).filter(|&boosts| boosts != [[Fx::ZERO; 4]; 4]);
            }
        }

        /// Holds a pad left for -1, right for 1 and neither way for 0, until it is next read.
        fn set_pad_x(&mut self, player: impl Into<Option<Player>>, way: impl Into<Word>) {
            self.tilt(player.into(), way.into(), [Buttons::LEFT, Buttons::RIGHT]);
        }

        /// The same for up and down.
        fn set_pad_y(&mut self, player: impl Into<Option<Player>>, way: impl Into<Word>) {
            self.tilt(player.into(), way.into(), [Buttons::UP, Buttons::DOWN]);
        }

        /// The same for buttons, which are held unless `state` is 0.
        fn set_button(&mut self, player: impl Into<Option<Player>>, buttons: Buttons, state: impl Into<Word>) {
            self.pad_mut(player.into()).overrule(buttons, if state.into() == 0 { Buttons::NONE } else { buttons });
        }

        /// The same for [a bit each](Self::button_bits).
        fn set_button_bits(&mut self, player: Player, buttons: &[Buttons], bits: impl Into<Word>) {
            let bits = bits.into();
            (0..)
                .zip(buttons)
                .for_each(|(bit, &button)| self.set_button(player, button, Word::truth(bits.has_bit(bit))));
        }

        /// Makes cars that have no pad drive by themselves.
        fn drive_spare_pad(&mut self) {
            self.layer.spare_pad_drives = true;
        }

        /// Sets the buttons that brake a car: down at first.
        fn set_brake(&mut self, buttons: Buttons) {
            self.layer.brake = Some(buttons);
        }

        /// A bit for each of `buttons`, from bit 0, that has just been pressed.
        fn hit_button_bits(&self, player: Player, buttons: &[Buttons]) -> Word {
            Word(buttons.iter().rev().fold(0, |bits, &button| bits << 1 | i16::from(self.pad(player).pressed(button))))
        }

        /// What [`button`](Self::button) says of an actor's pad.
        fn button_of(&self, who: Who, buttons: Buttons) -> Word {
            state_of(self.pad_of(who), buttons)
        }

        /// 1 if one of `buttons` has just been pressed, -1 if one is held, and 0 if none is.
        fn button(&self, player: Player, buttons: Buttons) -> Word {
            state_of(self.pad(player), buttons)
        }

        /// A bit for each of `buttons`, from bit 0, that is held.
        fn button_bits(&self, player: Player, buttons: &[Buttons]) -> Word {
            Word(buttons.iter().rev().fold(0, |bits, &button| bits << 1 | i16::from(self.pad(player).held(button))))
        }
    }
);

extension!(
    /// A change to a player's speed.
    impl<A: ActorType> Boosting<A> for Me<'_, A> {
        /// For the end of `on_move`. A boost at most doubles the speed or takes it away, and does nothing to a jump or a fall.
        fn move_by_boost(&mut self) {
            let (Some(boosts), Some(player)) = (&self.world.layer.boosts, self.seat) else { return };
            let [left, right, up, down] = boosts[player as usize];
            let along = |speed: Fx, back: Fx, on: Fx| {
                if speed < Fx::ZERO { -back.clamp(speed, -speed) } else { on.clamp(-speed, speed) }
            };
            let Vector { x, y } = self.velocity;
            let by = Vector::new(along(x, left, right), if A::KIND.falls() { Fx::ZERO } else { along(y, up, down) });
            if by != Vector::ZERO {
                self.shared().carry(by, Vector::ZERO);
            }
        }
    }
);

impl<G: Imported> World<G> {
    fn pad_mut(&mut self, player: Option<Player>) -> &mut Pad {
        player.map_or(&mut self.layer.spare_pad, |player| &mut self.pads[player as usize])
    }

    fn tilt(&mut self, player: Option<Player>, Word(way): Word, [back, on]: [Buttons; 2]) {
        let held = match way {
            ..0 => back,
            0 => Buttons::NONE,
            1.. => on,
        };
        self.pad_mut(player).overrule(back | on, held);
    }
}

#[inline(always)]
fn state_of(pad: Pad, buttons: Buttons) -> Word {
    if pad.pressed(buttons) { Word(1) } else { Word::truth(pad.held(buttons)) }
}

fn numbered<G: Imported>(number: Word) -> Option<Player> {
    Uses::<G>::SEATS.get((number - 1).0 as usize).copied()
}
