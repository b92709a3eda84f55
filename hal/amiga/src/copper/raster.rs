//! A [`body`](super::body) for a level with a plane of light, a tide, or tiles that scroll by line.

use super::body::{self, Plan};
use super::writer::Writer;
use super::{fetch_of, shades};
use crate::colour::UNUSED;
use crate::custom::{BPL1MOD, BPL2MOD, BPLCON1, COLOR00};
use crate::layout::{COLOURS, SHADES, Shape};
use crate::sway::Step;

/// The registers that get the tide's colours between two lines.
const REGISTERS_A_LINE: u16 = 11;

pub struct Raster<'frame> {
    pub plan: &'frame Plan<'frame>,
    pub shape: &'frame Shape,
    /// The level's colours, as they show above the tide and in it.
    pub colours: [&'frame [u16]; 2],
    /// The beam's lines of the view's top and of the tide's.
    pub view_top: i16,
    pub tide_line: i16,
    /// The camera's, and the steps from the first line on.
    pub x: i16,
    pub steps: &'frame [Step],
}

impl Raster<'_> {
    /// What the plane of light adds to a register, unless it is the sixth, which the chips make half as bright themselves.
    #[inline(always)]
    fn shaded_registers(&self) -> Option<u16> {
        let planes = self.shape.planes();
        (self.plan.level.staging.colour_planes(planes) < planes && planes < 6).then(|| 1 << (planes - 1))
    }

    /// Gives the zone the colours of its first line.
    #[inline(never)]
    pub fn paint(&self, mut out: Writer) {
        let colours = self.colours[usize::from(self.tide_line <= self.plan.lines.start)];
        let (lighting, shaded) = (self.plan.level.staging.lighting(), self.shaded_registers().map_or(0, usize::from));
        out.set(COLOR00, 0);
        out.set_each(COLOR00 + 2, &colours[1..shaded.max(1)]);
        for (&colour, register) in colours[..shaded].iter().zip(shaded as u16..) {
            out.set(COLOR00 + 2 * register, lighting.of_bits(colour));
        }
        let rest = (2 * shaded).max(1);
        out.set_each(COLOR00 + 2 * rest as u16, &colours[rest..COLOURS]);
    }

    #[inline(never)]
    pub fn write(&self, mut out: Writer) {
        let Self { plan, shape, view_top, tide_line, x, .. } = *self;
        let (lines, runs) = (plan.lines.clone(), plan.level.runs);
        let end_of = |run: usize| runs.get(run + 1).map_or(i16::MAX, |next| next.top + plan.backdrop_top);
        let modulo = shape.line_bytes().wrapping_sub(shape.panel_plane_bytes() + 2);
        let set_modulos = |out: &mut Writer, columns: i16| {
            [BPL1MOD, BPL2MOD].into_iter().for_each(|it| out.set(it, modulo.wrapping_add_signed(2 * columns)));
        };
        let (mut steps, mut line, mut run) = (self.steps, lines.start, plan.first_run());
        let (first_column, _) = fetch_of(x - steps[0].level);
        let (mut column, mut run_end, mut has_moved) = (first_column, end_of(run), false);
        // The next line on which anything changes but the scroll, and the first register that the tide has yet to reach.
        let (mut event, mut dry) = (line, if tide_line <= line { COLOURS as u16 } else { 1 });
        loop {
            if line == event {
                if line == plan.split.0 {
                    let start = plan.split.1 + (2 * i32::from(column - first_column)) as u32;
                    out.wrap_planes(start, shape.planes(), shape.plane_bytes());
                }
                let is_new = line == run_end || line == lines.start || line == tide_line;
                if line == run_end {
                    (run, run_end) = (run + 1, end_of(run + 1));
                }
                if is_new {
                    out = self.colour_run(out, run, line >= tide_line);
                }
                if line >= tide_line && dry < COLOURS as u16 {
                    (out, dry) = self.flood(out, dry);
                }
                let tide = if dry < COLOURS as u16 { tide_line.max(line + 1) } else { i16::MAX };
                event = run_end.min(tide).min(if plan.split.0 > line { plan.split.0 } else { i16::MAX }).min(lines.end);
            }
            // A line starts at another word if the line above has had a modulo of its own.
            let is_step = steps[0].end <= event - view_top;
            let next = if is_step { steps[0].end + view_top } else { event };
            if is_step {
                steps = &steps[1..];
            }
            let (next_column, delay) = fetch_of(x - steps[0].level);
            let columns = if next < lines.end { next_column - core::mem::replace(&mut column, next_column) } else { 0 };
            if core::mem::replace(&mut has_moved, columns != 0) && (columns == 0 || next - 1 != line) {
                set_modulos(&mut out, 0);
            }
            if columns != 0 {
                out.wait_for(next - 1);
                set_modulos(&mut out, columns);
            }
            if next >= lines.end {
                return body::end(shape, &mut out, lines.end, false, plan.next);
            }
            line = next;
            out.wait_for(line);
            if is_step {
                out.set(BPLCON1, delay);
            }
        }
    }

    /// Sets the sky, or the shades of a blitted backdrop.
    #[inline(never)]
    fn colour_run(&self, mut out: Writer, run: usize, is_tided: bool) -> Writer {
        let (level, colours) = (self.plan.level, &self.colours[usize::from(is_tided)][COLOURS..]);
        let shown;
        let colours = if level.slices.is_empty() {
            &colours[run..][..1]
        } else {
            shown = shades::shown(&colours.as_chunks().0[run], self.plan.plain_tops().contains(&level.runs[run].top));
            &shown[..]
        };
        out.set_each(COLOR00 + 2 * level.sky, colours);
        if let Some(shaded) = self.shaded_registers() {
            for (&colour, register) in colours.iter().zip(level.sky + shaded..) {
                out.set(COLOR00 + 2 * register, level.staging.lighting().of_bits(colour));
            }
        }
        out
    }

    /// Gives the tide's colours to a line's worth of the registers in use, from `register` on. Returns the next.
    #[inline(never)]
    fn flood(&self, mut out: Writer, mut register: u16) -> (Writer, u16) {
        let (shaded, lighting) =
            (self.shaded_registers().unwrap_or(COLOURS as u16), self.plan.level.staging.lighting());
        let (Some(colours), mut left) = (self.colours[1].first_chunk::<COLOURS>(), REGISTERS_A_LINE) else {
            return (out, COLOURS as u16);
        };
        while left != 0 && register < COLOURS as u16 {
            let is_shaded = register.wrapping_sub(shaded) < shaded;
            let colour = colours[usize::from(if is_shaded { register - shaded } else { register }) % COLOURS];
            // The sky and the shades have none there.
            if colour != UNUSED as u16 {
                out.set(COLOR00 + 2 * register, if is_shaded { lighting.of_bits(colour) } else { colour });
                left -= 1;
            }
            register += 1;
        }
        (out, register)
    }
}

/// The instructions that it can have: for each line, for each run, and for the rest.
pub const OPS: u32 = 4 * crate::layout::TALLEST_VIEW as u32
    + (2 * SHADES.end - 2 * SHADES.start) as u32 * (crate::layout::SHADED_RUN_LIMIT as u32 + 1)
    + 64;
