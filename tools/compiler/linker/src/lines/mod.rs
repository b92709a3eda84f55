//! Carries the Rust's lines through the C, for debuggers.
//!
//! GCC knows nothing of what LLVM has inlined, which is most of a game. So a `#line` in the C is only the number of one
//! of LLVM's locations. This reads those numbers back out of the assembly, and describes the calls behind them.

mod description;
mod dwarf;
mod names;

use std::collections::HashMap;
use std::path::Path;

use self::description::Description;
use self::dwarf::Dwarf;
use crate::llvm::{File, Location};
use crate::lower::{FunctionSummary, Places};

/// What GCC puts before and after the text of an `asm`.
const ASM_BOUNDS: [&str; 2] = ["\" 1", "\" 2"];
/// The functions that the runtime's assembly starts, where a backtrace ends.
const ENTRIES: [&str; 3] = ["__m68k_rt_main", "__m68k_rt_level_", "__m68k_rt_handle_exception"];
/// It is moved up to the function's label, ahead of any check of the stack.
const FRAME_START: &str = "\t.cfi_startproc";
const NO_RETURN_ADDRESS: &str = "\t.cfi_undefined 24\n";

/// Takes GCC's own account of the C out of its assembly. That leaves the layout of frames, and the numbers of places.
pub fn without_the_c(assembly: &str) -> String {
    let code = assembly.split("\t.section\t.debug_info").next().unwrap_or_default();
    let file = code.lines().find_map(|line| line.strip_prefix("\t.file ")?.strip_suffix(Places::FILE));
    let place = format!("\t.loc {}", file.unwrap_or("none"));
    let is_of_the_c = |line: &str| {
        ["\t.file ", "\t.loc ", ".LFB", ".LFE", ".LBB", ".LBE", ".Ltext", ".Letext"]
            .iter()
            .any(|it| line.starts_with(it))
    };
    code.split_inclusive('\n').filter(|line| line.starts_with(&place) || !is_of_the_c(line)).collect()
}

/// Adds the sections that a debugger reads. `own_folder` has the code that the user has written.
pub fn describe(assembly: &str, functions: &[FunctionSummary], own_folder: &Path) -> String {
    let by_label: HashMap<_, _> = functions.iter().map(|function| (&*function.label, function)).collect();
    let (mut text, mut dwarf, mut files) = (String::new(), Dwarf::default(), Files::new(own_folder));
    let (mut follower, mut is_in_asm, mut has_early_frame) = (None::<Follower>, false, false);
    for line in assembly.lines() {
        if let Some(function) = line.strip_suffix(':').and_then(|label| by_label.get(label)) {
            let is_entry = function.public_names.iter().any(|name| ENTRIES.iter().any(|entry| name.starts_with(entry)));
            text.extend([line, "\n", FRAME_START, "\n", if is_entry { NO_RETURN_ADDRESS } else { "" }]);
            (follower, has_early_frame) = (Follower::new(function, &mut files), true);
            continue;
        } else if line == FRAME_START && std::mem::take(&mut has_early_frame) {
            continue;
        } else if let Some(numbers) = line.strip_prefix("\t.loc ") {
            let number = numbers.split(' ').nth(1).and_then(|number| number.parse().ok());
            follower.iter_mut().zip(number).for_each(|(follower, number)| follower.move_to(number, &mut files));
            continue;
        } else if let Some(Follower { description, .. }) = follower.take_if(|_| line.starts_with("\t.size\t")) {
            text += &format!("{}:\n", description.end());
            dwarf.add(&description);
        } else if let Some(follower) = follower.as_mut().filter(|_| !is_in_asm) {
            is_in_asm = line.starts_with('|') && line.ends_with(ASM_BOUNDS[0]);
            if is_in_asm || line.starts_with('\t') && !line.starts_with("\t.") {
                text.extend(follower.instruction(&mut files).map(|label| label + ":\n"));
                if !follower.is_adrift && is_anchored(line) {
                    follower.anchor();
                }
            }
        }
        is_in_asm &= !(line.starts_with('|') && line.ends_with(ASM_BOUNDS[1]));
        text.extend([line, "\n"]);
    }
    text + &dwarf.finish()
}

/// Whether an instruction jumps, pushes, or touches memory that is not a local variable.
fn is_anchored(instruction: &str) -> bool {
    let (mnemonic, operands) = instruction.trim().split_once(' ').unwrap_or_default();
    let is_outside =
        |operand: &str| operand == "-(%sp)" || !(operand.starts_with(['#', '%']) || operand.ends_with("(%sp)"));
    mnemonic.starts_with('j') || mnemonic != "lea" && !operands.is_empty() && operands.split(',').any(is_outside)
}

/// Whose a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Author {
    User,
    Engine,
    /// Only a crate that is compiled for its lines keeps its real paths. Other code counts as the line that calls it.
    Library,
}

struct Files<'a> {
    own_folder: &'a Path,
    authors: HashMap<File, Author>,
}

impl<'a> Files<'a> {
    fn new(own_folder: &'a Path) -> Self {
        Self { own_folder, authors: HashMap::new() }
    }

    fn author(&mut self, location: Location) -> Author {
        *self.authors.entry(location.file()).or_insert_with_key(|file| match file.path() {
            path if path.starts_with(self.own_folder) => Author::User,
            path if path.is_absolute() => Author::Engine,
            _ => Author::Library,
        })
    }

    /// The inlined calls that lead to a location, from the outermost.
    fn calls_to(&mut self, location: Location) -> Vec<Location> {
        let all = std::iter::successors(Some(location), |location| location.call());
        let mut calls = Vec::from_iter(all.filter(|&it| it.call().is_none() || self.author(it) != Author::Library));
        calls.reverse();
        calls
    }
}

/// Follows the instructions of one function.
struct Follower<'a> {
    places: &'a Places,
    description: Description<'a>,
    /// The place that GCC has last named, and the calls that lead there.
    number: usize,
    calls: Vec<Location>,
    /// Whether it has since gone on to code from no one place.
    is_adrift: bool,
    /// What the last instruction was put down to.
    shown: Vec<Location>,
    /// The row of the user's line that this is a part of.
    own_row: Option<usize>,
    /// Each inlined call's number in the description.
    inlined: HashMap<Location, usize>,
}

impl<'a> Follower<'a> {
    fn new(function: &'a FunctionSummary, files: &mut Files) -> Option<Self> {
        let places = function.places.as_ref()?;
        let mut has_source = |&place| files.calls_to(place).into_iter().any(|it| files.author(it) != Author::Library);
        let description =
            places.locations.iter().any(&mut has_source).then(|| Description::new(&function.label, places.source))?;
        Some(Self {
            places,
            description,
            number: 0,
            calls: Vec::new(),
            shown: Vec::new(),
            own_row: None,
            is_adrift: false,
            inlined: HashMap::new(),
        })
    }

    fn move_to(&mut self, number: usize, files: &mut Files) {
        self.is_adrift = self.places.numbered(number).is_none();
        if let Some(location) = self.places.numbered(number) {
            (self.number, self.calls) = (number, files.calls_to(location));
        }
    }

    /// Returns a label for the next instruction, if it starts a row.
    fn instruction(&mut self, files: &mut Files) -> Option<String> {
        // A line that only calls the engine has no instruction of its own to break at, so it gets the call's first.
        let own = self.calls.iter().rposition(|&call| files.author(call) == Author::User);
        let arrival = own.map(|own| &self.calls[..=own]).filter(|own| !self.shown.starts_with(own));
        let calls = arrival.unwrap_or(&self.calls);
        let innermost = *calls.last().filter(|_| self.shown != calls)?;
        self.shown = calls.to_vec();
        self.own_row = arrival.map(|_| self.description.rows.len()).or(own.and(self.own_row));

        let mut within = Vec::<usize>::new();
        for (&call, &inner) in calls.iter().zip(&calls[1..]) {
            let add = || self.description.add_inlined(inner.source(), call, within.last().copied());
            let number = *self.inlined.entry(inner.call()?).or_insert_with(add);
            within.push(number);
        }
        Some(self.description.add_row(innermost, (self.number, self.places.numbered(self.number)), &within))
    }

    fn anchor(&mut self) {
        let rows = &mut self.description.rows;
        [rows.len() - 1].into_iter().chain(self.own_row).for_each(|row| rows[row].is_anchored = true);
    }
}
