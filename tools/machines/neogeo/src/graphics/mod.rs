//! Converts a Telson game's art to the NeoGeo's tiles and palettes.
//!
//! Sprite tiles are 16x16 and go in the C ROMs. The font and the strips are 8x8 tiles of the fix layer, in the
//! S ROM. Every scene's palettes start with theirs, and a level's go on with those of the actors.

mod art;
mod fix;
mod palettes;
mod patch;
mod scenes;
mod sprites;
mod tiles;

pub use art::Art;
use telson_assets::Project;
use telson_assets::Result;

use self::palettes::Palettes;

/// Converts a game's art.
///
/// # Errors
/// If a tile has too many colours, or a scene needs more palettes or sprites than there are. The error names the art.
pub fn convert(project: &Project) -> Result<Art> {
    let mut art = Art::new(project.settings.width as i16);
    let interface = fix::add(&mut art, project, Palettes::new(project.settings.reduce_colours))?;
    let with_actors = sprites::add(&mut art, project, interface.clone())?;
    scenes::add(&mut art, project, &interface, &with_actors)?;
    Ok(art)
}
