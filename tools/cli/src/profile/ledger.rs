//! Follows a run's marks, and books each cycle to a frame, a part of it and a function.

use std::collections::BTreeMap;

use telson::trace::{Gauge, Mark, Step};

/// What the processor is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Step(Step),
    /// Step 6 of the play cycle, for one type.
    Actor(u16),
    /// A handler, outside any step.
    Interrupt(u8),
}

/// The work from the start of one engine frame to that of the next.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Account {
    pub parts: BTreeMap<Part, u32>,
    pub functions: BTreeMap<usize, u32>,
    pub lines: BTreeMap<usize, u32>,
    pub used: BTreeMap<Gauge, u32>,
    pub limits: BTreeMap<Gauge, u32>,
    pub lost: u16,
    pub loads: bool,
}

impl Account {
    fn book(&mut self, cycles: u32, Place { function, line }: Place) {
        *self.functions.entry(function).or_default() += cycles;
        line.into_iter().for_each(|line| *self.lines.entry(line).or_default() += cycles);
    }
}

/// The numbers of an instruction's function, and of any line of the game's own that it is part of.
#[derive(Clone, Copy)]
pub struct Place {
    pub function: usize,
    pub line: Option<usize>,
}

/// The main loop, or a handler that has interrupted it.
#[derive(Default)]
struct Thread {
    part: Option<Part>,
    is_asleep: bool,
}

#[derive(Default)]
pub struct Ledger {
    pub frames: Vec<Account>,
    running: Thread,
    interrupted: Vec<Thread>,
}

impl Ledger {
    pub fn mark(&mut self, mark: Mark) {
        match (mark, self.frames.last_mut()) {
            (Mark::Frame, _) => self.frames.push(Account::default()),
            (Mark::Step(step), _) => self.running.part = Some(Part::Step(step)),
            (Mark::Actor(index), _) => self.running.part = Some(Part::Actor(index)),
            (Mark::Interrupt(level), _) => {
                let handler = Thread { part: Some(Part::Interrupt(level)), is_asleep: false };
                self.interrupted.push(std::mem::replace(&mut self.running, handler));
            }
            (Mark::Return(_), _) => self.running = self.interrupted.pop().unwrap_or_default(),
            (Mark::Sleep | Mark::Wake, _) => self.running.is_asleep = mark == Mark::Sleep,
            (Mark::Lost(frames), Some(account)) => account.lost += frames,
            (Mark::Load, Some(account)) => account.loads = true,
            (Mark::Used(gauge, amount), Some(account)) => {
                account.used.entry(gauge).and_modify(|most| *most = amount.max(*most)).or_insert(amount);
            }
            (Mark::Limit(gauge, amount), Some(account)) => _ = account.limits.insert(gauge, amount),
            _ => {}
        }
    }

    /// Books the time since the last call.
    pub fn spend(&mut self, cycles: u32, place: Option<Place>) {
        if let (Some(account), Thread { part: Some(part), is_asleep: false }) = (self.frames.last_mut(), &self.running)
        {
            *account.parts.entry(*part).or_default() += cycles;
            place.into_iter().for_each(|place| account.book(cycles, place));
        }
    }

    /// Books the cycles that a sample stands for, unless what its handler has interrupted was asleep.
    pub fn sample(&mut self, cycles: u32, place: Place) {
        let was_working = self.interrupted.last().is_some_and(|thread| !thread.is_asleep);
        if let Some(account) = self.frames.last_mut().filter(|_| was_working) {
            account.book(cycles, place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handler_is_booked_apart_and_sleep_not_at_all() {
        let (wait, commit) = (Step::render(5), Step::vblank(2));
        let mut ledger = Ledger::default();
        for (mark, cycles) in [
            (Mark::Frame, 0),
            (wait.into(), 10),
            (Mark::Sleep, 9000),
            (Mark::Interrupt(6), 20),
            (commit.into(), 300),
            (Mark::Return(6), 50),
            (Mark::Wake, 5),
            (Mark::Actor(1), 700),
            (Mark::Lost(2), 0),
        ] {
            ledger.mark(mark);
            ledger.spend(cycles, Some(Place { function: 7, line: (mark == Mark::Actor(1)).then_some(3) }));
        }
        let parts =
            [(Part::Step(wait), 15), (Part::Step(commit), 300), (Part::Actor(1), 700), (Part::Interrupt(6), 20)];
        let expected = Account {
            parts: parts.into(),
            functions: [(7, 1035)].into(),
            lines: [(3, 700)].into(),
            lost: 2,
            ..Account::default()
        };
        assert_eq!(ledger.frames, [expected]);
    }
}
