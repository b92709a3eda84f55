//! Improves GCC's assembly, knowing which registers hold something that is still wanted.

mod instruction;
mod listing;
mod parts;
mod peephole;
mod saves;

use std::collections::HashSet;

use self::listing::Listing;
use crate::lower::{FUNCTION_LABEL, FunctionSummary};

pub fn apply(assembly: &str, functions: &[FunctionSummary]) -> String {
    let endless = HashSet::from_iter(functions.iter().filter(|it| it.never_returns).map(|it| &*it.label));
    let assembly = edit(assembly, &endless, |listings| listings.iter_mut().for_each(peephole::improve));
    edit(&assembly, &endless, saves::drop_needless)
}

/// `endless` has the labels of the functions that never return.
fn edit(assembly: &str, endless: &HashSet<&str>, change: impl FnOnce(&mut [Listing])) -> String {
    let (mut listings, mut gaps, mut lines) = (Vec::new(), vec![String::new()], assembly.lines());
    while let Some(line) = lines.next() {
        gaps.last_mut().into_iter().for_each(|gap| gap.extend([line, "\n"]));
        if let Some(label) = line.strip_suffix(':').filter(|label| label.starts_with(FUNCTION_LABEL)) {
            let length = lines.clone().take_while(|line| !line.starts_with("\t.size\t")).count();
            listings.push(Listing::read(label, lines.by_ref().take(length).collect(), endless));
            gaps.push(String::new());
        }
    }
    change(&mut listings);
    let bodies = listings.iter().map(Listing::text).chain([String::new()]);
    gaps.into_iter().zip(bodies).flat_map(<[String; 2]>::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Polishes functions that are numbered from 0, and have semicolons between their lines. The next number never returns.
    pub fn polished<const N: usize>(bodies: [&str; N]) -> [String; N] {
        let line = |line: &str| if line.ends_with(':') { format!("{line}\n") } else { format!("\t{line}\n") };
        let function = |(body, number): (&str, u8)| {
            format!("{FUNCTION_LABEL}{number}:\n{}\t.size\t\n", String::from_iter(body.split("; ").map(line)))
        };
        let mut endless = FunctionSummary::labelled(&format!("{FUNCTION_LABEL}{N}"));
        endless.never_returns = true;
        let text = apply(&String::from_iter(bodies.into_iter().zip(0..).map(function)), &[endless]);
        let mut functions = text.split("\t.size\t\n");
        bodies.map(|_| Vec::from_iter(functions.next().unwrap().lines().skip(1).map(str::trim)).join("; "))
    }
}
