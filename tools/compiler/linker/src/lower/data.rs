//! Variables, as assembly. That is exact about layout, and far quicker than C for large assets.

use std::collections::BTreeMap;
use std::ops::Range;

use super::symbols::{Symbol, Symbols, quoted};
use super::types::Scalar;
use super::{Lowered, Static, constant};
use crate::llvm::{Value, ValueKind};

const BYTES_PER_LINE: usize = 64;
/// A static that starts as nearly all zeros, and is at least this large, is cleared and then patched at start-up.
const SPARSE_BYTES: usize = 256;
/// A patch ends at this many zeros, which take more room than starting another.
const GAP_BYTES: usize = 8;
const LONGEST_PATCH: usize = 0x8000;
const DATA: &str = ".data.program, \"awR\"";
const BSS: &str = ".bss.program, \"awR\"";

pub fn lower(symbol: &Symbol, symbols: &mut Symbols) -> Lowered<String> {
    let (variable, label) = (symbol.value, symbol.label());
    let (section, size) = (section(variable, symbols), variable.content_type().size());
    let start = |section: &str| {
        let alignment = alignment(variable);
        format!(
            "\t.section {section}\n\t.balign {alignment}\n\t.type {label}, @object\n\t.size {label}, {size}\n{label}:\n"
        )
    };
    if variable.operand(0).is_blank() {
        return Ok(format!("{}\t.space {size}\n", start(&section)));
    }
    let mut contents = Contents { bytes: vec![0; size as usize], addresses: BTreeMap::new() };
    contents.put(0, variable.operand(0), symbols)?;
    let Some(patches) = (section == DATA).then(|| contents.patches()).flatten() else {
        return Ok(start(&section) + &contents.assembly(0..size as usize));
    };
    let patch = |run: Range<usize>| {
        format!(
            "\t.balign 2\n\t.long {label}+{}\n\t.word {}\n{}",
            run.start,
            run.len() - 1,
            contents.assembly(run.clone())
        )
    };
    let patches: String = patches.into_iter().map(patch).collect();
    Ok(format!("{}\t.space {size}\n\t.section .patches, \"aR\"\n{patches}\t.balign 2\n", start(BSS)))
}

pub fn as_static(symbol: &Symbol) -> Option<Static> {
    let variable = symbol.value;
    let is_in_ram = |name: &str| [".data", ".bss"].iter().any(|section| name.starts_with(section));
    (!variable.is_read_only() && variable.section().is_none_or(|name| is_in_ram(&name)))
        .then(|| Static { label: symbol.label(), room: variable.content_type().size() + alignment(variable) })
}

/// Where a variable that the program defines is placed. Anything that holds a word is made even.
pub fn alignment(variable: Value) -> u32 {
    let is_ours_to_place = variable.section().is_none() && variable.content_type().size() > 1;
    variable.alignment().max(if is_ours_to_place { 2 } else { 1 })
}

/// The name and flags of its section. `R` keeps a section that nothing refers to.
fn section(variable: Value, symbols: &Symbols) -> String {
    match variable.section() {
        Some(name) => {
            let writable = if variable.is_read_only() { "" } else { "w" };
            let retained = if symbols.is_retained(variable) { "R" } else { "" };
            format!("{}, \"a{writable}{retained}\"", quoted(name))
        }
        None if variable.is_read_only() => ".rodata.program, \"aR\"".into(),
        None if variable.operand(0).is_blank() => BSS.into(),
        None => DATA.into(),
    }
}

/// A variable's first value.
struct Contents {
    /// Those that an address will replace are not zero.
    bytes: Vec<u8>,
    /// Expressions, by their places.
    addresses: BTreeMap<usize, String>,
}

impl Contents {
    fn put(&mut self, place: usize, value: Value, symbols: &mut Symbols) -> Lowered<()> {
        match value.kind() {
            _ if value.is_blank() => {}
            _ if let Some(bytes) = value.string() => self.put_bytes(place, bytes),
            ValueKind::Aggregate => {
                for ((offset, _), element) in value.ty().members().zip(value.elements()) {
                    self.put(place + offset as usize, element, symbols)?;
                }
            }
            ValueKind::Integer | ValueKind::Float => {
                let bits = Scalar::of(value.ty())?.bits;
                let bytes: Vec<_> = value.words(bits).into_iter().rev().flat_map(u32::to_be_bytes).collect();
                self.put_bytes(place, &bytes[bytes.len() - bits.div_ceil(8) as usize..]);
            }
            _ => {
                let address = constant::address(value, symbols)?;
                let base = address.symbol.map_or("0".into(), Symbol::label);
                self.addresses.insert(place, format!("{base}{:+}", address.offset));
                self.put_bytes(place, &[u8::MAX; 4]);
            }
        }
        Ok(())
    }

    fn put_bytes(&mut self, place: usize, bytes: &[u8]) {
        self.bytes[place..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The runs that are not zeros, if they are much less than the whole.
    fn patches(&self) -> Option<Vec<Range<usize>>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for place in (0..self.bytes.len()).filter(|&place| self.bytes[place] != 0) {
            match runs.last_mut() {
                Some(run) if place < run.end + GAP_BYTES => run.end = place + 1,
                _ => runs.push(place..place + 1),
            }
        }
        let room: usize = runs.iter().map(|run| run.len() + GAP_BYTES).sum();
        (self.bytes.len() >= SPARSE_BYTES && room < LONGEST_PATCH.min(self.bytes.len() / 2)).then_some(runs)
    }

    fn assembly(&self, run: Range<usize>) -> String {
        let ascii = |run: Range<usize>| -> String {
            self.bytes[run].chunks(BYTES_PER_LINE).map(|line| format!("\t.ascii {}\n", quoted(line))).collect()
        };
        let (mut assembly, mut written) = (String::new(), run.start);
        for (&place, address) in self.addresses.range(run.clone()) {
            assembly += &format!("{}\t.long {address}\n", ascii(written..place));
            written = place + 4;
        }
        assembly + &ascii(written..run.end)
    }
}
