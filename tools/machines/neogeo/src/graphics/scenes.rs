//! Each level and main panel: its tiles, its bands, and what they leave for the actors.

use std::ops::Range;

use image::RgbaImage;
use telson::{Point, Rect};
use telson_assets::model::{Backdrop, Level, Mask, Panel};
use telson_assets::{Place, Project, Result, Settings};
use telson_neogeo::colour;
use telson_neogeo::layout::{
    ACTOR_SPRITE_LIMIT, BandLayout, PALETTE_LIMIT, SPRITES, SPRITES_A_LINE, SceneLayout, TileLayout,
};

use super::art::Art;
use super::fix::is_main;
use super::palettes::Palettes;
use super::patch::{Patch, colour_at};
use super::tiles::SIDE;

const VIEW_HEIGHT: i16 = Settings::HEIGHT as i16;
/// With fewer sprites than this on a line, a handful of actors is a crowd.
const COMFORTABLE_LINE: u16 = 24;
const FEWEST_ACTOR_SPRITES: u16 = 16;

/// A band, cut into tiles.
struct Band<'project> {
    /// The lines that its sprites cover.
    lines: Range<i16>,
    /// Column by column.
    tiles: Vec<Patch<'project>>,
}

pub fn add(art: &mut Art, project: &Project, interface: &Palettes, with_actors: &Palettes) -> Result<()> {
    let blank = scene(art, interface, &[])?;
    art.scenes.push(blank);
    project.levels.iter().try_for_each(|level| add_level(art, level, with_actors))?;
    for (id, panel) in project.panels.iter().enumerate().filter(|(_, panel)| is_main(panel)) {
        art.panels[id].scene = art.scenes.len() as u16;
        add_main_panel(art, panel, interface)?;
    }
    Ok(())
}

fn add_main_panel(art: &mut Art, panel: &Panel, interface: &Palettes) -> Result<()> {
    let band = band(&panel.pixels, &panel.place, 0..VIEW_HEIGHT, 512, 0);
    let palettes = interface.clone().with(&band.tiles, PALETTE_LIMIT)?;
    let layout = scene(art, &palettes, &[band])?;
    art.scenes.push(layout);
    Ok(())
}

fn add_level(art: &mut Art, level: &Level, with_actors: &Palettes) -> Result<()> {
    let whole = |pixels, place| Patch::new(pixels, Point::ZERO, SIDE, place);
    let bands = level.backdrop.as_ref().map(bands).unwrap_or_default();
    let tiles: Vec<_> = level.tiles.iter().map(|tile| whole(&tile.pixels, &tile.place)).collect();
    let animations: Vec<Vec<_>> = (level.tile_animations.iter())
        .map(|animation| {
            animation
                .pictures
                .iter()
                .map(|pixels| whole(pixels, &level.tiles[usize::from(animation.tile.0)].place))
                .collect()
        })
        .collect();
    let patches = tiles.iter().chain(animations.iter().flatten()).chain(bands.iter().flat_map(|band| &band.tiles));
    let palettes = with_actors.clone().with(patches, PALETTE_LIMIT)?;

    let has_foreground = level.tiles.iter().any(|tile| tile.foreground);
    let (actor_sprites, actors_a_line) = share_out(art, level, &bands, has_foreground)?;
    let background = colour::nearest(level.background);
    let layout =
        SceneLayout { background, has_foreground, actor_sprites, actors_a_line, ..scene(art, &palettes, &bands)? };
    add_tiles(art, level, &palettes)?;
    art.usage.push(format!(
        "level {}: {} of {PALETTE_LIMIT} palettes; actors have {actor_sprites} sprites, {actors_a_line} on a line",
        level.name, layout.palettes
    ));
    art.scenes.push(layout);
    Ok(())
}

/// The level's tiles, then the pictures of those that move, and then the parts of either that are in front.
fn add_tiles(art: &mut Art, level: &Level, palettes: &Palettes) -> Result<()> {
    let animation_of = |number| level.tile_animations.iter().position(|animation| animation.tile.0 == number);
    let mut pictures = Vec::from_iter((0..).zip(&level.tiles).map(|(number, tile)| {
        (tile, &tile.pixels, tile.depths.front, animation_of(number).map_or(0, |place| place as u16 + 1))
    }));
    for animation in &level.tile_animations {
        art.animations.push((art.tiles.len() + pictures.len()) as u32);
        let (tile, shots) =
            (&level.tiles[usize::from(animation.tile.0)], animation.pictures.iter().zip(&animation.depths));
        pictures.extend(shots.map(|(pixels, depths)| (tile, pixels, depths.front, 0)));
    }
    let mut fronts = Vec::new();
    for &(tile, pixels, in_front, animation) in &pictures {
        let mut cell_of = |part: Mask| {
            art.sprite_tiles.cell(&Patch::new(&part.cut(pixels), Point::ZERO, SIDE, &tile.place), palettes)
        };
        let mut layout = TileLayout { cell: cell_of(!in_front)?, animation, front: 0 };
        if tile.foreground {
            layout.front = (pictures.len() + fronts.len()) as u16;
            fronts.push(TileLayout { cell: cell_of(in_front)?, ..TileLayout::default() });
        }
        art.tiles.push(layout);
    }
    art.tiles.extend(fronts);
    Ok(())
}

/// Adds a scene's palettes and bands, and starts its layout.
fn scene(art: &mut Art, palettes: &Palettes, bands: &[Band<'_>]) -> Result<SceneLayout> {
    let layout = SceneLayout {
        first_palette: art.palettes.len() as u32,
        palettes: palettes.tables().len() as u16,
        first_tile: art.tiles.len() as u32,
        first_animation: art.animations.len() as u32,
        first_band: art.bands.len() as u32,
        bands: bands.len() as u16,
        ..SceneLayout::EMPTY
    };
    art.palettes.extend(palettes.tables());
    for Band { lines, tiles } in bands {
        let cells: Vec<_> = tiles.iter().map(|tile| art.sprite_tiles.cell(tile, palettes)).collect::<Result<_>>()?;
        let (start, rows) = (art.store(cells.concat()), lines.len() as u16 / SIDE as u16);
        art.bands.push(BandLayout { start, top: lines.start, rows, column_mask: cells.len() as u16 / rows - 1 });
    }
    Ok(layout)
}

/// The sprites that the level's layers leave for its actors, in all and on one line.
fn share_out(art: &mut Art, level: &Level, bands: &[Band<'_>], has_foreground: bool) -> Result<(u16, u16)> {
    let (ring, level_rings) = (art.graphics().ring_columns(), 1 + u16::from(has_foreground));
    let overlap = (0..VIEW_HEIGHT).map(|line| bands.iter().filter(|band| band.lines.contains(&line)).count()).max();
    let in_all = SPRITES.saturating_sub(ring * (level_rings + bands.len() as u16)).min(ACTOR_SPRITE_LIMIT);
    let on_a_line = SPRITES_A_LINE - ring * (level_rings + overlap.unwrap_or(0) as u16);
    if in_all < FEWEST_ACTOR_SPRITES {
        return Err(level.place.error(format_args!(
            "each of the backdrop's {} bands takes {ring} of the NeoGeo's sprites, which leaves {in_all} for actors. \
             Use fewer bands",
            bands.len()
        )));
    }
    if on_a_line < COMFORTABLE_LINE {
        art.warnings.push(level.place.error(format_args!(
            "on the NeoGeo, its layers leave actors only {on_a_line} of the {SPRITES_A_LINE} sprites on a line. Make \
             the backdrop's bands multiples of 16 high, or do without foreground tiles"
        )));
    }
    Ok((in_all, on_a_line))
}

fn bands(backdrop: &Backdrop) -> Vec<Band<'_>> {
    let (pixels, height) = (&backdrop.pixels, backdrop.pixels.height() as i16);
    let bottom = if backdrop.bands.len() > 1 { height.min(VIEW_HEIGHT) } else { height };
    let tops = backdrop.bands.iter().map(|band| band.top).filter(|&top| top < bottom);
    let lines = tops.clone().zip(tops.skip(1).chain([bottom])).map(|(top, bottom)| top..bottom);
    // A band that is no whole number of tiles shares lines with a neighbour, unless it can stick out of the view.
    let spare_above = |lines: &Range<i16>| if lines.start == 0 { -lines.end & (SIDE - 1) } else { 0 };
    let width = (pixels.width() as i16).max(SIDE);
    lines.map(|lines| band(pixels, &backdrop.place, lines.clone(), width, spare_above(&lines))).collect()
}

/// Cuts some lines of a picture, which repeats sideways to fill `width`.
fn band<'a>(pixels: &RgbaImage, place: &'a Place, lines: Range<i16>, width: i16, spare_above: i16) -> Band<'a> {
    let top = lines.start - spare_above;
    let rows = (lines.end - top + SIDE - 1) / SIDE;
    let colour =
        |at: Point| colour_at(pixels, Point::new(at.x % pixels.width() as i16, at.y)).filter(|_| lines.contains(&at.y));
    let tile = |at: Point| Patch::of(Rect::new(at.y * SIDE, top + at.x * SIDE, SIDE, SIDE), place, colour);
    Band { lines: top..top + rows * SIDE, tiles: Rect::new(0, 0, rows, width / SIDE).points().map(tile).collect() }
}
