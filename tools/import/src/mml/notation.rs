//! A track's text as commands. Octaves, lengths, keys and articulation are worked out here.

use super::text::Text;

const LETTERS: [i32; 8] = [9, 11, 0, 2, 4, 5, 7, 11];
/// Each is a fifth above the last. A key's sharps are taken from the start, and its flats from the end.
const FIFTHS: &str = "fcgdaeb";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Takes `ticks`, and is let go for the last `gap` of them.
    Sound {
        what: Sound,
        ticks: usize,
        gap: usize,
    },
    Slur,
    /// One of `@ _ K v V p M P G t T`, with its value.
    Set(char, i32),
    Transpose(i32),
    ChangeVolume(i32),
    /// The words between apostrophes.
    Special(Vec<String>),
    LoopStart,
    LoopBreak,
    LoopEnd(u16),
    RepeatFromHere,
    Call(u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    /// In semitones above the lowest C.
    Note(i32),
    /// The first note of this track.
    Drum(u16),
    Tie,
    Rest,
}

pub struct Notation {
    /// Each with its line.
    pub commands: Vec<(usize, Command)>,
    line: usize,
    octave: i32,
    whole_note: usize,
    usual_ticks: usize,
    /// How many eighths of a note are held, and how many ticks early it is let go.
    articulation: (usize, usize),
    shuffle: isize,
    /// For each letter.
    accidentals: [i32; 8],
    first_drum: u16,
    /// How far back an echo looks, and what it takes from the volume.
    echo: (usize, i32),
    history: Vec<Sound>,
}

impl Default for Notation {
    fn default() -> Self {
        Self {
            commands: Vec::new(),
            line: 0,
            octave: 6,
            whole_note: 96,
            usual_ticks: 24,
            articulation: (8, 0),
            shuffle: 0,
            accidentals: [0; 8],
            first_drum: 0,
            echo: (0, 0),
            history: Vec::new(),
        }
    }
}

impl Notation {
    /// `place` is the track's among those that the line is for.
    pub fn read(&mut self, mut text: Text, line: usize, place: usize) -> Result<(), String> {
        self.line = line;
        let mut is_in_choice = false;
        while let Some(symbol) = text.symbol().filter(|&symbol| symbol != ';') {
            match symbol {
                '{' if !is_in_choice => {
                    (0..place).try_for_each(|_| text.until('/').map(drop))?;
                    is_in_choice = true;
                }
                '/' if is_in_choice => is_in_choice = text.until('}').map(|_| false)?,
                '}' if is_in_choice => is_in_choice = false,
                _ => self.read_command(symbol, &mut text)?,
            }
        }
        if is_in_choice { Err("a `}` is missing".into()) } else { Ok(()) }
    }

    fn read_command(&mut self, symbol: char, text: &mut Text) -> Result<(), String> {
        match symbol {
            '|' => {}
            'a'..='h' | 'r' => {
                let what = if symbol == 'r' { Sound::Rest } else { self.note(symbol, text) };
                self.history.push(what);
                self.sound(what, self.ticks(text)?);
            }
            '^' => self.tie(self.ticks(text)?),
            '&' => {
                self.last_sound().into_iter().for_each(|(_, gap)| *gap = 0);
                self.add(Command::Slur);
            }
            'R' => self.take_back(self.ticks(text)?)?,
            '~' => {
                let letter = text.symbol().filter(|it| ('a'..='h').contains(it)).ok_or("a note must follow `~`")?;
                let (what, ticks) = (self.note(letter, text), self.ticks(text)?);
                self.take_back(ticks)?;
                self.sound(what, ticks);
            }
            '\\' => self.read_echo(text)?,
            'o' => self.octave = text.needed_number()?,
            '<' => self.octave -= 1,
            '>' => self.octave += 1,
            'l' => self.usual_ticks = self.ticks(text)?,
            'C' => self.whole_note = text.count()?.into(),
            'Q' => self.articulation = (Some(text.count()?.into()).filter(|it| (1..8).contains(it)).unwrap_or(8), 0),
            'q' => self.articulation = (8, text.count()?.into()),
            's' => self.shuffle = text.needed_number()? as isize,
            'D' => self.first_drum = text.count()?,
            '_' | 'k' if text.take('{') => self.read_key(&text.until('}')?.replace(' ', ""))?,
            '_' | 'k' if text.take('_') => self.add(Command::Transpose(text.needed_number()?)),
            '_' | 'k' => self.add(Command::Set('_', text.needed_number()?)),
            'V' if text.0.starts_with(['+', '-']) => self.add(Command::ChangeVolume(text.needed_number()?)),
            '(' => self.add(Command::ChangeVolume(-text.number().unwrap_or(1))),
            ')' => self.add(Command::ChangeVolume(text.number().unwrap_or(1))),
            '@' | 'K' | 'v' | 'V' | 'p' | 'M' | 'P' | 'G' | 't' | 'T' => {
                self.add(Command::Set(symbol, text.needed_number()?));
            }
            // The Mega Drive's driver has no such envelopes.
            'E' => _ = text.needed_number()?,
            '[' => self.add(Command::LoopStart),
            '/' => self.add(Command::LoopBreak),
            ']' => self.add(Command::LoopEnd(text.number().unwrap_or(2).max(1) as u16)),
            'L' => self.add(Command::RepeatFromHere),
            '*' => self.add(Command::Call(text.count()?)),
            '\'' => {
                let words = text.until('\'')?.split([' ', '\t', ',']).filter(|word| !word.is_empty());
                self.add(Command::Special(words.map(str::to_lowercase).collect()));
            }
            _ => return Err(format!("{symbol:?} is no command")),
        }
        Ok(())
    }

    fn add(&mut self, command: Command) {
        self.commands.push((self.line, command));
    }

    fn note(&self, letter: char, text: &mut Text) -> Sound {
        let letter = letter as usize - 'a' as usize;
        let accidental = [('+', 1), ('-', -1), ('=', 0)].into_iter().find(|(sign, _)| text.take(*sign));
        let accidental = accidental.map(|(_, semitones)| semitones);
        match self.first_drum {
            0 => {
                let octave = self.octave.clamp(-8, 16) - 1;
                Sound::Note(12 * octave + LETTERS[letter] + accidental.unwrap_or(self.accidentals[letter]))
            }
            first => Sound::Drum((i32::from(first) + letter as i32 + accidental.unwrap_or(0)) as u16),
        }
    }

    fn ticks(&self, text: &mut Text) -> Result<usize, String> {
        let plain = if text.take(':') {
            text.count()?.into()
        } else if let Some(parts) = text.number() {
            self.whole_note.checked_div(parts.max(0) as usize).ok_or("a length must be at least 1")?
        } else {
            self.usual_ticks
        };
        let dots = (1..16).take_while(|_| text.take('.'));
        let ticks = plain + dots.map(|dot| plain >> dot).sum::<usize>();
        Ok(if ticks == 0 { self.usual_ticks } else { ticks.min(0xFFFF) })
    }

    fn shuffled(&mut self, ticks: usize) -> usize {
        self.shuffle = -self.shuffle;
        ticks.saturating_add_signed(-self.shuffle)
    }

    fn gap_of(&self, ticks: usize) -> usize {
        match self.articulation {
            (eighths, 0) => ticks - ticks * eighths / 8,
            (_, early) => early.min(ticks.saturating_sub(1)),
        }
    }

    fn sound(&mut self, what: Sound, ticks: usize) {
        let ticks = self.shuffled(ticks);
        self.add(Command::Sound { what, ticks, gap: self.gap_of(ticks) });
    }

    /// The note is let go as if it had been written with the whole length.
    fn tie(&mut self, ticks: usize) {
        let ticks = self.shuffled(ticks);
        if let Some(&(line, Command::Sound { what, ticks: before, .. })) = self.commands.last() {
            self.commands.pop();
            let ticks = before + ticks;
            return self.commands.push((line, Command::Sound { what, ticks, gap: self.gap_of(ticks) }));
        }
        let before = self.last_sound().map_or(0, |(ticks, _)| *ticks);
        let gap = self.gap_of(before + ticks);
        self.last_sound().into_iter().for_each(|(_, last_gap)| *last_gap = gap.saturating_sub(ticks));
        self.add(Command::Sound { what: Sound::Tie, ticks, gap: gap.min(ticks) });
    }

    /// Its ticks and its gap, unless a loop has ended or begun since.
    fn last_sound(&mut self) -> Option<(&mut usize, &mut usize)> {
        let commands = self.commands.iter_mut().rev().map(|(_, command)| command);
        commands.take_while(|it| !matches!(it, Command::LoopEnd(_) | Command::RepeatFromHere)).find_map(|it| match it {
            Command::Sound { ticks, gap, .. } => Some((ticks, gap)),
            _ => None,
        })
    }

    fn take_back(&mut self, taken: usize) -> Result<(), String> {
        self.shuffle = -self.shuffle;
        let last = self.last_sound().filter(|(ticks, _)| **ticks >= taken);
        let (ticks, gap) = last.ok_or("the note before is too short to take this from")?;
        (*ticks, *gap) = (*ticks - taken, gap.saturating_sub(taken));
        Ok(())
    }

    fn read_echo(&mut self, text: &mut Text) -> Result<(), String> {
        if text.take('=') {
            let back = text.needed_number()?;
            text.until(',')?;
            self.echo = (back.unsigned_abs() as usize, text.needed_number()?);
            self.history.retain(|_| back < 0);
            return Ok(());
        }
        let (back, loss) = self.echo;
        let what = self.history.get(self.history.len().wrapping_sub(back)).copied().unwrap_or(Sound::Rest);
        self.add(Command::ChangeVolume(-loss));
        self.sound(what, self.ticks(text)?);
        self.add(Command::ChangeVolume(loss));
        Ok(())
    }

    /// A key's name, or signs that are each followed by letters.
    fn read_key(&mut self, key: &str) -> Result<(), String> {
        let unknown = || format!("{key:?} is no key");
        let Some(tonic) = key.chars().next().filter(char::is_ascii_alphabetic) else {
            let mut sign = 0;
            for symbol in key.chars() {
                match symbol.to_ascii_lowercase() {
                    letter @ 'a'..='h' => self.accidentals[letter as usize - 'a' as usize] = sign,
                    other => sign = "-=+".find(other).ok_or_else(unknown)? as i32 - 1,
                }
            }
            return Ok(());
        };
        let fifths = FIFTHS.find(tonic.to_ascii_lowercase()).ok_or_else(unknown)? as i32;
        let raised = ["-", "", "+"].iter().position(|sign| *sign == &key[1..]).ok_or_else(unknown)? as i32 - 1;
        let sharps = fifths + 7 * raised - if tonic.is_ascii_uppercase() { 1 } else { 4 };
        for (letter, place) in FIFTHS.bytes().zip(0..) {
            self.accidentals[usize::from(letter - b'a')] = i32::from(place < sharps) - i32::from(place >= 7 + sharps);
        }
        self.accidentals[7] = self.accidentals[1];
        Ok(())
    }
}
