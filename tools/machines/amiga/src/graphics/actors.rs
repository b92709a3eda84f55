//! The actors' pictures, for the blitter and for hardware sprites.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use image::imageops;
use telson_amiga::layout::{COLOURS, FIRST_SPRITE_COLOUR, Picture};
use telson_assets::model::DrawnAs;
use telson_assets::{Project, Result};

use super::colours;
use super::planes::{self, Registers};

const SPRITE_COLOURS: usize = COLOURS - FIRST_SPRITE_COLOUR;
/// The three pairs that any view has.
const WIDEST_SPRITE: u32 = 48;
/// Unless asked for, a wider one would keep too many others out.
const WIDEST_BY_CHOICE: u32 = 32;
const TALLEST_SPRITE: u32 = 224;

pub struct Actors {
    pub bytes: Vec<u8>,
    pub pictures: Vec<Picture>,
    /// Those that every level has.
    pub registers: Registers,
}

pub fn convert(project: &Project, planes: u16, may_have_sprites: bool) -> Result<Actors> {
    let (chosen, sprite_colours) = if may_have_sprites { choose_sprites(project)? } else { Default::default() };
    let (mut registers, mut of_sprites) = (Registers::new(COLOURS), Registers::new(1 + SPRITE_COLOURS));
    of_sprites.add(sprite_colours, 4);
    registers.0[FIRST_SPRITE_COLOUR..].copy_from_slice(&of_sprites.0[1..]);
    registers.add(colours::used(project.pictures.iter().map(|picture| &picture.pixels)), planes);

    let (mut bytes, mut pictures) = (Vec::new(), Vec::new());
    for (number, picture) in project.pictures.iter().enumerate() {
        let (width, height) = picture.pixels.dimensions();
        let (line_bytes, mirrored) = (2 * width.div_ceil(16), imageops::flip_horizontal(&picture.pixels));
        let mut layout =
            Picture { y: picture.offset.y, width: width as i16, height: height as i16, ..Picture::default() };
        for (pixels, x) in [(&picture.pixels, picture.offset.x), (&mirrored, -picture.offset.x - width as i16)] {
            // One that is its own reflection is kept once.
            if pictures.len() % 2 == 0 || mirrored != picture.pixels {
                layout.bob = bytes.len() as u32;
                for (y, plane) in (0..height).flat_map(|y| (0..planes).map(move |plane| (y, plane))) {
                    bytes.extend(
                        [registers.line(pixels, [0, y], line_bytes, plane), planes::mask(pixels, y, line_bytes)]
                            .concat(),
                    );
                }
                if chosen.contains(&number) {
                    layout.sprites = bytes.len() as u32;
                    let sprites = (0..width)
                        .step_by(16)
                        .flat_map(|left| [0, 2].map(|plane| of_sprites.sprite(pixels, left, 0..height, plane)));
                    bytes.extend(sprites.flatten());
                }
            }
            pictures.push(Picture { x, ..layout });
        }
    }
    Ok(Actors { bytes, pictures, registers })
}

/// The pictures that can be hardware sprites, and their colours. After those that are asked for, the largest go
/// first, as they save the blitter most.
fn choose_sprites(project: &Project) -> Result<(BTreeSet<usize>, BTreeSet<u16>)> {
    let mut candidates = Vec::from_iter(
        project.pictures.iter().enumerate().filter(|(_, picture)| picture.drawn_as != Some(DrawnAs::Bob)),
    );
    candidates.sort_by_key(|(_, picture)| (picture.drawn_as.is_none(), Reverse(picture.pixels.len())));
    let (mut chosen, mut palette) = (BTreeSet::new(), BTreeSet::new());
    for (number, picture) in candidates.into_iter().filter(|(_, picture)| !picture.pixels.is_empty()) {
        let (is_asked_for, with_it) = (picture.drawn_as.is_some(), &palette | &colours::used([&picture.pixels]));
        let (width, height) = picture.pixels.dimensions();
        if width <= if is_asked_for { WIDEST_SPRITE } else { WIDEST_BY_CHOICE }
            && height <= TALLEST_SPRITE
            && with_it.len() <= SPRITE_COLOURS
        {
            chosen.insert(number);
            palette = with_it;
        } else if is_asked_for {
            return Err(picture.place.error(format_args!(
                "this is {width}x{height}, and brings the Amiga's hardware sprites to {} colours. They can be \
                 {WIDEST_SPRITE}x{TALLEST_SPRITE}, with {SPRITE_COLOURS} among them. Take `amiga = \"sprite\"` off it",
                with_it.len()
            )));
        }
    }
    Ok((chosen, palette))
}
