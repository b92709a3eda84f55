//! Compiles the program's C to assembly that is safe on a plain 68000.

use super::{Session, audit, tas};
use crate::Error;
use crate::lower::Program;

const FLAGS: &[&[&str]] = &[
    &["-S", "program.c", "-w", "-m68000", "-O2", "-ffreestanding", "-nostdinc", "-fno-pic", "-fomit-frame-pointer"],
    &["-fno-stack-protector", "-fno-asynchronous-unwind-tables", "-fno-ident"],
    // LLVM's rules, where C's are stricter.
    &["-fno-strict-aliasing", "-fno-strict-overflow", "-fno-delete-null-pointer-checks"],
    // LLVM has done the inlining, and each function must stay under its own name.
    &["-fno-inline", "-fno-ipa-icf", "-fno-ipa-cp", "-fno-ipa-sra", "-fno-partial-inlining"],
    &["-fno-reorder-functions", "-fno-reorder-blocks-and-partition"],
    // A game's main loop can be one function of more than 32 KiB.
    &["-mlong-jump-table-offsets"],
    // Debian's GCC ignores -mstrict-align, and these passes would join bytes into words.
    &["-mstrict-align", "-fno-store-merging", "-fdisable-tree-bswap", "-fno-tree-vectorize"],
    &["-fno-tree-loop-distribute-patterns"],
    // Reports for the audit and for the stack's size.
    &["-fdump-rtl-final=program.rtl", "-fcallgraph-info=su"],
];

/// The passes that a function loses, one more each time, until it passes the audit. They are too valuable to do without
/// everywhere. The first reads the middle of a long as a word. The second joins like instructions, and forgets where
/// their accesses came from.
const SUSPECT_PASSES: [&str; 2] = ["combine", "jump2"];

pub struct Compiled {
    /// The whole program, data included.
    pub assembly: String,
    /// GCC's record of frame sizes and calls.
    pub call_graph: String,
}

impl Session<'_> {
    pub fn compile(&self, program: &Program) -> Result<Compiled, Error> {
        self.write("program.c", &program.c)?;
        let refuse = |label: &str, what: &str| {
            Err(Error::Unsupported { symbol: program.name_of(label).into(), what: what.into() })
        };

        let (mut suspects, mut exceptions) = (SUSPECT_PASSES.into_iter(), Vec::new());
        let code = loop {
            let (rtl, code) = (self.run_gcc(&exceptions)?, self.read("program.s")?);
            match (&audit::doubtful(&rtl, &code)?[..], suspects.next()) {
                ([], _) => break code,
                (labels, Some(pass)) => exceptions.push(format!("-fdisable-rtl-{pass}=*{}", labels.join(",*"))),
                ([label, ..], None) => return refuse(label, "a word access that GCC may have put at an odd address"),
            }
        };
        if let Some(label) = tas::first_user(&code) {
            return refuse(label, "`tas` (the Mega Drive never finishes its bus cycle)");
        }
        Ok(Compiled { assembly: code.clone() + &program.assembly, call_graph: self.read("program.ci")? })
    }

    /// Returns GCC's instructions as they are at the end.
    pub(super) fn run_gcc(&self, more_flags: &[String]) -> Result<String, Error> {
        self.write("program.rtl", "")?;
        self.run("gcc", FLAGS.concat().into_iter().chain(more_flags.iter().map(String::as_str)))?;
        self.read("program.rtl")
    }
}
