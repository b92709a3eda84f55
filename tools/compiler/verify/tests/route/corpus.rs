//! Many programs give the same result on the host and the 68000. Each set is one build.

use std::fs;
use std::path::PathBuf;

use telson_verify::{CYCLE_LIMIT, Package, Profile, Run};

use crate::{generator, scratch_file, test_data, toolchain};

const GENERATED_PROGRAMS: u64 = 24;

#[test]
fn the_corpus_matches_as_games_are_built() {
    check_corpus(Profile::Game);
}

#[test]
fn the_corpus_matches_with_overflow_checks() {
    check_corpus(Profile::Checked);
}

#[test]
fn generated_programs_match_as_games_are_built() {
    compare("generated", &generated(), Profile::Game);
}

#[test]
fn generated_programs_match_with_overflow_checks() {
    compare("generated", &generated(), Profile::Checked);
}

fn check_corpus(profile: Profile) {
    let mut files: Vec<_> = fs::read_dir(test_data("corpus")).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    assert!(files.len() >= 60);
    let log: Vec<_> = compare("corpus", &files, profile).into_iter().flat_map(|run| run.log).collect();
    assert_eq!(log, [r#""beetle" @ 100% \ é; took Hit { damage: 3, at: (-20, 144) }"#]);
}

fn generated() -> Vec<PathBuf> {
    (0..GENERATED_PROGRAMS).map(|seed| scratch_file(&format!("seed_{seed}.rs"), &generator::program(seed))).collect()
}

/// Builds `files` as the modules of one crate, and runs the `check` of each on both sides.
fn compare(set: &str, files: &[PathBuf], profile: Profile) -> Vec<Run> {
    let names: Vec<_> = files.iter().map(|file| file.file_stem().unwrap().to_str().unwrap()).collect();
    let mut root = String::from("#![cfg_attr(target_arch = \"m68k\", feature(asm_experimental_arch))]\n");
    root.extend(files.iter().zip(&names).map(|(file, name)| format!("#[path = {file:?}]\npub mod {name};\n")));
    let checks: Vec<_> = names.iter().map(|name| format!("{name}::check")).collect();
    let package = Package::new(&scratch_file(&format!("{set}.rs"), &root), &checks, profile).unwrap();
    let (host, machine) =
        (package.build_for_host(&toolchain()).unwrap(), package.build_for_68000(&toolchain()).unwrap());

    let (mut runs, mut faults) = (Vec::new(), Vec::new());
    for (file, check) in files.iter().zip(0..) {
        match (host.run(check), machine.run(check, CYCLE_LIMIT)) {
            (Ok(expected), Ok(run)) if run.result == expected => runs.push(run),
            (host, m68000) => faults.push(format!("{}\n  host: {host:x?}\n  68000: {m68000:x?}", file.display())),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    runs
}
