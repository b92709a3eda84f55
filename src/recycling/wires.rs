//! The four trip wires: how far the camera can move before a dormant actor needs a look.

use crate::{Point, Rect, Side};

/// Past any window in any level, yet near enough that a window's edge can be added to it.
const FAR: i16 = 31_700;

const NOWHERE: Rect = Rect { left: FAR, top: FAR, right: -FAR, bottom: -FAR };

/// Nothing can wake or be armed while the spawn window is inside `clear` and around `held`.
pub(super) struct Wires {
    /// The camera positions for which that is so. Its edges are the wires.
    safe: Rect,
    /// A part of the level with no sleeper that could wake.
    pub clear: Rect,
    /// Encloses the sleepers that are not armed yet.
    held: Option<Rect>,
}

impl Wires {
    pub const TRIPPED: Self = Self { safe: NOWHERE, clear: NOWHERE, held: None };

    #[inline(always)]
    pub fn are_tripped(&self, camera: Point) -> bool {
        !self.safe.contains(camera)
    }

    /// The camera positions that trip none.
    pub fn safe(&self) -> Rect {
        self.safe
    }

    /// Forgets what is clear, so that the next search covers the whole window.
    pub fn trip(&mut self) {
        (self.safe, self.clear) = (NOWHERE, NOWHERE);
    }

    #[inline(always)]
    pub fn holds_any(&self) -> bool {
        self.held.is_some()
    }

    /// Where the sleepers that are not armed yet are, if there are any. They need [holding](Self::hold) again.
    #[inline(always)]
    pub fn release(&mut self) -> Option<Rect> {
        self.held.take()
    }

    /// Notes a sleeper that is armed when `point` leaves the spawn window.
    pub fn hold(&mut self, point: Point) {
        self.held = Some(self.held.unwrap_or(NOWHERE).joined(Rect::pixel(point)));
    }

    /// Notes a sleeper outside `window`. It is shut out on the side where that leaves the camera most room.
    pub fn avoid(&mut self, point: Point, window: &Rect) {
        if self.clear.contains(point) {
            self.clear.shut_out(point, window.side_toward(point));
        }
    }

    /// Sets the wires for a spawn window, given relative to the camera.
    #[inline]
    pub fn string(&mut self, window: Rect) {
        let cameras = |low: Rect, high: Rect| Rect {
            left: low.left - high.left,
            top: low.top - high.top,
            right: low.right - (high.right - 1),
            bottom: low.bottom - (high.bottom - 1),
        };
        self.safe = cameras(self.clear, window);
        if let Some(held) = self.held {
            // To enclose something, the window's far edges must pass its far edges: the same sum, inside out.
            self.safe = self.safe.clipped(cameras(held.inside_out(), window.inside_out()));
        }
    }
}

impl Rect {
    /// The side that a point outside is furthest past.
    #[inline(always)]
    pub(super) fn side_toward(&self, point: Point) -> Side {
        let (side, gap) = match point.y {
            y if y < self.top => (Side::Top, self.top.wrapping_sub(y) as u16),
            y if y >= self.bottom => (Side::Bottom, y.wrapping_sub(self.bottom) as u16),
            _ => return if point.x < self.left { Side::Left } else { Side::Right },
        };
        match point.x {
            x if x < self.left && self.left.wrapping_sub(x) as u16 > gap => Side::Left,
            x if x >= self.right && x.wrapping_sub(self.right) as u16 > gap => Side::Right,
            _ => side,
        }
    }

    /// Moves one side in, to just past `point`.
    #[inline(always)]
    pub(super) fn shut_out(&mut self, point: Point, side: Side) {
        match side {
            Side::Left => self.left = point.x + 1,
            Side::Right => self.right = point.x,
            Side::Top => self.top = point.y + 1,
            Side::Bottom => self.bottom = point.y,
        }
    }

    const fn inside_out(self) -> Self {
        Self { left: self.right, top: self.bottom, right: self.left, bottom: self.top }
    }
}
