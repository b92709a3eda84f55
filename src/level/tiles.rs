//! Tiles whose pictures change by themselves.

use crate::asset::TileAnimation;
use crate::cast::Uses;
use crate::hal::Hal;
use crate::{Game, World};

#[derive(Default, Hash)]
pub(crate) struct AnimatedTiles {
    /// Each animation's picture, and the ticks that it has left: none before the level's first.
    progress: [(u8, u16); TileAnimation::LIMIT],
    /// A bit for each animation whose picture the HAL does not have yet.
    unshown: u32,
    /// Ticks since the clocks were last looked at, and how many there can be before one beats.
    waited: u16,
    quiet_for: u16,
}

impl AnimatedTiles {
    #[inline(never)]
    fn catch_up(&mut self, animations: &[TileAnimation]) {
        let (waited, mut bit) = (core::mem::take(&mut self.waited), 1_u32);
        let (mut quiet_for, mut unshown) = (u16::MAX, self.unshown);
        for (animation, (picture, left)) in animations.iter().zip(&mut self.progress) {
            if *left == 0 {
                *left = animation.ticks[0];
            }
            *left -= waited;
            if *left == 0 {
                *picture = if usize::from(*picture) + 1 == animation.ticks.len() { 0 } else { *picture + 1 };
                (*left, unshown) = (animation.ticks[usize::from(*picture)], unshown | bit);
            }
            quiet_for = quiet_for.min(*left);
            bit = bit.wrapping_shl(1);
        }
        (self.quiet_for, self.unshown) = (quiet_for, unshown);
    }

    /// Those that are not `in_use` wait until they are.
    #[inline(always)]
    pub fn show_changes(&mut self, in_use: u32, hal: &mut impl Hal) {
        if self.unshown & in_use != 0 {
            self.show_each_change(in_use, hal);
        }
    }

    #[inline(never)]
    fn show_each_change(&mut self, in_use: u32, hal: &mut impl Hal) {
        let (mut unshown, mut animation) = (self.unshown & in_use, 0);
        self.unshown &= !in_use;
        while unshown != 0 {
            if unshown & 1 != 0 {
                hal.animate_tile(animation, self.progress[usize::from(animation) % TileAnimation::LIMIT].0);
            }
            (unshown, animation) = (unshown >> 1, animation + 1);
        }
    }

    /// A scene that has just loaded shows the first picture of each.
    pub fn note_scene_load(&mut self) {
        self.unshown = self.progress.iter().rev().fold(0, |bits, &(picture, _)| bits << 1 | u32::from(picture != 0));
    }
}

impl<G: Game> World<G> {
    #[inline]
    pub(crate) fn animate_tiles(&mut self) {
        let tiles = &mut self.stage.tiles;
        if Uses::<G>::TILE_ANIMATIONS {
            tiles.waited += 1;
            if tiles.waited >= tiles.quiet_for {
                tiles.catch_up(self.map.level.tile_animations);
            }
        }
    }
}
