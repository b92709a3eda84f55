//! The engine's values as Rust expressions. Where all fields are public, the derived `Debug` form is one.

use std::fmt::Debug;

use telson::asset::{Band, BlockType, Surface};

use crate::model::{Backdrop, Block, Class, EventArea, Path, TileAnimation};

/// Something that can be written as a constant of the engine's type for it.
pub trait Literal {
    fn literal(&self) -> String;
}

pub fn debug(value: impl Debug) -> String {
    format!("{value:?}")
}

pub fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl<T: Literal> Literal for Vec<T> {
    fn literal(&self) -> String {
        format!("&[{}]", list(self.iter().map(T::literal)))
    }
}

impl Literal for Surface {
    fn literal(&self) -> String {
        match (*self, self.slope_shape()) {
            (_, Some(shape)) => format!("Surface::slope({shape})"),
            (Self::SOLID, _) => "Surface::SOLID".into(),
            (Self::ONE_WAY, _) => "Surface::ONE_WAY".into(),
            (Self::DROP_THROUGH, _) => "Surface::DROP_THROUGH".into(),
            _ => "Surface::OPEN".into(),
        }
    }
}

impl Literal for Block {
    fn literal(&self) -> String {
        let BlockType { surface, visible, next } = self.rules;
        let surface = surface.map_or("None".into(), |surface| format!("Some({})", surface.literal()));
        format!("BlockType {{ surface: {surface}, visible: {visible}, next: {next:?} }}")
    }
}

impl Literal for Class {
    fn literal(&self) -> String {
        let Self { name, place } = self;
        let unknown = format!(
            "{place}: the class {name:?} is not an actor type listed in `telson::game!`, nor event, spot, path or band"
        );
        format!("Class {{ name: {name:?}, unknown: {unknown:?} }}")
    }
}

impl Literal for EventArea {
    fn literal(&self) -> String {
        let Self { event, area, once, camera_zone, teleport } = self;
        let teleport = teleport.map_or("None".into(), |spot| format!("Some(&SPOT_{spot})"));
        format!(
            "EventArea {{ event: {event:?}, area: {area:?}, once: {once}, camera_zone: {camera_zone}, \
             teleport: {teleport} }}"
        )
    }
}

impl Literal for Path {
    fn literal(&self) -> String {
        format!("Path {{ corners: &{:?}, closed: {} }}", self.corners, self.closed)
    }
}

impl Literal for TileAnimation {
    fn literal(&self) -> String {
        format!("TileAnimation {{ tile: {:?}, ticks: &{:?} }}", self.tile, self.ticks)
    }
}

impl Literal for Band {
    fn literal(&self) -> String {
        format!("Band {{ top: {}, follow: {}, drift: Fx::from_bits({}) }}", self.top, self.follow, self.drift.to_bits())
    }
}

impl Literal for Backdrop {
    fn literal(&self) -> String {
        let (bands, height) = (self.bands.literal(), self.pixels.height());
        format!("Backdrop {{ bands: {bands}, follow_y: {}, height: {height} }}", self.follow_y)
    }
}
