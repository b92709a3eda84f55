//! Proves that arguments in registers are still there when their function takes them. GCC does not know of them until then.

use crate::lower::{ARGUMENTS_MARK, FUNCTION_LABEL};

/// The label of the first function that names such a register too early, other than to save it.
pub fn first_spoiler(assembly: &str) -> Option<&str> {
    let (mut function, mut earlier) = (None, Vec::new());
    for line in assembly.lines() {
        if let Some(label) = line.strip_suffix(':').filter(|label| label.starts_with(FUNCTION_LABEL)) {
            function = Some(label);
            earlier.clear();
        } else if let Some(registers) = line.trim_start().strip_prefix(ARGUMENTS_MARK) {
            let spoils = |line: &&str| registers.split_whitespace().any(|name| line.contains(&format!("%{name}")));
            if earlier.iter().any(spoils) {
                return function;
            }
        } else if !line.ends_with("(%sp)") {
            earlier.push(line);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_register_may_be_saved_before_the_mark_but_not_set() {
        let function = |start: &str| format!(".Lfunction3:\n\t{start}\n\t{ARGUMENTS_MARK} d0 a2\n\tmoveq #1,%d0\n");
        assert_eq!(first_spoiler(&function("move.l %a2,-(%sp)").repeat(2)), None);
        assert_eq!(first_spoiler(&function("moveq #0,%d1")), None);
        assert_eq!(first_spoiler(&function("lea table,%a2")), Some(".Lfunction3"));
    }
}
