//! Promises about whole builds.

use std::path::{Path, PathBuf};

use telson_toolchain::{Build, MemoryMap};
use telson_verify::{CYCLE_LIMIT, Package, Profile};

use crate::{scratch_file, toolchain};

const LIBRARY: &str = r#"#![no_std]
use core::any::TypeId;
use core::hint::black_box;
pub fn work() -> u8 { black_box(TypeId::of::<Own>()); black_box([1u8, 2])[black_box(1)] }
pub struct Own;
"#;

const PROGRAM: &str = r#"#![no_std]
#![no_main]
#[used] #[unsafe(no_mangle)] static mut UNTOUCHED: u16 = 0;
#[unsafe(no_mangle)] extern "C" fn __m68k_rt_start_machine() {}
#[unsafe(no_mangle)] extern "C" fn __m68k_rt_handle_exception() {}
#[unsafe(no_mangle)] extern "C" fn __m68k_rt_main() -> u8 { library::work() + u8::from(cfg!(feature = "extra")) }
#[panic_handler] fn panic(info: &core::panic::PanicInfo) -> ! { loop { core::hint::black_box(info); } }
"#;

/// A program and, outside its workspace, a library: the shape of a launcher and its game.
fn project(folder: &str) -> PathBuf {
    let package = |name| format!("[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n");
    let extras = "[features]\nextra = []\n[dependencies]\nlibrary.path = '../library'\n";
    scratch_file(&format!("{folder}/library/Cargo.toml"), &package("library"));
    scratch_file(&format!("{folder}/library/src/lib.rs"), LIBRARY);
    scratch_file(&format!("{folder}/launcher/src/main.rs"), PROGRAM);
    scratch_file(&format!("{folder}/launcher/Cargo.toml"), &(package("launcher") + extras))
}

fn build(manifest: &Path, features: &[&str]) -> Vec<u8> {
    let memory_map = &MemoryMap::new(include_str!("../../../../../linker/megadrive.ld"), "").with_short_addresses();
    toolchain().build(&Build { manifest, memory_map, features, environment: &[], lines: None }).unwrap().elf().into()
}

#[test]
fn the_same_input_gives_the_same_bytes_in_any_folder() {
    let (here, there) = (project("here"), project("over there/é=1"));
    let elf = build(&here, &[]);
    assert!(elf == build(&there, &[]));
    assert!(elf != build(&here, &["extra"]));
    for text in ["library/src/lib.rs", "UNTOUCHED"] {
        assert!(elf.windows(text.len()).any(|bytes| bytes == text.as_bytes()), "{text}");
    }
}

#[test]
fn a_program_is_linked_again_just_when_it_has_changed() {
    let manifest = &project("again");
    let build = Build { manifest, memory_map: &MemoryMap::BARE, features: &[], environment: &[], lines: None };
    let link = || {
        let program = toolchain().build(&build).unwrap();
        (program.path().metadata().unwrap().modified().unwrap(), program.elf().to_vec())
    };
    let first = link();
    assert!(link() == first);
    scratch_file("again/library/src/lib.rs", &LIBRARY.replace("1u8, 2", "1u8, 3"));
    assert!(link().1 != first.1);
}

#[test]
fn the_stack_that_is_reserved_covers_what_is_used() {
    let source = "use core::hint::black_box;
        #[inline(never)] fn leaf(seed: u8) -> u32 { black_box([seed; 3000])[7].into() }
        #[inline(never)] fn middle(seed: u8) -> u32 {
            let first = black_box(&[seed; 5000])[1];
            let second = black_box(&[first; 5000])[2];
            black_box(leaf as fn(u8) -> u32)(second) + 1
        }
        pub fn check() -> u32 { middle(black_box(1)) }";
    let package = Package::new(&scratch_file("deep.rs", source), &["check"], Profile::Game).unwrap();
    let machine = package.build_for_68000(&toolchain()).unwrap();
    let (used, reserved) =
        (machine.run(0, CYCLE_LIMIT).unwrap().stack, machine.program().symbol("__stack_needed").unwrap());
    assert!((8000..9000).contains(&used), "the two arrays in `middle` share a place, but {used} bytes were used");
    assert!((used..used + 4000).contains(&reserved), "{used} bytes used, {reserved} reserved");
}
