//! Checks GCC's output for what the assembler accepts but the machines do not.

use crate::lower::FUNCTION_LABEL;

/// The labels of the functions that access a word or a long at an odd offset into an even place.
///
/// `rtl` is a dump of GCC's instructions, where `+1 S2 A8]` is two bytes at offset one.
pub fn misaligned(rtl: &str) -> Vec<&str> {
    let is_misaligned = |line: &str| {
        let before_sizes = [" S2 A8]", " S4 A8]", " S8 A8]"].into_iter().flat_map(|size| line.match_indices(size));
        before_sizes.map(|(end, _)| &line[..end]).any(|before| before.ends_with(['1', '3', '5', '7', '9']))
    };
    let functions = rtl.split("\n;; Function ").skip(1).filter(|function| function.lines().any(is_misaligned));
    functions
        .filter_map(|function| function.split(['(', ',']).nth(1))
        .map(|name| name.trim_start_matches('*'))
        .collect()
}

/// The label of the first function that has a `tas` instruction.
pub fn first_with_tas(assembly: &str) -> Option<&str> {
    let mut function = "";
    assembly.lines().find_map(|line| {
        if line.starts_with(FUNCTION_LABEL) {
            function = line.trim_end_matches(':');
        }
        has_tas(line).then_some(function)
    })
}

fn has_tas(line: &str) -> bool {
    let code = line.split('|').next().unwrap_or_default();
    let mut mnemonics = code.split([';', ':']).filter_map(|statement| statement.split_whitespace().next());
    mnemonics.any(|mnemonic| ["tas", "tas.b", "tasb"].iter().any(|tas| mnemonic.eq_ignore_ascii_case(tas)))
}
