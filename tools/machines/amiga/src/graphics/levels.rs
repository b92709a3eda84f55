//! A level's tiles, backdrop and colours.

use std::collections::BTreeMap;

use image::RgbaImage;
use serde::{Deserialize, Serialize};
use telson_amiga::colour::{UNUSED, Word, closest, suits_sprites};
use telson_amiga::data::{Animation, Blitting, Lighting, Opacity, Record, Staging, TileLayout, write_list};
use telson_amiga::layout::{SHADES, SIDE_COLOURS, Shape};
use telson_assets::model::{self, Depths};
use telson_assets::{AmigaBackdrop as Way, Result, Settings};
use telson_machine::Budget;

use super::backdrop::{Rendition, field};
use super::colours::{self, MOST_PLANES};
use super::design::Design;
use super::palette::Company;
use super::planes::{self, Registers};
use crate::memory;

/// A level's art.
#[derive(Serialize, Deserialize)]
pub struct Level {
    /// Its bitplanes.
    pub planes: u16,
    /// One of [`Lighting`]. With any but the first, its last plane is for that.
    pub lighting: u16,
    /// The register that its tiles have where they are transparent.
    pub sky: u16,
    /// How its backdrop is shown.
    pub way: Way,
    /// On the AGA chips, the planes that its backdrop has instead.
    pub field_planes: Option<u16>,
    /// How many bands of its backdrop are hardware sprites.
    pub layers: usize,
    /// Whether any of its actors can be.
    pub has_sprites: bool,
    /// What takes its colours.
    pub colours: Budget,
    /// The places among its guests of those that have only the nearest of them.
    pub misfits: Vec<usize>,
    /// Its tiles and layers, for chip RAM.
    pub art: Vec<u8>,
    /// The lists that end its tables, from its tiles on.
    pub lists: Vec<u8>,
    registers: Registers,
}

impl Level {
    /// `besides` has what else must be in chip RAM, with each number of planes.
    pub(super) fn convert(
        level: &model::Level,
        company: &Company,
        (settings, shape): (&Settings, &Shape),
        besides: &[Budget],
    ) -> Result<Self> {
        let attempt = |may_be_costly, are_guests_welcome| {
            let design = Design::choose(level, company, settings, may_be_costly, are_guests_welcome)?;
            let converted = Self::new(level, company, shape, design)?;
            let chip = besides[usize::from(converted.planes - 1)].clone().with("tiles", converted.art.len());
            memory::check_chip(&level.place, &chip).map(|()| converted)
        };
        attempt(true, true)
            .or_else(|error| if level.backdrop.is_some() { attempt(false, true) } else { Err(error) })
            .or_else(|error| if company.has_guests() { attempt(false, false) } else { Err(error) })
    }

    fn new(level: &model::Level, company: &Company, shape: &Shape, design: Design) -> Result<Self> {
        let Design { palette, mut backdrop, is_chosen } = design;
        let (colour_planes, way) = (palette.planes, backdrop.way());
        let (is_aga, field_planes) = (shape.is_aga(), shape.is_aga().then_some(backdrop.field.planes));
        let mut staging = company.staging;
        // A sixth plane can only darken.
        if staging.lighting() == Lighting::Lit && !is_aga && colour_planes == MOST_PLANES {
            staging.lighting = Lighting::Plain as u16;
        }
        staging.backdrop_sways &= u8::from(way == Way::Blitted || backdrop.field.planes != 0);
        let planes = colour_planes + u16::from(staging.lighting != 0);
        let may_have_sprites = way != Way::Sprites && !is_aga && staging.leaves_sprites(planes);
        let (mut registers, has_sprites) = palette.arrange(may_have_sprites, company.side.filter(|_| !is_aga))?;
        if is_aga {
            registers.0.resize(registers.0.len().max(1 << planes), UNUSED);
        }
        let dark = if staging.lighting() == Lighting::Dark { 1 << colour_planes } else { 0 };
        let sky = match way {
            _ if is_aga => 0,
            Way::Sky => registers.spare(colour_planes).unwrap_or(0),
            // A layer shows only through register 0.
            Way::Sprites => 0,
            Way::Blitted => SHADES.start as u16,
        };

        let (mut art, mut lists) = (std::mem::take(&mut backdrop.bytes), Vec::new());
        let picture = |pixels: &RgbaImage, depths: &Depths, is_foreground: bool| {
            let mut values = registers.values(pixels, colour_planes);
            values.iter_mut().for_each(|value| *value = dark | if *value == 0 { sky as u8 } else { *value });
            let mask = depths.front.0.iter().flat_map(|row| row.to_be_bytes().repeat(planes.into()));
            let bytes = planes::interleave(&values, planes).into_iter().chain(mask.filter(|_| is_foreground));
            (Vec::from_iter(bytes), is_foreground)
        };
        let mut pictures = Vec::from_iter(level.tiles.iter().map(|it| picture(&it.pixels, &it.depths, it.foreground)));
        let mut animations = Vec::new();
        for animation in &level.tile_animations {
            animations.push(Animation { tile: animation.tile.0, first: pictures.len() as u32 });
            let is_foreground = level.tiles[usize::from(animation.tile.0)].foreground;
            let shots = animation.pictures.iter().zip(&animation.depths);
            pictures.extend(shots.map(|(pixels, depths)| picture(pixels, depths, is_foreground)));
        }
        // In order of their bytes, the same tiles make the same art in every level that has them.
        let mut starts = BTreeMap::from_iter(pictures.iter().map(|(bytes, _)| (bytes, 0)));
        for (bytes, start) in &mut starts {
            *start = art.len() as u32;
            art.extend(*bytes);
        }
        let mut tiles = Vec::from_iter(pictures.iter().map(|(bytes, is_foreground)| TileLayout {
            start: starts[bytes].into(),
            animation: 0,
            front: if *is_foreground { Opacity::Mixed } else { Opacity::Clear } as u8,
            opacity: Opacity::Mixed as u8,
        }));
        for ((tile, layout), number) in level.tiles.iter().zip(&mut tiles).zip(0..) {
            let animations = level.tile_animations.iter().filter(|animation| animation.tile.0 == number);
            let mut depths = animations.clone().flat_map(|it| &it.depths).chain([&tile.depths]);
            if tile.foreground && depths.all(|depths| depths.front.0.iter().all(|&row| row == u16::MAX)) {
                layout.front = Opacity::Solid as u8;
            }
            layout.opacity = opacity(animations.flat_map(|it| &it.pictures).chain([&tile.pixels])) as u8;
        }
        animations
            .iter()
            .zip(1..)
            .for_each(|(animation, number)| tiles[usize::from(animation.tile)].animation = number);

        write_list(&tiles, &mut lists);
        write_list(&animations, &mut lists);
        let mut side = company.side.unwrap_or_default().to_vec();
        side.resize(if is_aga { SIDE_COLOURS } else { 0 }, UNUSED);
        write_list(&[&registers.0[..], &side, &backdrop.colours].concat(), &mut lists);
        write_list(&backdrop.runs, &mut lists);
        write_list(&backdrop.layers, &mut lists);
        write_list(&backdrop.slices, &mut lists);
        let (mask, width) = (art.len() as u32, backdrop.shown.width() as u16);
        Blitting {
            mask,
            width,
            must_move: (is_chosen || level.scenic.backdrop_moves || staging.backdrop_sways != 0).into(),
        }
        .write(&mut lists);
        staging.write(&mut lists);
        backdrop.field.write(&mut lists);
        write_list(&backdrop.band_tops, &mut lists);
        let mut colours = Budget::of("colours", (1 << colour_planes) - 1);
        if way == Way::Blitted || staging.has_depth != 0 {
            art.resize(art.len() + shape.mask_bytes() as usize, 0);
        }
        // It is loaded downwards, and a field must start at a whole fetch.
        art.resize(art.len().next_multiple_of(shape.fetch_bytes.into()), 0);
        if way == Way::Blitted {
            colours = colours.with("backdrop", SHADES.len());
        }
        let colours = colours.with_all(["tiles", "cast", "guests"].into_iter().zip(palette.shares));
        let (layers, misfits) = (backdrop.layers.len(), palette.misfits(company));
        let lighting = staging.lighting;
        Ok(Self {
            planes,
            lighting,
            sky,
            way,
            field_planes,
            layers,
            has_sprites,
            colours,
            misfits,
            art,
            lists,
            registers,
        })
    }

    /// For the build's report.
    pub fn summary(&self) -> String {
        let light = if self.lighting == 0 { "" } else { ", one of them for light," };
        format!("{} bitplanes{light} and {}", self.planes, self.backdrop())
    }

    fn colour_planes(&self) -> u16 {
        Staging { lighting: self.lighting, ..Staging::NONE }.colour_planes(self.planes)
    }

    /// What it has for a backdrop.
    pub(super) fn backdrop(&self) -> String {
        match (self.way, self.field_planes) {
            (_, Some(planes @ 1..)) => format!("a second playfield of {} colours a line", 1 << planes),
            (Way::Sky, _) => "a sky".into(),
            (Way::Sprites, _) => format!("a backdrop of sprites in {} layers", self.layers),
            (Way::Blitted, _) => "a blitted backdrop".into(),
        }
    }

    /// Whether hardware sprites can show what it has for a colour.
    pub(super) fn suits_sprites(&self, colour: Word) -> bool {
        self.layers == 0
            && self.field_planes.is_none()
            && suits_sprites(closest(&self.registers.0, self.colour_planes(), colour), self.planes)
    }

    /// Gives the level that it was made from, and some actors' pictures, the look that they have in it.
    pub(super) fn repaint<'a>(
        &self,
        level: &'a mut model::Level,
        actors: impl Iterator<Item = &'a mut RgbaImage>,
        settings: &Settings,
    ) {
        let shown = match self.field_planes {
            Some(planes) => field::render(level, settings, planes, 0, self.planes - self.colour_planes()).shown,
            None => Rendition::of(level, settings, self.way).shown,
        };
        if let Some(backdrop) = &mut level.backdrop {
            (backdrop.pixels, backdrop.whole) = (shown, None);
        }
        let animated = level.tile_animations.iter_mut().flat_map(|animation| &mut animation.pictures);
        let pictures = level.tiles.iter_mut().map(|tile| &mut tile.pixels).chain(animated).chain(actors);
        colours::repaint(pictures, |word| {
            self.registers.0[usize::from(closest(&self.registers.0, self.colour_planes(), word))]
        });
    }
}

fn opacity<'a>(pictures: impl Iterator<Item = &'a RgbaImage> + Clone) -> Opacity {
    let all_are = |is_opaque| pictures.clone().flat_map(RgbaImage::pixels).all(|pixel| (pixel[3] != 0) == is_opaque);
    match (all_are(false), all_are(true)) {
        (true, _) => Opacity::Clear,
        (_, true) => Opacity::Solid,
        _ => Opacity::Mixed,
    }
}
