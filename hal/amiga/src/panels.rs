//! The panels' pictures and text. Each page gets a change when its turn comes.

use core::ops::Range;

use telson::Rect;
use telson::asset::{Glyph, PanelArt, Square};
use telson::hal::PanelSlot;

use crate::blitter::{self, Lines};
use crate::chip::{Address, Chip, Page};
use crate::layout::{Graphics, TALLEST_VIEW};
use crate::side::Side;
use crate::{overtime, restore, stock};

const ROWS: usize = TALLEST_VIEW as usize / 8;
const COLUMNS: usize = 40;
const FEWEST_STAMPS: u16 = 12;
/// Those of a strip's picture.
const FEWEST_LINES: i16 = 16;
const STRIP_ROWS: usize = 12;
/// Marks a cell that has one of the [`Squares`].
const TYPESET: Glyph = Glyph(u16::MAX);

/// Those of each slot's cells, in a game with typefaces.
pub type Squares = [[Square; COLUMNS]; 2 * STRIP_ROWS + ROWS];

/// What a page lacks of a slot.
struct Arrears {
    any: bool,
    picture: bool,
    /// The lines that it has got of that.
    lines_copied: u16,
    /// The columns of each row.
    text: [Range<u8>; ROWS],
}

impl Arrears {
    #[inline(always)]
    fn add(&mut self, column: u8, row: usize) {
        let span = &mut self.text[row];
        *span = if span.end == 0 { column..column + 1 } else { span.start.min(column)..span.end.max(column + 1) };
        self.any = true;
    }
}

struct Slot {
    /// A strip's picture, and its lines.
    picture: (Address, u16),
    /// How many rows of text its bitmap has.
    rows: u8,
    text: [[Glyph; COLUMNS]; ROWS],
    arrears: [Arrears; 2],
}

pub struct Panels([Slot; 3]);

impl Panels {
    pub const fn new() -> Self {
        const NONE: Arrears = Arrears { any: false, picture: false, lines_copied: 0, text: [const { 0..0 }; _] };
        Self([const { Slot { picture: (Address::NONE, 0), rows: 0, text: [[Glyph(0); _]; _], arrears: [NONE; 2] } }; 3])
    }

    /// Starts a slot afresh. A main panel's picture is in the bitmaps already.
    pub fn show(&mut self, slot: PanelSlot, art: Option<&PanelArt>) {
        let showing = &mut self.0[slot as usize];
        let strip = art.filter(|_| slot != PanelSlot::Main);
        showing.picture = strip.map_or((Address::NONE, 0), |art| stock::with(|stock| stock.strip(art)));
        showing.rows = art.map_or(0, |art| art.rows);
        showing.text[..showing.rows.into()].fill([Glyph::SPACE; _]);
        for arrears in &mut showing.arrears {
            (arrears.any, arrears.picture, arrears.lines_copied) = (strip.is_some(), strip.is_some(), 0);
            arrears.text.fill(0..0);
        }
    }

    /// Starts the side panel afresh, in the main one's place.
    pub fn show_side(&mut self) {
        let showing = &mut self.0[PanelSlot::Right.place()];
        showing.text.fill([Glyph::SPACE; _]);
        showing.arrears =
            [const { Arrears { any: true, picture: true, lines_copied: 0, text: [const { 0..0 }; _] } }; 2];
    }

    /// It has to come before [`draw`](Self::draw) in a level, which would take the slot for a main panel's.
    #[inline(never)]
    pub fn draw_side(
        &mut self,
        graphics: &Graphics,
        squares: Option<&Squares>,
        side: &Side,
        lists: Address,
        page: Page,
    ) {
        let Slot { text, arrears, .. } = &mut self.0[PanelSlot::Right.place()];
        let arrears = &mut arrears[usize::from(page)];
        if core::mem::take(&mut arrears.picture) {
            restore::finish();
            side.draw_picture(&graphics.shape, lists);
        }
        for (row, span) in arrears.text.iter_mut().enumerate().filter(|(_, span)| span.end != 0) {
            for column in core::mem::take(span).map(usize::from) {
                let glyph = text[row][column];
                let square = squares.filter(|_| glyph == TYPESET).map(|all| &all[2 * STRIP_ROWS + row][column]);
                side.stamp(graphics, lists, [column as u16, row as u16], glyph, square);
            }
        }
        arrears.any = false;
    }

    #[inline(never)]
    pub fn write(&mut self, slot: PanelSlot, column: u8, row: u8, glyphs: &[Glyph]) {
        let (showing, row) = (&mut self.0[slot.place()], usize::from(row));
        for ((old, &new), column) in showing.text[row][column.into()..].iter_mut().zip(glyphs).zip(column..) {
            if core::mem::replace(old, new) != new {
                showing.arrears.iter_mut().for_each(|arrears| arrears.add(column, row));
            }
        }
    }

    #[inline(never)]
    pub fn write_squares(&mut self, all: &mut Squares, slot: PanelSlot, column: u8, row: u8, squares: &[Square]) {
        let (showing, row) = (&mut self.0[slot.place()], usize::from(row));
        let cells = all[STRIP_ROWS * slot.place() + row].iter_mut().zip(&mut showing.text[row]).zip(0..);
        for (((old, glyph), column), &new) in cells.skip(column.into()).zip(squares) {
            if (core::mem::replace(glyph, TYPESET), core::mem::replace(old, new)) != (TYPESET, new) {
                showing.arrears.iter_mut().for_each(|arrears| arrears.add(column, row));
            }
        }
    }

    /// Whether a page has yet to get some of the main panel's text, or of the side panel.
    #[inline(always)]
    pub fn owes_main_text(&self, page: Page) -> bool {
        self.0[PanelSlot::Main as usize].arrears[usize::from(page)].any
    }

    /// Draws the main panel's text in some squares again, over whatever is there.
    #[inline(never)]
    pub fn cover(&self, graphics: &Graphics, squares: Option<&Squares>, bitmap: Address, area: Rect) {
        let slot = PanelSlot::Main as usize;
        for row in area.top as usize..area.bottom as usize {
            let cells = self.0[slot].text[row].iter().enumerate().take(area.right as usize).skip(area.left as usize);
            for (column, &glyph) in cells.filter(|(_, glyph)| **glyph != Glyph::SPACE) {
                let corner = bitmap + graphics.shape.panel_bytes(8 * row as u16) + column as u32;
                // SAFETY: the squares are in the view.
                unsafe {
                    match squares.filter(|_| glyph == TYPESET) {
                        Some(all) => stamp_square(graphics, &all[STRIP_ROWS * slot + row][column], corner),
                        None => stamp(graphics, glyph, corner, corner),
                    }
                }
            }
        }
    }

    /// The bare pictures of the strips that a page lacks.
    #[inline(always)]
    pub fn stand_ins(&self, page: Page) -> [Address; 2] {
        [&self.0[0], &self.0[1]]
            .map(|it| if it.arrears[usize::from(page)].picture { it.picture.0 } else { Address::NONE })
    }

    /// After the beam's line `deadline`, all but a few characters wait for the page's next turn. So does most of a new strip.
    /// Says whether there has been anything to do.
    #[inline(always)]
    pub fn draw(
        &mut self,
        graphics: &Graphics,
        squares: Option<&Squares>,
        chip: Chip,
        page: Page,
        deadline: i16,
    ) -> bool {
        let mut has_drawn = false;
        for (number, slot) in self.0.iter_mut().enumerate() {
            if slot.arrears[usize::from(page)].any {
                slot.draw(graphics, squares, chip, page, number, deadline);
                has_drawn = true;
            }
        }
        has_drawn
    }
}

impl Slot {
    #[inline(never)]
    fn draw(
        &mut self,
        graphics: &Graphics,
        squares: Option<&Squares>,
        chip: Chip,
        page: Page,
        slot: usize,
        deadline: i16,
    ) {
        let (shape, arrears) = (&graphics.shape, &mut self.arrears[usize::from(page)]);
        let is_main = slot == PanelSlot::Main as usize;
        let bitmap = if is_main { chip.bitmap(shape, page) } else { chip.strip(shape, page, slot) };
        let blank = if is_main { chip.clean(shape) } else { self.picture.0 };
        if arrears.picture {
            // The beam goes about two lines while one is copied. The AGA chips could not show the picture in the meantime.
            let most = if shape.is_aga() { i16::MAX } else { ((deadline - overtime::line()) / 2).max(FEWEST_LINES) };
            let (lines, done) = ((self.picture.1 - arrears.lines_copied).min(most as u16), arrears.lines_copied);
            let [from, to] = [blank, bitmap].map(|start| Lines { start: start + shape.panel_bytes(done), modulo: 0 });
            let size = blitter::size(shape.panel_plane_bytes() / 2, lines * shape.panel_planes);
            restore::finish();
            // SAFETY: the stock has checked that it is one of the strips, which there is room for.
            unsafe { blitter::wait().copy(from, to, size) };
            (arrears.lines_copied, arrears.picture) = (done + lines, done + lines < self.picture.1);
            if arrears.picture {
                return;
            }
            blitter::wait();
        }
        let (mut row_start, mut stamps) = (0, 0);
        for (row, (span, text)) in arrears.text.iter_mut().zip(&self.text[..self.rows.into()]).enumerate() {
            let text = &text[..shape.panel_plane_bytes().into()];
            for column in &mut *span {
                let (corner, glyph) = (row_start + u32::from(column), text[usize::from(column)]);
                let squares = squares.filter(|_| glyph == TYPESET).map(|all| &all[STRIP_ROWS * slot + row]);
                // SAFETY: the row and the column are both within the panel.
                unsafe {
                    match squares {
                        Some(squares) => stamp_square(graphics, &squares[usize::from(column)], bitmap + corner),
                        None => stamp(graphics, glyph, bitmap + corner, blank + corner),
                    }
                }
                stamps += 1;
                if stamps >= FEWEST_STAMPS && overtime::line() >= deadline {
                    return;
                }
            }
            *span = 0..0;
            row_start += shape.panel_bytes(8);
        }
        arrears.any = false;
    }
}

/// Draws a character or, for a space, the same part of the `blank` panel.
///
/// # Safety
/// Both addresses are those of a character within a panel's bitmap.
#[inline(never)]
unsafe fn stamp(graphics: &Graphics, glyph: Glyph, corner: Address, blank: Address) {
    let (bytes, step) = (8 * graphics.shape.panel_planes, graphics.shape.panel_plane_bytes());
    let start = usize::from(glyph.0 * bytes);
    // Offsets that are added up, four to a turn, take a third of the time of ones that are multiplied.
    let mut offset = 0;
    let mut next = || {
        offset += u32::from(step);
        offset - u32::from(step)
    };
    // SAFETY: the caller's promise.
    unsafe {
        match graphics.glyphs.get(start..start + usize::from(bytes)).filter(|_| glyph != Glyph::SPACE) {
            Some(lines) => lines.as_chunks::<4>().0.iter().flatten().for_each(|&byte| (corner + next()).put(byte)),
            None => (0..bytes / 4).for_each(|_| {
                for place in [(); 4].map(|()| next()) {
                    (corner + place).put((blank + place).byte());
                }
            }),
        }
    }
}

/// # Safety
/// The address is that of a character within a panel's bitmap.
#[inline(never)]
unsafe fn stamp_square(graphics: &Graphics, square: &Square, corner: Address) {
    let (planes, step) = (graphics.shape.panel_planes, graphics.shape.panel_plane_bytes());
    let swatch = &graphics.glyphs[graphics.glyphs.len() - usize::from(8 * planes)..][..planes.into()];
    for (&colours, plane) in swatch.iter().zip(0..) {
        let mut place = corner + u32::from(plane * step);
        for &line in square {
            // SAFETY: the caller's promise.
            unsafe { place.put(inked(line, colours)) };
            place = place + u32::from(planes * step);
        }
    }
}

/// One plane of a square's line, given that plane of the first line of the glyph that has the ink and paper.
#[inline(always)]
pub fn inked(line: u8, swatch: u8) -> u8 {
    (if swatch & 0x80 == 0 { 0 } else { line }) | if swatch & 1 == 0 { 0 } else { !line }
}
