//! Input files: which buttons are held on which engine frames.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs, io};

use telson::Buttons;
use telson::hal::Replay;

const PAD_PREFIXES: [&str; 2] = ["p1.", "p2."];
/// All of Unicode's, so that no comment swallows what an editor shows as the next line.
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Scripted input for both pads.
///
/// Each line is a frame, or a span that includes both its ends, and then buttons. Spans that overlap add up.
///
/// ```
/// use telson::Buttons;
///
/// let input: telson_host::Input = "60-300 right\n120 a+p2.left  # both pads".parse().unwrap();
/// assert_eq!(input.held(120), [Buttons::RIGHT | Buttons::A, Buttons::LEFT]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The pads from each of these frames until the next.
    changes: BTreeMap<u64, [Buttons; 2]>,
}

/// Why an input file was refused.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// The file is missing, or cannot be opened.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// One of its lines is wrong.
    #[error("{}:{}: {}", .0.display(), .1.line, .1.problem)]
    Invalid(PathBuf, BadLine),
}

/// A line that is not frames followed by buttons.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct BadLine {
    line: usize,
    problem: String,
}

/// One button held for some frames.
struct Press {
    frames: Range<u64>,
    pad: usize,
    button: Buttons,
}

impl Input {
    /// Reads an input file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|error| InputError::Unreadable(path.into(), error))?;
        // This also reads UTF-16 that has its mark. A comment in any other encoding does no harm.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        text.parse().map_err(|error| InputError::Invalid(path.into(), error))
    }

    /// The buttons on both pads on an engine frame. The first frame is 1.
    pub fn held(&self, frame: u32) -> [Buttons; 2] {
        self.changes.range(..=u64::from(frame)).next_back().map(|(_, &pads)| pads).unwrap_or_default()
    }

    /// The last frame on which a button is held, or zero.
    pub fn last_frame(&self) -> u32 {
        self.changes.last_key_value().map_or(0, |(&released, _)| (released - 1) as u32)
    }

    /// The words of a [`Replay`] of the first `frames` frames.
    pub fn replay(&self, frames: u32) -> Vec<u16> {
        let end = u64::from(frames) + 1;
        let later_starts = self.changes.range(2..end.max(2)).map(|(&frame, _)| frame);
        let starts = [1].into_iter().chain(later_starts.clone());
        let ends = later_starts.chain([end]);
        let runs = starts.zip(ends).map(|(start, end)| ((end - start) as u32, self.held(start as u32)));
        Replay::encode(frames, runs).collect()
    }

    /// Records that the pads hold these on a frame, and have held the last ones until then.
    pub fn hold_from(&mut self, frame: u32, pads: [Buttons; 2]) {
        self.changes.pop_last();
        if self.held(frame) != pads {
            self.changes.insert(frame.into(), pads);
        }
        self.changes.insert(u64::from(frame) + 1, Default::default());
    }

    fn from_presses(presses: &[Press]) -> Self {
        let mut edges: Vec<_> =
            presses.iter().flat_map(|press| [(press.frames.start, 1, press), (press.frames.end, -1, press)]).collect();
        edges.sort_by_key(|&(frame, ..)| frame);

        let mut open_presses = [[0; u16::BITS as usize]; 2];
        let changes = edges.into_iter().map(|(frame, step, press)| {
            open_presses[press.pad][press.button.bits().trailing_zeros() as usize] += step;
            let held = |counts: [i32; _]| counts.iter().rfold(0, |bits, &count| bits << 1 | u16::from(count > 0));
            (frame, open_presses.map(|counts| Buttons::from_bits(held(counts))))
        });
        Self { changes: changes.collect() }
    }
}

/// Writes an input file.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ((first, pads), end) in self.changes.iter().zip(self.changes.keys().skip(1)) {
            let buttons = ["", PAD_PREFIXES[1]].into_iter().zip(pads).flat_map(|(prefix, pad)| {
                Buttons::NAMED
                    .iter()
                    .filter(|(_, button)| pad.has_any(*button))
                    .map(move |(name, _)| format!("{prefix}{name}"))
            });
            let buttons = Vec::from_iter(buttons);
            if !buttons.is_empty() {
                writeln!(formatter, "{first}-{} {}", end - 1, buttons.join("+"))?;
            }
        }
        Ok(())
    }
}

impl FromStr for Input {
    type Err = BadLine;

    fn from_str(text: &str) -> Result<Self, BadLine> {
        let mut presses = Vec::new();
        for (text, line) in text.replace("\r\n", "\n").split(LINE_ENDS).zip(1..) {
            let text = text.trim_start_matches('\u{feff}');
            let text = text.split_once('#').map_or(text, |(before_comment, _)| before_comment).trim();
            if !text.is_empty() {
                presses.extend(parse_line(text).map_err(|problem| BadLine { line, problem })?);
            }
        }
        Ok(Self::from_presses(&presses))
    }
}

fn parse_line(text: &str) -> Result<Vec<Press>, String> {
    if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err("this is not UTF-8 text: save the file as that".into());
    }
    let malformed = || format!("expected frames and then buttons, such as `60-300 right+a`, but found `{text}`");
    let (span, buttons) = text.split_at(text.find(char::is_alphabetic).ok_or_else(malformed)?);
    let (first, last) = span.split_once('-').unwrap_or((span, span));
    let frame = |number: &str| number.trim().parse::<u32>().map(u64::from).map_err(|_| malformed());
    let (first, last) = (frame(first)?, frame(last)?);
    if last < first {
        return Err(format!("the span {first}-{last} ends before it starts"));
    }
    let press = |(pad, button)| Press { frames: first..last + 1, pad, button };
    buttons.split('+').map(|name| parse_button(name.trim()).map(press)).collect()
}

fn parse_button(text: &str) -> Result<(usize, Buttons), String> {
    let name = text.to_lowercase();
    let prefixed = PAD_PREFIXES.iter().enumerate().find_map(|(pad, prefix)| Some((pad, name.strip_prefix(prefix)?)));
    let (pad, name) = prefixed.unwrap_or((0, &name));
    let button = Buttons::NAMED.iter().find(|&&(known, _)| known == name).ok_or_else(|| {
        let names = Buttons::NAMED.map(|(name, _)| name).join(", ");
        format!("`{text}` is not a button. Join any of these with `+`, after `p2.` for the second pad: {names}")
    })?;
    Ok((pad, button.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(text: &str) -> Input {
        text.parse().unwrap()
    }

    #[test]
    fn spans_include_both_ends_and_add_up() {
        let input = input("2-5 right\n3-4 right+a\n5 p2.start");
        let (none, right, jump) = (Buttons::NONE, Buttons::RIGHT, Buttons::RIGHT | Buttons::A);
        assert_eq!(
            [1, 2, 3, 4, 5, 6].map(|frame| input.held(frame)),
            [[none, none], [right, none], [jump, none], [jump, none], [right, Buttons::START], [none, none]]
        );
    }

    #[test]
    fn a_file_as_editors_save_it_equals_a_clean_one() {
        let messy = "\u{feff}# the run\r\n\r\n  60 - 300\tRight + P1.A  # jump\r\n45 START";
        assert_eq!(input(messy), input("45 start\n60-300 right+a\n"));
    }

    #[test]
    fn a_comment_ends_at_any_line_end() {
        for end in ["\n", "\r", "\r\n", "\u{85}", "\u{2028}"] {
            assert_eq!(input(&["# the run", "45 start # go", "60 a"].join(end)), input("45 start\n60 a"), "{end:?}");
            assert_eq!(["# the run", "", "jump"].join(end).parse::<Input>().unwrap_err().line, 3, "{end:?}");
        }
    }

    #[test]
    fn a_file_is_read_in_its_encoding_or_refused() {
        let load = |bytes: &[u8]| {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, bytes).unwrap();
            Input::load(&file).map_err(|error| error.to_string())
        };
        let utf16 =
            |order: fn(u16) -> [u8; 2]| Vec::from_iter("\u{feff}# é\r\n45 start".encode_utf16().flat_map(order));
        for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), b"# \xE9\n45 start".into()] {
            assert_eq!(load(&bytes), Ok(input("45 start")));
        }
        assert!(load(&utf16(u16::to_le_bytes)[2..]).unwrap_err().contains(": this is not UTF-8 text"));
    }

    #[test]
    fn a_replay_holds_the_same_buttons_on_every_frame() {
        let input = input("0-3 left\n3 p2.b\n9-70000 up\n70010-4294967295 c");
        for frames in [0, 1, 2, 3, 4, 9, 70_020] {
            let words = input.replay(frames);
            let mut replay = Replay::decode(&words).unwrap();
            assert_eq!(replay.frames(), frames);
            assert!((1..=frames).all(|frame| replay.next_pads() == input.held(frame)), "{frames} frames");
        }
    }

    #[test]
    fn a_recording_is_written_with_a_line_for_each_change_and_ends_at_its_last_report() {
        let (mut recording, none, run) = (Input::default(), Buttons::NONE, Buttons::RIGHT | Buttons::A);
        for (frame, pads) in
            [(1, [none; 2]), (2, [run, none]), (3, [run, none]), (9, [none; 2]), (10, [none, run]), (17, [none, run])]
        {
            recording.hold_from(frame, pads);
        }
        assert_eq!(recording.to_string(), "2-8 right+a\n10-17 p2.right+p2.a\n");
        assert_eq!(input(&recording.to_string()), recording);
    }

    #[test]
    fn any_jumble_is_refused_or_else_is_written_back_the_same() {
        let pieces = ["0", "7", "4294967295", "-", " ", "\n", "+", "a", "p2.", "up", "é", "#"];
        let (mut random, mut accepted) = (telson::Random::seeded(1), 0);
        for _ in 0..20_000 {
            let text: String = (0..random.within(1..9)).map(|_| pieces[random.within(0..12) as usize]).collect();
            if let Ok(parsed) = text.parse::<Input>() {
                assert_eq!(
                    input(&parsed.to_string()).held(parsed.last_frame()),
                    parsed.held(parsed.last_frame()),
                    "{text}"
                );
                accepted += usize::from(parsed.replay(9).len() > 6);
            }
        }
        assert!(accepted > 10);
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("10-20 jump", "`jump` is not a button"),
            ("10 p3.a", "`p3.a` is not a button"),
            ("10 a+", "`` is not a button"),
            ("20-10 a", "ends before it starts"),
            ("10-20", "expected frames and then buttons"),
            ("right", "expected frames and then buttons"),
            ("-5 a", "expected frames and then buttons"),
            ("1-99999999999 a", "expected frames and then buttons"),
        ] {
            let message = format!("# first\n{line}").parse::<Input>().unwrap_err().to_string();
            assert!(message.starts_with("line 2: ") && message.contains(cause), "{message}");
        }
    }
}
