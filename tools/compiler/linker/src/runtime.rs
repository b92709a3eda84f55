//! The assembly and the section rules that every program is linked with. Their folders are links, so that the crate's
//! package has them.

/// A program keeps only the sections that it, or its memory map, refers to.
pub const ASSEMBLY: &str = concat!(
    include_str!("../asm/start.s"),
    include_str!("../asm/exceptions.s"),
    include_str!("../asm/arithmetic.s"),
    include_str!("../asm/memory.s")
);
pub const SECTIONS: &str = include_str!("../scripts/sections.ld");

/// The routines written in assembly. They take the place of those in `compiler_builtins`.
pub fn routines() -> impl Iterator<Item = &'static str> {
    let declarations = ASSEMBLY.lines().filter_map(|line| line.strip_prefix("\troutine\t"));
    declarations.filter_map(|rest| rest.split_whitespace().next())
}
