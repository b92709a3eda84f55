//! The conversation with an emulator, over its standard streams.
//!
//! BlastEm speaks GDB's remote protocol and prints the game's lines among the replies. MAME's
//! script does the same, so one reader serves both. So it does FS-UAE, which only passes lines on.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::sandbox::Sandbox;
use crate::system::raw_terminal;
use crate::{Error, Result};

/// How long a headless program may take to answer. A video frame takes milliseconds.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// BlastEm's replies hold no more than 255 bytes.
const BYTES_PER_REQUEST: usize = 240;

const GAME_LINE: &str = "KDEBUG MESSAGE: ";
/// A game on a serial port marks its own lines, at their ends.
const SERIAL_LINE: &str = "~\n";
const LINES_KEPT: usize = 6;

/// Something that an emulator has said.
pub enum Message {
    /// A line of the game's records.
    Game(String),
    /// The answer to a request.
    Reply(String),
    /// The emulator has ended.
    Closed,
}

impl Message {
    /// What a piece of an emulator's output is, unless it is only chatter.
    pub fn in_piece(piece: &str) -> Option<Self> {
        let line = piece.split_once(GAME_LINE).map(|(_, line)| line).or(piece.strip_suffix(SERIAL_LINE));
        line.map(|line| Self::Game(line.into())).or_else(|| Some(Self::Reply(reply_in(piece)?.into())))
    }
}

/// A running program, and the requests and answers that pass through its terminal.
pub struct Link {
    program: String,
    terminal: File,
    pieces: Receiver<String>,
    /// When the answer to the last request is due.
    deadline: Option<Instant>,
    /// The last lines that were neither the game's nor replies, to explain a failure.
    output: VecDeque<String>,
}

impl Link {
    /// Starts `command` on a terminal of its own. Anywhere else BlastEm holds the game's lines
    /// back, and puts its warnings in boxes that wait for a click.
    pub(crate) fn open(program: impl ToString, mut command: Command, sandbox: &mut Sandbox) -> Result<Self> {
        let [terminal, user] = raw_terminal()?;
        command.stdin(user.try_clone()?).stdout(user.try_clone()?).stderr(user);
        sandbox.spawn(command)?;
        let pieces = read_pieces(terminal.try_clone()?);
        let deadline = Some(Instant::now() + PATIENCE);
        Ok(Self { program: program.to_string(), terminal, pieces, deadline, output: VecDeque::new() })
    }

    /// Lets the last request go unanswered for this much longer than usual.
    pub(crate) fn allow(&mut self, time: Duration) {
        self.deadline = Instant::now().checked_add(PATIENCE.saturating_add(time));
    }

    /// Gives up on the last request after this time.
    pub(crate) fn wait_at_most(&mut self, time: Duration) {
        self.deadline = Some(Instant::now() + time);
    }

    /// Sends a request. If the emulator has gone, the next answer says so, and why.
    pub fn send(&mut self, request: &str) {
        self.type_in(&format!("${request}#{:02x}\n", request.bytes().fold(0, u8::wrapping_add)));
    }

    /// The same, for a program that takes plain text.
    pub fn type_in(&mut self, text: &str) {
        self.deadline = Some(Instant::now() + PATIENCE);
        _ = self.terminal.write_all(text.as_bytes());
    }

    pub(crate) fn receive(&mut self) -> Result<Message> {
        while let Some(piece) = self.next_piece()? {
            if let Some(message) = Message::in_piece(&piece) {
                return Ok(message);
            }
            self.keep(piece.trim_start_matches('+').trim());
        }
        Ok(Message::Closed)
    }

    /// Sends a request that does not let the game run, and returns its answer.
    pub fn ask(&mut self, request: &str) -> Result<String> {
        self.send(request);
        match self.receive()? {
            Message::Reply(reply) => Ok(reply),
            Message::Game(line) => Err(Error::Garbled(format!("`{line}` as the answer to `{request}`"))),
            Message::Closed => Err(self.quit()),
        }
    }

    /// Like [`ask`](Self::ask), for an answer that is a number.
    pub fn ask_number(&mut self, request: &str) -> Result<u32> {
        let reply = self.ask(request)?;
        u32::from_str_radix(&reply, 16).map_err(|_| Error::Garbled(format!("`{reply}` as a number")))
    }

    /// Reads the memory of a paused game.
    pub(crate) fn read(&mut self, address: u32, bytes: usize) -> Result<Vec<u8>> {
        let mut contents = Vec::new();
        for offset in (0..bytes).step_by(BYTES_PER_REQUEST) {
            let (start, length) = (address as usize + offset, BYTES_PER_REQUEST.min(bytes - offset));
            let reply = self.ask(&format!("m{start:x},{length:x}"))?;
            let decoded = hex::decode(&reply).ok().filter(|decoded| decoded.len() == length);
            contents.extend(decoded.ok_or_else(|| Error::Garbled(format!("`{reply}` as memory")))?);
        }
        Ok(contents)
    }

    /// Writes to the RAM of a paused game.
    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        for (start, chunk) in (address..).step_by(BYTES_PER_REQUEST).zip(bytes.chunks(BYTES_PER_REQUEST)) {
            self.ask(&format!("M{start:x},{:x}:{}", chunk.len(), hex::encode(chunk)))?;
        }
        Ok(())
    }

    /// The next line or reply, or `None` once the program has ended.
    pub fn next_piece(&mut self) -> Result<Option<String>> {
        let time_left = self.deadline.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        match self.pieces.recv_timeout(time_left) {
            Ok(piece) => Ok(Some(piece)),
            Err(RecvTimeoutError::Disconnected) => Ok(None),
            Err(RecvTimeoutError::Timeout) => Err(self.unresponsive()),
        }
    }

    /// Remembers a line, to explain a failure with.
    pub fn keep(&mut self, line: &str) {
        if self.output.len() == LINES_KEPT {
            self.output.pop_front();
        }
        self.output.push_back(line.into());
    }

    /// The error for a program that has ended too soon.
    pub fn quit(&self) -> Error {
        Error::Quit { program: self.program.clone(), output: self.output() }
    }

    pub(crate) fn unresponsive(&self) -> Error {
        Error::Unresponsive { program: self.program.clone(), output: self.output() }
    }

    fn output(&self) -> String {
        Vec::from(self.output.clone()).join("\n").trim().into()
    }
}

/// Splits a program's output into lines and replies. A reply ends at its checksum, with no line break.
fn read_pieces(terminal: File) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut piece = Vec::new();
        // Reading fails once the program has ended.
        for byte in BufReader::new(terminal).bytes().map_while(io::Result::ok) {
            piece.push(byte);
            if matches!(piece[..], [.., b'\n'] | [.., b'#', _, _]) {
                _ = sender.send(String::from_utf8_lossy(&piece).into());
                piece.clear();
            }
        }
    });
    receiver
}

fn reply_in(piece: &str) -> Option<&str> {
    Some(piece.split_once('$')?.1.split_once('#')?.0)
}
