//! Input files: which buttons are held on which engine frames.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::{fmt, io};

use telson::hal::{Extras, Replay};
use telson::{Buttons, Key, Point};

const PAD_PREFIXES: [&str; 4] = ["p1.", "p2.", "p3.", "p4."];
/// All of Unicode's, so that no comment swallows what an editor shows as the next line.
const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Scripted input for the pads, the keyboard and the mouse.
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
    /// The input from each of these frames until the next.
    changes: BTreeMap<u64, ([Buttons; 2], Extras)>,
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

/// One thing done for some frames.
struct Press {
    frames: Range<u64>,
    deed: Deed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    Button(usize, Buttons),
    Key(Key),
    Mouse(Point),
}

impl Input {
    /// Reads an input file.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| InputError::Unreadable(path.into(), error))?;
        // This also reads UTF-16 that has its mark. A comment in any other encoding does no harm.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        text.parse().map_err(|error| InputError::Invalid(path.into(), error))
    }

    /// The buttons on the first two pads on an engine frame. The first frame is 1.
    pub fn held(&self, frame: u32) -> [Buttons; 2] {
        self.at(frame).0
    }

    /// The rest of that frame's input.
    pub fn extras(&self, frame: u32) -> Extras {
        self.at(frame).1
    }

    fn at(&self, frame: u32) -> ([Buttons; 2], Extras) {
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
        let runs = Vec::from_iter(starts.zip(ends).map(|(start, end)| ((end - start) as u32, self.at(start as u32))));
        let mut words = Vec::from_iter(Replay::encode(frames, joined(&runs, |input| input.0)));
        if runs.iter().any(|(_, (_, extras))| *extras != Extras::NONE) {
            words.extend(Replay::encode_extras(joined(&runs, |input| input.1)));
        }
        words
    }

    /// Records the input of a frame, and that the last has held until then.
    pub fn hold_from(&mut self, frame: u32, pads: [Buttons; 2], extras: Extras) {
        self.changes.pop_last();
        if self.at(frame) != (pads, extras) {
            self.changes.insert(frame.into(), (pads, extras));
        }
        self.changes.insert(u64::from(frame) + 1, Default::default());
    }

    fn from_presses(presses: &[Press]) -> Self {
        let mut edges: Vec<_> =
            presses.iter().flat_map(|press| [(press.frames.start, 1, press), (press.frames.end, -1, press)]).collect();
        edges.sort_by_key(|&(frame, ..)| frame);

        let (mut counts, mut pads, mut extras) = (HashMap::new(), [Buttons::NONE; 4], Extras::NONE);
        let changes = edges.into_iter().map(|(frame, step, press)| {
            let is_held = *counts.entry(press.deed).and_modify(|count| *count += step).or_insert(step) > 0;
            match press.deed {
                Deed::Button(pad, button) if is_held => pads[pad] |= button,
                Deed::Button(pad, button) => pads[pad] = Buttons::from_bits(pads[pad].bits() & !button.bits()),
                Deed::Key(key) => extras.keys.set(key, is_held),
                Deed::Mouse(by) => extras.mouse = if step > 0 { extras.mouse + by } else { extras.mouse - by },
            }
            (frame, ([pads[0], pads[1]], Extras { pads: [pads[2], pads[3]], ..extras }))
        });
        Self { changes: changes.collect() }
    }
}

/// The runs of one part of the input.
fn joined<T, Part: PartialEq>(runs: &[(u32, T)], part: impl Fn(&T) -> Part) -> Vec<(u32, Part)> {
    let alike = runs.chunk_by(|one, next| part(&one.1) == part(&next.1));
    alike.map(|runs| (runs.iter().map(|run| run.0).sum(), part(&runs[0].1))).collect()
}

/// Writes an input file.
impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ((first, (pads, extras)), end) in self.changes.iter().zip(self.changes.keys().skip(1)) {
            let prefixes = [""].into_iter().chain(PAD_PREFIXES.into_iter().skip(1));
            let buttons = prefixes.zip(pads.iter().chain(&extras.pads)).flat_map(|(prefix, pad)| {
                Buttons::NAMED
                    .iter()
                    .filter(|(_, button)| pad.has_any(*button))
                    .map(move |(name, _)| format!("{prefix}{name}"))
            });
            let keys =
                Key::NAMED.iter().filter(|(_, key)| extras.keys.has(*key)).map(|(name, _)| format!("key.{name}"));
            let mouse = (extras.mouse != Point::ZERO).then(|| format!("mouse({},{})", extras.mouse.x, extras.mouse.y));
            let buttons = Vec::from_iter(buttons.chain(keys).chain(mouse));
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
    let press = |deed| Press { frames: first..last + 1, deed };
    buttons.split('+').map(|name| parse_deed(name.trim()).map(press)).collect()
}

fn parse_deed(text: &str) -> Result<Deed, String> {
    let name = text.to_lowercase();
    if let Some(name) = name.strip_prefix("key.") {
        let key = Key::NAMED.into_iter().find(|&(known, _)| known == name).map(|(_, key)| Deed::Key(key));
        return key
            .ok_or_else(|| format!("`{text}` is not a key. Those are: {}", Key::NAMED.map(|it| it.0).join(", ")));
    }
    if let Some(motion) = name.strip_prefix("mouse") {
        let parse = || {
            let (x, y) = motion.trim().strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
            Some(Deed::Mouse(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
        };
        return parse()
            .ok_or_else(|| format!("expected the mouse's motion, such as `mouse(3,-2)`, but found `{text}`"));
    }
    let prefixed = PAD_PREFIXES.iter().enumerate().find_map(|(pad, prefix)| Some((pad, name.strip_prefix(prefix)?)));
    let (pad, name) = prefixed.unwrap_or((0, &name));
    let button = Buttons::NAMED.iter().find(|&&(known, _)| known == name).ok_or_else(|| {
        let names = Buttons::NAMED.map(|(name, _)| name).join(", ");
        format!(
            "`{text}` is not a button. Join any of these with `+`, after `p2.`, `p3.` or `p4.` for another pad: {names}"
        )
    })?;
    Ok(Deed::Button(pad, button.1))
}

#[cfg(test)]
mod tests {
    use std::fs;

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
            recording.hold_from(frame, pads, Extras::NONE);
        }
        assert_eq!(recording.to_string(), "2-8 right+a\n10-17 p2.right+p2.a\n");
        assert_eq!(input(&recording.to_string()), recording);
    }

    #[test]
    fn later_pads_keys_and_the_mouse_add_up_and_come_back_from_a_replay_and_from_text() {
        let input = input("1-3 a + Mouse(2, -1)\n3-70000 p4.up+key.F10\n3 mouse(5,0)+key.q");
        assert_eq!(
            input.to_string(),
            "1-2 a+mouse(2,-1)\n3-3 a+p4.up+key.q+key.f10+mouse(7,-1)\n4-70000 p4.up+key.f10\n"
        );
        let words = input.replay(70_002);
        let mut replay = Replay::decode(&words).unwrap();
        assert!((1..=70_002).all(|frame| (replay.next_pads(), replay.next_extras()) == input.at(frame)));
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
            ("10 p5.a", "`p5.a` is not a button"),
            ("10 key.escape", "`key.escape` is not a key"),
            ("10 mouse(1)", "expected the mouse's motion"),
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
