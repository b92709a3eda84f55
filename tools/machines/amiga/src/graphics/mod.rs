//! Converts a Telson game's art to the Amiga's bitplanes.
//!
//! Each level has its own colours and planes. A sheet is converted once, in its own colours, and the HAL fits it to
//! each level. Each panel has registers of its own, which start with the font's.

mod backdrop;
mod chips;
mod colours;
mod design;
pub(crate) mod effects;
pub(crate) mod figures;
mod levels;
mod palette;
mod panels;
mod planes;
mod sheets;
mod side;

use telson::asset::Pace;
use telson_amiga::data::Staging;
use telson_amiga::layout::{LEAST_SCRATCH_BYTES, NTSC_LINES, Shape};
use telson_assets::{AmigaBackdrop, Differences, Error, Project, Result};
use telson_machine::{Budget, Cache};
use telson_toolchain::digest;

pub use self::chips::Chips;
pub use self::levels::Level;
use self::palette::Company;
pub use self::panels::Panels;
pub use self::sheets::{Reel, Sheet};
use crate::memory;
use crate::sound::Sounds;

/// Sizes that the program is compiled for are multiples of these, so that an edit seldom changes them.
const COLUMN_STEP: usize = 256;
const SCRATCH_STEP: u32 = 1024;

/// A game's art, ready for the Amiga.
pub struct Art {
    /// What sets the sizes of its buffers.
    pub shape: Shape,
    /// Each level.
    pub levels: Vec<Level>,
    /// Each sprite sheet.
    pub sheets: Vec<Sheet>,
    /// The panels and the font.
    pub panels: Panels,
    /// Where it is not as the host shows it.
    pub differences: Differences,
}

/// Converts a game's art for the original chips, leaving room for its sounds.
///
/// # Errors
/// If a level or a panel has too many colours, a level does not fit, or what is to be hardware sprites cannot be. The
/// error names the art.
pub fn convert(project: &Project, sounds: &Sounds, cache: &Cache) -> Result<Art> {
    convert_for(Chips::Ocs, project, sounds, cache)
}

/// The same, for either set of chips.
///
/// # Errors
/// As for [`convert`].
pub fn convert_for(chips: Chips, project: &Project, sounds: &Sounds, cache: &Cache) -> Result<Art> {
    let project = &chips.adapt(project);
    let settings = &project.settings;
    let fetch_bytes = chips.fetch_bytes(project.side_columns() != 0);
    let (sheets, panels) = (sheets::convert(project, cache)?, Panels::convert(project, fetch_bytes, cache)?);
    let widest = project.levels.iter().map(|level| level.rows[0].len()).max().unwrap_or(0);
    let scratch = sheets.iter().map(|sheet| sheet.scratch_bytes).fold(LEAST_SCRATCH_BYTES, u32::max);
    let stagings = Vec::from_iter(project.levels.iter().map(|level| effects::staging(project, level)));
    let mut shape = Shape {
        view_width: settings.width as i16,
        view_height: settings.height as i16,
        fetch_bytes,
        fewest_planes: 1,
        most_planes: 1,
        panel_planes: panels.planes,
        strip_lines: panels.tallest_strip(),
        widest_level: widest.next_multiple_of(COLUMN_STEP) as u16,
        interpolates: settings.pace == Pace::Half && chips == Chips::Ocs,
        has_sprites: false,
        has_layers: false,
        blits_backdrops: false,
        has_raster: stagings.iter().any(Staging::has_raster),
        sways: stagings.iter().any(|staging| staging.tiles_sway | staging.backdrop_sways != 0),
        has_depth: stagings.iter().any(|staging| staging.has_depth != 0),
        has_sides: panels.side_colours.is_some(),
        has_figures: project.panels.iter().any(|panel| !panel.cast.is_empty()),
        mixer_period: crate::sound::mixer_period(project).unwrap_or(0),
        has_typefaces: !project.typefaces.is_empty(),
        pictures: project.pictures.len() as u16,
        scratch_bytes: scratch.next_multiple_of(SCRATCH_STEP),
    };
    if shape.has_depth {
        shape.scratch_bytes = shape.scratch_bytes.max(shape.mask_bytes().next_multiple_of(SCRATCH_STEP));
    }
    let mut art = Art { shape, levels: Vec::new(), sheets, panels, differences: Differences::default() };

    let (digests, mut errors) = (Vec::from_iter(art.sheets.iter().map(digest)), Vec::new());
    let choices =
        (settings.amiga.bitplanes, settings.reduce_colours, settings.width, settings.height, shape.interpolates);
    let is_level = |name| project.levels.iter().any(|level| level.name.matches(name));
    let strays = settings.amiga.backdrops.iter().filter(|(name, ..)| !is_level(name));
    art.differences
        .warnings
        .extend(strays.map(|(name, place, _)| place.error(format_args!("no level is named {name}"))));
    art.differences.warnings.extend(settings.cut_short("an NTSC Amiga", NTSC_LINES as u16));
    for ((level, staging), number) in project.levels.iter().zip(stagings).zip(1..) {
        let company = Company::of(project, level, &art.sheets, art.panels.side_colours.as_deref(), chips, staging);
        let besides = Vec::from_iter(
            (1..=company.most_planes() + company.light_planes())
                .map(|planes| memory::least_chip(&art, sounds, &level.cast, planes)),
        );
        let what = format_args!("level {} ({number} of {})", level.name, project.levels.len());
        let members = company.key(&digests);
        let choices =
            (choices, settings.amiga.backdrop_of(&level.name), settings.amiga.blitted_lines, shape.widest_level);
        let key = (level.art(), members, choices, Vec::from_iter(besides.iter().map(Budget::used)));
        let convert = |level: &_| Level::convert(level, &company, (settings, &shape), &besides);
        match cache.convert(what, key, || level.convert_nearly(settings, "Amiga", convert)) {
            Ok((converted, differences)) => {
                art.differences.warnings.extend(effects::warnings(project, level, &converted));
                art.levels.push(converted);
                art.differences.join(differences);
            }
            Err(error) if !errors.contains(&error) => errors.push(error),
            Err(_) => {}
        }
    }
    Error::unless_none(errors)?;

    let planes = || art.levels.iter().map(|level| level.planes);
    let (fewest_planes, most_planes) = (planes().min().unwrap_or(1), planes().max().unwrap_or(1));
    let has_sprites = art.levels.iter().any(|level| level.has_sprites);
    let has_layers = art.levels.iter().any(|level| level.layers != 0);
    let blits_backdrops = art.levels.iter().any(|level| level.way == AmigaBackdrop::Blitted);
    Ok(Art { shape: Shape { fewest_planes, most_planes, has_sprites, has_layers, blits_backdrops, ..shape }, ..art })
}

impl Art {
    /// The game as the Amiga shows one of its levels: in fewer colours, and with a plainer backdrop.
    pub fn as_shown(&self, project: &Project, level: usize) -> Project {
        let mut shown = if self.shape.is_aga() { Chips::Aga } else { Chips::Ocs }.adapt(project);
        let Project { levels, pictures, panels, font, .. } = &mut shown;
        if let (Some(level), Some(converted)) = (levels.get_mut(level), self.levels.get(level)) {
            converted.repaint(level, pictures.iter_mut().map(|picture| &mut picture.pixels), &project.settings);
        }
        let glyphs = font.iter_mut().flat_map(|font| &mut font.glyphs);
        self.panels.repaint(glyphs.chain(panels.iter_mut().map(|panel| &mut panel.pixels)));
        shown
    }
}
