//! Choosing among the pictures that the build has recoloured, turned, scaled and flipped.

use super::{ActivePool, Actor, Me, RollCall, Slot, SlotId};
use crate::asset::{Guises, Outfit, Project};
use crate::cast::Uses;
use crate::{Fx, Game, World};

/// How an actor is to be drawn. The game cannot read it, so it is no part of the state.
#[derive(Clone, Copy)]
pub(crate) struct Guise {
    /// Whether it may differ from the plain one.
    is_own: bool,
    outfit: Option<Outfit>,
    flash: Outfit,
    flash_frames: u8,
    angle: u8,
    is_flipped: bool,
    scale: Fx,
    /// The sheet that `skip` has been worked out for.
    fitted: Option<&'static Guises>,
    /// How many pictures further on its own are.
    skip: u16,
}

impl Guise {
    pub const PLAIN: Self = Self {
        is_own: false,
        outfit: None,
        flash: Outfit(0),
        flash_frames: 0,
        angle: 0,
        is_flipped: false,
        scale: Fx::ONE,
        fitted: None,
        skip: 0,
    };

    #[inline(never)]
    fn fit(&mut self, sheet: &'static Guises) {
        let place = |outfit: Outfit| Some(sheet.outfits.iter().position(|&own| own == outfit)? as u16 + 1);
        let flash = (self.flash_frames != 0).then_some(self.flash);
        let outfit = flash.and_then(place).or(self.outfit.and_then(place)).unwrap_or(0);
        let turns = u16::from(sheet.turns);
        let turn = Some((u16::from(self.angle) * turns + 128) >> 8).filter(|&turn| turn != turns).unwrap_or(0);
        let gaps =
            (0..).zip(sheet.scales).map(|(place, scale)| (scale.to_bits().abs_diff(self.scale.to_bits()), place));
        let scale = gaps.min().map_or(0, |(_, place)| place);
        let copy = (outfit * turns + turn) * sheet.scales.len() as u16 + scale;
        let copy = if sheet.flips { 2 * copy + u16::from(self.is_flipped) } else { copy };
        (self.fitted, self.skip) = (Some(sheet), copy * sheet.pictures);
        self.is_own = self.outfit.or(flash).is_some() || self.angle != 0 || self.is_flipped || self.scale != Fx::ONE;
    }
}

impl<G: Game> Slot<G> {
    /// Those of the sheet that shows.
    #[inline(always)]
    pub(crate) fn guises(&self) -> &'static Guises {
        let sheet = self.body.playback.animation().and_then(|it| G::Project::GUISES.get(usize::from(it.id) - 1));
        sheet.unwrap_or(&&Guises::NONE)
    }

    #[inline(never)]
    fn dress(&mut self) {
        let (sheet, [guise]) = (self.guises(), self.guise.as_mut()) else { return };
        if guise.fitted.is_none_or(|fitted| !core::ptr::eq(fitted, sheet)) {
            guise.fit(sheet);
        }
        self.body.playback.skip_pictures(guise.skip);
        if guise.flash_frames != 0 {
            guise.flash_frames -= 1;
            guise.fitted = guise.fitted.filter(|_| guise.flash_frames != 0);
        }
    }
}

impl<G: Game> ActivePool<G> {
    #[inline(always)]
    pub(crate) fn wear(&mut self, slot: SlotId, outfit: Option<Outfit>) {
        if self.slot(slot).guise.as_ref().iter().any(|guise| guise.outfit != outfit) {
            self.change_guise(slot, |guise| guise.outfit = outfit);
        }
    }

    #[inline(always)]
    fn change_guise(&mut self, slot: SlotId, change: impl FnOnce(&mut Guise)) {
        if let [guise] = self.slot_mut(slot).guise.as_mut() {
            change(guise);
            (guise.is_own, guise.fitted) = (true, None);
            self.has_guises = true;
        }
    }
}

impl<G: Game> World<G> {
    #[inline(always)]
    pub(crate) fn dress_actors(&mut self) {
        if Uses::<G>::GUISES && self.actors.has_guises {
            self.actors.has_guises = false;
            let mut roll = RollCall::start(&self.actors);
            while let Some(slot) = roll.next(&self.actors) {
                let slot = self.actors.slot_mut(slot);
                if slot.guise.as_ref().iter().any(|guise| guise.is_own) {
                    slot.dress();
                    self.actors.has_guises = true;
                }
            }
        }
    }
}

impl<A: Actor> Me<'_, A> {
    /// Shows it in an outfit, wherever its sheet has that, or for `None` as it is drawn.
    pub fn wear(&mut self, outfit: Option<Outfit>) {
        self.change_guise(|guise| guise.outfit = outfit);
    }

    /// Shows it in an outfit for some frames, and then as it was.
    pub fn flash(&mut self, outfit: Outfit, frames: u8) {
        self.change_guise(|guise| (guise.flash, guise.flash_frames) = (outfit, frames));
    }

    /// Shows it turned clockwise by 256ths of a turn, to the nearest of its sheet's `turns`. Mirroring comes after that.
    pub fn set_angle(&mut self, angle: u8) {
        self.change_guise(|guise| guise.angle = angle);
    }

    /// Shows it at the nearest of its sheet's `scales`. Its body stays as it is.
    pub fn set_scale(&mut self, scale: Fx) {
        self.change_guise(|guise| guise.scale = scale);
    }

    /// Shows it upside down, if its sheet `flips`.
    pub fn set_flipped(&mut self, is_flipped: bool) {
        self.change_guise(|guise| guise.is_flipped = is_flipped);
    }

    #[inline(always)]
    fn change_guise(&mut self, change: impl FnOnce(&mut Guise)) {
        self.world.actors.change_guise(self.slot, change);
    }
}
