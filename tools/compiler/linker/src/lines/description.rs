//! One function's lines and inlined calls.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::llvm::{File, Location, Source};

pub struct Description<'a> {
    pub label: &'a str,
    pub source: Source,
    /// The first is the function's heading.
    pub rows: Vec<Row>,
    pub inlined: Vec<Inlined>,
}

/// A run of instructions from one line.
pub struct Row {
    pub file: File,
    pub line: u32,
    /// The number of the innermost copy that it is in.
    pub copy: Option<usize>,
    /// The location of its first instruction, with all that has been inlined there.
    origin: Option<Location>,
    /// Its place in LLVM's order. That is nearer than GCC's to the order in which they run.
    rank: usize,
    /// Whether it does something that GCC cannot have lifted out of a loop or a branch.
    pub is_anchored: bool,
}

impl Row {
    fn key(&self) -> (Option<usize>, File, u32) {
        (self.copy, self.file, self.line)
    }

    /// The least is the best to break at.
    fn order(&self) -> (bool, usize) {
        (!self.is_anchored, self.rank)
    }
}

/// A row that a line starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    First,
    /// The same code again, which an optimiser has put on another path.
    Duplicate,
}

/// A copy of a function in another.
pub struct Inlined {
    pub source: Source,
    pub call: Location,
    /// The number of the copy that has the call, unless the function itself does.
    pub caller: Option<usize>,
    rows: Vec<usize>,
}

impl<'a> Description<'a> {
    pub fn new(label: &'a str, source: Source) -> Self {
        let heading =
            Row { file: source.file(), line: source.line(), copy: None, origin: None, rank: 0, is_anchored: true };
        Self { label, source, rows: vec![heading], inlined: Vec::new() }
    }

    /// Returns its number.
    pub fn add_inlined(&mut self, source: Source, call: Location, caller: Option<usize>) -> usize {
        self.inlined.push(Inlined { source, call, caller, rows: Vec::new() });
        self.inlined.len() - 1
    }

    /// Starts a row that is `within` some copies, from the outermost, and returns the label that it must have.
    pub fn add_row(
        &mut self,
        location: Location,
        (rank, origin): (usize, Option<Location>),
        within: &[usize],
    ) -> String {
        within.iter().for_each(|&copy| self.inlined[copy].rows.push(self.rows.len()));
        self.rows.push(Row {
            file: location.file(),
            line: location.line(),
            copy: within.last().copied(),
            origin,
            rank,
            is_anchored: false,
        });
        self.label_of(self.rows.len() - 1)
    }

    pub fn label_of(&self, row: usize) -> String {
        if row == 0 { self.label.into() } else { format!(".Lrow{row}{}", self.label) }
    }

    /// The label that must follow the last instruction.
    pub fn end(&self) -> String {
        self.label_of(self.rows.len())
    }

    /// The rows that a breakpoint on their line goes to. GDB would take the lowest address, which may seldom run.
    pub fn starts_of_lines(&self) -> BTreeMap<usize, Start> {
        let mut firsts = HashMap::new();
        for (number, row) in self.rows.iter().enumerate() {
            let first = firsts.entry(row.key()).or_insert(number);
            if row.order() < self.rows[*first].order() {
                *first = number;
            }
        }
        let start = |(number, row): (usize, &Row)| {
            let first = firsts[&row.key()];
            let is_alike = (row.origin, row.is_anchored) == (self.rows[first].origin, self.rows[first].is_anchored);
            is_alike.then_some((number, if number == first { Start::First } else { Start::Duplicate }))
        };
        self.rows.iter().enumerate().filter_map(start).collect()
    }

    /// A copy's rows. GDB takes the first for its entry.
    pub fn spans_of(&self, copy: &Inlined) -> Vec<Range<usize>> {
        let entry = (0..copy.rows.len()).min_by_key(|&place| self.rows[copy.rows[place]].order()).unwrap_or(0);
        let (before, from_entry) = copy.rows.split_at(entry);
        let spans = [from_entry, before].into_iter().flat_map(|rows| rows.chunk_by(|&row, &next| row + 1 == next));
        spans.map(|rows| rows[0]..rows[0] + rows.len()).collect()
    }
}
