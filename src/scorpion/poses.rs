//! The animation that an actor shows.

use super::words::Actors;
use super::{Imported, Who, Word};
use crate::{Animation, Facing, Fx, World};

extension!(
    /// The animation that an actor shows.
    impl<G: Imported> Poses<G> for World<G> {
        /// Plays an animation as it is drawn, round and round until it is cancelled.
        fn loop_animation(&mut self, who: Who, animation: &'static Animation) {
            self.change(who, |body| {
                body.playback.start(Some(animation));
                body.playback.chosen = true;
                body.playback.set_mirrored(false);
            });
        }

        /// Shows one of an animation's frames, from 0, for good: they must take no ticks. It is quick if that one shows.
        #[inline]
        fn show_still(&mut self, who: Who, stills: &'static Animation, frame: Word) {
            if !self.is_showing(who, stills) || self.animation_frame(who) != frame {
                self.set_animation(who, stills, frame);
            }
        }

        /// Goes back to its kind's animations.
        fn cancel_animation(&mut self, who: Who) {
            let Some(kind) = self.slot_of(who).map(|slot| self.kind_in(slot)) else { return };
            self.change(who, |body| {
                if body.playback.chosen {
                    body.playback.start(kind.idle);
                    body.match_picture_to_facing(kind);
                }
            });
        }

        /// Whether this is the animation that shows.
        fn is_showing(&self, who: Who, animation: &'static Animation) -> bool {
            self.read(who, |body| body.is_playing(animation))
        }

        /// The place in a list of the animation that shows, from 1. It is 0 for any other.
        fn animation_among(&self, who: Who, list: &[&'static Animation]) -> Word {
            list.iter().position(|animation| self.is_showing(who, animation)).map_or(Word(0), |it| Word(it as i16 + 1))
        }

        /// The frame that shows, from 0.
        fn animation_frame(&self, who: Who) -> Word {
            self.read(who, |body| Word(body.playback.place() as i16))
        }

        /// The ticks until the next frame.
        fn frame_delay(&self, who: Who) -> Word {
            self.read(who, |body| Word(body.playback.ticks() as i16))
        }

        /// Sets those.
        fn set_frame_delay(&mut self, who: Who, ticks: impl Into<Word>) {
            self.change(who, |body| body.playback.set_ticks(ticks.into().count()));
        }

        /// A distance or a speed to the right, or its opposite while the actor's picture is mirrored.
        fn as_shown(&self, who: Who, rightward: Fx) -> Fx {
            if self.read(who, |body| body.playback.is_mirrored()) { -rightward } else { rightward }
        }

        /// Turns it round sideways, with its speed, if another's picture is mirrored.
        fn turn_as_shown(&mut self, who: Who, other: Who) {
            if let Some(slot) = self.slot_of(who).filter(|_| self.read(other, |body| body.playback.is_mirrored())) {
                let body = &mut self.actors.slot_mut(slot).body;
                let Facing { x, y } = body.facing;
                body.velocity.x = -body.velocity.x;
                self.head(slot, Facing { x: -x, y }, false);
            }
        }

        /// Its place in the drawing order.
        fn z(&self, who: Who) -> Word {
            self.read(who, |body| Word(body.depth))
        }

        /// Sets that.
        fn set_z(&mut self, who: Who, depth: impl Into<Word>) {
            self.change(who, |body| body.depth = depth.into().0);
            self.actors.depth_is_unsorted = true;
        }
    }
);
