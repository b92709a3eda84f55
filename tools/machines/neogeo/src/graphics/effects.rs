//! How the NeoGeo shows a game's picture effects, and what it says of those that it shows in another way.

use serde::{Deserialize, Serialize};
use telson::asset::{Plane, Scenic, Slices};
use telson_assets::model::{Level, Picture, PictureEffect};
use telson_assets::{Error, Project};
use telson_neogeo::colour;
use telson_neogeo::effects::{Effects, Form, Light, Staging};
use telson_neogeo::layout::{Levels, SCREEN_HEIGHT};

use super::SceneTables;

const MACHINE: &str = "the NeoGeo";

/// It owns the tables of a [`Staging`].
#[derive(Clone, PartialEq)]
pub struct StagingTables {
    /// Its own `sky` is empty.
    pub rest: Staging<'static>,
    /// The sky.
    pub sky: Vec<Levels>,
}

/// The second halves of a scene's tiles and palettes, which lights bring out.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Lit {
    pub tiles: u16,
    pub palettes: u8,
}

impl StagingTables {
    pub(super) const NONE: Self = Self { rest: Staging::NONE, sky: Vec::new() };

    pub(super) fn of(level: &Level, lit: Lit) -> Self {
        let (scenic, tint) = (&level.scenic, level.scenic.tide.map(|tide| tide.tint));
        let backdrop = match (&level.backdrop, scenic.slices(Plane::Backdrop)) {
            (_, Some(Slices::Columns)) => Form::Columns,
            (Some(backdrop), None) if backdrop.whole.is_some() => Form::Large,
            (Some(backdrop), Some(Slices::Lines)) if backdrop.whole.is_some() => Form::Lines,
            (_, Some(Slices::Lines)) => Form::Loop,
            (_, None) => Form::Plain,
        };
        let rest = Staging {
            sky: &[],
            lit_tiles: lit.tiles,
            lit_palettes: lit.palettes,
            is_dark: scenic.is_dark,
            level: scenic.slices(Plane::Level).map_or(Form::Plain, |slices| match slices {
                Slices::Lines => Form::Lines,
                Slices::Columns => Form::Columns,
            }),
            backdrop,
            has_behind: scenic.scenery_depth.is_some(),
            has_before: scenic.foreground_depth.is_some() && level.tiles.iter().any(|tile| tile.foreground),
            tide: tint.map_or([0; 4], |tint| [tint.colour.red, tint.colour.green, tint.colour.blue, tint.amount]),
        };
        let sky = scenic.sky.iter().take((SCREEN_HEIGHT / Scenic::SKY_STEP) as usize);
        Self { rest, sky: sky.copied().map(colour::nearest).collect() }
    }

    /// The runs of sprites that its actors have, one between each two layers.
    pub(super) fn zones(&self) -> u16 {
        1 + u16::from(self.rest.has_behind) + u16::from(self.rest.has_before)
    }

    /// The bytes of the `Staging` after its sky, unless the scene has no effects.
    pub(crate) fn bytes(&self) -> Option<Vec<u8>> {
        let Staging { lit_tiles, lit_palettes, is_dark, level, backdrop, has_behind, has_before, tide, .. } = self.rest;
        let bytes = [lit_palettes, is_dark.into(), level as u8, backdrop as u8, has_behind.into(), has_before.into()];
        (*self != Self::NONE).then(|| [&lit_tiles.to_be_bytes()[..], &bytes, &tide].concat())
    }
}

/// What `scenes` have between them, added to what the sheets and strips bring.
pub fn of_scenes<'art>(scenes: &[SceneTables], others: Effects<'art>) -> Effects<'art> {
    let any = |has: fn(&Staging<'_>) -> bool| scenes.iter().any(|scene| has(&scene.staging.rest));
    let chains = scenes.iter().map(|scene| scene.staging.rest.chains(scene.shares.has_foreground).iter().sum::<u16>());
    Effects {
        has_panoramas: any(|it| it.backdrop != Form::Plain),
        has_level_lines: any(|it| it.level == Form::Lines),
        has_level_columns: any(|it| it.level == Form::Columns),
        line_chains: chains.max().unwrap_or(0).into(),
        has_skies: scenes.iter().any(|scene| !scene.staging.sky.is_empty()),
        has_tides: any(|it| it.tide[3] != 0),
        has_darkness: any(|it| it.is_dark),
        has_depths: any(|it| it.has_behind || it.has_before),
        ..others
    }
}

/// The pictures that are lights, whose outlines it adds to `words`.
pub fn lights(pictures: &[Picture], words: &mut Vec<u16>) -> Vec<Light> {
    let lights = pictures.iter().zip(0..).filter(|(it, _)| it.shade.as_ref().is_some_and(|shade| shade.is_light));
    Vec::from_iter(lights.map(|(picture, number)| {
        let (shape, start) = (picture.shape(), words.len() as u32);
        for mut line in shape.rows() {
            let left = line.clone().position(|pixel| pixel[3] != 0).unwrap_or(0);
            let right = line.rposition(|pixel| pixel[3] != 0).map_or(0, |last| last + 1);
            words.extend([left, right].map(|x| (picture.offset.x + x as i16) as u16));
        }
        Light { picture: number, top: picture.offset.y, lines: shape.height() as u16, start }
    }))
}

/// Where a level's picture is not the host's.
pub fn warnings(project: &Project, level: &Level, lit: Lit) -> Vec<Error> {
    let warning = |effect| match effect {
        PictureEffect::Shadows => Some(level.lacking(MACHINE, effect)),
        PictureEffect::Lights if lit.tiles == 0 => Some(level.showing(
            MACHINE,
            effect,
            "they are not drawn. They need a second copy of the tiles' palettes, so use fewer colours",
        )),
        PictureEffect::Lights => Some(level.place.error(format_args!(
            "{MACHINE} cannot show a light's exact shape in this level, so each tile whose middle it covers is lit \
             whole, and the backdrop and the background are not lit"
        ))),
        _ => None,
    };
    project.effects_of(level).into_iter().filter_map(warning).collect()
}

/// The same for text that shares the palettes of steady strips.
pub fn steady_warnings(project: &Project) -> impl Iterator<Item = Error> {
    let is_shared = project.settings.has_steady_strips && !project.typefaces.is_empty();
    project.panels.iter().find(|it| is_shared && it.is_main()).into_iter().map(|panel| {
        panel.place.error(format_args!(
            "on {MACHINE}, `steady_strips` also spares a main panel's text in a typeface from swaps and tints"
        ))
    })
}
