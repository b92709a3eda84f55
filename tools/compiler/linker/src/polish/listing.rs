//! One function's assembly, with what is still wanted after each instruction.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::instruction::Instruction;
use super::parts::Parts;
use crate::lower::{ASSEMBLY_MARK, OPERANDS_MARK};

pub struct Listing<'a> {
    pub label: &'a str,
    /// Edit these. Each can become any number of lines.
    pub lines: Vec<Cow<'a, str>>,
    pub steps: Vec<Step<'a>>,
}

/// An instruction, or the whole of an `asm!`.
pub struct Step<'a> {
    pub instruction: Instruction<'a>,
    pub line: usize,
    pub has_label: bool,
    /// These leave out the registers that only the function's callers want.
    pub wanted_before: Parts,
    pub wanted_after: Parts,
    /// The labels in the jump table that follows it.
    table: Vec<&'a str>,
}

impl<'a> Listing<'a> {
    /// `endless` has the labels of the functions that never return.
    pub fn read(label: &'a str, lines: Vec<&'a str>, endless: &HashSet<&str>) -> Self {
        let (mut steps, mut places) = (Vec::<Step>::new(), HashMap::new());
        let (mut has_label, mut is_in_assembly) = (false, false);
        for (line, text) in lines.iter().map(|line| line.trim()).enumerate() {
            is_in_assembly = text == ASSEMBLY_MARK || is_in_assembly && !text.starts_with(OPERANDS_MARK);
            if is_in_assembly {
                continue;
            }
            if let Some(label) = text.strip_suffix(':') {
                places.insert(label, steps.len());
                has_label = true;
            } else if let Some(entry) = text.strip_prefix(".long ").or(text.strip_prefix(".word ")) {
                steps.last_mut().into_iter().for_each(|jump| jump.table.extend(entry.split('-').next()));
            } else if text.starts_with(char::is_alphabetic) || text.starts_with(OPERANDS_MARK) {
                let (instruction, has_label) = (Instruction::read(text), std::mem::take(&mut has_label));
                let [wanted_before, wanted_after] = [Parts::NONE; 2];
                steps.push(Step { instruction, line, has_label, wanted_before, wanted_after, table: Vec::new() });
            }
        }
        let ways = Vec::from_iter((0..steps.len()).map(|place| ways_on(&steps, place, &places, endless)));
        find_wanted(&mut steps, &ways);
        Self { label, lines: lines.into_iter().map(Cow::from).collect(), steps }
    }

    /// The registers that it starts by saving with a `movem`.
    pub fn saved(&self) -> Parts {
        self.steps.iter().find_map(|step| step.instruction.saved()).unwrap_or(Parts::NONE)
    }

    /// Puts any instructions in place of a step.
    pub fn replace(&mut self, place: usize, code: impl IntoIterator<Item = String>) {
        let lines = Vec::from_iter(code.into_iter().map(|line| format!("\t{line}")));
        self.lines[self.steps[place].line] = lines.join("\n").into();
    }

    pub fn text(&self) -> String {
        self.lines.iter().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
    }
}

/// The places of the steps that can come after one. Any that is past the last stands for leaving the function.
fn ways_on(steps: &[Step], place: usize, places: &HashMap<&str, usize>, endless: &HashSet<&str>) -> Vec<usize> {
    let Step { instruction, table, .. } = &steps[place];
    let place_of = |label: &str| places.get(label).copied().unwrap_or(steps.len());
    match instruction.name {
        "rts" => vec![steps.len()],
        "illegal" => Vec::new(),
        "jsr" if endless.contains(instruction.target) => Vec::new(),
        "jra" | "jmp" if !instruction.target.contains('%') => vec![place_of(instruction.target)],
        "jra" | "jmp" if table.is_empty() => places.values().copied().chain([steps.len()]).collect(),
        "jra" | "jmp" => table.iter().copied().map(place_of).collect(),
        _ if instruction.is_conditional_jump() => vec![place + 1, place_of(instruction.target)],
        _ => vec![place + 1],
    }
}

fn find_wanted(steps: &mut [Step], ways: &[Vec<usize>]) {
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (place, ways) in ways.iter().enumerate().rev() {
            // Results are in scratch registers.
            let wanted_at = |&way: &usize| steps.get(way).map_or(Parts::SCRATCH, |step| step.wanted_before);
            let after = ways.iter().map(wanted_at).fold(Parts::NONE, |all, wanted| all | wanted);
            let step = &mut steps[place];
            let before = step.instruction.wanted_before(after);
            has_grown |= before != step.wanted_before;
            (step.wanted_before, step.wanted_after) = (before, after);
        }
    }
}
