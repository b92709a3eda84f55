//! Quicker forms of single instructions.

use super::listing::{Listing, Step};
use super::parts::{Parts, Register, Size};

pub fn improve(listing: &mut Listing) {
    let own = listing.saved() | Parts::SCRATCH;
    for place in 0..listing.steps.len() {
        let steps = &listing.steps[..=place];
        if let Some(copy) = test_by_copying(&steps[place], own) {
            listing.replace(place, [copy]);
        } else if repeats_a_test(steps) {
            listing.replace(place, []);
        } else if let Some((register, start)) = place_to_clear(steps) {
            listing.replace(place, []);
            let line = &mut listing.lines[listing.steps[start].line];
            let clear = format!("\tmoveq #0,{}\n", register.name());
            *line = format!("{clear}{}", line.trim_start_matches(&clear)).into();
        }
    }
}

/// Comparing an address with zero takes 10 cycles, and copying it to an idle data register sets the same flags in 4.
fn test_by_copying(step: &Step, own: Parts) -> Option<String> {
    let Step { instruction: test, wanted_after, .. } = step;
    let is_of_address = Register::named(test.target).is_some_and(|register| !register.is_data());
    if !(test.name == "cmp" && test.source == "#0" && is_of_address) {
        return None;
    }
    let idle = own.registers().find(|register| register.is_data() && !wanted_after.meets(register.whole()))?;
    Some(format!("move.l {},{}", test.target, idle.name()))
}

/// GCC tests what it has read from volatile memory, though the read has set the flags.
fn repeats_a_test(steps: &[Step]) -> bool {
    let [.., Step { instruction: load, .. }, Step { instruction: test, has_label: false, .. }] = steps else {
        return false;
    };
    let is_of_the_same = load.data_target().is_some() && (load.target, load.size) == (test.target, test.size);
    load.is_plain && (load.name, test.name) == ("move", "tst") && is_of_the_same
}

/// If the last step masks off the top of a register, the earlier one before which clearing it all would do, in 4 cycles.
fn place_to_clear(steps: &[Step]) -> Option<(Register, usize)> {
    let last = steps.last().filter(|step| step.instruction.name == "and" && !step.wanted_after.meets(Parts::FLAGS))?;
    let (register, mask) = (last.instruction.data_target()?, last.instruction.constant()?);
    let kept = [0xFF, 0xFFFF].contains(&mask).then(|| register.parts(Size::of_bits(mask as u32)))?;
    let top = register.parts(last.instruction.size) - kept;
    for (place, pair) in steps.windows(2).enumerate().rev() {
        let [step, next] = pair else { break };
        let is_in_the_way = step.instruction.writes.meets(top) || step.wanted_after.meets(top);
        if next.has_label || !step.instruction.is_plain || is_in_the_way {
            break;
        }
        if !step.wanted_before.meets(register.whole()) {
            return (!step.wanted_before.meets(Parts::FLAGS)).then_some((register, place));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::tests::polished;

    fn is_left_alone(code: &str) -> bool {
        polished([code]) == [code]
    }

    #[test]
    fn an_address_is_tested_through_a_register_that_no_path_wants() {
        let code = |test: &str, use_of_d1: &str| {
            format!("{test}; jeq .L1; moveq #0,%d1; rts; .L1:; {use_of_d1}; moveq #0,%d1; rts")
        };
        assert_eq!(polished([&code("cmp.w #0,%a0", "nop")]), [code("move.l %a0,%d1", "nop")]);
        for use_of_d1 in ["tst.b %d1", "clr.w 2(%a0,%d1.w)", "jsr f | operands %d1.b => %a0", "exg %d1,%d2"] {
            assert!(is_left_alone(&code("cmp.w #0,%a0", use_of_d1)), "{use_of_d1}");
        }
    }

    #[test]
    fn a_test_goes_only_straight_after_a_load_of_its_size() {
        assert_eq!(polished(["move.b (%a0),%d0; tst.b %d0; rts"]), ["move.b (%a0),%d0; rts"]);
        assert!(is_left_alone("move.w (%a0),%d0; tst.b %d0; rts"));
        assert!(is_left_alone("move.b (%a0),%d0; .L1:; tst.b %d0; rts"));
    }

    #[test]
    fn a_mask_becomes_a_clear_if_nothing_else_sees_the_top() {
        let code = "move.w (%a0),%d2; jeq .L1; subq.w #1,%d2; and.l #65535,%d2; move.l %d2,(%a0); .L1:; rts";
        assert_eq!(polished([code]), [format!("moveq #0,%d2; {}", code.replace("and.l #65535,%d2; ", ""))]);
        for (part, spoilt) in [
            ("(%a0),%d2", "(%a0,%d2.w),%d2"),
            ("subq.w", "subq.l"),
            ("subq.w #1,%d2", ".L2:"),
            ("subq.w #1,%d2", "jsr f"),
            ("move.l %d2,(%a0)", "jmi .L1"),
            (".L1:", ".L1:; move.l %d2,(%a1)"),
            ("65535", "32767"),
        ] {
            assert!(is_left_alone(&code.replace(part, spoilt)), "{spoilt}");
        }
    }
}
