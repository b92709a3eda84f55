//! Lets a function save only the registers that some caller wants kept. Each costs 16 cycles a call.
//!
//! That is known for the functions with arguments in registers, since all their calls are by name.

use std::collections::HashMap;

use super::instruction::Instruction;
use super::listing::Listing;
use super::parts::{Parts, Register};
use crate::lower::ARGUMENTS_MARK;

const FRAME_SIZE: &str = "\t.cfi_def_cfa_offset ";

pub fn drop_needless(listings: &mut [Listing]) {
    let wanted = wanted_by_callers(listings);
    listings.iter_mut().zip(wanted).for_each(|(listing, wanted)| _ = save_only(listing, wanted));
}

fn wanted_by_callers(listings: &[Listing]) -> Vec<Parts> {
    let places: HashMap<_, _> = listings.iter().map(|listing| listing.label).zip(0..).collect();
    let has_known_callers = |listing: &Listing| listing.lines.iter().any(|it| it.trim().starts_with(ARGUMENTS_MARK));
    let mut wanted =
        Vec::from_iter(listings.iter().map(|it| if has_known_callers(it) { Parts::NONE } else { Parts::ALL }));
    let mut calls = Vec::new();
    for (caller, listing) in listings.iter().enumerate() {
        // A debugger finds such a frame by that register, even from a call that never returns.
        let is_linked = listing.steps.iter().any(|step| step.instruction.name == "link");
        let frame = Parts::from_iter(is_linked.then_some(Register::FRAME));
        for step in listing.steps.iter().filter(|step| step.instruction.name == "jsr") {
            if let Some(&callee) = places.get(step.instruction.target) {
                wanted[callee] = wanted[callee] | step.wanted_after | frame;
                calls.push((caller, listing.saved(), callee));
            }
        }
    }
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for &(caller, saved, callee) in &calls {
            let all = wanted[callee] | (wanted[caller] - saved);
            has_grown |= std::mem::replace(&mut wanted[callee], all) != all;
        }
    }
    wanted
}

/// Leaves alone a function that starts or ends in any but the usual way.
fn save_only(listing: &mut Listing, wanted: Parts) -> Option<()> {
    let (saved, code) = (listing.saved(), Vec::from_iter(listing.steps.iter().map(|step| &step.instruction)));
    let places = Vec::from_iter((0..code.len()).filter(|&place| code[place].name == "movem"));
    let (&save, restores) = places.split_first()?;
    let is_usual = code[save].saved().is_some()
        && restores.iter().all(|&place| code[place].restored() == Some(saved) && code[place].source == "(%sp)+")
        && code.iter().all(|instruction| instruction.name != "link");
    let kept = Vec::from_iter(saved.registers().filter(|register| wanted.meets(register.whole())));
    let freed = Some(4 * (saved.registers().count() - kept.len()) as i32).filter(|&bytes| is_usual && bytes != 0)?;

    // Locals and arguments on the stack have to stay as far from the stack pointer as they are.
    let has_frame = listing.lines.iter().filter(|line| line.contains("%sp")).count() > places.len();
    let gap = if has_frame { freed } else { 0 };
    let list = Vec::from_iter(kept.iter().map(|register| register.name())).join("/");
    let mnemonic = [None, Some("move.l")].get(kept.len()).copied().unwrap_or(Some("movem.l"));

    let description = describe_frame(listing, save, &kept, freed - gap);
    let step_over = join_adjustment(listing, save, save.checked_sub(1), -gap);
    let note = description.then(|| format!(".cfi_adjust_cfa_offset {gap}"));
    listing.replace(save, [step_over, note, mnemonic.map(|it| format!("{it} {list},-(%sp)"))].into_iter().flatten());
    for &restore in restores {
        let step_over = join_adjustment(listing, restore, Some(restore + 1), gap);
        listing.replace(restore, [mnemonic.map(|it| format!("{it} (%sp)+,{list}")), step_over].into_iter().flatten());
    }
    Some(())
}

/// Has the neighbour of a step move the stack pointer further, if it moves it at all. If not, returns an instruction to.
fn join_adjustment(listing: &mut Listing, place: usize, neighbour: Option<usize>, bytes: i32) -> Option<String> {
    let adjustment = |bytes: i32| format!("lea ({bytes},%sp),%sp");
    let joined = neighbour.and_then(|neighbour| {
        let sum = stack_adjustment(&listing.steps.get(neighbour)?.instruction)? + bytes;
        (!listing.steps[place.max(neighbour)].has_label && i16::try_from(sum).is_ok()).then_some((neighbour, sum))
    });
    match joined {
        _ if bytes == 0 => {}
        Some((neighbour, sum)) => listing.replace(neighbour, [adjustment(sum)]),
        None => return Some(adjustment(bytes)),
    }
    None
}

fn stack_adjustment(instruction: &Instruction) -> Option<i32> {
    match instruction.name {
        _ if instruction.target != "%sp" => None,
        "lea" => instruction.source.strip_prefix('(')?.strip_suffix(",%sp)")?.parse().ok(),
        "addq" => Some(instruction.constant()? as i32),
        "subq" => Some(-instruction.constant()? as i32),
        _ => None,
    }
}

/// Corrects what GCC tells a debugger after the step that saves registers, and says whether it tells it anything.
fn describe_frame(listing: &mut Listing, save: usize, kept: &[Register], shrinkage: i32) -> bool {
    let end = listing.steps.get(save + 1).map_or(listing.lines.len(), |next| next.line);
    let mut is_described = false;
    for line in &mut listing.lines[listing.steps[save].line..end] {
        if let Some(size) = line.strip_prefix(FRAME_SIZE).and_then(|size| size.parse::<i32>().ok()) {
            let size = size - shrinkage;
            let place =
                |(register, index): (&Register, i32)| format!("\n\t.cfi_offset {}, {}", register.0, 4 * index - size);
            *line = format!("{FRAME_SIZE}{size}{}", String::from_iter(kept.iter().zip(0..).map(place))).into();
            is_described = true;
        } else if line.starts_with("\t.cfi_offset ") {
            *line = "".into();
        }
    }
    is_described
}

#[cfg(test)]
mod tests {
    use super::super::tests::polished;

    /// It saves `d2`, `d3` and `a2`.
    const LEAF: &str = "movem.l #12320,-(%sp); | arguments; movem.l (%sp)+,#1036; rts";
    const CALL: &str = "jsr .Lfunction1 | operands => %d0 %d1 %a0 %a1";

    /// What the leaf saves for a caller that has saved the same, and goes on with some code.
    fn saved_before(code: &str) -> String {
        let caller = format!("movem.l #12320,-(%sp); .L1:; {CALL}; {code}; movem.l (%sp)+,#1036; rts");
        let [same, leaf] = polished([&caller, LEAF]);
        assert_eq!(same, caller);
        leaf.split(['|', ',']).next().unwrap().split_whitespace().skip(1).collect()
    }

    #[test]
    fn a_register_is_saved_if_any_part_of_it_may_be_read_before_it_is_written() {
        for (code, saved) in [
            ("nop", ""),
            ("tst.b %d2; clr.w (%a2)+", "%d2/%a2"),
            ("move.w %d0,%d2; move.w %d2,(%a0)", ""),
            ("move.w %d0,%d2; move.l %d2,(%a0)", "%d2"),
            ("move.w %d0,%d2; swap %d2; clr.w %d2; move.l %d2,(%a0)", ""),
            ("move.w %d0,%d2; swap %d2; move.w %d2,(%a0)", "%d2"),
            ("move.b %d0,%d2; ext.w %d2; move.l %d2,%d3; move.w %d3,(%a0)", ""),
            ("jeq .L2; moveq #0,%d3; .L2:; move.l %d3,(%a0)", "%d3"),
            ("jmp %pc@(2,%d0:l); .L2:; .long .L4-.L2; .L3:; tst.l %d2; .L4:; tst.l %d3", "%d3"),
            ("jmp (%a0); .L3:; tst.l %d2", "%d2"),
            ("jsr .Lfunction2; tst.l %d2", ""),
            ("| assembly; 1:; dbra %d2,1b; | operands %d3.w => %d2; tst.l %d2", "%d3"),
            ("trap #0", "#12320"),
        ] {
            assert_eq!(saved_before(code), saved, "{code}");
        }
    }

    #[test]
    fn a_register_that_a_caller_has_not_saved_is_kept_for_its_callers() {
        let outer =
            format!("movem.l #12320,-(%sp); {}; tst.l %d3; movem.l (%sp)+,#1036; rts", CALL.replace("n1", "n2"));
        let [_, leaf, _] = polished([&outer, LEAF, &format!("| arguments; {CALL}; rts")]);
        assert_eq!(leaf, "move.l %d3,-(%sp); | arguments; move.l (%sp)+,%d3; rts");
        assert_eq!(polished([&format!("{CALL}; rts"), LEAF])[1], LEAF);
    }

    #[test]
    fn locals_stay_where_they_are_and_a_debugger_is_told_what_has_moved() {
        let leaf = "subq.l #8,%sp; .cfi_def_cfa_offset 12; movem.l #12320,-(%sp); .cfi_def_cfa_offset 24; \
            .cfi_offset 2, -24; .cfi_offset 3, -20; .cfi_offset 10, -16; | arguments; clr.l 12(%sp); \
            movem.l (%sp)+,#1036; addq.l #8,%sp; rts";
        let lean = "lea (-16,%sp),%sp; .cfi_def_cfa_offset 12; .cfi_adjust_cfa_offset 8; move.l %d3,-(%sp); \
            .cfi_def_cfa_offset 24; .cfi_offset 3, -24; | arguments; clr.l 12(%sp); \
            move.l (%sp)+,%d3; lea (16,%sp),%sp; rts";
        let caller = format!("movem.l #12320,-(%sp); {CALL}; tst.l %d3; movem.l (%sp)+,#1036; rts");
        assert_eq!(polished([&caller, leaf])[1], lean);
    }
}
