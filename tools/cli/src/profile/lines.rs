//! Finds the line of the game's own code that an instruction belongs to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use telson_toolchain::{Call, LineTable, Program};

/// Numbers the lines as they turn up.
pub struct Lines<'a> {
    table: Option<LineTable<'a>>,
    own_sources: PathBuf,
    by_address: HashMap<u32, Option<usize>>,
    /// By number.
    pub names: Vec<String>,
}

impl<'a> Lines<'a> {
    pub fn new(program: &'a Program, own_sources: PathBuf) -> Self {
        Self { table: LineTable::of(program), own_sources, by_address: HashMap::new(), names: Vec::new() }
    }

    /// What has been inlined into a line counts as part of it.
    pub fn number_at(&mut self, address: u32) -> Option<usize> {
        *self.by_address.entry(address).or_insert_with(|| {
            let name = self.table.as_ref()?.calls_at(address).iter().find_map(|call| name(call, &self.own_sources))?;
            self.names.iter().position(|known| *known == name).or_else(|| {
                self.names.push(name);
                Some(self.names.len() - 1)
            })
        })
    }
}

/// Only the game's own lines have one.
fn name(Call { function, file, line }: &Call, own_sources: &Path) -> Option<String> {
    let function = function.split_once("::").map_or(&**function, |(_crate, rest)| rest);
    Some(format!("{}:{line}, in {function}", file.strip_prefix(own_sources).ok()?.display()))
}
