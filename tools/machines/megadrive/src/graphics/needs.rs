//! The sets of colours that have to share a line, and how to get by with fewer.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use telson::hal::Colour;
use telson_assets::colours::{self, Channels};
use telson_assets::{Error, Place, Result};
use telson_megadrive::colour;

use super::cutting::Cut;
use super::fitting::{LINE_COLOURS, LINES};
use super::patch::Patch;

/// Whose art something is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Interface,
    Sprites,
    Level(usize),
    MainPanel(usize),
}

impl Owner {
    fn shares_a_scene_with(self, other: Self) -> bool {
        self == other
            || matches!((self.min(other), self.max(other)), (Self::Interface, _) | (Self::Sprites, Self::Level(_)))
    }
}

/// Colours that must share a line.
pub struct Need {
    pub owner: Owner,
    pub colours: BTreeSet<u16>,
    pub place: Place,
}

/// The distinct needs, with those of shared art first.
#[derive(Default)]
pub struct Needs {
    pub list: Vec<Need>,
    /// How many of each owner's pixels have each colour.
    counts: BTreeMap<Owner, BTreeMap<u16, u64>>,
}

pub fn channels(word: u16) -> Channels {
    let Colour { red, green, blue } = colour::appearance(word);
    [red, green, blue]
}

impl Needs {
    /// If it `reduces`, a patch with more colours than a line needs only the most telling of them.
    pub fn of(cut: &Cut<'_>, reduces: bool) -> Result<Self> {
        let (mut needs, mut seen, mut errors) = (Self::default(), HashSet::new(), Vec::new());
        let mut add = |owner, frames: &[&Patch<'_>]| {
            let mut counts = colours::count(frames.iter().flat_map(|patch| patch.pixels.iter().flatten().copied()));
            if counts.len() > LINE_COLOURS && !reduces {
                let when = if frames.len() > 1 { " in the course of the animation" } else { "" };
                return errors.push(frames[0].place().error(format_args!(
                    "{} colours{when}, but the Mega Drive draws this with one palette. Use at most {LINE_COLOURS}, {}",
                    counts.len(),
                    colours::REMEDY
                )));
            }
            colours::reduce(&mut counts, LINE_COLOURS, channels);
            let of_owner = needs.counts.entry(owner).or_default();
            counts.iter().for_each(|(&colour, count)| *of_owner.entry(colour).or_default() += count);
            let colours = BTreeSet::from_iter(counts.into_keys());
            if seen.insert((owner, colours.clone())) {
                needs.list.push(Need { owner, colours, place: frames[0].place() });
            }
        };
        let strips = cut.panels.iter().filter(|panel| !panel.is_main()).flat_map(|strip| &strip.squares);
        cut.glyphs.iter().chain(strips).for_each(|patch| add(Owner::Interface, &[patch]));
        cut.pictures.iter().flat_map(|picture| &picture.pieces).for_each(|patch| add(Owner::Sprites, &[patch]));
        for (index, level) in cut.levels.iter().enumerate() {
            level.tiles.iter().flatten().chain(&level.backdrop).for_each(|patch| add(Owner::Level(index), &[patch]));
            // Only a quarter's pattern changes, so all its pictures share a line.
            for (animation, quarter) in level
                .animations
                .iter()
                .flat_map(|animation| (0..animation.pictures[0].len()).map(move |it| (animation, it)))
            {
                add(Owner::Level(index), &Vec::from_iter(animation.pictures.iter().map(|squares| &squares[quarter])));
            }
        }
        for (index, panel) in cut.main_panels().enumerate() {
            panel.squares.iter().for_each(|patch| add(Owner::MainPanel(index), &[patch]));
        }
        Error::unless_none(errors).map(|()| needs)
    }

    /// Takes some colours from whichever owner has most in the scenes of this need. False if none has two.
    pub fn make_room_for(&mut self, need: usize) -> bool {
        let short = self.list[need].owner;
        let neighbours = self.counts.iter_mut().filter(|(owner, _)| owner.shares_a_scene_with(short));
        let Some((&owner, counts)) = neighbours.max_by_key(|(_, counts)| counts.len()) else { return false };
        // Each try at fitting is slow, so it goes by tenths.
        let merges = colours::reduce(counts, (counts.len() * 9 / 10).clamp(1, LINES * LINE_COLOURS), channels);
        for need in self.list.iter_mut().filter(|need| need.owner == owner) {
            merges.iter().for_each(|(from, to)| _ = need.colours.remove(from) && need.colours.insert(*to));
        }
        !merges.is_empty()
    }
}
