//! The level's cells: those in ROM, and the few in RAM whose block has changed.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use crate::asset::{Backdrop, BlockType, Cell, List, Overlays, PlacedBlock, Project, Rows, Tile};
use crate::cast::Uses;
use crate::hal::{Hal, Scenery};
use crate::{Block, Game, Level, Point, Rect};

pub(super) static NO_LEVEL: Level = Level {
    id: u16::MAX,
    size: Point::ZERO,
    enclosure: Level::UNWALLED,
    rows: &[],
    blocks: &[],
    placements: &[],
    events: &[],
    paths: &[],
    tile_animations: &[],
    backdrop: Backdrop::NONE,
};

const TOUCHED_COLUMNS: usize = 64;

#[inline(always)]
fn touch_of(at: Point) -> (usize, u16) {
    (at.x as usize % TOUCHED_COLUMNS, 1 << (at.y & 15))
}

/// A cell that differs from the map's.
#[derive(Clone, Copy, Hash)]
pub(super) struct Change {
    pub at: Point,
    pub cell: Cell,
}

pub(crate) struct Map<G: Game> {
    pub level: &'static Level,
    rows: Rows,
    /// The machine's [`Hal::cells_of`].
    pub cells_of: fn(&'static Level) -> Rows,
    overlays: &'static [Overlays],
    /// A bit for each animation that no cell can have yet.
    unused_animations: u32,
    /// Sorted by column and then row.
    pub(super) changes: G::ChangedBlocks<Change>,
    /// Encloses the blocks that were put where the map has none. Outside it, scenery needs no search.
    added: Rect,
    /// A bit for each cell of a screenful or so, repeated over the level. Where it is clear, nothing has changed.
    touched: [u16; TOUCHED_COLUMNS],
    /// Cells to redraw. When it is full, the last area grows.
    dirty: heapless::Vec<Rect, 16, u8>,
}

impl<G: Game> Default for Map<G> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            level: &NO_LEVEL,
            rows: &[],
            cells_of: |level| level.rows,
            overlays: &[],
            unused_animations: 0,
            changes: Default::default(),
            added: Rect::NOTHING,
            touched: [0; _],
            dirty: heapless::Vec::new(),
        }
    }
}

impl<G: Game> Map<G> {
    pub fn reset(&mut self, level: &'static Level) {
        self.rows = &[];
        (self.level, self.added) = (level, Rect::NOTHING);
        if *level != NO_LEVEL {
            self.rows = (self.cells_of)(level);
        }
        if Uses::<G>::OVERLAYS {
            self.overlays = G::Project::OVERLAYS.get(usize::from(level.id)).copied().unwrap_or_default();
            self.unused_animations = self.overlays.iter().fold(0, |all, block| all | block.spare_animations);
        }
        self.changes.edit().clear();
        self.touched = [0; _];
        self.dirty.clear();
    }

    /// The cell as it is now.
    #[inline(always)]
    pub fn cell(&self, at: Point) -> Cell {
        let Some(original) = self.original(at) else {
            let is_wall = Uses::<G>::WALLS && !self.level.enclosure.contains(at);
            return if is_wall { Cell::new(Tile::BLANK, crate::Surface::SOLID) } else { Cell::EMPTY };
        };
        if Uses::<G>::BLOCKS && (Self::block_in(original).is_some() || self.added.contains(at)) {
            return self.changed(at, original);
        }
        original
    }

    #[inline(always)]
    pub(super) fn original(&self, at: Point) -> Option<Cell> {
        // A negative number becomes a large one, and so is outside too.
        self.rows.get(usize::from(at.y as u16))?.get(usize::from(at.x as u16)).copied()
    }

    #[inline(always)]
    pub(super) fn block_in(cell: Cell) -> Option<Block> {
        // Blocks are the first tiles after the blank one. Comparing whole cells saves a shift.
        let first = Cell::new(Tile(1), crate::Surface::OPEN).0;
        (usize::from(cell.0.wrapping_sub(first)) < G::Project::BLOCKS.len() * usize::from(first))
            .then(|| Block(cell.tile().0))
    }

    /// A quicker look than asking cell by cell. It says yes to an area that is partly outside the level.
    #[inline(always)]
    pub(super) fn may_have_block_in(&self, area: Rect) -> bool {
        let span = |start: i16, end: i16| usize::from(start as u16)..usize::from(end as u16);
        let has_block = |row: &&[Cell]| {
            row.get(span(area.left, area.right))
                .is_none_or(|cells| cells.iter().any(|&cell| Self::block_in(cell).is_some()))
        };
        self.added.overlaps(area)
            || self.rows.get(span(area.top, area.bottom)).is_none_or(|rows| rows.iter().any(has_block))
    }

    #[inline(always)]
    pub(super) fn type_of(block: Block) -> &'static BlockType {
        &G::Project::BLOCKS[usize::from(block.0) - 1]
    }

    #[inline(never)]
    fn changed(&self, at: Point, original: Cell) -> Cell {
        let (column, bit) = touch_of(at);
        if self.touched[column] & bit == 0 {
            return original;
        }
        self.place_of(at).map_or(original, |place| self.changes[place].cell)
    }

    #[inline]
    fn place_of(&self, at: Point) -> Result<usize, usize> {
        self.changes.binary_search_by_key(&at, |change| change.at)
    }

    /// The scenery at a cell, with no block.
    #[inline(never)]
    fn bare(&self, at: Point, original: Cell) -> Cell {
        let placed = self.level.blocks.binary_search_by_key(&at, |placed| placed.cell);
        placed.map_or(original, |place| self.level.blocks[place].under)
    }

    /// The tile that shows a block together with its cell's scenery.
    #[inline(never)]
    fn overlaid(&self, at: Point, block: Block) -> Tile {
        let find = || {
            let overlays = self.overlays.get(usize::from(block.0) - 1).filter(|overlays| !overlays.tiles.is_empty())?;
            let original = self.original(at)?;
            let under = match Self::block_in(original) {
                None => original.tile(),
                Some(placed) if placed == block && !overlays.is_placed => return None,
                Some(_) => self.bare(at, original).tile(),
            };
            overlays.tiles.iter().find(|[scenery, _]| *scenery == under).map(|&[_, both]| both)
        };
        find().unwrap_or(Tile(block.0))
    }

    /// Puts a block in a cell or takes it away, and says whether there was room to remember that.
    pub(super) fn set_block(&mut self, at: Point, block: Option<Block>) -> bool {
        let Some(original) = self.original(at) else { return true };
        let bare = self.bare(at, original);
        let cell = block.map_or(bare, |block| bare.covered_by(block, Self::type_of(block)));
        match self.place_of(at) {
            Ok(place) if cell == original => _ = self.changes.edit().remove(place),
            Ok(place) => self.changes[place].cell = cell,
            Err(_) if cell == original => return true,
            Err(place) if self.changes.edit().insert(place, Change { at, cell }).is_err() => return false,
            Err(_) => {}
        }
        let (column, bit) = touch_of(at);
        self.touched[column] |= bit;
        if Uses::<G>::OVERLAYS
            && let Some(overlays) = block.and_then(|block| self.overlays.get(usize::from(block.0) - 1))
        {
            self.unused_animations &= !overlays.spare_animations;
        }
        if Self::block_in(original).is_none() {
            self.added = self.added.joined(Rect::pixel(at));
        }
        if let Err(area) = self.dirty.push(Rect::pixel(at))
            && let Some(last) = self.dirty.last_mut()
        {
            *last = last.joined(area);
        }
        true
    }

    /// The map's own blocks in an area of cells.
    pub(super) fn placed_in(&self, area: Rect) -> impl Iterator<Item = Point> + use<G> {
        let blocks: &'static [PlacedBlock] = self.level.blocks;
        let columns = in_columns(blocks, area, |placed| placed.cell);
        blocks[columns].iter().map(|placed| placed.cell).filter(move |&cell| area.contains(cell))
    }

    /// The places of the changes that are in an area's columns.
    pub(super) fn changes_in_columns(&self, area: Rect) -> Range<usize> {
        in_columns(&self.changes, area, |change| change.at)
    }

    /// A bit for each animation that some cell may have.
    #[inline(always)]
    pub fn animations_in_use(&self) -> u32 {
        if Uses::<G>::OVERLAYS { !self.unused_animations } else { u32::MAX }
    }

    pub fn change_count(&self) -> u16 {
        self.changes.len() as u16
    }

    pub fn is_dirty(&self) -> bool {
        Uses::<G>::BLOCKS && !self.dirty.is_empty()
    }

    #[inline(always)]
    pub fn redraw_dirty(&mut self, frame: u32, hal: &mut impl Hal) {
        hal.redraw_tiles(frame, self, if Uses::<G>::BLOCKS { &self.dirty } else { &[] });
        self.forget_dirty();
    }

    #[inline(always)]
    pub fn forget_dirty(&mut self) {
        if Uses::<G>::BLOCKS {
            self.dirty.clear();
        }
    }
}

/// The part of a list, sorted by column, that is in an area's columns.
fn in_columns<T>(sorted: &[T], area: Rect, cell_of: impl Fn(&T) -> Point) -> Range<usize> {
    let start = sorted.partition_point(|item| cell_of(item).x < area.left);
    start..start + sorted[start..].iter().take_while(|item| cell_of(item).x < area.right).count()
}

impl<G: Game> Scenery for Map<G> {
    #[inline(always)]
    fn tile(&self, at: Point) -> Tile {
        let cell = self.cell(at);
        match Self::block_in(cell) {
            Some(block) if Uses::<G>::INVISIBLE_BLOCKS && !Self::type_of(block).visible => {
                self.bare(at, self.original(at).unwrap_or(cell)).tile()
            }
            Some(block) if Uses::<G>::OVERLAYS => self.overlaid(at, block),
            _ => cell.tile(),
        }
    }

    fn layers(&self, at: Point) -> [Tile; 2] {
        let block = Self::block_in(self.cell(at)).filter(|&block| Self::type_of(block).visible);
        let scenery = self.original(at).map_or(Tile::BLANK, |original| self.bare(at, original).tile());
        [scenery, block.map_or(Tile::BLANK, |block| Tile(block.0))]
    }
}

impl<G: Game> Hash for Map<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.level.id, &*self.changes).hash(hasher);
    }
}
