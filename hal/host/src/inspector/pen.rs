//! Draws on a picture, and leaves out whatever is beyond its edges.

use super::font;
use crate::Raster;

pub type Colour = [u8; 3];
/// The left, top, right and bottom of some pixels. The last two are just outside them.
pub type Edges = [i32; 4];

pub const WHITE: Colour = [255; 3];
/// The room that a letter takes.
pub const LETTER: [i32; 2] = [font::WIDTH + 1, font::HEIGHT + 1];

/// Mixes a colour into an area, by so many quarters.
pub fn wash(picture: &mut Raster, [left, top, right, bottom]: Edges, colour: Colour, quarters: u16) {
    for y in top.max(0)..bottom.min(picture.height as i32) {
        for x in left.max(0)..right.min(picture.width as i32) {
            for (old, new) in picture.pixels[y as usize * picture.width + x as usize].iter_mut().zip(colour) {
                *old = ((u16::from(*old) * (4 - quarters) + u16::from(new) * quarters) / 4) as u8;
            }
        }
    }
}

pub fn fill(picture: &mut Raster, area: Edges, colour: Colour) {
    wash(picture, area, colour, 4);
}

/// The outermost pixels of an area.
pub fn outline(picture: &mut Raster, [left, top, right, bottom]: Edges, colour: Colour) {
    for side in [
        [left, top, right, top + 1],
        [left, bottom - 1, right, bottom],
        [left, top, left + 1, bottom],
        [right - 1, top, right, bottom],
    ] {
        fill(picture, side, colour);
    }
}

pub fn cross(picture: &mut Raster, [x, y]: [i32; 2], colour: Colour) {
    fill(picture, [x - 2, y, x + 3, y + 1], colour);
    fill(picture, [x, y - 2, x + 1, y + 3], colour);
}

/// Writes on a dark ground.
pub fn write(picture: &mut Raster, [left, top]: [i32; 2], text: &str, colour: Colour) {
    let width = LETTER[0] * text.chars().count() as i32;
    wash(picture, [left, top, left + width + 1, top + LETTER[1] + 1], [0; 3], 3);
    for (character, left) in text.chars().zip((left + 1..).step_by(LETTER[0] as usize)) {
        let pixels = (0..font::HEIGHT).flat_map(|y| (0..font::WIDTH).map(move |x| (x, y)));
        for (x, y) in pixels.filter(|&(x, y)| font::has_ink(character, x, y)) {
            fill(picture, [left + x, top + 1 + y, left + x + 1, top + 2 + y], colour);
        }
    }
}

/// Writes lines at the bottom left.
pub fn footnotes(picture: &mut Raster, lines: &[String]) {
    for (line, number) in lines.iter().rev().filter(|line| !line.is_empty()).zip(1..) {
        write(picture, [0, picture.height as i32 - number * (LETTER[1] + 1)], line, WHITE);
    }
}

/// The picture, so many times smaller, in the middle of a dark one of the same size.
pub fn shrunk(picture: &Raster, times: usize) -> Raster {
    let (width, height) = (picture.width / times, picture.height / times);
    let mut small = Raster { pixels: vec![[24; 3]; picture.pixels.len()], ..*picture };
    let corner = (picture.height - height) / 2 * picture.width + (picture.width - width) / 2;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let block =
            || (0..times).flat_map(|row| &picture.pixels[(y * times + row) * picture.width + x * times..][..times]);
        let mean = |part: usize| block().map(|pixel| usize::from(pixel[part])).sum::<usize>() / (times * times);
        small.pixels[corner + y * picture.width + x] = [0, 1, 2].map(|part| mean(part) as u8);
    }
    small
}
