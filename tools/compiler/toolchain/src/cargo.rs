//! The Cargo commands.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::linking::digest;
use crate::{Build, Error, Program, Toolchain, cache_directory, roles, sources};

/// The linker needs the whole program as one module.
const PROFILE: &[&str] = &["opt-level=3", "lto='fat'", "codegen-units=1", "panic='abort'", "debug=false"];

/// For every crate. The 68000 has no vectors.
const RUST_FLAGS: &[&str] = &["-Cno-vectorize-loops", "-Cno-vectorize-slp"];

/// With no cache to gain from, unrolling a longer loop saves a 68000 little, and costs much ROM and time to compile.
const WHOLE_PROGRAM_FLAGS: &[&str] = &["-Cllvm-args=-unroll-full-max-count=4"];

/// Every function stays whole, under a name that has its generic arguments.
const OUTLINE_FLAGS: &[&str] = &[
    "--emit=llvm-ir",
    "-Copt-level=0",
    "-Cdebug-assertions=no",
    "-Cno-prepopulate-passes",
    "-Cpasses=name-anon-globals",
    "-Csymbol-mangling-version=v0",
    "-Zinline-mir=no",
    "-Zshare-generics=no",
    "-Awarnings",
];

/// Asks for the package's binary, and for JSON that says where it is.
const BINARY: &[&str] = &["--bins", "--message-format=json-render-diagnostics"];

impl Toolchain {
    /// Builds a program. Messages from the compilers go to standard error.
    pub fn build(&self, build: &Build) -> Result<Program, Error> {
        let manifest = std::path::absolute(build.manifest).map_err(Error::at(build.manifest))?;
        let mut cargo = self.cargo_for_68000("rustc", &manifest);
        cargo.args(BINARY).args(["--features", &build.features.join(",")]);
        cargo.env("DEFMT_LOG", "info").envs(build.environment.iter().copied());
        cargo.env(roles::LINES, build.lines.map_or("", |lines| lines.root_crate));
        // Cargo would confuse packages of one name in different folders.
        cargo.arg("--").arg(format!("-Clink-arg=--folder={}", digest(&manifest))).args(WHOLE_PROGRAM_FLAGS);

        let bundle = executable(&run(&mut cargo, "the build for the 68000")?, &manifest)?;
        // Cargo keeps a build for each set of features, so a change between them need not link again either.
        let elf = bundle.with_file_name(digest(build.features)).with_extension("elf");
        self.link(bundle, build, &elf)?;
        Program::read(&elf)
    }

    /// Compiles a library that a package depends on, given its name and folder, with no optimisation. Returns the file of
    /// its LLVM IR, as text.
    pub fn outline(
        &self,
        manifest: &Path,
        (library, folder): (&str, &Path),
        environment: &[(&str, &str)],
    ) -> Result<PathBuf, Error> {
        let mut cargo = self.cargo_for_68000("rustc", manifest);
        cargo.args(["--lib", "--package", library, "--message-format=json-render-diagnostics"]);
        cargo.env("DEFMT_LOG", "info").envs(environment.iter().copied()).arg("--").args(OUTLINE_FLAGS);
        let messages = run(&mut cargo, "the build for the 68000")?;
        // Its IR is beside its metadata, and Cargo does not list it. It may be ready before the crates that it uses are.
        let is_own = |file: Option<&str>| file.and_then(|file| Path::new(file).parent()) == Some(folder);
        let own = parsed(&messages).filter(|message| is_own(message["manifest_path"].as_str()));
        let mut products = own.filter_map(|message| message["filenames"].as_array().cloned()).flatten();
        let ir = products.rfind(|file| file.as_str().is_some_and(|file| file.ends_with(".rmeta"))).and_then(|file| {
            let metadata = Path::new(file.as_str()?);
            Some(metadata.with_file_name(metadata.file_name()?.to_str()?.strip_prefix("lib")?).with_extension("ll"))
        });
        ir.ok_or_else(|| Error::NoBinary(manifest.into()))
    }

    /// Builds the same kind of package for the host, in the `dev` profile, and returns the executable.
    pub fn build_for_host(&self, manifest: &Path) -> Result<PathBuf, Error> {
        executable(&run(cargo("build", manifest).args(BINARY), "the build for the host")?, manifest)
    }

    /// Runs Clippy as for the 68000, with warnings as errors. `arguments` choose packages and features.
    pub fn clippy(&self, manifest: &Path, arguments: &[&str]) -> Result<(), Error> {
        let mut cargo = self.cargo_for_68000("clippy", manifest);
        run(cargo.args(arguments).args(["--", "-D", "warnings"]), "Clippy for the 68000").map(drop)
    }

    fn cargo_for_68000(&self, subcommand: &str, manifest: &Path) -> Command {
        let mut cargo = cargo(subcommand, manifest);
        cargo.args(["--release", "-Zbuild-std=core,alloc", "-Zjson-target-spec", "--target"]).arg(&self.target_file);
        cargo.args(PROFILE.iter().map(|setting| format!("--config=profile.release.{setting}")));
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", &self.library).env("CARGO_ENCODED_RUSTFLAGS", RUST_FLAGS.join("\x1F"));
        roles::ask_to_wrap_rustc(&mut cargo, &self.linker);
        cargo
    }
}

/// Builds a package's binary as WebAssembly, in its `release` profile, and returns the file.
///
/// The standard library is compiled from the source that the 68000 needs anyway, so there is no target to install.
pub fn build_for_web(manifest: &Path, features: &[&str], environment: &[(&str, &str)]) -> Result<PathBuf, Error> {
    let mut cargo = cargo("rustc", manifest);
    cargo.args([
        "--release",
        "-Zbuild-std=std,panic_abort",
        "-Zbuild-std-features=",
        "--target=wasm32-unknown-unknown",
    ]);
    cargo.args(BINARY).args(["--features", &features.join(",")]).envs(environment.iter().copied());
    cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", sources::standard_library(&sources::sysroot()?)?);
    // A panic's message would tell players where the maker's home is.
    let home = dirs::home_dir().map(|home| format!("\x1F--remap-path-prefix={}=~", home.display()));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", format!("--remap-path-scope=macro,object{}", home.unwrap_or_default()));
    // As much as a desktop's main thread has.
    cargo.args(["--", "-Clink-arg=-zstack-size=8388608"]);
    executable(&run(&mut cargo, "the build for the web")?, manifest)
}

/// Final products go beside the manifest, and all else into the shared cache.
fn cargo(subcommand: &str, manifest: &Path) -> Command {
    let mut cargo = sources::rust_tool("cargo");
    // Cargo looks for its configuration from the current folder upwards.
    let manifest = &std::path::absolute(manifest).unwrap_or_else(|_| manifest.into());
    cargo.current_dir(manifest.with_file_name(""));
    cargo.args([subcommand, "--manifest-path"]).arg(manifest).env("RUSTC_BOOTSTRAP", "1");
    cargo.env("CARGO_TARGET_DIR", manifest.with_file_name("target"));
    cargo.env("CARGO_BUILD_BUILD_DIR", cache_directory().join("build"));
    cargo
}

/// Returns the command's standard output.
fn run(cargo: &mut Command, job: &'static str) -> Result<String, Error> {
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.map_err(|source| Error::MissingRust { program: "cargo", source })?;
    if !output.status.success() {
        return Err(Error::Cargo(job));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn parsed(messages: &str) -> impl DoubleEndedIterator<Item = serde_json::Value> {
    messages.lines().filter_map(|line| serde_json::from_str(line).ok())
}

fn executable(messages: &str, manifest: &Path) -> Result<PathBuf, Error> {
    let executable = parsed(messages).find_map(|message| message["executable"].as_str().map(PathBuf::from));
    executable.ok_or_else(|| Error::NoBinary(manifest.into()))
}
