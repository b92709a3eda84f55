//! Finds `tas`, which the assembler accepts but the machines do not.

use crate::lower::FUNCTION_LABEL;

/// The label of the first function that has a `tas` instruction.
pub fn first_user(assembly: &str) -> Option<&str> {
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
