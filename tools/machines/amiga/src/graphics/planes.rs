//! Colour registers, and pixels as bitplanes.

use image::RgbaImage;
use telson_amiga::colour::UNUSED;

use super::colours;

/// The colours of the registers. Register 0 is for what is transparent.
#[derive(Clone)]
pub struct Registers(pub Vec<u16>);

impl Registers {
    pub fn new(count: usize) -> Self {
        Self(vec![UNUSED; count])
    }

    /// Gives a register to each colour that the first `1 << planes` lack. Enough of those are free.
    pub fn add(&mut self, colours: impl IntoIterator<Item = u16>, planes: u16) {
        for colour in colours {
            let usable = &mut self.0[1..1 << planes];
            if let Some(free) = usable.iter().position(|&other| other == UNUSED).filter(|_| !usable.contains(&colour)) {
                usable[free] = colour;
            }
        }
    }

    /// The first of the first `1 << planes` that has no colour, other than register 0.
    pub fn spare(&self, planes: u16) -> Option<u16> {
        (1..1 << planes).find(|&register| self.0[usize::from(register)] == UNUSED)
    }

    /// One plane of a line of `picture`, from `left`, for `bytes`. It is transparent outside the picture.
    pub fn line(&self, picture: &RgbaImage, [left, y]: [u32; 2], bytes: u32, plane: u16) -> Vec<u8> {
        let register = |colour| self.0.iter().skip(1).position(|&other| other == colour).map_or(0, |place| place + 1);
        bits(picture, [left, y], bytes, |colour| register(colour) >> plane & 1 != 0)
    }

    /// All of a picture whose width is whole bytes, a line of each plane in turn.
    pub fn interleave(&self, picture: &RgbaImage, planes: u16) -> Vec<u8> {
        let line = |y| (0..planes).flat_map(move |plane| self.line(picture, [0, y], picture.width() / 8, plane));
        (0..picture.height()).flat_map(line).collect()
    }

    /// The same, with another register than 0 for what is transparent.
    pub fn interleave_on(&self, picture: &RgbaImage, planes: u16, register: u16) -> Vec<u8> {
        let gaps = |y, plane| {
            let is_set = register >> plane & 1 != 0;
            mask(picture, y, picture.width() / 8).into_iter().map(move |opaque| if is_set { !opaque } else { 0 })
        };
        let gaps = (0..picture.height()).flat_map(|y| (0..planes).flat_map(move |plane| gaps(y, plane)));
        self.interleave(picture, planes).into_iter().zip(gaps).map(|(byte, gaps)| byte | gaps).collect()
    }

    /// Two planes of 16 pixels of some lines, as a hardware sprite has them.
    pub fn sprite(&self, picture: &RgbaImage, left: u32, lines: std::ops::Range<u32>, first_plane: u16) -> Vec<u8> {
        lines
            .flat_map(|y| [0, 1].map(|plane| self.line(picture, [left, y], 2, first_plane + plane)))
            .flatten()
            .collect()
    }
}

pub fn mask(picture: &RgbaImage, y: u32, bytes: u32) -> Vec<u8> {
    bits(picture, [0, y], bytes, |_| true)
}

fn bits(picture: &RgbaImage, [left, y]: [u32; 2], bytes: u32, is_set: impl Fn(u16) -> bool) -> Vec<u8> {
    let bit = |x| u8::from(picture.get_pixel_checked(x, y).and_then(colours::word).is_some_and(&is_set));
    (0..bytes).map(|byte| (0..8).fold(0, |bits, x| bits << 1 | bit(left + 8 * byte + x))).collect()
}
