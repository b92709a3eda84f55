//! `telson debug`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure};
use signal_hook::consts::SIGINT;
use telson_emulators::{Debugger, find_program};
use telson_host::Input;
use telson_machine::{Machine, Tracing, files, say};

use crate::arguments::{DebugArguments, RunArguments};
use crate::run;

/// The names that a GDB for the 68000 goes by.
pub const GDBS: &[&str] = &["gdb-multiarch", "m68k-elf-gdb", "m68k-linux-gnu-gdb"];
/// What an editor looks for, before it starts its own GDB.
pub const WAITING: &str = "Waiting for gdb";
const GLANCE: Duration = Duration::from_millis(20);

pub fn run(arguments: DebugArguments) -> Result<()> {
    let DebugArguments { play, input, frames, headless, port, gdb: gdb_arguments } = arguments;
    let arguments = RunArguments::from(play);
    arguments.check()?;
    let Some(machine) = arguments.target.machine() else {
        bail!(
            help = "A game's tests run under any debugger for Rust.",
            "--target {} has no emulator",
            arguments.target.id()
        );
    };
    let gdb = port.is_none().then(|| find_program(installed_gdb().unwrap_or(GDBS[0]))).transpose()?;
    let input = input.map(Input::load).transpose().into_diagnostic()?;
    let frames = frames.or(input.as_ref().map(|input| input.last_frame().max(1)));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0)));
    let listener = listener.into_diagnostic().wrap_err("cannot listen for gdb")?;
    let address = listener.local_addr().into_diagnostic()?;

    let game = run::open(&arguments)?.with_lines();
    let mut build = machine.build(&game, Tracing::Off)?;
    if let Some(frames) = frames {
        build = build.replaying(&input.unwrap_or_default().replay(frames))?;
    }
    let elf = game.folder.join(elf_path(machine));
    files::write(&elf, build.program.elf())?;

    // Input that is played back starts with no save, as it was recorded.
    let saves = arguments.save_folder(&game).filter(|_| arguments.names_saves() || frames.is_none() && !headless);
    build.debug(arguments.options(saves.as_deref()), !headless, |debugger: Debugger| {
        let Some(gdb) = gdb else {
            say(format_args!("{WAITING} on {address}, with the program {}", elf.display()));
            return Ok(debugger.serve(&listener.accept().into_diagnostic()?.0)?);
        };
        let mut gdb = start_gdb(&gdb, &elf, &address.to_string(), &gdb_arguments)?;
        let served = connection(&listener, &mut gdb)?.map(|stream| debugger.serve(&stream)).transpose();
        let status = gdb.wait().into_diagnostic()?;
        served?;
        ensure!(status.success(), "gdb ended with {status}");
        Ok(())
    })
}

/// Where the program is left for GDB, in the game's folder.
pub fn elf_path(machine: &Machine) -> String {
    format!("target/telson/{}/debug.elf", machine.id)
}

pub fn installed_gdb() -> Option<&'static str> {
    GDBS.iter().copied().find(|name| find_program(name).is_ok())
}

fn start_gdb(gdb: &Path, elf: &Path, address: &str, more: &[String]) -> Result<Child> {
    // Ctrl+C reaches both, and is GDB's to act on.
    signal_hook::flag::register(SIGINT, Arc::default()).into_diagnostic()?;
    let mut command = Command::new(gdb);
    command.args(["-quiet", "-ex", "set confirm off", "-ex", &format!("target remote {address}")]);
    command.args(more).arg("--se").arg(elf).spawn().map_err(files::cannot("run", gdb))
}

/// `None` if GDB ends without calling.
fn connection(listener: &TcpListener, gdb: &mut Child) -> Result<Option<TcpStream>> {
    listener.set_nonblocking(true).into_diagnostic()?;
    while gdb.try_wait().into_diagnostic()?.is_none() {
        match listener.accept() {
            Ok((stream, _)) => return stream.set_nonblocking(false).map(|()| Some(stream)).into_diagnostic(),
            Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(GLANCE),
            Err(error) => return Err(error).into_diagnostic(),
        }
    }
    Ok(None)
}
