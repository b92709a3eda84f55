//! Brings the art to colours of twelve bits, and to as few of them as there are registers.

use std::collections::{BTreeMap, BTreeSet};

use image::{Rgba, RgbaImage};
use telson::Rect;
use telson::hal::Colour;
use telson_amiga::colour;
pub use telson_assets::colours::count;
use telson_assets::colours::{self, Channels};
use telson_assets::model::Level;
use telson_assets::{Error, Place, Project, Result};

const MOST_PLANES: u16 = 5;

/// Pictures that show together, and where each is from.
type Group<'a> = Vec<(&'a RgbaImage, &'a Place)>;

/// A pixel's colour, if it is opaque.
pub fn word(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> Option<u16> {
    (alpha != 0).then(|| colour::nearest(Colour { red, green, blue }))
}

pub fn pixel(word: u16) -> Rgba<u8> {
    Rgba([word >> 8, word >> 4, word, 15].map(|level| (level & 15) as u8 * 17))
}

pub fn used<'a>(pictures: impl IntoIterator<Item = &'a RgbaImage>) -> BTreeSet<u16> {
    pictures.into_iter().flat_map(RgbaImage::pixels).filter_map(word).collect()
}

fn channels(word: u16) -> Channels {
    [word >> 8, word >> 4, word].map(|level| (level & 15) as u8)
}

pub fn distance(one: u16, other: u16) -> u64 {
    colours::distance(channels(one), channels(other))
}

pub fn reduce(counts: &mut BTreeMap<u16, u64>, room: usize) -> Vec<(u16, u16)> {
    colours::reduce(counts, room, channels)
}

pub fn tile_pictures(level: &Level) -> impl Iterator<Item = &RgbaImage> {
    let animated = level.tile_animations.iter().flat_map(|animation| &animation.pictures);
    level.tiles.iter().map(|tile| &tile.pixels).chain(animated)
}

/// Changes the game's pixels, and returns the planes of its levels and of its panels.
pub fn fit(project: &mut Project) -> Result<[u16; 2]> {
    let asked = project.settings.amiga.bitplanes;
    let merges = asked.is_some() || project.settings.reduce_colours;
    let actors = project.pictures.iter().map(|picture| (&picture.pixels, &picture.place));
    let levels = project.levels.iter().map(|level| {
        let animated = level.tile_animations.iter().flat_map(|animation| {
            animation.pictures.iter().map(|pixels| (pixels, &level.tiles[usize::from(animation.tile.0)].place))
        });
        level.tiles.iter().map(|tile| (&tile.pixels, &tile.place)).chain(animated).collect()
    });
    let most = asked.unwrap_or(MOST_PLANES);
    // Where colours have to go anyway, one more is hardly missed, and the sky can then stay out of the border.
    let spare = usize::from(most == MOST_PLANES);
    let (merged, planes) =
        merge(actors.collect(), levels.collect(), most, merges.then_some(spare), "a level and the actors")?;
    let tiles = project.levels.iter_mut().flat_map(|level| {
        let animated = level.tile_animations.iter_mut().flat_map(|animation| &mut animation.pictures);
        level.tiles.iter_mut().map(|tile| &mut tile.pixels).chain(animated)
    });
    repaint(tiles.chain(project.pictures.iter_mut().map(|picture| &mut picture.pixels)), &merged);

    let glyphs = project.font.iter().flat_map(|font| font.glyphs.iter().zip(&font.places));
    let panels = project.panels.iter().map(|panel| vec![(&panel.pixels, &panel.place)]);
    let (merged, panel_planes) =
        merge(glyphs.collect(), panels.collect(), MOST_PLANES, merges.then_some(0), "a panel and the font")?;
    let glyphs = project.font.iter_mut().flat_map(|font| &mut font.glyphs);
    repaint(glyphs.chain(project.panels.iter_mut().map(|panel| &mut panel.pixels)), &merged);
    Ok([asked.unwrap_or(planes), panel_planes])
}

/// What each colour becomes so that every group fits together with `shared`, and the planes that this needs. A group
/// that has too many is merged until `spare` registers are left, or without that is an error.
fn merge(
    shared: Group,
    groups: Vec<Group>,
    planes: u16,
    spare: Option<usize>,
    company: &str,
) -> Result<(Vec<u16>, u16)> {
    let (mut merged, room, mut most, mut errors) = (Vec::from_iter(0..0x1000), (1 << planes) - 1, 1, Vec::new());
    for group in groups {
        let pictures = || shared.iter().chain(&group);
        let drawn = count(pictures().flat_map(|(picture, _)| picture.pixels()).filter_map(word));
        let mut counts = BTreeMap::new();
        drawn.iter().for_each(|(&word, count)| *counts.entry(merged[usize::from(word)]).or_default() += count);
        if spare.is_none() && counts.len() > room {
            errors.extend(first_past(room, pictures()).map(|place| {
                place.error(format_args!(
                    "this goes past the {room} colours that the Amiga has for {company}, which here have {}. Use fewer, {}",
                    counts.len(),
                    colours::REMEDY
                ))
            }));
            continue;
        }
        for (from, to) in reduce(&mut counts, room - spare.filter(|_| drawn.len() > room).unwrap_or(0)) {
            merged.iter_mut().filter(|word| **word == from).for_each(|word| *word = to);
        }
        most = most.max(counts.len());
    }
    errors.dedup();
    Error::unless_none(errors).map(|()| (merged, most.ilog2() as u16 + 1))
}

/// The square that has the first colour for which there is no room.
fn first_past<'a>(room: usize, mut pictures: impl Iterator<Item = &'a (&'a RgbaImage, &'a Place)>) -> Option<Place> {
    let mut seen = BTreeSet::new();
    pictures.find_map(|(picture, place)| {
        let (x, y, _) = picture
            .enumerate_pixels()
            .find(|(.., pixel)| word(pixel).is_some_and(|word| seen.insert(word)) && seen.len() > room)?;
        Some(place.pixels(Rect::new(x as i16 & !7, y as i16 & !7, 8, 8)))
    })
}

fn repaint<'a>(pictures: impl Iterator<Item = &'a mut RgbaImage>, merged: &[u16]) {
    for painted in pictures.flat_map(RgbaImage::pixels_mut) {
        *painted = word(painted).map_or(*painted, |word| pixel(merged[usize::from(word)]));
    }
}
