//! Works out how far each line or column of a plane is moved.

use alloc::vec::Vec;
use core::num::NonZeroU16;
use core::ops::Range;

use crate::asset::{Ripple, RippleForm, Slices, Slicing};
use crate::hal::{ColumnOffsets, Run};
use crate::{Fx, Point};

type Runs<'offsets> = heapless::Vec<Run<'offsets>, { Slicing::RIPPLE_LIMIT }, u16>;

#[derive(Default)]
pub(super) struct Slicer {
    /// By line of the view or by column of the plane. Floors borrow it while the game does not.
    offsets: Vec<i16>,
    /// The part of it that the game has set, if it has.
    chosen: Option<Range<usize>>,
    /// Whether that may be out of reach.
    is_unchecked: bool,
    /// Where the camera was when the floors were worked out, and the plane's line at the top of the view.
    floors_seen_from: Option<Point>,
    phases: [Fx; Slicing::RIPPLE_LIMIT],
    columns: ColumnOffsets,
}

impl Slicer {
    pub fn table(&mut self, slicing: &Slicing, places: Range<i16>) -> &mut [i16] {
        let end = if slicing.slices == Slices::Columns { places.end.min(slicing.columns) } else { places.end };
        let places = places.start.min(end).max(0) as usize..end.max(0) as usize;
        if self.chosen.replace(places.clone()).is_none() {
            self.offsets.clear();
        }
        self.make_room(places.end);
        self.is_unchecked = slicing.is_tethered;
        &mut self.offsets[places]
    }

    fn make_room(&mut self, length: usize) {
        self.offsets.resize(length.max(self.offsets.len()), 0);
    }

    /// Goes on by a frame, with the plane's pixel `corner` at the view's. It adds lines to `runs`, and returns columns.
    #[inline(always)]
    pub fn aim<'own>(
        &'own mut self,
        slicing: &Option<Slicing>,
        corner: Point,
        camera: Point,
        view_height: i16,
        runs: &mut Runs<'own>,
    ) -> Option<&'own ColumnOffsets> {
        let slicing = slicing.as_ref()?;
        if slicing.slices == Slices::Columns {
            self.aim_columns(slicing, corner.cell().x);
            return Some(&self.columns);
        }
        // No line of a plane is in a view that is further up than this, and differences of lines then fit.
        let from = Point::new(camera.x, corner.y.max(-view_height));
        if let Some(chosen) = self.chosen.clone() {
            _ = runs.push(self.chosen_lines(chosen));
        } else {
            if slicing.has_floors && self.floors_seen_from.replace(from) != Some(from) {
                self.lay_floors(slicing, from, view_height);
            }
            self.list_ripples(slicing, from.y, view_height, runs);
        }
        None
    }

    #[inline(always)]
    fn chosen_lines(&mut self, chosen: Range<usize>) -> Run<'_> {
        let (top, offsets) = (chosen.start as i16, &mut self.offsets[chosen]);
        if core::mem::take(&mut self.is_unchecked) {
            tether(offsets);
        }
        Run { top, offsets, period: None }
    }

    #[inline(never)]
    fn lay_floors(&mut self, slicing: &Slicing, from: Point, view_height: i16) {
        for ripple in slicing.ripples {
            if let (RippleForm::Floor { step }, Some((lines, hidden))) =
                (ripple.form, in_view(ripple, from.y, view_height))
            {
                self.make_room(lines.end);
                lay_floor(&mut self.offsets[lines], step.to_bits().wrapping_mul(from.x.into()), hidden);
            }
        }
    }

    #[inline(always)]
    fn list_ripples<'own>(&'own mut self, slicing: &Slicing, line: i16, view_height: i16, runs: &mut Runs<'own>) {
        for (ripple, phase) in slicing.ripples.iter().zip(&mut self.phases) {
            let wave = Wave::go_on(&ripple.form, phase);
            let Some((lines, hidden)) = in_view(ripple, line, view_height) else { continue };
            let offsets =
                wave.map_or_else(|| &self.offsets[lines.start..], |wave| &wave.offsets[wave.place_of(hidden).into()..]);
            let period = wave.and_then(|wave| NonZeroU16::new(wave.length));
            _ = runs.push(Run { top: lines.start as i16, offsets: &offsets[..lines.len()], period });
        }
    }

    #[inline(never)]
    fn aim_columns(&mut self, slicing: &Slicing, first: i16) {
        self.columns = [0; _];
        let (mut column, mut rest) = (first.rem_euclid(slicing.columns), &mut self.columns[..]);
        let mut waves = heapless::Vec::<_, { Slicing::RIPPLE_LIMIT }, u16>::new();
        for (ripple, phase) in slicing.ripples.iter().zip(&mut self.phases).filter(|_| self.chosen.is_none()) {
            waves.extend(Wave::go_on(&ripple.form, phase).map(|wave| (ripple, wave)));
        }
        // Each part goes as far as the plane's end, where a backdrop starts again.
        while let Some(part) = rest.split_off_mut(..rest.len().min((slicing.columns - column) as usize))
            && !part.is_empty()
        {
            let shown = column..column + part.len() as i16;
            let among = |first: i16, end: i16| first.clamp(shown.start, shown.end)..end.clamp(shown.start, shown.end);
            let places = |columns: &Range<i16>| (columns.start - column) as usize..(columns.end - column) as usize;
            if let Some(columns) = self.chosen.as_ref().map(|it| among(it.start as i16, it.end as i16)) {
                let offsets = self.offsets.iter().skip(columns.start as usize);
                part[places(&columns)].iter_mut().zip(offsets).for_each(|(shown, &offset)| *shown = offset);
            }
            for (ripple, wave) in &waves {
                let columns = among(ripple.first, ripple.end);
                let mut place = wave.place_of(16 * (columns.start - ripple.first).max(0) as u16);
                for offset in &mut part[places(&columns)] {
                    (*offset, place) = (wave.offsets[usize::from(place)], wave.within(place + 16));
                }
            }
            column = 0;
        }
    }
}

/// A wave as it is on one frame.
#[derive(Clone, Copy)]
struct Wave {
    offsets: &'static [i16],
    length: u16,
    phase: u16,
}

impl Wave {
    #[inline(always)]
    fn go_on(form: &RippleForm, phase: &mut Fx) -> Option<Self> {
        let &RippleForm::Wave { offsets, length, speed } = form else { return None };
        *phase += speed;
        if phase.floor() >= length as i16 {
            *phase -= Fx::new(length as i16);
        }
        Some(Self { offsets, length, phase: phase.floor() as u16 })
    }

    /// That of the offset of a pixel along it.
    #[inline(always)]
    fn place_of(self, pixel: u16) -> u16 {
        self.within(pixel + self.phase)
    }

    #[inline(always)]
    fn within(self, place: u16) -> u16 {
        if place < self.length { place } else { place % self.length }
    }
}

/// The lines of the view that a ripple has, and how many of its own are above those.
#[inline(always)]
fn in_view(ripple: &Ripple, line: i16, view_height: i16) -> Option<(Range<usize>, u16)> {
    let (top, end) = (ripple.first.wrapping_sub(line), ripple.end.wrapping_sub(line).min(view_height));
    (top.max(0) < end).then(|| (usize::from(top.max(0) as u16)..usize::from(end as u16), (top.max(0) - top) as u16))
}

/// Keeps offsets within reach. Most are, which one test shows for many at once.
#[inline(never)]
fn tether(offsets: &mut [i16]) {
    const REACH: i16 = Slicing::REACH;
    const { assert!(REACH.count_ones() == 1) };
    let clamp = |offsets: &mut [i16]| offsets.iter_mut().for_each(|offset| *offset = (*offset).clamp(-REACH, REACH));
    let (eights, rest) = offsets.as_chunks_mut::<8>();
    for eight in eights {
        let [a, b, c, d, e, f, g, h] = eight.map(|offset| offset.wrapping_add(REACH) as u16);
        if a | b | c | d | e | f | g | h >= 2 * REACH as u16 {
            clamp(eight);
        }
    }
    clamp(rest);
}

/// Each line is `step` 65,536ths of a pixel further left than the last, after some that are `hidden` above the view.
fn lay_floor(offsets: &mut [i16], step: i32, hidden: u16) {
    let mut shift = step.wrapping_mul(hidden.into()).wrapping_neg();
    for offset in offsets {
        *offset = (shift >> 16) as i16;
        shift = shift.wrapping_sub(step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_tethered_wherever_it_is_among_the_others() {
        for (place, offset) in
            (0..19).flat_map(|place| [i16::MIN, -17, -16, 15, 16, 17, i16::MAX].map(|it| (place, it)))
        {
            let (mut offsets, mut expected) = ([-3; 19], [-3; 19]);
            (offsets[place], expected[place]) = (offset, offset.clamp(-16, 16));
            tether(&mut offsets);
            assert_eq!(offsets, expected);
        }
    }
}
