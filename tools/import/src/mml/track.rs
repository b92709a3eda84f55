//! A track with its loops, calls and drums written out, and a place in it.

use super::notation::{Command, Sound};
use super::song::Song;
use super::{Fault, on_line};

const MOST_STEPS: usize = 1 << 20;
const DEEPEST: usize = 32;

/// What a channel does next.
#[derive(Clone, Copy)]
pub enum Step<'song> {
    Strike(i32),
    Tie,
    Release,
    Wait(usize),
    Other(&'song Command),
}

#[derive(Default)]
pub struct Track<'song> {
    /// Each with its line.
    steps: Vec<(usize, Step<'song>)>,
    repeat_from: Option<usize>,
    next: usize,
    ticks_to_wait: usize,
    /// The commands and passes of loops that unrolling has gone through.
    work: usize,
}

type Commands = [(usize, Command)];

impl<'song> Track<'song> {
    pub fn unroll(song: &'song Song, number: u16) -> Result<Self, Fault> {
        let mut track = Self::default();
        track.add(song, commands(song, number).map_err(on_line(0))?, 0)?;
        if track.ticks().1 == 0 {
            track.repeat_from = None;
            track.steps.push((0, Step::Release));
        }
        Ok(track)
    }

    /// Those that come once, and those that repeat.
    pub fn ticks(&self) -> (usize, usize) {
        let (intro, body) = self.steps.split_at(self.repeat_from.unwrap_or(self.steps.len()));
        let ticks = |(_, step): &(usize, Step)| if let Step::Wait(ticks) = step { *ticks } else { 0 };
        (intro.iter().map(ticks).sum(), body.iter().map(ticks).sum())
    }

    pub fn is_over(&self) -> bool {
        self.next == self.steps.len() && self.repeat_from.is_none()
    }

    pub fn rewind(&mut self) {
        (self.next, self.ticks_to_wait) = (0, 0);
    }

    /// One tick's steps.
    pub fn tick(&mut self) -> Vec<(usize, Step<'song>)> {
        let mut steps = Vec::new();
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        while self.ticks_to_wait == 0 && !self.is_over() {
            let place = self.repeat_from.filter(|_| self.next == self.steps.len()).unwrap_or(self.next);
            self.next = place + 1;
            match self.steps[place] {
                (_, Step::Wait(ticks)) => self.ticks_to_wait = ticks,
                step => steps.push(step),
            }
        }
        steps
    }

    fn add(&mut self, song: &'song Song, mut rest: &'song Commands, depth: usize) -> Result<(), Fault> {
        self.work += 1;
        while let [(line, command), later @ ..] = rest {
            let fault = on_line(*line);
            (rest, self.work) = (later, self.work + 1);
            if depth > DEEPEST || self.work > MOST_STEPS {
                return Err(fault("its loops and calls go too deep, or on for too long".into()));
            }
            match *command {
                Command::LoopStart => {
                    let (last_pass, end, passes) = loop_in(later).ok_or_else(|| fault("a `]` is missing".into()))?;
                    for pass in 1..=passes {
                        self.add(song, &later[..if pass == passes { last_pass } else { end }], depth + 1)?;
                    }
                    rest = &later[end + 1..];
                }
                Command::LoopBreak => {}
                Command::LoopEnd(_) => return Err(fault("a `[` is missing".into())),
                Command::Call(number) => self.add(song, commands(song, number).map_err(fault)?, depth + 1)?,
                Command::RepeatFromHere => self.repeat_from = Some(self.steps.len()),
                Command::Sound { what, ticks, gap } => {
                    let first = match what {
                        Sound::Note(note) => Step::Strike(note),
                        Sound::Drum(number) => self.add_drum(song, number, *line, depth)?,
                        Sound::Tie => Step::Tie,
                        Sound::Rest => Step::Release,
                    };
                    let release = [Step::Release, Step::Wait(gap)].into_iter().filter(|_| gap != 0);
                    self.steps
                        .extend([first, Step::Wait(ticks - gap)].into_iter().chain(release).map(|it| (*line, it)));
                }
                _ => self.steps.push((*line, Step::Other(command))),
            }
        }
        Ok(())
    }

    /// Adds what comes before a track's first note, and gives that note.
    fn add_drum(&mut self, song: &'song Song, number: u16, line: usize, depth: usize) -> Result<Step<'song>, Fault> {
        let mut drum = Self { work: self.work, ..Self::default() };
        drum.add(song, commands(song, number).map_err(on_line(line))?, depth + 1)?;
        let note = drum.steps.iter().position(|(_, step)| matches!(step, Step::Strike(_)));
        let note = note.ok_or_else(|| on_line(line)(format!("the drum *{number} has no note")))?;
        self.steps.extend(&drum.steps[..note]);
        self.work = drum.work;
        Ok(drum.steps[note].1)
    }
}

fn commands(song: &Song, number: u16) -> Result<&Commands, String> {
    song.tracks.get(&number).map(|track| &track.commands[..]).ok_or_else(|| format!("there is no track *{number}"))
}

/// For what follows a `[`: where its last pass ends, where the others do, and how many it has.
fn loop_in(commands: &Commands) -> Option<(usize, usize, u16)> {
    let (mut depth, mut last_pass) = (0, None);
    for (place, (_, command)) in commands.iter().enumerate() {
        match (command, depth) {
            (Command::LoopStart, _) => depth += 1,
            (Command::LoopBreak, 0) => last_pass = last_pass.or(Some(place)),
            (Command::LoopEnd(passes), 0) => return Some((last_pass.unwrap_or(place), place, *passes)),
            (Command::LoopEnd(_), _) => depth -= 1,
            _ => {}
        }
    }
    None
}
