//! Telling the moves that could pass through something from the slow ones, which need only be tested where they end.

use crate::actor::Role;
use crate::cast::{Cast, Setup, Uses, any};
use crate::{Actor, Fx, Game, Kind, Me, Point, Vector};

/// The longest move that cannot skip a line of cells, whatever fraction of a pixel it starts on.
pub(super) const CELL_STRIDE: i16 = 15;

/// Shots of one type are not swept for each other's sake up to this speed, or a cloud of small ones would all be.
const SHOT_STRIDE: i16 = 8;

impl Kind {
    const fn touches(&self, other: &Self) -> bool {
        !self.body.is_empty() && !other.body.is_empty() && (self.role.causes_contacts() || other.role.causes_contacts())
    }

    const fn size(&self, is_height: bool) -> i32 {
        (if is_height { self.body.height() } else { self.body.width() }) as i32
    }
}

/// Two bodies can swap sides unseen only by closing in by the sum of their sizes, so each may go just under half of it.
const fn stride_of<G: Game>(index: usize, is_height: bool) -> i16 {
    let (kinds, mut other) = (G::Cast::KINDS, 0);
    let (kind, mut stride) = (&kinds[index], CELL_STRIDE as i32);
    let size = kind.size(is_height);
    // An event rectangle can be a pixel thick.
    if Uses::<G>::EVENTS && kind.role.is_player() && size > 0 && size < stride {
        stride = size;
    }
    while other < kinds.len() {
        let mut share = (size + kinds[other].size(is_height) - 1) / 2;
        if other == index && matches!(kind.role, Role::Projectile) && share < SHOT_STRIDE as i32 {
            share = SHOT_STRIDE as i32;
        }
        if kind.touches(&kinds[other]) && share < stride {
            stride = share;
        }
        other += 1;
    }
    stride as i16
}

#[inline(always)]
pub(super) fn outruns(by: Fx, stride: i16) -> bool {
    (by + Fx::new(stride)).to_bits() as u32 > Fx::new(2 * stride).to_bits() as u32
}

impl<A: Actor> Me<'_, A> {
    /// The longest move on each axis that passes through nothing in this game.
    pub(super) const STRIDE: Point =
        Point::new(stride_of::<A::Game>(A::INDEX as usize, false), stride_of::<A::Game>(A::INDEX as usize, true));

    pub(super) const TOUCHES_BODIES: bool = any!(other in <A::Game as Setup>::Cast::KINDS => A::KIND.touches(other));
    pub(super) const TOUCHES_BLOCKS: bool = A::KIND.touches_blocks && Uses::<A::Game>::BLOCKS;
    pub(super) const TOUCHES_EVENTS: bool =
        A::KIND.role.is_player() && !A::KIND.body.is_empty() && Uses::<A::Game>::EVENTS;

    /// Whether there is anything but walls for it to pass through.
    pub(super) const TOUCHES: bool = Self::TOUCHES_BODIES || Self::TOUCHES_BLOCKS || Self::TOUCHES_EVENTS;

    #[inline(always)]
    pub(super) fn is_fast(by: Vector) -> bool {
        outruns(by.x, Self::STRIDE.x) || outruns(by.y, Self::STRIDE.y)
    }
}
