//! Writes DWARF 4 as assembly, so that the assembler and the linker fill in its addresses.

use std::collections::HashMap;

use super::description::{Description, Row, Start};
use super::names;
use crate::llvm::{File, Source};
use crate::lower::quoted;

/// The kinds of entry, each as its number, tag, whether it has children, and pairs of an attribute and its form.
const ABBREVIATIONS: &str = concat!(
    // The unit: name, language, lines, base, ranges.
    "\t.byte 1, 0x11, 1, 0x03,0x08, 0x13,0x0B, 0x10,0x17, 0x11,0x01, 0x55,0x17, 0,0\n",
    // A source: name, file, line, is public, is inlined.
    "\t.byte 2, 0x2E, 0, 0x03,0x08, 0x3A,0x0F, 0x3B,0x0F, 0x3F,0x19, 0x20,0x0B, 0,0\n",
    // A function: source, start, end.
    "\t.byte 3, 0x2E, 1, 0x31,0x13, 0x11,0x01, 0x12,0x01, 0,0\n",
    // A copy: source, ranges, the call's file and line.
    "\t.byte 4, 0x1D, 1, 0x31,0x13, 0x55,0x17, 0x58,0x0F, 0x59,0x0F, 0,0\n",
    // A scope: start, end. And a label, without which GDB would ignore that: name.
    "\t.byte 5, 0x0B, 1, 0x11,0x01, 0x12,0x01, 0,0\n",
    "\t.byte 6, 0x0A, 0, 0x03,0x08, 0,0\n",
    "\t.byte 0\n",
);
const RUST: u8 = 0x1C;
/// The terms of a line program that has only the standard operations, and how many operands each of those takes.
const LINE_TERMS: &str = "1, 1, 1, 0, 1, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1";
const SET_ADDRESS: &str = "0, 5, 2";
const TOGGLE_START: u8 = 6;
const END_SEQUENCE: &str = "0, 1, 1";

/// The numbers of what a function or a copy has directly in it.
#[derive(Default)]
struct Children {
    copies: Vec<usize>,
    duplicates: Vec<usize>,
}

/// The parts of the sections so far.
#[derive(Default)]
pub struct Dwarf {
    files: HashMap<File, usize>,
    file_names: String,
    line_program: String,
    sources: HashMap<Source, usize>,
    source_entries: String,
    function_entries: String,
    function_ranges: String,
    copy_ranges: String,
}

impl Dwarf {
    pub fn add(&mut self, function: &Description) {
        let (start, end, mut last_line) = (function.label, function.end(), 1);
        let (starts_of_lines, mut is_start) = (function.starts_of_lines(), true);
        for (row, &Row { file, line, .. }) in function.rows.iter().enumerate() {
            if std::mem::replace(&mut is_start, starts_of_lines.contains_key(&row)) != is_start {
                self.line_program += &format!("\t.byte {TOGGLE_START}\n");
            }
            let (label, file, step) = (function.label_of(row), self.file(file), i64::from(line) - last_line);
            self.line_program +=
                &format!("\t.byte {SET_ADDRESS}; .long {label}; .uleb128 4, {file}, 3; .sleb128 {step}; .byte 1\n");
            last_line = line.into();
        }
        self.line_program += &format!("\t.byte {SET_ADDRESS}; .long {end}; .byte {END_SEQUENCE}\n");

        let source = self.source(function.source);
        self.function_ranges += &format!("\t.long {start}, {end}\n");
        self.function_entries += &format!("\t.byte 3; .long {source}, {start}, {end}\n");
        let mut children = HashMap::<_, Children>::new();
        for (number, copy) in function.inlined.iter().enumerate() {
            children.entry(copy.caller).or_default().copies.push(number);
        }
        for (&row, _) in starts_of_lines.iter().filter(|&(_, &start)| start == Start::Duplicate) {
            children.entry(function.rows[row].copy).or_default().duplicates.push(row);
        }
        self.add_children(function, &mut children, None);
    }

    fn add_children(
        &mut self,
        function: &Description,
        all: &mut HashMap<Option<usize>, Children>,
        copy: Option<usize>,
    ) {
        let Children { copies, duplicates } = all.remove(&copy).unwrap_or_default();
        // GDB breaks once for a line in each scope.
        for [start, end] in duplicates.into_iter().map(|row| [row, row + 1].map(|row| function.label_of(row))) {
            self.function_entries += &format!("\t.byte 5; .long {start}, {end}; .byte 6; .string \"again\"; .byte 0\n");
        }
        for number in copies {
            let (copy, ranges) = (&function.inlined[number], format!(".Lranges{number}{}", function.label));
            self.copy_ranges += &format!("{ranges}:\n");
            for rows in function.spans_of(copy) {
                self.copy_ranges +=
                    &format!("\t.long {}, {}\n", function.label_of(rows.start), function.label_of(rows.end));
            }
            self.copy_ranges += "\t.long 0, 0\n";
            let (source, file) = (self.source(copy.source), self.file(copy.call.file()));
            self.function_entries +=
                &format!("\t.byte 4; .long {source}, {ranges}; .uleb128 {file}, {}\n", copy.call.line());
            self.add_children(function, all, Some(number));
        }
        self.function_entries += "\t.byte 0\n";
    }

    fn file(&mut self, file: File) -> usize {
        let next = self.files.len() + 1;
        *self.files.entry(file).or_insert_with(|| {
            self.file_names += &format!("\t.string {}; .byte 0, 0, 0\n", quoted(&*file.path().to_string_lossy()));
            next
        })
    }

    /// What an entry refers to it by.
    fn source(&mut self, source: Source) -> String {
        let (next, file) = (self.sources.len(), self.file(source.file()));
        let number = self.sources.entry(source).or_insert_with(|| {
            let (name, line) = (quoted(names::plain(&source.symbol())), source.line());
            self.source_entries += &format!(".Lsource{next}: .byte 2; .string {name}; .uleb128 {file}, {line}, 1\n");
            next
        });
        format!(".Lsource{number}-.Lunit")
    }

    pub fn finish(self) -> String {
        let Self { file_names, line_program, source_entries, function_entries, function_ranges, copy_ranges, .. } =
            self;
        format!(
            "\t.section .debug_abbrev\n.Labbreviations:\n{ABBREVIATIONS}\
             \t.section .debug_ranges\n.Lranges:\n{function_ranges}\t.long 0, 0\n{copy_ranges}\
             \t.section .debug_info\n.Lunit: .long 2f-1f\n1: .word 4; .long .Labbreviations; .byte 4\n\
             \t.byte 1; .string \"game\"; .byte {RUST}; .long .Llines, 0, .Lranges\n\
             {source_entries}{function_entries}\t.byte 0\n2:\n\
             \t.section .debug_line\n.Llines: .long 4f-1f\n1: .word 4; .long 3f-2f\n2: .byte {LINE_TERMS}, 0\n\
             {file_names}\t.byte 0\n3:\n{line_program}4:\n"
        )
    }
}
