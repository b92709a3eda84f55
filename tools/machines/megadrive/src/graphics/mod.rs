//! Converts a Telson game's art to Mega Drive patterns and palettes.
//!
//! The font and the strips are in video memory in every scene, and resident sprites in every level, so each
//! keeps one place and one set of colours for the whole game. A scene's own art fills what they leave.

mod art;
mod cutting;
mod fitting;
mod foreground;
mod needs;
mod palettes;
mod patch;
mod patterns;
mod scenes;
mod sprites;
mod usage;

pub use art::Art;
use telson_assets::Project;
use telson_assets::Result;
pub use usage::Usage;

/// Converts a game's art.
///
/// # Errors
/// If a scene has more colours or patterns than the Mega Drive. The error names the art that did not fit.
pub fn convert(project: &Project) -> Result<Art> {
    let convert = |may_split| {
        let cut = cutting::cut(project, may_split);
        let palettes = palettes::choose(&cut, project.settings.reduce_colours)?;
        scenes::lay_out(&cut, &palettes)
    };
    // Splitting a level takes more patterns.
    let split = project.levels.iter().any(foreground::gains_by_splitting).then(|| convert(true).ok());
    split.flatten().map_or_else(|| convert(false), Ok)
}
