//! The backdrop's scroll.

use crate::asset::{Backdrop, Band, Project};
use crate::cast::{Uses, any};
use crate::{Fx, Game, Point, Rect, World};

#[derive(Default, Hash)]
pub(crate) struct Parallax {
    /// How far each band has drifted.
    drift: [Fx; Backdrop::BAND_LIMIT],
    /// Each band's column at the left of the view.
    columns: [i16; Backdrop::BAND_LIMIT],
    line: i16,
}

impl Parallax {
    /// Works out where the backdrop is. The render cycle does this, as a script can move the camera with play frozen.
    #[inline]
    pub fn aim<G: Game>(&mut self, backdrop: &Backdrop, camera: Point) {
        let camera = if Uses::<G>::PARALLAX { camera } else { Point::ZERO };
        for (place, column) in self.columns[..Uses::<G>::BANDS].iter_mut().enumerate() {
            let Some(band) = backdrop.bands.get(place) else { break };
            *column = if place < Uses::<G>::STILL_BANDS { 0 } else { column_of(band, self.drift[place], camera) };
        }
        self.line = line_of(backdrop, camera, G::Project::VIEW);
    }

    /// Then moves it as the game's code has said. Bands cannot move up or down.
    #[inline]
    pub fn shift(&mut self, backdrop: &Backdrop, by: Point) {
        self.columns.iter_mut().take(backdrop.bands.len()).for_each(|column| *column = column.wrapping_sub(by.x));
        if backdrop.bands.len() == 1 {
            self.line = self.line.saturating_sub(by.y);
        }
    }

    /// Moves each band as far as it would go for some more of the camera's travel.
    pub fn travel(&mut self, backdrop: &Backdrop, pixels: i16) {
        for (band, drift) in backdrop.bands.iter().zip(&mut self.drift) {
            *drift -= Fx::from_bits((i32::from(pixels) * i32::from(band.follow)) << 8);
        }
    }

    /// The first band's pixel at the view's corner.
    #[inline]
    pub fn corner(&self) -> Point {
        Point::new(self.columns[0], self.line)
    }

    #[inline]
    pub fn columns<G: Game>(&self, backdrop: &Backdrop) -> &[i16] {
        &self.columns[..backdrop.bands.len().min(Uses::<G>::BANDS)]
    }

    #[inline]
    pub fn line(&self) -> i16 {
        self.line
    }
}

#[inline(always)]
fn share(distance: i16, of_256: i16) -> i16 {
    ((i32::from(distance) * i32::from(of_256)) >> 8) as i16
}

#[inline(always)]
fn column_of(band: &Band, drift: Fx, camera: Point) -> i16 {
    share(camera.x, band.follow).wrapping_sub(drift.floor())
}

#[inline(always)]
fn line_of(backdrop: &Backdrop, camera: Point, view: Rect) -> i16 {
    if backdrop.follow_y == 0 {
        return 0;
    }
    share(camera.y, backdrop.follow_y).min(backdrop.height - view.bottom).max(0)
}

const fn drifts(bands: &[Band], place: usize) -> bool {
    place < bands.len() && bands[place].drift.to_bits() != 0
}

const fn moves(bands: &[Band], place: usize) -> bool {
    drifts(bands, place) || place < bands.len() && bands[place].follow != 0
}

impl<G: Game> Uses<G> {
    /// The most bands that any level has. A loop over so few is unrolled.
    const BANDS: usize = {
        let mut count = Backdrop::BAND_LIMIT;
        while count > 0 && !any!(level in G::Project::LEVELS => level.backdrop.bands.len() >= count) {
            count -= 1;
        }
        count
    };

    /// How many bands at the top move in no level, as a sky or the strip behind a score does not.
    const STILL_BANDS: usize = {
        let mut count = 0;
        while count < Self::BANDS && !any!(level in G::Project::LEVELS => moves(level.backdrop.bands, count)) {
            count += 1;
        }
        count
    };

    /// How many bands there are down to the lowest that drifts in any level.
    const DRIFTING_BANDS: usize = {
        let mut count = Backdrop::BAND_LIMIT;
        while count > 0 && !any!(level in G::Project::LEVELS => drifts(level.backdrop.bands, count - 1)) {
            count -= 1;
        }
        count
    };
}

impl<G: Game> World<G> {
    #[inline]
    pub(crate) fn drift_backdrop(&mut self) {
        for place in Uses::<G>::STILL_BANDS..Uses::<G>::DRIFTING_BANDS {
            let Some(band) = self.map.level.backdrop.bands.get(place) else { break };
            self.stage.parallax.drift[place] += band.drift;
        }
    }

    /// The backdrop's pixel at the view's corner, for one band.
    pub(crate) fn backdrop_scroll(&self, band: usize) -> Point {
        let (backdrop, camera) = (&self.map.level.backdrop, self.camera.position());
        let mut bands = backdrop.bands.iter().zip(&self.stage.parallax.drift);
        let column = bands.nth(band).map_or(0, |(band, &drift)| column_of(band, drift, camera));
        Point::new(column, line_of(backdrop, camera, G::Project::VIEW))
    }
}
