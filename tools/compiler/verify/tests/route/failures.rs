//! What `verify` says about programs that agree, differ, crash, hang or do not build.

use telson_verify::{Error, Package, Profile, verify};

use crate::{scratch_file, toolchain};

const FAULTY: &str = r#"
use core::hint::black_box;
pub fn panics() -> u32 { [1, 2][black_box(2)] }
pub fn overflows() -> u32 { black_box(u32::MAX) + 1 }
pub fn hangs() -> u32 { loop { black_box(()) } }
pub fn misaligned() -> u32 { unsafe { black_box([0u32; 2].as_ptr().byte_add(1)).read_volatile() } }
pub fn strays() -> u32 { unsafe { black_box(0x80_0000 as *const u32).read_volatile() } }
pub fn recurses() -> u32 { black_box([0u8; 4000]); black_box(recurses as fn() -> u32)() + 1 }
"#;

#[test]
fn a_program_in_an_awkward_folder_is_verified() {
    let source = "#![no_std]
        extern crate alloc;
        fn six() -> u32 { heapless::Vec::<u32, 2>::from_array([2, 3]).iter().product() }
        mod inner { pub fn answer() -> u32 { crate::six() * *alloc::boxed::Box::new(7) } }
        pub fn check() -> u32 { inner::answer() }";
    let report = verify(&toolchain(), &scratch_file("Zoë's \"new\" game/my check.rs", source)).unwrap();
    assert!(report.matches());
    assert_eq!(report.to_string(), format!("host=0x0000002a m68000=0x0000002a cycles={}", report.cycles));
}

#[test]
fn a_difference_is_reported() {
    let source = "pub fn check() -> u32 { u32::from_ne_bytes(core::hint::black_box([1, 2, 3, 4])) }";
    let report = verify(&toolchain(), &scratch_file("byte_order.rs", source)).unwrap();
    assert_eq!((report.m68000, report.matches()), (0x0102_0304, cfg!(target_endian = "big")));
}

#[test]
fn faults_are_named_and_placed() {
    let expectations = [
        ("panics", ["index out of bounds: the len is 2 but the index is 2", "faulty.rs:3"]),
        ("overflows", ["attempt to add with overflow", "faulty.rs:4"]),
        ("hangs", ["had not returned on the 68000 after 8000000 cycles", "program::hangs"]),
        ("misaligned", ["address error", "program::misaligned"]),
        ("strays", ["address 0x800000", "program::strays"]),
        ("recurses", ["stack overflow", "program::recurses"]),
    ];
    let checks = expectations.map(|(check, _)| check);
    let package = Package::new(&scratch_file("faulty.rs", FAULTY), &checks, Profile::Checked).unwrap();
    let machine = package.build_for_68000(&toolchain()).unwrap();
    for ((check, phrases), index) in expectations.into_iter().zip(0..) {
        let message = machine.run(index, 8_000_000).unwrap_err().to_string();
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{check}: {message}");
    }
    assert!(matches!(package.build_for_host(&toolchain()).unwrap().run(0), Err(Error::HostFailed(_))));
}

#[test]
fn a_program_that_does_not_compile_is_an_error() {
    let error = verify(&toolchain(), &scratch_file("mistyped.rs", "pub fn check() -> u32 { true }")).unwrap_err();
    assert_eq!(error.to_string(), "the build for the 68000 failed; the compiler's messages are above");
}

#[test]
fn a_missing_file_is_named() {
    let error = verify(&toolchain(), "no such program.rs".as_ref()).unwrap_err();
    assert!(error.to_string().starts_with("no such program.rs: "), "{error}");
}
