//! Links a stand-in for a game with the real memory map.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// Bytes of each kind that the program needs, besides four of code and four of filled statics.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub constants: usize,
    pub zeroed: usize,
    pub stack: usize,
}

impl Sizes {
    pub const SMALL: Self = Self { constants: 1, zeroed: 100, stack: 500 };
}

/// Returns the ELF file's path, or the linker's messages.
pub fn link(folder: &TempDir, Sizes { constants, zeroed, stack }: Sizes) -> Result<PathBuf, String> {
    let source = format!(
        r#"
        .section .vectors, "a"
        .fill 64, 4, 0
        .text
        .globl __m68k_rt_reset, __m68k_rt_exceptions
        .type _ZN4game4play17h0123456789abcdefE, @function
        __m68k_rt_reset: __m68k_rt_exceptions: _ZN4game4play17h0123456789abcdefE:
        nop
        rts
        .size _ZN4game4play17h0123456789abcdefE, 4
        .section .rodata
        .fill {constants}, 1, 0x5A
        .data
        LIVES: .ascii "five"
        .bss
        .space {zeroed}
        "#
    );
    fs::write(folder.path().join("game.s"), source).unwrap();
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../linker");
    let output = Command::new("m68k-linux-gnu-gcc")
        .args(["-m68000", "-nostdlib", "-static", "-Wl,--build-id=none,-z,noexecstack"])
        .arg(format!("-Wl,--defsym=__stack_needed={stack}"))
        .args(["game.s", "-o", "game.elf", "-Tmegadrive.ld", "-L"])
        .arg(scripts)
        .current_dir(folder)
        .output()
        .expect("the cross compiler is installed");
    if output.status.success() {
        Ok(folder.path().join("game.elf"))
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}
