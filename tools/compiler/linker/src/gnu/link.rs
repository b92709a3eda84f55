//! Assembles the program and the runtime, and places them in the machine's memory.

use std::fs;
use std::path::Path;

use super::Session;
use crate::{Error, MemoryMap, runtime};

const ELF: &str = "program.elf";

impl Session<'_> {
    pub fn link(&self, assembly: &str, map: &MemoryMap, stack_needed: u32, output: &Path) -> Result<(), Error> {
        self.assemble("runtime", &[runtime::ASSEMBLY, map.assembly()].concat())?;
        self.assemble("program", assembly)?;
        self.write("sections.ld", runtime::SECTIONS)?;
        self.write("memory.ld", map.script())?;

        let stack = format!("--defsym=__stack_needed={stack_needed}");
        let arguments =
            [&stack, "-Tmemory.ld", "--gc-sections", "-z", "noexecstack", "-o", ELF, "runtime.o", "program.o"];
        let relocations = map.is_movable.then_some("--emit-relocs");
        self.run("ld", arguments.into_iter().chain(relocations)).map_err(|error| explain(error, stack_needed))?;
        fs::copy(self.folder.join(ELF), output).map(drop).map_err(Error::at(output))
    }

    /// The assembler refuses any instruction or addressing mode of a later processor.
    fn assemble(&self, name: &str, text: &str) -> Result<(), Error> {
        let (source, object) = (format!("{name}.s"), format!("{name}.o"));
        self.write(&source, text)?;
        self.run("as", ["-m68000", "-o", &object, &source])
    }
}

/// Puts the advice of a failed assertion in `sections.ld` first, with the figures that go with it.
fn explain(error: Error, stack_needed: u32) -> Error {
    let Error::Tool { output, .. } = &error else { return error };
    let messages = || output.lines().map(|line| line.split_once("ld: ").map_or(line, |(_, message)| message));
    let mut lines: Vec<_> = messages().filter(|message| message.starts_with("The ")).map(str::to_owned).collect();
    if lines.is_empty() {
        return error;
    }
    if lines.iter().any(|advice| advice.contains("stack")) {
        lines.push(format!("The deepest chain of calls takes {stack_needed} bytes of stack."));
    }
    let overflows = messages().filter_map(|message| message.strip_prefix("region `")?.split_once("' overflowed by "));
    lines.extend(overflows.map(|(region, amount)| format!("{region} is over by {amount}.")));
    Error::DoesNotFit(lines.join("\n"))
}
