//! The walls round a level.

use telson::{Level, Rect};

use super::Survey;
use crate::Result;
use crate::error::ensure;
use crate::tmx::Properties;

/// The most open cells between a level and a wall.
const GAP_LIMIT: f64 = 64.0;

/// The cells inside the walls of a level of this size.
pub fn read(survey: &Survey, [columns, rows]: [usize; 2]) -> Result<Rect> {
    let place = &survey.file.place;
    let properties = Properties::new([&survey.map.properties], place);
    let gap = |key: &str| {
        let gap = properties.number(key)?;
        let is_valid = gap.is_none_or(|gap| (0.0..=GAP_LIMIT).contains(&gap) && gap.fract() == 0.0);
        ensure!(is_valid, place, "`{key}` is the number of cells from the map to the wall: 0 to {GAP_LIMIT}");
        Ok(gap.map(|gap| gap as i16))
    };
    let none = Level::UNWALLED;
    Ok(Rect {
        left: gap("wall_left")?.map_or(none.left, |gap| -gap),
        top: gap("wall_top")?.map_or(none.top, |gap| -gap),
        right: gap("wall_right")?.map_or(none.right, |gap| columns as i16 + gap),
        bottom: gap("wall_bottom")?.map_or(none.bottom, |gap| rows as i16 + gap),
    })
}
