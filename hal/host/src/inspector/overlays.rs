//! Draws what a game's picture does not show.

use telson::trace::{Sighting, Survey};
use telson::{Fx, Point, Rect, Surface, Terrain};

use super::pen::{self, Colour, Edges, LETTER, WHITE};
use super::subject::{Moment, Subject};
use crate::Raster;

const BODY: Colour = [80, 255, 80];
const INTANGIBLE: Colour = [160, 160, 160];
const DORMANT: Colour = [255, 128, 255];
const SOLID: Colour = [255, 48, 48];
const ONE_WAY: Colour = [255, 240, 0];
const DROP_THROUGH: Colour = [255, 150, 0];
const TERRAIN: Colour = [0, 120, 255];
const SPAWN_WINDOW: Colour = [0, 230, 255];
const RECYCLE_WINDOW: Colour = [255, 170, 60];
const WIRE: Colour = [255, 70, 130];

/// The picture shrinks until this much of the level shows round the recycle window, but to no less than an eighth.
const MARGIN: i32 = 16;
const MOST_SHRINKING: i32 = 8;
/// Leaves room for the footnotes.
const LINES_UNDER_LIST: i32 = 4;

#[derive(Clone, Copy)]
pub enum Overlay {
    Bodies,
    Surfaces,
    Windows,
    Wires,
    List,
}

impl Overlay {
    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

pub fn draw(game: &dyn Subject, moment: Option<&Moment>, is_shown: impl Fn(Overlay) -> bool) -> Raster {
    let picture = game.draw(moment);
    let Some((moment, level)) = moment.and_then(|moment| Some((moment, moment.survey.level?))) else { return picture };
    let survey = &moment.survey;
    // The windows and the wires are outside the view.
    let is_wide = is_shown(Overlay::Windows) || is_shown(Overlay::Wires);
    let mut chart = Chart::new(picture, survey.view, if is_wide { shrinking_for(survey) } else { 1 });
    if is_shown(Overlay::Surfaces) {
        chart.surfaces(game, level);
    }
    if is_shown(Overlay::Windows) {
        chart.outline(survey.recycle_window, RECYCLE_WINDOW);
        chart.outline(survey.spawn_window, SPAWN_WINDOW);
    }
    if let Some(wires) = survey.wires.filter(|_| is_shown(Overlay::Wires)) {
        chart.outline(wires, WIRE);
    }
    if is_wide || is_shown(Overlay::Bodies) {
        chart.actors(moment, is_shown(Overlay::List));
    }
    if is_shown(Overlay::List) {
        list(&mut chart.picture, moment, game.types());
    }
    chart.picture
}

fn shrinking_for(Survey { view, recycle_window, .. }: &Survey) -> i32 {
    let [view, window] = [view, recycle_window].map(|edges| edges.map(i32::from));
    let fits = |times: i32| {
        (0..4).all(|side| {
            2 * ((window[side] - view[side]).abs() + MARGIN) <= (times - 1) * (view[side % 2 + 2] - view[side % 2])
        })
    };
    (2..MOST_SHRINKING).find(|&times| fits(times)).unwrap_or(MOST_SHRINKING)
}

/// A picture of a part of the level.
struct Chart {
    picture: Raster,
    /// The place in the level of its top left, and how many of the level's pixels go across one of its own.
    corner: [i32; 2],
    shrinking: i32,
}

impl Chart {
    fn new(picture: Raster, [left, top, ..]: [i16; 4], shrinking: i32) -> Self {
        let border = |size: usize| (size as i32 - size as i32 / shrinking) / 2 * shrinking;
        let corner = [i32::from(left) - border(picture.width), i32::from(top) - border(picture.height)];
        Self {
            picture: if shrinking > 1 { pen::shrunk(&picture, shrinking as usize) } else { picture },
            corner,
            shrinking,
        }
    }

    fn place(&self, edges: Edges) -> Edges {
        std::array::from_fn(|side| (edges[side] - self.corner[side % 2]).div_euclid(self.shrinking))
    }

    fn outline(&mut self, edges: [i16; 4], colour: Colour) {
        let area = self.place(edges.map(i32::from));
        pen::outline(&mut self.picture, area, colour);
    }

    fn wash(&mut self, edges: Edges, colour: Colour, quarters: u16) {
        let area = self.place(edges);
        pen::wash(&mut self.picture, area, colour, quarters);
    }

    fn cross(&mut self, Point { x, y }: Point, colour: Colour) -> [i32; 2] {
        let [x, y, ..] = self.place([x, y, x, y].map(i32::from));
        pen::cross(&mut self.picture, [x, y], colour);
        [x, y]
    }

    fn surfaces(&mut self, game: &dyn Subject, level: u16) {
        let cells = |start: i32, size: usize| start >> 4..=(start + size as i32 * self.shrinking) >> 4;
        let (columns, rows) = (cells(self.corner[0], self.picture.width), cells(self.corner[1], self.picture.height));
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let Some((surface, terrain)) = game.cell(level, Point::new(column as i16, row as i16)) else { return };
            let [left, top, right, bottom] = [column, row, column + 1, row + 1].map(|cells| 16 * cells);
            let ledge = [left, top, right, top + 2 * self.shrinking];
            if terrain != Terrain::NONE {
                self.wash([left, top, right, bottom], TERRAIN, 2);
            }
            match surface {
                Surface::SOLID => self.wash([left, top, right, bottom], SOLID, 2),
                Surface::ONE_WAY => self.wash(ledge, ONE_WAY, 4),
                Surface::DROP_THROUGH => self.wash(ledge, DROP_THROUGH, 4),
                _ => {}
            }
            let heights = surface.slope_shape().and_then(|shape| game.slopes().get(usize::from(shape)));
            for (x, &height) in (left..).zip(heights.into_iter().flatten()) {
                self.wash([x, bottom - i32::from(height), x + 1, bottom], SOLID, 2);
            }
        }
    }

    /// The numbers are those of the list.
    fn actors(&mut self, Moment { survey, bodies, .. }: &Moment, has_numbers: bool) {
        for &Sighting(_, [x, y, ..]) in &survey.dormant {
            self.cross(Point::new(x, y), DORMANT);
        }
        for (body, number) in bodies.iter().zip(1..) {
            let (area @ Rect { left, top, right, bottom }, colour) =
                (body.area(), if body.tangible { BODY } else { INTANGIBLE });
            if !area.is_empty() {
                self.outline([left, top, right, bottom], colour);
            }
            let [x, y] = self.cross(body.point(), WHITE);
            if has_numbers {
                pen::write(&mut self.picture, [x + 3, y + 1], &format!("{number}"), colour);
            }
        }
    }
}

/// The active actors in the order of their updates, for as long as there is room.
fn list(picture: &mut Raster, Moment { survey, bodies, .. }: &Moment, types: &[&str]) {
    let name = |&Sighting(number, _): &Sighting| types[usize::from(number)];
    let width = survey.active.iter().map(|actor| name(actor).chars().count()).max().unwrap_or(0).max(4);
    let decimal = |number: Fx| f64::from(number.to_bits()) / f64::from(Fx::new(1).to_bits());
    let mut lines = vec![
        format!("{} active, {} dormant", survey.active.len(), survey.dormant.len()),
        format!("    {:width$} {:>7} {:>7} {:>6} {:>6}  ", "type", "x", "y", "vx", "vy"),
    ];
    lines.extend(survey.active.iter().zip(bodies).zip(1..).map(|((actor, body), number)| {
        let [x, y, vx, vy] = [body.position.x, body.position.y, body.velocity.x, body.velocity.y].map(decimal);
        let ground = if body.is_grounded() { '_' } else { ' ' };
        format!("{number:3} {:width$} {x:7.1} {y:7.1} {vx:6.2} {vy:6.2} {ground}", name(actor))
    }));
    let room = (picture.height as i32 / (LETTER[1] + 1) - LINES_UNDER_LIST) as usize;
    if lines.len() > room {
        let more = lines.split_off(room - 1).len();
        lines.push(format!("and {more} more"));
    }
    for (line, number) in lines.iter().zip(0..) {
        pen::write(picture, [0, number * (LETTER[1] + 1)], line, WHITE);
    }
}
