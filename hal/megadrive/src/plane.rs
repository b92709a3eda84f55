//! Streams a level's tiles through a plane of 32 by 16 cells.
//!
//! Each row holds the columns in view and one or two more, and each column likewise holds 16 rows. The ranges are
//! staggered, so that no pixel of camera travel costs a whole row or column. Each column moves on at a different one of
//! the 16 pixels of a cell. Only a tall view, which has no row to spare, gains whole rows.
//!
//! Every fourth row moves on at the same pixel. Those new cells are out of sight, and are written at once. In a
//! game that streams tiles, a cell may need patterns too, so each row has a pixel of its own.

use m68k_rt::anew;
use telson::asset::Tile;
use telson::hal::Scenery;
use telson::{Point, Rect};
use telson_hal_shared::{Build, take_flag};

use crate::layout::{
    BACKDROP_PLANE, CHUNK_WORDS, LEVEL_PLANE, PLANE_COLUMNS, PLANE_ROWS, SceneLayout, Sizes, TileWords, held_cells,
};
use crate::tile_cache::TileCache;
use crate::vdp::{self, Command};
use crate::{Art, dma};

const COLUMNS: i16 = PLANE_COLUMNS as i16 / 2;
const ROWS: i16 = PLANE_ROWS as i16 / 2;
const PATTERN_ROW_BYTES: u16 = 2 * PLANE_COLUMNS;
/// Past this many cells, sending the whole plane takes less of the vertical blank.
const CELL_LIMIT: usize = 80;
const CELL_COST: u16 = 26;
/// Two to this power is how many cells make a run. Longer runs cost less in all, but more on the frame that writes them.
const RUN_SHIFT: u8 = 2;

/// Where a cell's upper row goes, and both of its rows.
#[repr(C)]
struct Cell(Command, TileWords);

/// The level's plane, and the changes that wait for a vertical blank.
pub struct Plane {
    tiles: &'static [TileWords],
    /// The same for plane B, if the level is split over both. Only a game that splits some level looks here.
    behind: &'static [TileWords],
    /// Only a game that streams some level's tiles has one.
    pub cache: Option<&'static mut TileCache>,
    /// The camera that the plane holds cells for, unless it must be drawn anew.
    pub camera: Option<Point>,
    cells: heapless::Vec<Cell, CELL_LIMIT, u16>,
    /// Filled only for a frame that replaces every cell.
    whole: [[[u32; COLUMNS as usize]; 2]; ROWS as usize],
    whole_waits: bool,
}

impl Plane {
    /// The most that its [`cost`](Self::cost) can be.
    pub const DEAREST: u16 = CELL_LIMIT as u16 * CELL_COST;

    pub const fn new() -> Self {
        let whole = [[[0; COLUMNS as usize]; 2]; ROWS as usize];
        let cells = heapless::Vec::new();
        Self { tiles: &[], behind: &[], cache: None, camera: None, cells, whole, whole_waits: false }
    }

    /// Starts a scene.
    pub fn load(&mut self, art: &Art, scene: &SceneLayout) {
        (self.tiles, self.behind) = (scene.tiles.items(), scene.behind.items());
        (self.camera, self.whole_waits) = (None, false);
        self.cells.clear();
        if let Some(cache) = self.cache.as_mut().filter(|_| art.sizes.streams_tiles) {
            cache.load(scene.tile_slots, scene.tile_stream);
        }
    }

    /// Memory that is idle until the scene is first drawn.
    pub fn scratch(&mut self) -> &mut [u16; CHUNK_WORDS as usize] {
        const { assert!(size_of::<[u32; 2]>() as i16 * COLUMNS * ROWS == 2 * CHUNK_WORDS as i16) };
        // SAFETY: it is as large, and any longs are words.
        unsafe { &mut *(&raw mut self.whole).cast() }
    }

    #[inline(always)]
    pub fn is_split(&self) -> bool {
        !self.behind.is_empty()
    }

    /// The cache, if this level streams its tiles.
    #[inline(always)]
    pub fn stream(&mut self, art: &Art) -> Option<&mut TileCache> {
        self.cache.as_deref_mut().filter(|cache| art.sizes.streams_tiles && cache.is_in_use())
    }

    /// Draws what the camera has brought near the view.
    #[inline(always)]
    pub fn follow<B: Build<Art>>(&mut self, camera: Point, scenery: &impl Scenery) {
        let shift = Held::new(B::GRAPHICS.sizes, camera).shift;
        if self.camera.is_none_or(|held| (held.x ^ camera.x) as u16 >= 1 << shift || held.y != camera.y) {
            self.move_to::<B>(camera, scenery);
        }
    }

    /// Draws again the cells of `areas` that the plane holds.
    #[inline(never)]
    pub fn redraw(&mut self, art: &Art, areas: &[Rect], scenery: &impl Scenery) {
        let Some(camera) = self.camera else { return };
        let held = Held::new(art.sizes, camera);
        for &area in areas {
            held.for_each_in(area, |cell| {
                if !art.sizes.streams_tiles || held.has_column_of(cell) {
                    self.queue(art, cell, scenery);
                }
            });
        }
    }

    /// For a level that something else keeps track of, and that has no streamed tiles and no second plane.
    #[inline(always)]
    pub fn write_now(&self, cell: Point, tile: Tile) {
        let (command, words) = (Command::write_vram_quickly(address(cell)), &self.tiles[usize::from(tile.0)]);
        critical_section::with(|_| write(command, words));
    }

    /// The same with the next [`send`](Self::send), if there is room to wait.
    #[inline(always)]
    pub fn write_soon(&mut self, cell: Point, tile: Tile) {
        if self.cells.push(Cell(Command::write_vram_quickly(address(cell)), self.tiles[usize::from(tile.0)])).is_err() {
            self.write_now(cell, tile);
        }
    }

    #[inline(always)]
    pub fn cost(&self) -> u16 {
        if self.whole_waits { PLANE_COLUMNS * PLANE_ROWS } else { self.cells.len() as u16 * CELL_COST }
    }

    #[inline(always)]
    pub fn send(&mut self, art: &Art) {
        if let Some(cache) = self.stream(art) {
            cache.finish_picture(|upload| dma::upload_inline(art, upload));
        }
        if take_flag(&mut self.whole_waits) {
            dma::send_from_ram(&self.whole, Command::write_vram(LEVEL_PLANE));
        }
        if self.cells.is_empty() {
            return;
        }
        write_all(&self.cells);
        self.cells.clear();
    }

    #[inline(always)]
    fn move_to<B: Build<Art>>(&mut self, target: Point, scenery: &impl Scenery) {
        if let Some(camera) = self.camera.replace(target)
            && (target - camera).steps() <= CELL_LIMIT as u16
        {
            // A closure that captured the art would test its constants as it ran.
            Held::new(B::GRAPHICS.sizes, camera).for_each_gained(
                target,
                #[inline(always)]
                |cell, count| match count {
                    1 => self.queue(B::GRAPHICS, cell, anew(scenery)),
                    _ => self.write_run::<B>(cell, scenery),
                },
            );
            if self.camera.is_some() {
                return;
            }
        }
        self.draw_whole(B::GRAPHICS, target, scenery);
    }

    /// Writes a run of cells that are spread over a column, from `top` down.
    #[inline(never)]
    fn write_run<B: Build<Art>>(&self, top: Point, scenery: &impl Scenery) {
        const DOWN: u32 = ((PLANE_ROWS >> RUN_SHIFT) as u32 * PATTERN_ROW_BYTES as u32) << 16;
        const WRAPPED: u32 = !(((PLANE_ROWS * PATTERN_ROW_BYTES) as u32) << 16);
        const TO_BEHIND: u32 = Command::write_vram(LEVEL_PLANE).0 - Command::write_vram(BACKDROP_PLANE).0;
        let (Command(mut command), tiles, behind) = (Command::write_vram(address(top)), self.tiles, self.behind);
        scenery.for_each_down(top, ROWS >> RUN_SHIFT, 1 << RUN_SHIFT, |Tile(tile)| {
            let words = &tiles[usize::from(tile)];
            critical_section::with(|_| write(Command(command), words));
            if let Some(words) = behind.get(usize::from(tile)).filter(|_| B::GRAPHICS.sizes.splits_levels) {
                critical_section::with(|_| write(Command(command - TO_BEHIND), words));
            }
            command = (command + DOWN) & WRAPPED;
        });
    }

    #[cold]
    #[inline(never)]
    fn draw_whole(&mut self, art: &Art, camera: Point, scenery: &impl Scenery) {
        let (held, tiles) = (Held::new(art.sizes, camera), self.tiles);
        if let Some(cache) = self.stream(art) {
            held.for_each(|cell| _ = cache.keep(held.place_of(cell), scenery.tile(cell)));
        }
        held.for_each(|cell| {
            let tile = scenery.tile(cell);
            let mut words = tiles[usize::from(tile.0)];
            if let Some(cache) = self.stream(art) {
                words = cache.hold(held.place_of(cell), tile, words);
            }
            let [upper, lower] = &mut self.whole[(cell.y & (ROWS - 1)) as usize];
            let column = (cell.x & (COLUMNS - 1)) as usize;
            [upper[column], lower[column]] = words;
        });
        self.cells.clear();
        (self.camera, self.whole_waits) = (Some(camera), true);
        // A vertical blank has no time for two whole planes, so this one is written at once.
        if art.sizes.splits_levels && self.is_split() {
            held.for_each(|cell| {
                let words = &self.behind[usize::from(scenery.tile(cell).0)];
                critical_section::with(|_| write(Command::write_vram(address_behind(cell)), words));
            });
        }
    }

    #[inline(always)]
    fn queue(&mut self, art: &Art, cell: Point, scenery: &impl Scenery) {
        let tile = scenery.tile(cell);
        let mut words = self.tiles[usize::from(tile.0)];
        if let Some(cache) = self.stream(art) {
            words = cache.hold(Held::new(art.sizes, Point::ZERO).place_of(cell), tile, words);
        }
        self.push(address(cell), words);
        if art.sizes.splits_levels
            && let Some(&words) = self.behind.get(usize::from(tile.0))
        {
            self.push(address_behind(cell), words);
        }
    }

    #[inline(always)]
    fn push(&mut self, address: u16, words: TileWords) {
        if self.cells.push(Cell(Command::write_vram(address), words)).is_err() {
            self.camera = None;
        }
    }
}

#[inline(always)]
fn write(Command(command): Command, &[upper, lower]: &TileWords) {
    vdp::command(Command(command));
    vdp::write_data_long(upper);
    vdp::command(Command(command + (u32::from(PATTERN_ROW_BYTES) << 16)));
    vdp::write_data_long(lower);
}

/// Does what [`write`] does, for at least one cell.
#[inline(always)]
fn write_all(cells: &[Cell]) {
    #[cfg(target_arch = "m68k")]
    // SAFETY: it reads only the cells, and the VDP cannot write to the 68000's memory.
    unsafe {
        core::arch::asm!(
            "1: move.l ({cell})+,{command}",
            "move.l {command},4({port})",
            "move.l ({cell})+,({port})",
            "add.l #{next_row},{command}",
            "move.l {command},4({port})",
            "move.l ({cell})+,({port})",
            "dbra {left},1b",
            cell = inout(reg_addr) cells.as_ptr() => _,
            left = inout(reg_data) cells.len() as u16 - 1 => _,
            command = out(reg_data) _,
            port = in(reg_addr) vdp::long_ports(),
            next_row = const (PATTERN_ROW_BYTES as u32) << 16,
        );
    }
    #[cfg(not(target_arch = "m68k"))]
    cells.iter().for_each(|Cell(command, words)| write(*command, words));
}

#[inline(always)]
fn address_behind(cell: Point) -> u16 {
    address(cell) - LEVEL_PLANE + BACKDROP_PLANE
}

#[inline(always)]
fn address(cell: Point) -> u16 {
    let (column, row) = ((cell.x & (COLUMNS - 1)) as u16, (cell.y & (ROWS - 1)) as u16);
    LEVEL_PLANE + row * 2 * PATTERN_ROW_BYTES + column * 4
}

/// The cells that the plane holds for one place of the camera.
#[derive(Clone, Copy)]
struct Held {
    camera: Point,
    columns: i16,
    is_tall: bool,
    /// Two to this power is how many rows move on together, and how many pixels it takes until the next do.
    shift: u8,
}

impl Held {
    #[inline(always)]
    fn new(sizes: Sizes, camera: Point) -> Self {
        let (columns, shift) =
            (held_cells(sizes.view_columns)[0] as i16, if sizes.streams_tiles { 0 } else { RUN_SHIFT });
        Self { camera, columns, is_tall: sizes.is_tall(), shift }
    }

    #[inline(always)]
    fn first_column_of(self, row: i16) -> i16 {
        first_held(self.camera.x, row << self.shift)
    }

    #[inline(always)]
    fn first_row_of(self, column: i16) -> i16 {
        if self.is_tall { self.camera.y >> 4 } else { first_held(self.camera.y, column) }
    }

    /// A number that no two held cells share. A cell that is gained has that of the one that is lost.
    #[inline(always)]
    fn place_of(self, cell: Point) -> u16 {
        (cell.x + self.columns) as u16 % self.columns as u16 * ROWS as u16 + (cell.y & (ROWS - 1)) as u16
    }

    /// Whether a cell's row holds its column.
    #[inline(always)]
    fn has_column_of(self, cell: Point) -> bool {
        ((cell.x - self.first_column_of(cell.y)) as u16) < self.columns as u16
    }

    /// Visits the held cells, and no others.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(Point)) {
        self.for_each_in(self.bounds(), |cell| {
            if self.has_column_of(cell) {
                visit(cell);
            }
        });
    }

    #[inline(always)]
    fn bounds(self) -> Rect {
        let corner = self.camera.cell();
        Rect::new(corner.x - 1, corner.y - 1, self.columns + 1, ROWS + 1)
    }

    /// Visits the held cells of `area`, and maybe some beside them that share no place in the plane.
    #[inline(always)]
    fn for_each_in(self, area: Rect, mut visit: impl FnMut(Point)) {
        let area = area.clipped(self.bounds());
        for column in area.left..area.right {
            let top = self.first_row_of(column);
            (area.top.max(top)..area.bottom.min(top + ROWS)).for_each(|row| visit(Point::new(column, row)));
        }
    }

    /// Visits the cells that are gained as the camera goes to `target`, sideways first. Each comes with the number that are
    /// gained from it down, evenly spread over the plane's height.
    #[inline(always)]
    fn for_each_gained(self, target: Point, mut visit: impl FnMut(Point, i16)) {
        for_each_step([self.camera.x, target.x], self.shift, self.columns, |column, row_phase| {
            let row = next_in_phase(self.first_row_of(column), row_phase, ROWS >> self.shift);
            visit(Point::new(column, row), 1 << self.shift);
        });
        let moved = Self { camera: Point::new(target.x, self.camera.y), ..self };
        if self.is_tall {
            let (from, to) = (self.camera.y >> 4, target.y >> 4);
            for row in if from < to { from + ROWS..to + ROWS } else { to..from } {
                let left = moved.first_column_of(row);
                (left..left + self.columns).for_each(|column| visit(Point::new(column, row), 1));
            }
        } else if self.camera.y != target.y {
            moved.for_each_in_new_rows(target.y, visit);
        }
    }

    /// Out of line, so that the commoner move sideways has all the registers.
    #[inline(never)]
    fn for_each_in_new_rows(self, target: i16, mut visit: impl FnMut(Point, i16)) {
        for_each_step([self.camera.y, target], 0, ROWS, |row, column_phase| {
            let left = self.first_column_of(row);
            let mut column = next_in_phase(left, column_phase, 16);
            while column < left + self.columns {
                visit(Point::new(column, row), 1);
                column += 16;
            }
        });
    }
}

/// Along one axis, the first cell that is held in the row or column `line`.
#[inline(always)]
fn first_held(camera: i16, line: i16) -> i16 {
    ((camera + (line & 15)) >> 4) - 1
}

/// For each step of `1 << shift` pixels along one axis, gives the cell that is gained, and the number of the lines that
/// gain it, modulo the steps in a cell. `length` cells are held along this axis.
#[inline(always)]
fn for_each_step(way: [i16; 2], shift: u8, length: i16, mut gain: impl FnMut(i16, i16)) {
    let [from, to] = way.map(|pixel| pixel >> shift);
    let (mut step, end, onward, lead) = if from < to { (from + 1, to + 1, 1, length - 2) } else { (from, to, -1, -2) };
    while step != end {
        gain((((step << shift) + 15) >> 4) + lead, -step);
        step += onward;
    }
}

/// The first number from `first` on that equals `phase`, modulo a power of two.
#[inline(always)]
fn next_in_phase(first: i16, phase: i16, modulus: i16) -> i16 {
    first + (phase.wrapping_sub(first) & (modulus - 1))
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    #[test]
    fn the_view_is_always_held_and_no_run_of_new_cells_is_in_sight() {
        let views = [(20, 16), (32, 28), (40, 28), (40, 30)];
        for ((view_columns, view_rows), streams_tiles) in views.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let sizes = Sizes { view_columns, view_rows, streams_tiles, ..Sizes::default() };
            let mut held = Held::new(sizes, Point::new(3, 30_000));
            let (mut plane, mut places) = (HashMap::new(), HashMap::new());
            held.for_each(|cell| {
                plane.insert(address(cell), cell);
                assert_eq!(places.insert(held.place_of(cell), cell), None);
            });
            let mut seed = 1_u32;
            for _ in 0..2_500 {
                let mut wander = |from: i16| {
                    seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    (from + (seed >> 16) as i16 % 20).clamp(0, 30_400)
                };
                let (target, mut cost) = (Point::new(wander(held.camera.x), wander(held.camera.y)), 0);
                let view = |at: Point| Rect::new(at.x, at.y, 8 * view_columns as i16, 8 * view_rows as i16).cells();
                let in_sight = HashSet::<_>::from_iter(view(held.camera).points().map(address));
                held.for_each_gained(target, |top, count| {
                    for cell in (0..count).map(|place| top + Point::new(0, place * ROWS / count)) {
                        assert!(count == 1 || !in_sight.contains(&address(cell)));
                        plane.insert(address(cell), cell);
                        places.insert(held.place_of(cell), cell);
                        cost += 1;
                    }
                });
                assert!(sizes.is_tall() || cost < 2 * (target - held.camera).steps() + (1 << held.shift));
                held.camera = target;
                for cell in view(target).points() {
                    assert_eq!([plane[&address(cell)], places[&held.place_of(cell)]], [cell; 2]);
                }
            }
        }
    }
}
