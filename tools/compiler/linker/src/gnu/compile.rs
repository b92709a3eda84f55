//! Compiles the program's C to assembly that is safe on a plain 68000.

use super::{Session, arguments, audit, splice, tas};
use crate::lower::Program;
use crate::{Error, lines};

const FLAGS: &[&[&str]] = &[
    &["-S", "-w", "-m68000", "-O2", "-ffreestanding", "-nostdinc", "-fno-pic", "-fomit-frame-pointer"],
    &["-fno-stack-protector", "-fno-asynchronous-unwind-tables", "-fno-ident"],
    // LLVM's rules, where C's are stricter.
    &["-fno-strict-aliasing", "-fno-strict-overflow", "-fno-delete-null-pointer-checks"],
    // LLVM has done the inlining, and each function must stay under its own name.
    &["-fno-inline", "-fno-ipa-icf", "-fno-ipa-cp", "-fno-ipa-sra", "-fno-partial-inlining"],
    &["-fno-reorder-functions", "-fno-reorder-blocks-and-partition"],
    // A function that is compiled again may use other registers than its callers were told.
    &["-fno-ipa-ra"],
    // A game's main loop can be one function of more than 32 KiB.
    &["-mlong-jump-table-offsets"],
    // Debian's GCC ignores -mstrict-align, and these passes would join bytes into words.
    &["-mstrict-align", "-fno-store-merging", "-fdisable-tree-bswap", "-fno-tree-vectorize"],
    &["-fno-tree-loop-distribute-patterns"],
    // LLVM has moved the code that is worth moving. Any more runs a 68000 out of registers.
    &["-fno-tree-pre", "-fno-tree-loop-im", "-fno-move-loop-invariants"],
    // For the stack's size.
    &["-fcallgraph-info=su"],
];

/// The passes that a function loses, one more each time, until it passes the audit. They are too valuable to do without
/// everywhere. The first reads the middle of a long as a word. The second joins like instructions, and forgets where
/// their accesses came from.
const SUSPECT_PASSES: [&str; 2] = ["combine", "jump2"];

pub struct Compiled {
    pub assembly: String,
    /// GCC's record of frame sizes and calls.
    pub call_graph: String,
}

impl Session<'_> {
    /// The whole program, data included.
    pub fn compile(&self, program: &Program, has_lines: bool) -> Result<Compiled, Error> {
        let refuse = |label: &str, what: &str| {
            Err(Error::Unsupported { symbol: program.name_of(label).into(), what: what.into() })
        };
        let mut flags = Vec::from_iter(has_lines.then(|| "-g1".into()));
        let (mut whole, rtl) = self.run_gcc("program", &program.c(|_| true), &flags)?;
        let mut doubtful = audit::doubtful(&rtl, &whole.assembly)?;
        for pass in SUSPECT_PASSES {
            if doubtful.is_empty() {
                break;
            }
            flags.push(format!("-fdisable-rtl-{pass}"));
            let name = format!("without_{pass}");
            let c = program.c(|function| doubtful.contains(&function.label));
            let (part, rtl) = self.run_gcc(&name, &c, &flags)?;
            doubtful = audit::doubtful(&rtl, &part.assembly)?;
            whole.assembly = splice::replace_functions(&whole.assembly, &part.assembly, &(name + "_"));
            // Of two records of a frame's size, the later counts.
            whole.call_graph += &part.call_graph;
        }
        if let Some(label) = doubtful.first() {
            return refuse(label, "a word access that GCC may have put at an odd address");
        }
        if let Some(label) = tas::first_user(&whole.assembly) {
            return refuse(label, "`tas` (the Mega Drive never finishes its bus cycle)");
        }
        if let Some(label) = arguments::first_spoiler(&whole.assembly) {
            return refuse(label, "a register for something else before it has taken its argument from it");
        }
        whole.assembly += &program.assembly;
        Ok(whole)
    }

    /// Also returns GCC's instructions as they are at the end, for the audit.
    pub(super) fn run_gcc(&self, name: &str, c: &str, more_flags: &[String]) -> Result<(Compiled, String), Error> {
        let [source, assembly, call_graph, rtl] = ["c", "s", "ci", "rtl"].map(|kind| format!("{name}.{kind}"));
        self.write(&source, c)?;
        self.write(&rtl, "")?;
        let files = [source, format!("-fdump-rtl-final={rtl}")];
        self.run("gcc", FLAGS.concat().into_iter().chain(files.iter().chain(more_flags).map(String::as_str)))?;
        let assembly = lines::without_the_c(&self.read(&assembly)?);
        Ok((Compiled { assembly, call_graph: self.read(&call_graph)? }, self.read(&rtl)?))
    }
}
