//! A linked program: its ROM contents, its symbols and its use of memory.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use object::read::elf::{ElfFile32, ProgramHeader};
use object::{Architecture, BigEndian, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationKind, SymbolKind};

use crate::Error;

/// An ELF file that was linked with `linker/sections.ld`.
pub struct Program {
    path: PathBuf,
    elf: Vec<u8>,
    segments: Vec<Segment>,
    symbols: Vec<Symbol>,
    usage: Usage,
}

/// Bytes that belong in ROM.
#[derive(PartialEq, Eq)]
pub struct Segment {
    /// Where they start.
    pub address: usize,
    /// The bytes.
    pub bytes: Vec<u8>,
}

struct Symbol {
    name: String,
    address: u32,
    /// Zero for anything but a function.
    code_bytes: u32,
}

impl Program {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let elf = fs::read(path).map_err(Error::at(path))?;
        let (segments, symbols) = parse(&elf).ok_or_else(|| Error::NotAProgram(path.into()))?;
        let mut program = Self { path: path.into(), elf, segments, symbols, usage: Usage::default() };
        program.usage = program.measure()?;
        Ok(program)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The whole file.
    pub fn elf(&self) -> &[u8] {
        &self.elf
    }

    /// The address of a symbol, named as it is exported or by its Rust path.
    pub fn symbol(&self, name: &str) -> Result<u32, Error> {
        let symbol = self.symbols.iter().find(|symbol| symbol.name == name);
        symbol
            .map(|symbol| symbol.address)
            .ok_or_else(|| Error::NoSymbol { path: self.path.clone(), name: name.into() })
    }

    /// The name of the function that `address` is in.
    pub fn function_at(&self, address: u32) -> Option<&str> {
        let holds_address = |symbol: &&Symbol| address.wrapping_sub(symbol.address) < symbol.code_bytes;
        self.symbols.iter().find(holds_address).map(|symbol| symbol.name.as_str())
    }

    /// The addresses and name of each function.
    pub fn functions(&self) -> impl Iterator<Item = (Range<u32>, &str)> {
        let functions = self.symbols.iter().filter(|symbol| symbol.code_bytes > 0);
        functions.map(|symbol| (symbol.address..symbol.address + symbol.code_bytes, symbol.name.as_str()))
    }

    /// How the program uses ROM and RAM.
    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// The contents of ROM.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Where the program has a whole address, if it was linked to be moved. Those among the statics are in RAM.
    pub fn addresses(&self) -> Vec<u32> {
        let file = ElfFile32::<BigEndian>::parse(&*self.elf).into_iter();
        let of_file = |file: ElfFile32<BigEndian>| {
            let loaded = file.sections().filter(|section| section.address() != 0);
            let whole = loaded.flat_map(|section| section.relocations());
            Vec::from_iter(
                whole
                    .filter(|(_, how)| how.kind() == RelocationKind::Absolute && how.size() == 32)
                    .map(|(place, _)| place as u32),
            )
        };
        file.flat_map(of_file).collect()
    }

    fn measure(&self) -> Result<Usage, Error> {
        let span = |start, end| Ok::<_, Error>(self.symbol(end)?.saturating_sub(self.symbol(start)?));
        let rom_end = self.segments.iter().map(|segment| segment.address + segment.bytes.len()).max();
        let rom_start = self.segments.iter().map(|segment| segment.address).min();
        Ok(Usage {
            rom: (rom_end.unwrap_or(0) - rom_start.unwrap_or(0)) as u32,
            statics: span("__data_start", "__bss_end")?,
            stack: span("__heap_end", "__stack_top")?,
            heap: span("__heap_start", "__heap_end")?,
        })
    }
}

fn parse(elf: &[u8]) -> Option<(Vec<Segment>, Vec<Symbol>)> {
    let file = ElfFile32::<BigEndian>::parse(elf).ok()?;
    if file.architecture() != Architecture::M68k || file.kind() != ObjectKind::Executable {
        return None;
    }
    let segments = file
        .elf_program_headers()
        .iter()
        .filter(|header| header.p_type(BigEndian) == object::elf::PT_LOAD && header.p_filesz(BigEndian) > 0)
        // The load address differs from the run address for the first values of statics.
        .map(|header| {
            let bytes = header.data(BigEndian, elf).ok()?.to_vec();
            Some(Segment { address: header.p_paddr(BigEndian) as usize, bytes })
        });
    let symbols = file.symbols().filter(|symbol| !symbol.is_undefined()).map(|symbol| {
        Some(Symbol {
            name: format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?)),
            address: symbol.address() as u32,
            code_bytes: if symbol.kind() == SymbolKind::Text { symbol.size() as u32 } else { 0 },
        })
    });
    Some((segments.collect::<Option<_>>()?, symbols.collect::<Option<_>>()?))
}

/// Bytes of each kind of memory. The last three add up to the machine's RAM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Code and constant data, before any padding.
    pub rom: u32,
    /// RAM for statics.
    pub statics: u32,
    /// RAM kept for the stack.
    pub stack: u32,
    /// RAM left over, which is the heap.
    pub heap: u32,
}

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [statics, stack, heap] = [self.statics, self.stack, self.heap].map(|bytes| f64::from(bytes) / 1024.0);
        let (used, all) = (statics + stack, statics + stack + heap);
        write!(
            formatter,
            "RAM {used:.1} of {all:.0} KiB: {statics:.1} statics and {stack:.1} stack. The rest is the heap"
        )
    }
}
