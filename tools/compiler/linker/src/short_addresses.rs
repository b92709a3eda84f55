//! Reaches statics through addresses of 16 bits, which saves four cycles and two bytes each time.
//!
//! Such an address reaches the last 32 KiB of the address space. The machine's RAM repeats every 64 KiB, and
//! `megadrive.ld` starts the statics at an earlier copy of those 32 KiB. So each has a second address, which is short.

use crate::lower::Static;

/// From the address that a static is linked at to its short one.
const DISTANCE: &str = "-0xFF0000";
/// Less a little for the statics of the runtime's assembly.
const REACH: u32 = 31 << 10;
/// These take an address as a value, and a static must have only one of those.
const TAKE_ADDRESSES: [&str; 4] = ["lea", "pea", "jsr", "jmp"];

/// Leaves the assembly as it is if the statics are too large.
pub fn apply(assembly: String, statics: &[Static]) -> String {
    if statics.iter().map(|variable| u64::from(variable.room)).sum::<u64>() > REACH.into() {
        return assembly;
    }
    let shortened = |operand: &str| {
        let address = operand.strip_suffix(".l").unwrap_or(operand);
        let (label, offset) = address.split_once('+').unwrap_or((address, "0"));
        let is_static = offset.parse::<u16>().is_ok() && statics.iter().any(|variable| variable.label == label);
        if is_static { format!("(short{label}+{offset}).w") } else { operand.to_owned() }
    };
    // The assembler would fold the distance into a field too small for it, but leaves a weak symbol to the linker.
    let define =
        |Static { label, .. }: &Static| format!("\t.weak short{label}\n\t.set short{label}, {label}{DISTANCE}\n");
    let rewrite = |line: &str| match line.strip_prefix('\t').and_then(|line| line.split_once(' ')) {
        Some((mnemonic, operands)) if !mnemonic.starts_with('.') && !TAKE_ADDRESSES.contains(&mnemonic) => {
            format!("\t{mnemonic} {}\n", Vec::from_iter(operands.split(',').map(shortened)).join(","))
        }
        _ => format!("{line}\n"),
    };
    assembly.lines().map(rewrite).chain(statics.iter().map(define)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = "\tmove.w .Lv1+6,.Lv1\n\tlea .Lv1,%a0\n\tadd.l #.Lv1,%d0\n\tclr.b .Lv12\n\t.long .Lv1\n";

    #[test]
    fn only_reads_and_writes_of_statics_in_reach_are_shortened() {
        let with_room = |room| apply(CODE.into(), &[Static { label: ".Lv1".into(), room }]);
        assert!(with_room(REACH).starts_with(&CODE.replace(".Lv1+6,.Lv1", "(short.Lv1+6).w,(short.Lv1+0).w")));
        assert_eq!(with_room(REACH + 1), CODE);
    }
}
