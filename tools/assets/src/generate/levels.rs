//! Writes levels and spots.

use telson::asset::Cell;

use super::Data;
use super::literal::{Literal, list};
use crate::Project;
use crate::model::{Level, Spot};

/// Makes a row from plain numbers. A level's worth of `Cell(n)` compiles slowly.
const ROW_FUNCTION: &str = "
const fn row<const N: usize>(numbers: [u16; N]) -> [Cell; N] {
    let mut cells = [Cell::EMPTY; N];
    let mut column = 0;
    while column < N {
        cells[column].0 = numbers[column];
        column += 1;
    }
    cells
}
";

pub fn reference(id: usize) -> String {
    format!("&LEVEL_{id}")
}

pub fn levels(project: &Project, data: &mut Data) -> String {
    data.items += ROW_FUNCTION;
    project.levels.iter().enumerate().map(|(id, each)| level(each, id, data)).collect()
}

fn level(level: &Level, id: usize, data: &mut Data) -> String {
    let value = format!(
        "Level {{
    id: {id},
    size: Point::new({columns}, {height}),
    enclosure: {enclosure:?},
    rows: resident(&[{rows}]),
    blocks: &{blocks:?},
    placements: &{placements:?},
    events: {events},
    paths: {paths},
    tile_animations: {tile_animations},
    backdrop: {backdrop},
}}",
        columns = level.rows[0].len(),
        height = level.rows.len(),
        enclosure = level.enclosure,
        rows = list(level.rows.iter().map(|cells| row(cells, data))),
        blocks = level.blocks,
        placements = level.placements,
        events = level.events.literal(),
        paths = level.paths.literal(),
        tile_animations = level.tile_animations.literal(),
        backdrop = level.backdrop.as_ref().map_or("Backdrop::NONE".into(), Literal::literal),
    );
    data.export(&level.name, &format!("LEVEL_{id}"), "Level", &value)
}

fn row(cells: &[Cell], data: &mut Data) -> String {
    data.share_value(
        format!("[Cell; {}]", cells.len()),
        format!("row([{}])", list(cells.iter().map(|cell| cell.0.to_string()))),
    )
}

pub fn spots(project: &Project, data: &mut Data) -> String {
    let spot = |(number, Spot { name, level, position }): (usize, &Spot)| {
        let value = format!("Spot {{ level: {}, position: {position:?} }}", reference(*level));
        data.export(name, &format!("SPOT_{number}"), "Spot", &value)
    };
    project.spots.iter().enumerate().map(spot).collect()
}
