//! The level's cells: those in ROM, and the few in RAM whose block has changed.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::sorted::onward_from;
use crate::asset::{Backdrop, BlockType, Cell, CodedRow, Contents, List, PlacedBlock, Project, Tile};
use crate::cast::Uses;
use crate::hal::{Hal, Scenery};
use crate::{Block, Game, Level, Point, Rect};

pub(super) static NO_LEVEL: Level = Level {
    id: u16::MAX,
    size: Point::ZERO,
    enclosure: Level::UNWALLED,
    exits: &[],
    backdrop: Backdrop::NONE,
    contents: &Contents::NONE,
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
    pub contents: Contents,
    /// The machine's [`Hal::contents_of`].
    pub contents_of: fn(&'static Level) -> Contents,
    /// A bit for each animation that no cell can have yet.
    unused_animations: u32,
    /// Sorted by column and then row.
    pub(super) changes: G::ChangedBlocks<Change>,
    /// Encloses the blocks that were put where the map has none. Outside it, scenery needs no search.
    added: Rect,
    /// A bit for each cell of a screenful or so, repeated over the level. Where it is clear, nothing has changed.
    touched: [u16; TOUCHED_COLUMNS],
    /// The cells that a wipe's curtain leaves in sight.
    opening: Rect,
    /// Cells to redraw. When it is full, the last area grows.
    dirty: heapless::Vec<Rect, 16, u8>,
}

impl<G: Game> Default for Map<G> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            level: &NO_LEVEL,
            contents: Contents::NONE,
            contents_of: |level| *level.contents,
            unused_animations: 0,
            changes: Default::default(),
            added: Rect::NOTHING,
            touched: [0; _],
            opening: Level::UNWALLED,
            dirty: heapless::Vec::new(),
        }
    }
}

impl<G: Game> Map<G> {
    const CAN_CHANGE: bool = Uses::<G>::BLOCKS || Uses::<G>::WIPES;
    const CURTAIN: Tile = Tile(G::Project::BLOCKS.len() as u16 + 1);

    pub fn reset(&mut self, level: &'static Level) {
        (self.level, self.contents, self.added) = (level, Contents::NONE, Rect::NOTHING);
        if *level != NO_LEVEL {
            self.contents = (self.contents_of)(level);
        }
        if Uses::<G>::OVERLAYS {
            self.unused_animations = self.contents.overlays.iter().fold(0, |all, block| all | block.spare_animations);
        }
        self.changes.edit().clear();
        if Uses::<G>::WIPES {
            self.opening = Level::UNWALLED;
        }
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
        let (column, row) = (usize::from(at.x as u16), usize::from(at.y as u16));
        if G::Project::HAS_CODED_CELLS {
            let row = self.contents.coded_rows.get(row)?;
            return Some(row.key[usize::from(*row.codes.get(column)?)]);
        }
        self.contents.rows.get(row)?.get(column).copied()
    }

    /// The tile of a cell that has no block.
    #[inline(always)]
    fn scenery_tile(&self, at: Point, bare: Cell) -> Tile {
        let apart = || self.contents.scenery.get(usize::from(at.y as u16))?.get(usize::from(at.x as u16)).copied();
        G::Project::HAS_MANY_TILES.then(apart).flatten().unwrap_or(bare.tile())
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
        let (columns, rows) = (|| span(area.left, area.right), span(area.top, area.bottom));
        let is_block = |cell: Cell| Self::block_in(cell).is_some();
        let in_row = |row: &&[Cell]| row.get(columns()).is_none_or(|cells| cells.iter().copied().any(is_block));
        let in_coded_row = |row: &CodedRow| {
            row.codes.get(columns()).is_none_or(|codes| codes.iter().any(|&code| is_block(row.key[usize::from(code)])))
        };
        self.added.overlaps(area)
            || if G::Project::HAS_CODED_CELLS {
                self.contents.coded_rows.get(rows).is_none_or(|rows| rows.iter().any(in_coded_row))
            } else {
                self.contents.rows.get(rows).is_none_or(|rows| rows.iter().any(in_row))
            }
    }

    #[inline(always)]
    pub(super) fn type_of(block: Block) -> &'static BlockType {
        &G::Project::BLOCKS[usize::from(block.0) - 1]
    }

    #[inline(never)]
    fn changed(&self, at: Point, original: Cell) -> Cell {
        let (column, bit) = touch_of(at);
        if self.touched[column] & bit == 0 { original } else { self.search_changes(at, original) }
    }

    /// Apart, so that a cell that needs no search saves no registers.
    #[inline(never)]
    fn search_changes(&self, at: Point, original: Cell) -> Cell {
        self.changes_from(at).first().filter(|change| change.at == at).map_or(original, |change| change.cell)
    }

    #[inline(never)]
    fn changes_from(&self, at: Point) -> &[Change] {
        onward_from(&self.changes, G::CAPACITIES.changed_blocks, at, |change| change.at)
    }

    #[inline(never)]
    fn placed_from(&self, at: Point) -> &'static [PlacedBlock] {
        onward_from(self.contents.blocks, usize::MAX, at, |placed| placed.cell)
    }

    /// The place of a cell's change, or else where one belongs.
    #[inline]
    fn place_of(&self, at: Point) -> Result<usize, usize> {
        let rest = self.changes_from(at);
        let place = self.changes.len() - rest.len();
        if rest.first().is_some_and(|change| change.at == at) { Ok(place) } else { Err(place) }
    }

    /// The scenery at a cell, with no block.
    #[inline(never)]
    fn bare(&self, at: Point, original: Cell) -> Cell {
        self.placed_from(at).first().filter(|placed| placed.cell == at).map_or(original, |placed| placed.under)
    }

    #[inline(never)]
    fn tile_apart(&self, at: Point) -> Tile {
        self.tile(at)
    }

    /// The tile that shows a block together with its cell's scenery.
    #[inline(never)]
    fn overlaid(&self, at: Point, block: Block) -> Tile {
        let find = || {
            let overlays =
                self.contents.overlays.get(usize::from(block.0) - 1).filter(|overlays| !overlays.tiles.is_empty())?;
            let original = self.original(at)?;
            let under = match Self::block_in(original) {
                None => original,
                Some(placed) if placed == block && !overlays.is_placed => return None,
                Some(_) => self.bare(at, original),
            };
            let under = self.scenery_tile(at, under);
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
            && let Some(overlays) = block.and_then(|block| self.contents.overlays.get(usize::from(block.0) - 1))
        {
            self.unused_animations &= !overlays.spare_animations;
        }
        if Self::block_in(original).is_none() {
            self.added = self.added.joined(Rect::pixel(at));
        }
        self.mark_dirty(Rect::pixel(at));
        true
    }

    #[inline(always)]
    fn mark_dirty(&mut self, area: Rect) {
        if let Err(area) = self.dirty.push(area)
            && let Some(last) = self.dirty.last_mut()
        {
            *last = last.joined(area);
        }
    }

    pub fn opening(&self) -> Rect {
        self.opening
    }

    /// Moves the curtain, and redraws what that changes among the cells that a machine may have `held`.
    pub fn set_opening(&mut self, opening: Rect, held: Rect) {
        let [old, new] = [core::mem::replace(&mut self.opening, opening), opening].map(|it| it.clipped(held));
        for (one, other) in [(old, new), (new, old)] {
            let kept = if other.is_empty() { Rect { top: one.bottom, ..one } } else { other };
            let beside = Rect { left: one.left, right: one.right, ..kept };
            let parts = [
                Rect { bottom: kept.top, ..one },
                Rect { top: kept.bottom, ..one },
                Rect { right: kept.left, ..beside },
                Rect { left: kept.right, ..beside },
            ];
            parts.into_iter().map(|it| it.clipped(one)).filter(|it| !it.is_empty()).for_each(|it| self.mark_dirty(it));
        }
    }

    #[inline(always)]
    pub fn is_curtained(&self, at: Point) -> bool {
        Uses::<G>::WIPES && !self.opening.contains(at)
    }

    /// The map's own blocks in an area of cells.
    #[inline(always)]
    pub(super) fn placed_in(&self, area: Rect) -> impl Iterator<Item = Point> + use<G> {
        let onward = self.placed_from(Point::new(area.left, 0)).iter().map(|placed| placed.cell);
        onward.take_while(move |cell| cell.x < area.right).filter(move |cell| (area.top..area.bottom).contains(&cell.y))
    }

    /// The places of the changes that are in an area's columns.
    pub(super) fn changes_in_columns(&self, area: Rect) -> Range<usize> {
        let rest = self.changes_from(Point::new(area.left, 0));
        let start = self.changes.len() - rest.len();
        start..start + rest.iter().take_while(|change| change.at.x < area.right).count()
    }

    /// A bit for each animation of the first bank that some cell may have.
    #[inline(always)]
    pub fn animations_in_use(&self) -> u32 {
        if Uses::<G>::OVERLAYS { !self.unused_animations } else { u32::MAX }
    }

    pub fn change_count(&self) -> u16 {
        self.changes.len() as u16
    }

    pub fn is_dirty(&self) -> bool {
        Self::CAN_CHANGE && !self.dirty.is_empty()
    }

    #[inline(always)]
    pub fn redraw_dirty(&mut self, frame: u32, hal: &mut impl Hal) {
        hal.redraw_tiles(frame, self, if Self::CAN_CHANGE { &self.dirty } else { &[] });
        self.forget_dirty();
    }

    #[inline(always)]
    pub fn forget_dirty(&mut self) {
        if Self::CAN_CHANGE {
            self.dirty.clear();
        }
    }
}

impl<G: Game> Scenery for Map<G> {
    const CAN_WIPE: bool = Uses::<G>::WIPES;

    #[inline(always)]
    fn is_wiping(&self) -> bool {
        Self::CAN_WIPE && self.opening != Level::UNWALLED
    }

    #[inline(always)]
    fn tile(&self, at: Point) -> Tile {
        if self.is_curtained(at) {
            return Self::CURTAIN;
        }
        let cell = self.cell(at);
        match Self::block_in(cell) {
            Some(block) if Uses::<G>::INVISIBLE_BLOCKS && !Self::type_of(block).visible => {
                self.scenery_tile(at, self.bare(at, self.original(at).unwrap_or(cell)))
            }
            Some(block) if Uses::<G>::OVERLAYS => self.overlaid(at, block),
            Some(_) => cell.tile(),
            None => self.scenery_tile(at, cell),
        }
    }

    #[inline(always)]
    fn for_each_down(&self, mut at: Point, stride: i16, count: i16, mut visit: impl FnMut(Tile)) {
        let may_have_additions = Uses::<G>::BLOCKS && (self.added.left..self.added.right).contains(&at.x);
        let is_plain =
            !(Uses::<G>::WIPES && self.opening != Level::UNWALLED || G::Project::HAS_MANY_TILES || may_have_additions);
        for _ in 0..count {
            let cell = self.original(at).unwrap_or(Cell::EMPTY);
            visit(if is_plain && Self::block_in(cell).is_none() { cell.tile() } else { self.tile_apart(at) });
            at.y += stride;
        }
    }

    fn layers(&self, at: Point) -> [Tile; 2] {
        if self.is_curtained(at) {
            return [Self::CURTAIN, Tile::BLANK];
        }
        let block = Self::block_in(self.cell(at)).filter(|&block| Self::type_of(block).visible);
        let scenery = self.original(at).map_or(Tile::BLANK, |original| self.scenery_tile(at, self.bare(at, original)));
        [scenery, block.map_or(Tile::BLANK, |block| Tile(block.0))]
    }
}

impl<G: Game> Hash for Map<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.level.id, &*self.changes).hash(hasher);
    }
}
