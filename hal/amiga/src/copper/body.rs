//! What the copper does on the way down a level: the sky's colours, the layers, and the bitmap's wrap.

use core::iter::Zip;
use core::ops::Range;
use core::slice::Iter;

use super::layers::{self, Layers, park};
use super::writer::{OP, Writer};
use crate::chip::Address;
use crate::custom::{BPLCON0, COLOR00, COP1LC, COP2LC, COPJMP2, SPR0PT, planes};
use crate::data::{NONE, Run};
use crate::layout::{COLOURS, FIRST_SPRITE_COLOUR, LAYER_LIMIT, LevelLayout, RUN_LIMIT, Shape};

/// Besides the runs, a stretch ends at the wrap, at lines 128 and 256, and after each layer's first line.
const STRETCH_LIMIT: u32 = (RUN_LIMIT + LAYER_LIMIT + 4) as u32;
pub const BYTES: u32 = (STRETCH_LIMIT * 9 + LAYER_LIMIT as u32 * 56 + 32) * OP;

pub struct Plan<'a> {
    pub level: &'a LevelLayout,
    /// The sky's for each run, and then the layers'.
    pub colours: &'a [u16],
    pub lines: Range<i16>,
    /// The beam's line that the backdrop's first would be on.
    pub backdrop_top: i16,
    /// As in [`View`](super::View).
    pub hidden: [i16; 2],
    /// The beam's line from which the bitmap is fetched from its start again.
    pub split: (i16, Address),
    pub routines: Address,
    /// Where to go on at the end.
    pub next: Address,
}

impl Plan<'_> {
    /// Returns where the split's pointers are, if it is in view.
    #[inline(always)]
    pub fn write(&self, shape: &Shape, out: &mut Writer, layers: &mut Layers) -> Address {
        if self.level.has_layers(shape) {
            return self.write_with_layers(shape, out, layers);
        }
        let (hidden, mut pointers) = (self.first_run() + 1, Address::NONE);
        out.set(self.sky_register(), self.colours[hidden - 1]);
        let mut sky = self.level.runs[hidden..].iter().zip(&self.colours[hidden..]);
        if self.split.0 < self.lines.end {
            self.write_sky(out, &mut sky, self.split.0);
            out.wait_for(self.split.0);
            pointers = out.at;
            out.wrap_planes(self.split.1, shape.planes(), shape.plane_bytes());
        }
        self.write_sky(out, &mut sky, self.lines.end);
        end(shape, out, self.lines.end, false, self.next);
        pointers
    }

    /// The place of the run that the view starts in.
    #[inline(always)]
    pub fn first_run(&self) -> usize {
        let first = self.lines.start - self.backdrop_top;
        self.level.runs.iter().skip(1).take_while(|run| run.top <= first).count()
    }

    /// The tops of the runs that lack some of a blitted backdrop, and so have only their first shade.
    #[inline(always)]
    pub fn plain_tops(&self) -> Range<i16> {
        let ([start, end], mut tops) = (self.hidden, self.level.runs.iter().map(|run| run.top));
        if start < end { tops.rfind(|&top| top <= start).unwrap_or(start)..end } else { start..end }
    }

    /// Whether the sky would show in the border of a screen that has register 0's colour there.
    #[inline(always)]
    pub fn colours_border(&self) -> bool {
        self.level.sky == 0 && self.colours.iter().take(self.level.runs.len()).any(|&sky| sky != 0)
    }

    /// Each run's layer and sky, and the beam's line at which it or the view ends.
    #[inline(always)]
    pub fn runs(&self, shape: &Shape) -> impl Iterator<Item = (u16, u16, i16)> {
        let ends = self.level.runs.iter().skip(1).map(|run| run.top + self.backdrop_top).chain([i16::MAX]);
        let runs = self.level.runs.iter().zip(self.colours).zip(ends);
        let has_layers = shape.has_layers;
        runs.map(move |((run, &sky), end)| (if has_layers { run.layer } else { NONE }, sky, end.min(self.lines.end)))
    }

    #[inline(always)]
    fn sky_register(&self) -> u16 {
        COLOR00 + 2 * (self.level.sky % COLOURS as u16)
    }

    /// Takes the runs that start above the beam's line `end`.
    #[inline(never)]
    fn write_sky(&self, writer: &mut Writer, sky: &mut Zip<Iter<'_, Run>, Iter<'_, u16>>, end: i16) {
        let (mut out, mut rest, backdrop_top, register) =
            (*writer, sky.clone(), self.backdrop_top, self.sky_register());
        while let Some((run, &colour)) = rest.clone().next().filter(|(run, _)| run.top + backdrop_top < end) {
            out.wait_for(run.top + backdrop_top);
            out.set(register, colour);
            rest.next();
        }
        (*writer, *sky) = (out, rest);
    }

    #[inline(never)]
    fn write_with_layers(&self, shape: &Shape, out: &mut Writer, layers: &mut Layers) -> Address {
        let (mut line, mut pointers, mut showing) = (self.lines.start, Address::NONE, NONE);
        let routine_for = |layer: u16, line: i16| layers::routine(self.routines, layer.into(), half(line));
        // The high words of the copper's pointers. After a wide view's wrap, there is no time to set all four words.
        let (mut routine_high, mut back_high) = (None, None);
        layers.forget_body();
        for (layer, sky, end) in self.runs(shape) {
            while line < end {
                let mut stretch_end = if self.split.0 > line { end.min(self.split.0) } else { end };
                out.wait_for(line);
                if line == self.split.0 {
                    pointers = out.at;
                    out.wrap_planes(self.split.1, shape.planes(), shape.plane_bytes());
                }
                out.set(COLOR00, sky);
                if core::mem::replace(&mut showing, layer) != layer {
                    park(shape, out, line);
                    if layer != NONE {
                        self.set_up(shape, out, layers, layer.into(), line);
                        stretch_end = line + 1;
                        repoint(out, COP2LC, &mut routine_high, routine_for(layer, stretch_end));
                    }
                } else if layer != NONE {
                    stretch_end = stretch_end.min((line | 127) + 1);
                    if line & 127 == 0 {
                        repoint(out, COP2LC, &mut routine_high, routine_for(layer, line));
                    }
                    let after_call = out.at + 3 * OP;
                    repoint(out, COP1LC, &mut back_high, after_call);
                    out.set(COPJMP2, 0);
                    out.at = after_call;
                    out.skip_from(stretch_end - 1);
                    out.set(COPJMP2, 0);
                }
                line = stretch_end;
            }
        }
        end(shape, out, self.lines.end, showing != NONE, self.next);
        pointers
    }

    #[inline(never)]
    fn set_up(&self, shape: &Shape, out: &mut Writer, layers: &mut Layers, layer: usize, line: i16) {
        self.colour_layer(out, layer, 0..layers::pairs(shape));
        self.point_at_layer(shape, out, layer, line);
        layers.start(shape, out, layer, line);
    }

    /// Gives a layer's colours to some pairs of sprites.
    #[inline(always)]
    pub fn colour_layer(&self, out: &mut Writer, layer: usize, pairs: Range<u16>) {
        let colours = &self.colours[self.level.runs.len() + 3 * layer..][..3];
        pairs.for_each(|pair| out.set_each(COLOR00 + 2 * FIRST_SPRITE_COLOUR as u16 + 8 * pair, colours));
    }

    /// It must come late in the line, after the sprites' own fetches.
    #[inline(always)]
    pub fn point_at_layer(&self, shape: &Shape, out: &mut Writer, layer: usize, line: i16) {
        let layer = &self.level.layers[layer];
        let mut sprite_line =
            self.level.art + layer.start + u32::from(4 * (line + 1 - self.backdrop_top - layer.top) as u16);
        for sprite in 0..layers::sprites(shape) {
            out.point(SPR0PT + 4 * sprite, sprite_line);
            sprite_line = sprite_line + u32::from(4 * layer.lines);
        }
    }
}

/// Which half of the 256 lines that the copper can tell apart.
#[inline(always)]
pub fn half(line: i16) -> u16 {
    u16::from(line & 128 != 0)
}

/// Sets a pointer, but not its high word if it holds that already.
#[inline(always)]
fn repoint(out: &mut Writer, register: u16, held_high: &mut Option<u16>, to: Address) {
    let high = (to.0 >> 16) as u16;
    if held_high.replace(high) != Some(high) {
        out.set(register, high);
    }
    out.set(register + 2, to.0 as u16);
}

pub fn end(shape: &Shape, out: &mut Writer, line: i16, has_layer: bool, next: Address) {
    out.wait_for(line);
    out.set(BPLCON0, planes(0));
    out.set(COLOR00, 0);
    if has_layer {
        park(shape, out, line);
    }
    out.point(COP2LC, next);
    out.set(COPJMP2, 0);
}
