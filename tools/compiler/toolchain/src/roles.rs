//! The jobs that a build gives to the program that started it: wrapping rustc, bundling its output, and linking that.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use telson_linker::{GnuTools, Link};

const ROLE: &str = "TELSON_ROLE";
const WRAPPER: &str = "rustc";
const BUNDLER: &str = "bundler";
const LINKER: &str = "linker";
/// Names a folder in which the linker leaves its C and assembly.
pub const KEEP: &str = "TELSON_KEEP";
/// Names the [crate](crate::Lines::root_crate) whose users are compiled with line tables.
pub const LINES: &str = "TELSON_LINES";

/// If a build started this program, does the job that it was started for, and exits.
pub fn serve_as_linker_if_asked() {
    let arguments = env::args_os().skip(1).collect();
    let result = match env::var(ROLE).as_deref() {
        Ok(WRAPPER) => wrap_rustc(arguments),
        Ok(BUNDLER) => bundle(arguments),
        Ok(LINKER) => link(arguments),
        _ => return,
    };
    process::exit(result.unwrap_or_else(|error| {
        eprintln!("{error}");
        1
    }));
}

pub fn ask_to_wrap_rustc(cargo: &mut Command, program: &Path) {
    cargo.env(ROLE, WRAPPER).env("RUSTC_WRAPPER", program);
}

/// The linker frees nothing, so it gets a process of its own.
pub fn linker(program: &Path, link: &Link) -> serde_json::Result<Command> {
    let mut linker = Command::new(program);
    linker.env(ROLE, LINKER).arg(serde_json::to_string(link)?);
    Ok(linker)
}

fn link(arguments: Vec<OsString>) -> Result<i32, Box<dyn Error>> {
    let link: Link = serde_json::from_slice(arguments.first().ok_or("there is nothing to link")?.as_encoded_bytes())?;
    let scratch = tempfile::tempdir()?;
    link.run(&env::var_os(KEEP).map_or_else(|| scratch.path().to_owned(), PathBuf::from))?;
    Ok(0)
}

/// Is rustc's linker, but only puts the inputs in an archive. Linking them takes long, and Cargo would keep every
/// other build out of the cache meanwhile.
fn bundle(arguments: Vec<OsString>) -> Result<i32, Box<dyn Error>> {
    let output = arguments.iter().skip_while(|argument| *argument != "-o").nth(1).ok_or("rustc named no output")?;
    // rustc's `symbols.o` only asks a linker to keep public symbols, which ours does.
    let is_input = |path: &&Path| {
        path.extension().is_some_and(|extension| extension == "o" || extension == "rlib")
            && !path.ends_with("symbols.o")
    };
    let inputs = arguments.iter().map(Path::new).filter(is_input);
    // `ar` would add to the last build's.
    _ = fs::remove_file(output);
    Ok(GnuTools::find()?.command("ar").arg("qcSD").arg(output).args(inputs).status()?.code().unwrap_or(1))
}

/// Runs rustc. For the 68000, it names the bundler and takes out all that depends on a folder.
fn wrap_rustc(arguments: Vec<OsString>) -> Result<i32, Box<dyn Error>> {
    let (program, arguments) = arguments.split_first().ok_or("Cargo named no compiler")?;
    let mut rustc = Command::new(program);
    match Package::from_environment() {
        Some(package) if arguments.iter().any(|argument| argument == "--target") => {
            rustc.args(arguments.iter().map(|argument| package.stable_metadata(argument, arguments)));
            if has_lines(arguments) {
                // Only panics keep the short paths.
                rustc.args(["-Cdebuginfo=line-tables-only", "--remap-path-scope=macro"]);
            } else {
                rustc.arg("--remap-path-scope=macro,object");
            }
            rustc.args(package.path_mappings()).arg(joined("-Clinker=", env::current_exe()?, "")).env(ROLE, BUNDLER)
        }
        _ => rustc.args(arguments),
    };
    Ok(rustc.status()?.code().unwrap_or(1))
}

fn has_lines(arguments: &[OsString]) -> bool {
    let root = env::var(LINES).unwrap_or_default();
    let names_root = |pair: &[OsString]| {
        (pair[0] == "--crate-name" || pair[0] == "--extern")
            && pair[1].to_string_lossy().split('=').next() == Some(&root)
    };
    arguments.windows(2).any(names_root)
}

/// The package that rustc is about to compile.
struct Package {
    name: String,
    version: String,
    folder: OsString,
}

impl Package {
    fn from_environment() -> Option<Self> {
        let (name, version) = (env::var("CARGO_PKG_NAME").ok()?, env::var("CARGO_PKG_VERSION").ok()?);
        Some(Self { name, version, folder: env::var_os("CARGO_MANIFEST_DIR")? })
    }

    /// Cargo's `metadata` hashes the package's path, and decides the order and names of symbols.
    fn stable_metadata(&self, argument: &OsStr, all: &[OsString]) -> OsString {
        if !argument.as_encoded_bytes().starts_with(b"metadata=") {
            return argument.to_owned();
        }
        // The standard library may have its own copy of a package that the program uses too.
        let is_standard = all.iter().any(|argument| argument == "force-unstable-if-unmarked");
        format!("metadata={}-{}-{is_standard}", self.name, self.version).into()
    }

    /// Panics name their place as `PACKAGE/src/...`. The compiler's messages keep the real paths.
    fn path_mappings(&self) -> Vec<OsString> {
        let mapping = |from: &OsStr, to: &str| joined("--remap-path-prefix=", from, &format!("={to}"));
        let mut options = vec![mapping(&self.folder, &self.name)];
        options.extend(env::var_os("OUT_DIR").map(|folder| mapping(&folder, &format!("{}/generated", self.name))));
        options
    }
}

fn joined(start: &str, path: impl AsRef<OsStr>, end: &str) -> OsString {
    [start.as_ref(), path.as_ref(), end.as_ref()].into_iter().collect::<Vec<&OsStr>>().join(OsStr::new(""))
}
