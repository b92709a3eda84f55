//! Scroll by line, as the few lines at which it changes.

use alloc::vec::Vec;

use telson::hal::Run;

use crate::layout::TALLEST_VIEW;

/// Lines of the view that are moved alike, from the end of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub end: i16,
    /// How far each plane is moved to the right.
    pub level: i16,
    pub backdrop: i16,
}

const STRAIGHT: Step = Step { end: i16::MAX, level: 0, backdrop: 0 };
static UNMOVED: [i16; TALLEST_VIEW as usize] = [0; _];

pub struct Sway(Vec<Step>);

impl Sway {
    pub const NONE: Self = Self(Vec::new());
    pub const STRAIGHT: &'static [Step] = &[STRAIGHT];

    pub fn make_room(&mut self) {
        self.0.reserve_exact(TALLEST_VIEW as usize + 3);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes the runs of the level and of the backdrop.
    #[inline(never)]
    pub fn set(&mut self, [mut near, mut far]: [&[Run<'_>]; 2]) {
        self.0.clear();
        let (mut line, mut last) = (0, (0, 0));
        loop {
            let ((level, level_end), (backdrop, backdrop_end)) = (part(&mut near, line), part(&mut far, line));
            let (end, is_straight) = (level_end.min(backdrop_end), level.is_none() && backdrop.is_none());
            let lines = if is_straight { 1 } else { (end - line) as usize };
            let [level, backdrop] = [level, backdrop].map(|offsets| offsets.unwrap_or(&UNMOVED));
            last = self.add(last, line, &level[..lines.min(level.len())], backdrop);
            if end == i16::MAX {
                return self.0.push(STRAIGHT);
            }
            line = end;
        }
    }

    /// Ends a step wherever some lines' offsets change from the `last`, and returns those of the last line.
    #[inline(never)]
    fn add(&mut self, mut last: (i16, i16), mut line: i16, near: &[i16], far: &[i16]) -> (i16, i16) {
        self.0.reserve(near.len());
        let (mut step, mut far) = (self.0.spare_capacity_mut().as_mut_ptr().cast::<Step>(), far[..near.len()].as_ptr());
        // The compiler would keep the vector's length in memory, and index both runs.
        // SAFETY: there is a backdrop's offset for each line, and room for a step.
        unsafe {
            for &level in near {
                let offsets = (level, far.read());
                if offsets != last {
                    step.write(Step { end: line, level: last.0, backdrop: last.1 });
                    (step, last) = (step.add(1), offsets);
                }
                (far, line) = (far.add(1), line + 1);
            }
            self.0.set_len(step.offset_from_unsigned(self.0.as_ptr()));
        }
        last
    }

    /// The steps from the one that has a line of the view. The last never ends.
    #[inline(never)]
    pub fn from(&self, line: i16) -> &[Step] {
        if self.0.is_empty() { Self::STRAIGHT } else { &self.0[self.0.partition_point(|step| step.end <= line)..] }
    }
}

/// Drops the runs that end above a line. Returns any offsets from there on, and the line at which they or the gap end.
#[inline(always)]
fn part<'offsets>(runs: &mut &[Run<'offsets>], line: i16) -> (Option<&'offsets [i16]>, i16) {
    while let Some((&Run { top, offsets, .. }, rest)) = runs.split_first() {
        let end = top + offsets.len() as i16;
        if end > line {
            return if top > line { (None, top) } else { (Some(&offsets[(line - top) as usize..]), end) };
        }
        *runs = rest;
    }
    (None, i16::MAX)
}

#[cfg(test)]
mod tests {
    use telson::hal::Raster;

    use super::*;

    #[test]
    fn each_line_has_the_offsets_of_its_runs_and_no_step_is_like_the_last() {
        let run = |top, offsets: &'static [i16]| Run { top, offsets, period: None };
        let near = [run(0, &[1, 1, 0]), run(6, &[2, 2, -3, -3])];
        let far = [run(4, &[5, 5, 5, 0]), run(8, &[]), run(255, &[7])];
        let mut sway = Sway::NONE;
        assert_eq!(sway.from(9), [STRAIGHT]);
        sway.set([&near, &far]);
        for line in 0..TALLEST_VIEW {
            let Step { level, backdrop, .. } = sway.from(line)[0];
            assert_eq!((level, backdrop), (Raster::offset_of(&near, line), Raster::offset_of(&far, line)), "{line}");
        }
        assert_eq!(sway.from(0).len(), 9);
    }
}
