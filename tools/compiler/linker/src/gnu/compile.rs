//! Compiles the program's C to assembly that is safe on a plain 68000.

use super::{Session, audit};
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
    &["-fdump-rtl-outof_cfglayout=program.rtl", "-fcallgraph-info=su"],
];

pub struct Compiled {
    /// The whole program, data included.
    pub assembly: String,
    /// GCC's record of frame sizes and calls.
    pub call_graph: String,
}

impl Session<'_> {
    pub fn compile(&self, program: &Program) -> Result<Compiled, Error> {
        self.write("program.c", &program.c)?;
        let refuse =
            |label, what: &str| Err(Error::Unsupported { symbol: program.name_of(label).into(), what: what.into() });

        // The combiner reads the middle of a long as a word at an odd address. That is rare, and
        // the pass is too valuable to do without, so only the functions where it does so lose it.
        let mut rtl = self.run_gcc(None)?;
        if let labels @ [_, ..] = &audit::misaligned(&rtl)[..] {
            rtl = self.run_gcc(Some(&format!("-fdisable-rtl-combine=*{}", labels.join(",*"))))?;
        }
        if let Some(label) = audit::misaligned(&rtl).first() {
            return refuse(label, "a word access that GCC has put at an odd address");
        }
        let code = self.read("program.s")?;
        if let Some(label) = audit::first_with_tas(&code) {
            return refuse(label, "`tas` (the Mega Drive never finishes its bus cycle)");
        }
        Ok(Compiled { assembly: code.clone() + &program.assembly, call_graph: self.read("program.ci")? })
    }

    /// Returns GCC's instructions as they are just after the combiner.
    fn run_gcc(&self, extra_flag: Option<&str>) -> Result<String, Error> {
        self.write("program.rtl", "")?;
        self.run("gcc", FLAGS.concat().into_iter().chain(extra_flag))?;
        self.read("program.rtl")
    }
}
