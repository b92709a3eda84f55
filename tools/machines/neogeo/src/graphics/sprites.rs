//! Cuts the actors' pictures into columns.

use telson::Point;
use telson_assets::model::Picture;
use telson_assets::{Project, Result};
use telson_neogeo::layout::{PALETTE_LIMIT, PIECE_TILE_LIMIT, Piece, attribute};

use super::art::Art;
use super::palettes::Palettes;
use super::patch::{Patch, colour_at};
use super::tiles::SIDE;

/// One sprite's worth of a picture.
struct Column<'project> {
    /// From the picture's origin.
    corner: Point,
    tiles: Vec<Patch<'project>>,
}

/// Adds every picture to `art`, and their colours to `palettes`.
pub fn add(art: &mut Art, project: &Project, palettes: Palettes) -> Result<Palettes> {
    let pictures: Vec<_> = project.pictures.iter().map(cut).collect();
    let palettes = palettes.with(pictures.iter().flatten().flat_map(|column| &column.tiles), PALETTE_LIMIT)?;
    art.pieces = vec![Piece::default(); 2 * pictures.len()];
    for (number, columns) in pictures.iter().enumerate() {
        for is_mirrored in [false, true] {
            let mut last = None;
            for column in columns {
                let piece = piece(art, column, is_mirrored, &palettes)?;
                let index = match last {
                    None => 2 * number + usize::from(is_mirrored),
                    Some(last) => {
                        art.pieces.push(piece);
                        let index = art.pieces.len() - 1;
                        art.pieces[last] = Piece { next: index as u32, ..art.pieces[last] };
                        index
                    }
                };
                (art.pieces[index], last) = (piece, Some(index));
            }
        }
    }
    Ok(palettes)
}

fn piece(art: &mut Art, column: &Column<'_>, is_mirrored: bool, palettes: &Palettes) -> Result<Piece> {
    let (x, reflection) =
        if is_mirrored { (-column.corner.x - SIDE, attribute::MIRRORED) } else { (column.corner.x, 0) };
    let cells: Vec<_> = column.tiles.iter().map(|tile| art.sprite_tiles.cell(tile, palettes)).collect::<Result<_>>()?;
    let start = art.store(cells.iter().flat_map(|&[tile, attributes]| [tile, attributes ^ reflection]));
    Ok(Piece { x, y: column.corner.y, rows: cells.len() as u16, height: cells.len() as i16 * SIDE, next: 0, start })
}

/// Each column leaves out the transparent tiles above and below it. They keep to one grid, so that they shrink alike.
fn cut(picture: &Picture) -> Vec<Column<'_>> {
    let (pixels, mut columns) = (&picture.pixels, Vec::new());
    for left in (0..pixels.width() as i16).step_by(SIDE as usize) {
        let is_drawn = |top: &i16| {
            (0..SIDE * SIDE).any(|n| colour_at(pixels, Point::new(left + n % SIDE, top + n / SIDE)).is_some())
        };
        let drawn: Vec<_> = (0..pixels.height() as i16).step_by(SIDE as usize).filter(is_drawn).collect();
        let tops = drawn
            .first()
            .zip(drawn.last())
            .into_iter()
            .flat_map(|(&first, &last)| (first..=last).step_by(SIDE as usize));
        columns.extend(Vec::from_iter(tops).chunks(PIECE_TILE_LIMIT.into()).map(|tops| Column {
            corner: picture.offset + Point::new(left, tops[0]),
            tiles: tops.iter().map(|&top| Patch::new(pixels, Point::new(left, top), SIDE, &picture.place)).collect(),
        }));
    }
    columns
}
