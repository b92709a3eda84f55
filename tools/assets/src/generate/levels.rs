//! Writes levels and spots.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use telson::asset::Cell;

use super::Statics;
use super::literal::Literal;
use crate::Project;
use crate::model::{Level, Spot};

pub fn level_static(id: usize) -> Ident {
    format_ident!("LEVEL_{id}")
}

pub fn spot_static(number: usize) -> Ident {
    format_ident!("SPOT_{number}")
}

/// Makes a row from plain numbers. A level's worth of `Cell(n)` compiles slowly.
pub fn row_function() -> TokenStream {
    quote! {
        const fn row<const N: usize>(numbers: [u16; N]) -> [Cell; N] {
            let mut cells = [Cell::EMPTY; N];
            let mut column = 0;
            while column < N {
                cells[column].0 = numbers[column];
                column += 1;
            }
            cells
        }
    }
}

pub fn levels(project: &Project, statics: &mut Statics) -> TokenStream {
    project.levels.iter().enumerate().map(|(id, each)| level(each, id, statics)).collect()
}

fn level(level: &Level, id: usize, statics: &mut Statics) -> TokenStream {
    let [number, columns, height] = [id, level.rows[0].len(), level.rows.len()].map(|number| number.literal());
    let rows = level.rows.iter().map(|cells| row(cells, statics));
    let (enclosure, blocks, placements) =
        (level.enclosure.literal(), level.blocks.literal(), level.placements.literal());
    let (events, paths) = (level.events.literal(), level.paths.literal());
    let tile_animations = level.tile_animations.literal();
    let backdrop = level.backdrop.as_ref().map_or(quote!(Backdrop::NONE), Literal::literal);
    let value = quote! {
        Level {
            id: #number,
            size: Point::new(#columns, #height),
            enclosure: #enclosure,
            rows: resident(&[#(&#rows),*]),
            blocks: #blocks,
            placements: #placements,
            events: #events,
            paths: #paths,
            tile_animations: #tile_animations,
            backdrop: #backdrop,
        }
    };
    statics.export(&level.name, level_static(id), quote!(Level), value)
}

/// A large game has so many cells that a token for each would slow its build.
fn row(cells: &[Cell], statics: &mut Statics) -> Ident {
    let (length, numbers) = (cells.len(), Vec::from_iter(cells.iter().map(|cell| cell.0.to_string())));
    statics.share_value(quote!([Cell; #length]), format!("row([{}])", numbers.join(", ")))
}

pub fn spots(project: &Project, statics: &mut Statics) -> TokenStream {
    let spot = |(number, Spot { name, level, position }): (usize, &Spot)| {
        let (level, position) = (level_static(*level), position.literal());
        statics.export(name, spot_static(number), quote!(Spot), quote!(Spot { level: &#level, position: #position }))
    };
    project.spots.iter().enumerate().map(spot).collect()
}
