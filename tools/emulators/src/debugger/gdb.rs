//! Answers GDB's remote protocol.

use std::io::{BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::probe::SP;
use super::{ADDRESS_MASK, Debugger, Stop, Wish};
use crate::Result;

const PACKET_BYTES: usize = 0x1000;
/// What GDB sends by itself at Ctrl+C.
const INTERRUPT: u8 = 3;
const REFUSAL: &str = "E01";

impl Debugger<'_> {
    /// Does what the GDB at the other end asks, until that leaves or the game ends.
    pub fn serve(mut self, gdb: &TcpStream) -> Result<()> {
        gdb.set_nodelay(true)?;
        let ((sender, requests), wish) = (mpsc::channel(), Mutex::new(Wish::Run));
        thread::scope(|scope| {
            scope.spawn(|| listen(gdb, sender, &wish));
            let (mut stop, wish) = (Stop::Arrived, || wish.lock().map_or(Wish::Leave, |wish| *wish));
            let mut answer_all = || {
                for request in requests.iter().take_while(|request: &String| request != "k") {
                    send(gdb, "+");
                    let reply = self.answer(&request, &mut stop, &wish)?.unwrap_or(REFUSAL.into());
                    send(gdb, &format!("${reply}#{:02x}", reply.bytes().fold(0, u8::wrapping_add)));
                    if stop == Stop::Ended || request == "D" {
                        break;
                    }
                }
                Ok(())
            };
            let result = answer_all();
            // GDB still has the last packet to acknowledge, and is the one to hang up.
            send(gdb, "+");
            _ = gdb.shutdown(if result.is_ok() { Shutdown::Write } else { Shutdown::Both });
            result
        })
    }

    /// `None` refuses a request, and an empty reply says that it is of an unknown kind.
    fn answer(&mut self, request: &str, stop: &mut Stop, wish: &dyn Fn() -> Wish) -> Result<Option<String>> {
        let (kind, rest) = request.split_at_checked(1).unwrap_or_default();
        let (numbers, data) = rest.split_once(':').unwrap_or((rest, ""));
        let numbers = Vec::from_iter(numbers.split([',', '=']).map_while(|it| u32::from_str_radix(it, 16).ok()));
        let done = |is_done: bool| is_done.then(|| "OK".to_owned());
        Ok(match (kind, &numbers[..]) {
            ("?", _) => Some(report(*stop).into()),
            // The capitals would also pass a signal on, and a game has no use for one.
            ("c" | "s", []) | ("C" | "S", [_]) if rest.len() <= 2 => {
                *stop = if kind.eq_ignore_ascii_case("c") { self.run_to(&[], wish)? } else { self.step(wish)? };
                Some(report(*stop).into())
            }
            ("g", _) => Some(hex::encode(self.registers()?.map(u32::to_be_bytes).as_flattened())),
            ("P", &[number, value]) if number as usize <= SP && !self.has_crashed => {
                self.probe.set_register(&mut self.session.link, number as usize, value)?;
                done(true)
            }
            ("P" | "G", _) => None,
            ("m", &[address, bytes]) if address <= ADDRESS_MASK || is_short(address) => {
                Some(hex::encode(self.read(address, (bytes as usize).min(PACKET_BYTES / 2))?))
            }
            ("M", &[address, _]) => {
                done(hex::decode(data).ok().map(|it| self.write(address, &it)).transpose()?.is_some())
            }
            ("m" | "M", _) => None,
            ("Z", &[0 | 1, address, _]) => done(address % 2 == 0 && self.add_breakpoint(address)),
            ("z", &[0 | 1, address, _]) => {
                self.breakpoints.remove(&address);
                done(true)
            }
            ("D" | "H", _) => done(true),
            _ if request.starts_with("qSupported") => Some(format!("PacketSize={PACKET_BYTES:x}")),
            _ if request == "qOffsets" => {
                Some(format!("Text={:x};Data={1:x};Bss={1:x}", self.session.decoder.moved_by, self.data_moved_by))
            }
            _ => Some(String::new()),
        })
    }
}

/// Whether an address is one of 16 bits that has had its sign extended.
fn is_short(address: u32) -> bool {
    address as i16 as u32 == address
}

/// As a signal, or an exit status.
fn report(stop: Stop) -> &'static str {
    match stop {
        Stop::Arrived => "S05",
        Stop::Interrupted => "S02",
        Stop::Crashed => "S06",
        Stop::Ended => "W00",
    }
}

/// If GDB has gone, the listener finds that out.
fn send(mut gdb: &TcpStream, text: &str) {
    _ = gdb.write_all(text.as_bytes());
}

/// Passes on the packets' contents. TCP has made their checksums needless.
fn listen(gdb: &TcpStream, requests: Sender<String>, wish: &Mutex<Wish>) {
    let make_wish = |new| _ = wish.lock().map(|mut wish| *wish = new);
    let mut bytes = BufReader::new(gdb).bytes().map_while(std::io::Result::ok);
    while let Some(byte) = bytes.next() {
        if byte == INTERRUPT {
            make_wish(Wish::Interrupt);
        } else if byte == b'$' {
            let request = bytes.by_ref().take_while(|&byte| byte != b'#').take(PACKET_BYTES).map(char::from).collect();
            make_wish(Wish::Run);
            _ = requests.send(request);
        }
    }
    make_wish(Wish::Leave);
}
