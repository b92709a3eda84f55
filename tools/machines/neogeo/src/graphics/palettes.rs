//! Gives each patch a palette, sharing them where colours allow.

use std::cmp::Reverse;
use std::convert::identity;

use telson_assets::{Error, Result, colours};
use telson_neogeo::colour::UNUSED;
use telson_neogeo::layout::{Levels, PALETTE_COLOURS};

use super::patch::Patch;

#[derive(Clone)]
pub struct Palettes {
    /// The colours of each from palette 1 on. Colours are only ever added, so what uses one stays right.
    list: Vec<Vec<Levels>>,
    /// Whether a patch that does not fit takes the nearest colours.
    reduces: bool,
}

impl Palettes {
    pub fn new(reduces: bool) -> Self {
        Self { list: Vec::new(), reduces }
    }

    /// These palettes with room made for every patch, if `limit` of them are enough.
    pub fn with<'a>(mut self, patches: impl IntoIterator<Item = &'a Patch<'a>>, limit: usize) -> Result<Self> {
        let mut needs: Vec<_> = patches.into_iter().map(|patch| (self.need(patch), patch)).collect();
        Error::unless_none(needs.iter().filter(|(need, _)| need.len() > PALETTE_COLOURS).map(|(need, patch)| {
            patch.place().error(format_args!(
                "{} colours, but the NeoGeo draws this with one palette. Use at most {PALETTE_COLOURS}, {}",
                need.len(),
                colours::REMEDY
            ))
        }))?;
        needs.sort_by_key(|(need, _)| Reverse(need.len()));
        for (need, patch) in needs {
            let lacking =
                |palette: &[Levels]| Vec::from_iter(need.iter().copied().filter(|colour| !palette.contains(colour)));
            let is_full = self.list.len() >= limit;
            let with_room =
                self.list.iter_mut().filter(|palette| palette.len() + lacking(palette).len() <= PALETTE_COLOURS);
            match with_room.min_by_key(|palette| lacking(palette).len()) {
                Some(palette) => palette.extend(lacking(palette)),
                None if !is_full => self.list.push(need),
                None if self.reduces => {}
                None => {
                    return Err(patch.place().error(format_args!(
                        "this needs one more than the {limit} palettes that the NeoGeo has for it. Use fewer colours, or \
                         the same ones together more often, {}",
                        colours::REMEDY
                    )));
                }
            }
        }
        Ok(self)
    }

    fn need(&self, patch: &Patch<'_>) -> Vec<Levels> {
        let mut counts = colours::count(patch.pixels.iter().flatten().copied());
        if self.reduces {
            colours::reduce(&mut counts, PALETTE_COLOURS, identity);
        }
        counts.into_keys().collect()
    }

    /// A patch's palette, and each pixel's entry in it.
    pub fn index(&self, patch: &Patch<'_>) -> (u16, Vec<u8>) {
        let number = colours::best_palette(&self.list, &self.need(patch), identity);
        let entry = |pixel: &Option<Levels>| {
            pixel.and_then(|it| colours::nearest(&self.list[number], it, identity)).map_or(0, |(at, _)| at as u8 + 1)
        };
        (number as u16 + 1, patch.pixels.iter().map(entry).collect())
    }

    pub fn tables(&self) -> impl ExactSizeIterator<Item = [Levels; PALETTE_COLOURS]> {
        self.list.iter().map(|palette| std::array::from_fn(|entry| palette.get(entry).copied().unwrap_or([UNUSED; 3])))
    }
}
