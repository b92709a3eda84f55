//! `telson doctor` and `telson completions`.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::common::{assert_mentions, checkout, telson};

#[test]
fn the_doctor_passes_a_computer_that_runs_these_tests() {
    assert_mentions(&telson("doctor", "--system=debian").succeeds(), &["found    Rust", "found    mame"]);
}

#[test]
fn the_doctor_gives_each_system_its_commands() {
    let nothing = TempDir::new().unwrap();
    for (system, command) in [
        ("debian", "sudo apt install gcc-m68k-linux-gnu"),
        ("wsl", "sudo apt install gcc-m68k-linux-gnu"),
        ("fedora", "sudo dnf install gcc-m68k-linux-gnu"),
        ("arch", "yay -S m68k-elf-gcc"),
        ("macos", "brew install m68k-elf-gcc"),
    ] {
        let output = telson("doctor", "--system").args([system]).0.env("PATH", nothing.path()).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert_mentions(&report, &["missing  m68k-linux-gnu-gcc", command]);
        assert_eq!(report.contains("Only Debian's commands have been tried"), system != "debian");
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn a_gcc_of_an_unknown_release_is_refused_by_the_doctor_and_by_a_build() {
    let folder = TempDir::new().unwrap();
    for gcc in ["m68k-linux-gnu-gcc", "m68k-elf-gcc"].map(|name| folder.path().join(name)) {
        fs::write(&gcc, "#!/bin/sh\necho 99.1.0").unwrap();
        fs::set_permissions(&gcc, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let build = telson("build", checkout("examples/crowd")).option("--target", "megadrive");
    for mut command in [telson("doctor", "--system=debian"), build] {
        command.0.env("PATH", format!("{}:{}", folder.path().display(), env::var("PATH").unwrap()));
        assert_mentions(&command.fails(), &["gcc is release 99.1.0", "GCC 12 to"]);
    }
}

#[test]
fn bash_completes_an_options_values() {
    let script = telson("completions", "bash").succeeds()
        + r#"COMP_WORDS=(telson run --target am) COMP_CWORD=3; _telson telson am --target; echo "${COMPREPLY[@]}""#;
    assert_eq!(Command::new("bash").args(["-c", &script]).output().unwrap().stdout, b"amiga\n");
}
