//! `telson verify`. The corpus of programs is in `tools/compiler/verify`.

use std::fs;

use crate::common::{Telson, telson};
use tempfile::TempDir;

fn verify(folder: &TempDir, result: &str) -> Telson {
    let file = folder.path().join("my check.rs");
    fs::write(&file, format!("#![no_std]\npub fn check() -> u32 {{ {result} }}\n")).unwrap();
    telson("verify", file)
}

#[test]
fn it_ends_with_both_results_and_fails_if_they_differ() {
    let folder = TempDir::new().unwrap();
    let output = verify(&folder, "(1..=core::hint::black_box(100)).sum()").succeeds();
    assert!(output.lines().last().unwrap().starts_with("host=0x000013ba m68000=0x000013ba cycles="), "{output}");
    assert!(verify(&folder, "usize::BITS").fails().contains("disagree"));
    assert!(telson("verify", folder.path().join("absent.rs")).fails().contains("absent.rs"));
}

#[test]
fn what_a_68000_cannot_run_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let refusal = |source: &str| {
        let file = folder.path().join("refused.rs");
        fs::write(&file, format!("#![no_std]\n#![feature(asm_experimental_arch, portable_simd)]\n{source}")).unwrap();
        telson("verify", file).fails()
    };
    let vectors = refusal(
        "use core::{hint::black_box, simd::u32x4};
        #[inline(never)] fn doubled(lanes: &mut u32x4) { *lanes += *lanes }
        pub fn check() -> u32 { let mut lanes = u32x4::splat(2); doubled(black_box(&mut lanes)); lanes[1] }",
    );
    assert!(vectors.contains("`program::check` uses") && vectors.contains("<4 x i32>"), "{vectors}");
    let for_68020 = refusal(r#"pub fn check() -> u32 { unsafe { core::arch::asm!("extb.l %d0") }; 0 }"#);
    assert!(for_68020.contains("needs 68020"), "{for_68020}");
}
