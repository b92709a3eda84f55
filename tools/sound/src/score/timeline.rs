//! Lays a VGM out in a Z80's ticks.

use telson_assets::ensure;

use super::fm::Translation;
use super::{Op, Score, drop_replaced};
use crate::vgm::{RATE, Vgm, Write};
use crate::{Result, shorten_intro};

/// The ticks that the last music's notes get to die away in, and then those that setting up the chips takes.
const RELEASE_TICKS: usize = 8;
const OPENING_TICKS: usize = 24;
/// The first time through may inherit other settings than the second, and drums are early for the third.
const PASSES: usize = 3;
const SHORTEST_LOOP_TICKS: usize = 16;

/// Turns one machine's writes into its opcodes.
pub trait Translator {
    /// Stops all that the music may have been doing.
    fn silence(&self) -> Vec<Op>;

    /// Makes the chips as a VGM expects to find them.
    fn power_on(&self) -> Vec<Write>;

    /// Adds the opcodes for one write.
    fn translate(&mut self, write: Write, ops: &mut Vec<Op>) -> Translation;
}

/// A VGM's opcodes, to which more can be added.
pub struct Timeline<'vgm> {
    vgm: &'vgm Vgm,
    ticks_a_sample: f64,
    /// The tick of the VGM's start.
    start: usize,
    silence: Vec<Op>,
    ticks: Vec<Vec<Op>>,
}

impl<'vgm> Timeline<'vgm> {
    /// Translates all of its writes.
    pub fn new(vgm: &'vgm Vgm, ticks_a_second: f64, translator: &mut impl Translator) -> Result<Self> {
        let mut timeline = Self::starting_at([RELEASE_TICKS, OPENING_TICKS], vgm, ticks_a_second, translator)?;
        // The first instruments are loaded during the opening, so that the first notes are on time.
        let instruments = Vec::from_iter(timeline.ticks[OPENING_TICKS].iter().filter(|op| op.is_fm_setting()).cloned());
        timeline.ticks[RELEASE_TICKS].extend(instruments);
        Ok(timeline)
    }

    /// The same with no opening, for an effect.
    pub fn at_once(vgm: &'vgm Vgm, ticks_a_second: f64, translator: &mut impl Translator) -> Result<Self> {
        Self::starting_at([0, 0], vgm, ticks_a_second, translator)
    }

    fn starting_at(
        [set_up, start]: [usize; 2],
        vgm: &'vgm Vgm,
        ticks_a_second: f64,
        translator: &mut impl Translator,
    ) -> Result<Self> {
        let (ticks_a_sample, silence) = (ticks_a_second / RATE, translator.silence());
        let mut timeline = Self { vgm, ticks_a_sample, start, silence, ticks: Vec::new() };
        let is_long_enough = vgm.repeat_from.is_none() || timeline.loop_ticks() >= SHORTEST_LOOP_TICKS;
        ensure!(is_long_enough, vgm.place, "its loop is shorter than 60 milliseconds");
        let end = timeline.tick(vgm.length.into(), timeline.passes() - 1);
        timeline.ticks.resize(end + 1, Vec::new());
        timeline.ticks[0] = timeline.silence.clone();

        let opening = translator.power_on().into_iter().map(|write| (set_up, write));
        let pass = |pass| {
            let first = vgm.repeat_from.filter(|_| pass != 0).map_or(0, |(_, write)| write);
            vgm.writes[first..].iter().map(move |&(time, write)| (pass, time, write))
        };
        let music =
            (0..timeline.passes()).flat_map(pass).map(|(pass, time, write)| (timeline.tick(time.into(), pass), write));
        for (tick, write) in Vec::from_iter(opening.chain(music)) {
            translator.translate(write, &mut timeline.ticks[tick]).map_err(|problem| vgm.place.error(problem))?;
        }
        Ok(timeline)
    }

    /// Adds an opcode `early` ticks before a time, on each pass that has that time.
    pub fn add(&mut self, time: f64, early: usize, op: &Op) {
        let is_in_loop = self.vgm.repeat_from.is_some_and(|(start, _)| time >= start.into());
        for pass in 0..if is_in_loop { PASSES } else { 1 } {
            let tick = self.tick(time, pass) - early;
            self.ticks[tick].push(op.clone());
        }
    }

    /// The score, with its loop.
    pub fn finish(mut self) -> Score {
        self.ticks.iter_mut().for_each(drop_replaced);
        if self.vgm.repeat_from.is_none() {
            self.ticks.push(self.silence);
            return Score::once(self.ticks);
        }
        let (end, period) = (self.tick(self.vgm.length.into(), 1), self.loop_ticks());
        self.ticks.truncate(end);
        Score { repeat_from: shorten_intro(&mut self.ticks, end - period), ticks: self.ticks }
    }

    fn passes(&self) -> usize {
        if self.vgm.repeat_from.is_some() { PASSES } else { 1 }
    }

    fn loop_start(&self) -> f64 {
        self.vgm.repeat_from.map_or(0.0, |(time, _)| time.into())
    }

    fn loop_ticks(&self) -> usize {
        ((f64::from(self.vgm.length) - self.loop_start()) * self.ticks_a_sample).round() as usize
    }

    /// Times are rounded from the loop's start, so that every pass is the same.
    fn tick(&self, time: f64, pass: usize) -> usize {
        let ticks = |time: f64| (time * self.ticks_a_sample).round();
        let within = ticks(self.loop_start()) + ticks(time.min(self.vgm.length.into()) - self.loop_start());
        self.start + within as usize + pass * self.loop_ticks()
    }
}
