//! Frames that hit, and that are touched where they are drawn and not by the actor's body.

use core::slice;

use super::passing::{part_of, runs_into};
use crate::actor::{ActivePool, SlotId};
use crate::asset::{Project, Shape};
use crate::cast::Uses;
use crate::{Actor, Body, Game, Me, Point, Rect};

impl<G: Game> Uses<G> {
    pub const SHAPES: bool = !G::Project::SHAPES.is_empty();

    /// Bodies further apart than this have shapes that do not touch.
    pub(super) const SHAPE_REACH: i16 = {
        let (mut reach, mut shapes) = (0, G::Project::SHAPES);
        while let [Shape { hull, .. }, later @ ..] = shapes {
            let mut edges: &[i16] = &[hull.left, hull.top, hull.right, hull.bottom];
            while let [edge, others @ ..] = edges {
                (reach, edges) = (if 2 * edge.abs() > reach { 2 * edge.abs() } else { reach }, others);
            }
            shapes = later;
        }
        reach
    };
}

/// Rectangles in the order of a shape's, placed in the level.
#[derive(Clone, Copy)]
struct Figure<'parts> {
    parts: &'parts [Rect],
    origin: Point,
    is_mirrored: bool,
}

impl<'parts> Figure<'parts> {
    fn plain(area: &'parts Rect) -> Self {
        Self { parts: slice::from_ref(area), origin: Point::ZERO, is_mirrored: false }
    }

    #[inline(never)]
    fn overlaps(&self, other: &Figure) -> bool {
        let (shift, mut rest) = (self.origin - other.origin, other.parts);
        let turned = |part: Rect, is_mirrored: bool| if is_mirrored { part.mirrored() } else { part };
        self.parts.iter().any(|&part| {
            let part = turned(turned(part, self.is_mirrored).moved(shift), other.is_mirrored);
            while let [above, later @ ..] = rest
                && above.bottom <= part.top
            {
                rest = later;
            }
            let mut level = rest.iter().take_while(|other| other.top < part.bottom);
            level.any(|other| other.left < part.right && part.left < other.right)
        })
    }
}

impl Body {
    #[inline(always)]
    fn shape<G: Game>(&self) -> Option<&'static Shape> {
        G::Project::SHAPES.get(usize::from(self.playback.frame().filter(|_| Uses::<G>::SHAPES)?.shape?.get()) - 1)
    }

    #[inline(always)]
    fn parts<G: Game>(&self) -> Option<&'static [Rect]> {
        self.shape::<G>()?.parts
    }

    /// Encloses all of it that can be touched.
    #[inline(always)]
    pub(crate) fn hull<G: Game>(&self) -> Rect {
        self.shape::<G>().filter(|shape| shape.parts.is_some()).map_or(self.recorded, |shape| self.placed(shape.hull))
    }

    #[inline(always)]
    fn figure<G: Game>(&self) -> Figure<'_> {
        let shaped = |parts| Figure { parts, origin: self.point(), is_mirrored: self.playback.is_mirrored() };
        self.parts::<G>().map_or(Figure::plain(&self.recorded), shaped)
    }

    #[inline(always)]
    pub(super) fn is_in<G: Game>(&self, area: Rect) -> bool {
        self.hull::<G>().overlaps(area)
            && (self.parts::<G>().is_none() || Figure::plain(&area).overlaps(&self.figure::<G>()))
    }
}

impl<G: Game> ActivePool<G> {
    #[inline(always)]
    pub(super) fn either_is_shaped(&self, one: SlotId, other: SlotId) -> bool {
        self.slot(one).body.parts::<G>().is_some() || self.slot(other).body.parts::<G>().is_some()
    }

    /// For two whose hulls overlap.
    #[inline(always)]
    pub(super) fn shapes_touch(&self, one: SlotId, other: SlotId) -> bool {
        !self.either_is_shaped(one, other) || self.shapes_touch_at(one, Point::ZERO, other)
    }

    /// Whether they would touch if the first were moved.
    #[inline(never)]
    pub(super) fn shapes_touch_at(&self, one: SlotId, shift: Point, other: SlotId) -> bool {
        let (one, other) = (&self.slot(one).body, &self.slot(other).body);
        let figure = one.figure::<G>();
        one.hull::<G>().moved(shift).overlaps(other.hull::<G>())
            && Figure { origin: figure.origin + shift, ..figure }.overlaps(&other.figure::<G>())
    }

    /// The same anywhere on the way from one such move to another.
    pub(super) fn shapes_cross(&self, one: SlotId, [from, to]: [Point; 2], other: SlotId) -> bool {
        let (hull, way) = (self.slot(one).body.hull::<G>(), to - from);
        let steps = way.x.unsigned_abs().max(way.y.unsigned_abs()).clamp(1, 256).next_power_of_two();
        let mut times = (1..=256).rev().step_by(usize::from(256 / steps));
        runs_into(hull.moved(from), hull.moved(to), self.slot(other).body.hull::<G>())
            && times.any(|time| self.shapes_touch_at(one, from + part_of(way, time), other))
    }
}

impl<A: Actor> Me<'_, A> {
    #[inline(always)]
    pub(crate) fn strike_as_drawn(&mut self) {
        for &(area, tag) in self.shape::<A::Game>().map_or(&[][..], |shape| shape.hits) {
            self.world.add_strike(self.handle(), area, tag, false);
        }
    }
}
