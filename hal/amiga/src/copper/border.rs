//! A [`body`](super::body) that keeps the screen's border black, where that shares register 0 with the sky.
//!
//! Each line gets the sky's colour at the view's left edge, and black at its right. From the one edge round to the
//! other there is time for only 16 moves, and the wrap takes up to 10. So all else is done within the view.

use super::body::{self, Plan, half};
use super::layers::{self, Layers};
use super::writer::{OP, Writer};
use crate::chip::Address;
use crate::custom::{COLOR00, COP1LC, COP2LC, COPJMP1, COPJMP2, Window};
use crate::data::NONE;
use crate::layout::Shape;

/// A wait ends on a multiple of 4 pixels, and the colour that is set next shows 4 later. The view's edges are 1 past
/// such a multiple, so a wait this far before an edge changes the colour 1 pixel before it.
const JUST_BEFORE: i16 = 5;
/// And this one 3 pixels after it.
const JUST_AFTER: i16 = 1;

/// Whether the beam is on the next line once the border is black.
pub const fn ends_with_line(shape: &Shape) -> bool {
    shape.view_width == 320
}

/// The beam's pixels at which to start the sky, and to end it.
#[derive(Clone, Copy, PartialEq)]
pub struct Edges {
    left: i16,
    pub right: i16,
}

impl Edges {
    #[inline(always)]
    pub fn of(shape: &Shape, window: Window) -> Self {
        let left = Window::left(shape.view_width);
        // A PAL line has an odd number of cycles, and the one that the copper misses at its end is delay enough.
        let lead = if ends_with_line(shape) && window.is_pal() { JUST_BEFORE } else { JUST_AFTER };
        // A fifth plane takes one of the copper's cycles at the left edge.
        let stolen = if shape.planes() == 5 { 4 } else { 0 };
        Self { left: left - JUST_BEFORE - stolen, right: left + shape.view_width - lead }
    }

    #[inline(always)]
    fn start_sky(self, out: &mut Writer, line: i16, sky: u16) {
        out.wait_across(half(line), self.left);
        out.set(COLOR00, sky);
    }

    /// Ends the sky, and then the line, on which a wait for the left edge would be over at once.
    #[inline(always)]
    fn end_line(self, shape: &Shape, out: &mut Writer, line: i16) {
        out.wait_across(half(line), self.right);
        out.set(COLOR00, 0);
        if !ends_with_line(shape) {
            out.wait_for_end(half(line));
        }
    }
}

/// Where the copper has got to, between two stretches of lines.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Somewhere above, with register 0 black.
    Above,
    /// On the line before, whose sky has yet to end.
    InSky,
    /// At the line's start.
    AtStart,
    /// The same, where a layer's routine has come back to.
    BackFromRoutine,
}

/// Returns where the split's pointers are, if it is in view.
#[inline(never)]
pub fn write(plan: &Plan<'_>, shape: &Shape, edges: Edges, writer: &mut Writer, layers: &mut Layers) -> Address {
    let (mut out, mut line, mut place) = (*writer, plan.lines.start, Place::Above);
    let (mut pointers, mut showing) = (Address::NONE, NONE);
    layers.forget_body();
    for (layer, sky, end) in plan.runs(shape) {
        while line < end {
            let is_split = line == plan.split.0;
            let stretch_end = if plan.split.0 > line { end.min(plan.split.0) } else { end }.min((line | 127) + 1);
            let is_like_last = !is_split && line & 127 != 0 && layer == showing;
            let is_black = sky == 0 && layer == NONE && showing == NONE;
            if is_like_last && place == Place::InSky && !is_black {
                repeat_sky(shape, edges, &mut out, stretch_end - 1, sky);
                line = stretch_end;
                continue;
            }
            if is_like_last && place == Place::BackFromRoutine {
                repeat_layer(edges, &mut out, stretch_end - 1, sky);
                line = stretch_end;
                continue;
            }

            start_line(shape, edges, &mut out, line, place);
            if is_split {
                pointers = out.at;
                out.wrap_planes(plan.split.1, shape.planes(), shape.plane_bytes());
            }
            if is_black {
                (place, line) = (Place::Above, stretch_end);
                continue;
            }
            place = if layer == NONE {
                edges.start_sky(&mut out, line, sky);
                if showing != NONE {
                    layers::park(shape, &mut out, line);
                }
                Place::InSky
            } else if layer == showing {
                edges.start_sky(&mut out, line, sky);
                out.point(COP2LC, layers::routine(plan.routines, layer.into(), half(line)));
                call(&mut out);
                Place::BackFromRoutine
            } else {
                out = set_up(plan, shape, edges, out, layers, (layer.into(), line, sky));
                Place::AtStart
            };
            (showing, line) = (layer, line + 1);
        }
    }
    start_line(shape, edges, &mut out, line, place);
    body::end(shape, &mut out, line, showing != NONE, plan.next);
    *writer = out;
    pointers
}

#[inline(always)]
fn start_line(shape: &Shape, edges: Edges, out: &mut Writer, line: i16, place: Place) {
    if place == Place::InSky {
        edges.end_line(shape, out, line - 1);
    }
    if place == Place::Above { out.wait_for(line) } else { out.assume(line) }
}

/// Goes from within one line's sky to within the next, until it is on the line `last`.
#[inline(always)]
fn repeat_sky(shape: &Shape, edges: Edges, out: &mut Writer, last: i16, sky: u16) {
    out.point(COP1LC, out.at + 2 * OP);
    edges.end_line(shape, out, last);
    edges.start_sky(out, last, sky);
    out.skip_from(last);
    out.set(COPJMP1, 0);
}

/// The routine comes back to the start of this, until the line `last`.
#[inline(always)]
fn repeat_layer(edges: Edges, out: &mut Writer, last: i16, sky: u16) {
    edges.start_sky(out, last, sky);
    out.skip_from(last);
    out.set(COPJMP2, 0);
    call(out);
}

/// Calls the routine, which comes back to what follows.
#[inline(always)]
fn call(out: &mut Writer) {
    out.point(COP1LC, out.at + 3 * OP);
    out.set(COPJMP2, 0);
}

/// A layer's first line. Its colours that there is no time for in the view go before that, or after if the wrap is there.
#[inline(never)]
fn set_up(
    plan: &Plan<'_>,
    shape: &Shape,
    edges: Edges,
    mut out: Writer,
    layers: &mut Layers,
    (layer, line, sky): (usize, i16, u16),
) -> Writer {
    let (is_split, pairs) = (line == plan.split.0, layers::pairs(shape));
    let pairs_in_view = if ends_with_line(shape) { pairs } else { 0 };
    if !is_split {
        plan.colour_layer(&mut out, layer, pairs_in_view..pairs);
    }
    edges.start_sky(&mut out, line, sky);
    plan.colour_layer(&mut out, layer, 0..pairs_in_view);
    plan.point_at_layer(shape, &mut out, layer, line);
    layers.start(shape, &mut out, layer, line);
    edges.end_line(shape, &mut out, line);
    if is_split && line + 1 < plan.lines.end {
        plan.colour_layer(&mut out, layer, pairs_in_view..pairs);
    }
    out
}
