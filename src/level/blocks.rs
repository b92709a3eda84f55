//! Cells that a game reacts to and replaces.

use super::Map;
use crate::asset::Cell;
use crate::cast::Uses;
use crate::movement::Foothold;
use crate::needs::Answer;
use crate::{Actor, Block, Full, Game, Me, Point, Rect, Surface, World};

impl<G: Game> World<G> {
    /// How the cell at a column and row stops actors. Outside the level it is open, up to any wall that the map has.
    #[inline(always)]
    pub fn surface(&self, cell: Point) -> Surface {
        self.map.cell(cell).surface()
    }

    /// The block at a column and row.
    #[inline]
    pub fn block(&self, cell: Point) -> Option<Block> {
        Map::<G>::block_in(self.map.cell(cell))
    }

    /// Puts a block at a column and row, or takes the one there away. Outside the level, nothing happens.
    pub fn set_block(&mut self, cell: Point, block: Option<Block>) -> Result<(), Full> {
        self.actors.for_each_body(|body| (body.foothold, body.clearing) = (Foothold::NONE, Rect::new(0, 0, 0, 0)));
        if self.map.set_block(cell, block) { Ok(()) } else { Err(self.shortages.count(Full::ChangedBlocks)) }
    }

    /// Every block in an area given in cells. The cost depends on the blocks in its columns, not on its size.
    #[inline]
    pub fn blocks_in(&self, cells: Rect) -> impl Iterator<Item = (Point, Block)> {
        let changed = self.map.changes[self.map.changes_in_columns(cells)].iter().map(|change| change.at);
        let added = changed.filter(move |&cell| cells.contains(cell) && self.original_block(cell).is_none());
        let with_block = move |cell| Some((cell, self.block(cell)?));
        self.map.placed_in(cells).filter_map(with_block).chain(added.filter_map(with_block))
    }

    #[inline]
    pub(crate) fn run_block_clock(&mut self) {
        if Uses::<G>::BLOCKS && self.stage.clocks.block_clock.beats(G::BLOCK_TICKS) {
            if Uses::<G>::BLOCK_CHAINS {
                self.step_blocks(self.camera.view().cells().grown(1));
            }
            G::on_block_clock(self);
        }
    }

    /// Turns each block into its `next`. A cell is in one of the two loops, according to the map, so none steps twice.
    #[inline(never)]
    fn step_blocks(&mut self, cells: Rect) {
        let is_chained = |world: &Self, cell| world.original_block(cell).and_then(next_of::<G>).is_some();
        for cell in self.map.placed_in(cells) {
            if is_chained(self, cell) {
                self.step_block(cell, self.map.cell(cell));
            }
        }
        // Backwards, because a step that restores the map's block removes its change.
        for place in self.map.changes_in_columns(cells).rev() {
            let change = self.map.changes[place];
            if cells.contains(change.at) && !is_chained(self, change.at) {
                self.step_block(change.at, change.cell);
            }
        }
    }

    #[inline]
    fn step_block(&mut self, at: Point, cell: Cell) {
        if let Some(next) = Map::<G>::block_in(cell).and_then(next_of::<G>) {
            // With no room it stays as it is, and the shortage is counted.
            let _ = self.set_block(at, Some(next));
        }
    }

    #[inline]
    pub(super) fn original_block(&self, cell: Point) -> Option<Block> {
        Map::<G>::block_in(self.map.original(cell)?)
    }
}

#[inline]
fn next_of<G: Game>(block: Block) -> Option<Block> {
    Map::<G>::type_of(block).next
}

impl<A: Actor> Me<'_, A> {
    /// The surface of a cell that it is moving into.
    #[inline(always)]
    pub(crate) fn enter_cell(&mut self, at: Point) -> Surface {
        let cell = self.world.map.cell(at);
        let surface = self.feels(at, cell.surface());
        match Map::<A::Game>::block_in(cell) {
            Some(block) if self.kind().meets_blocks && self.is_alive() => {
                A::on_block_entry(self, at, block, surface).value()
            }
            _ => surface,
        }
    }

    #[inline(always)]
    pub(crate) fn overlap_blocks(&mut self) {
        if self.kind().touches_blocks
            && Uses::<A::Game>::BLOCKS
            && !self.clearing.encloses(self.kind().outline.moved(self.point()))
        {
            self.shared().look_for_blocks();
        }
    }

    #[inline(never)]
    fn look_for_blocks(mut self) {
        if self.playback.is_intangible::<A::Game>() {
            return;
        }
        let cells = self.kind().outline.moved(self.point()).cells();
        if !self.world.map.may_have_block_in(cells) {
            self.clearing =
                Rect { left: cells.left << 4, top: cells.top << 4, right: cells.right << 4, bottom: cells.bottom << 4 };
            return;
        }
        self.overlap_blocks_in(cells, |_| true);
    }

    /// For a step of a fast move, from one area of cells to another.
    #[inline(always)]
    pub(crate) fn overlap_new_blocks(&mut self, before: Rect, cells: Rect) {
        if cells != before && !self.playback.is_intangible::<A::Game>() {
            self.overlap_blocks_in(cells, |cell| !before.contains(cell));
        }
    }

    #[inline(always)]
    fn overlap_blocks_in(&mut self, cells: Rect, is_wanted: impl Fn(Point) -> bool) {
        for row in cells.top..cells.bottom {
            for cell in (cells.left..cells.right).map(|column| Point::new(column, row)) {
                if is_wanted(cell)
                    && let Some(block) = self.world.block(cell)
                {
                    self.hook(|me| A::on_block_overlap(me, cell, block));
                }
            }
        }
    }
}
