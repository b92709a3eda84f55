//! The block cursor, and blocks as numbers.

use alloc::vec::Vec;

use super::words::Running;
use super::{Code, Imported, Word};
use crate::asset::Project;
use crate::{Block, Point, Rect, Surface, World};

extension!(
    /// The block cursor, and blocks as numbers.
    impl<G: Imported> Blocks<G> for World<G> {
        /// The cursor's column.
        #[inline(always)]
        fn block_x(&self) -> Word {
            Word(self.layer.subjects.cell.x)
        }

        /// The cursor's row.
        #[inline(always)]
        fn block_y(&self) -> Word {
            Word(self.layer.subjects.cell.y)
        }

        /// Moves the cursor to a column.
        #[inline(always)]
        fn set_block_x(&mut self, column: impl Into<Word>) {
            self.layer.subjects.cell.x = column.into().0;
        }

        /// Moves the cursor to a row.
        #[inline(always)]
        fn set_block_y(&mut self, row: impl Into<Word>) {
            self.layer.subjects.cell.y = row.into().0;
        }

        /// Moves the cursor to a cell.
        #[inline(always)]
        fn go_to_cell(&mut self, column: impl Into<Word>, row: impl Into<Word>) {
            self.layer.subjects.cell = Point::new(column.into().0, row.into().0);
        }

        /// The block under the cursor.
        fn block_here(&self) -> Word {
            self.block_in_cell(self.layer.subjects.cell)
        }

        /// The block in a cell.
        #[inline(always)]
        fn block_at(&self, column: impl Into<Word>, row: impl Into<Word>) -> Word {
            self.block_in_cell(Point::new(column.into().0, row.into().0))
        }

        /// Replaces the block under the cursor.
        fn put_block_here(&mut self, block: impl Into<Word>) {
            self.put_block_in_cell(block.into(), self.layer.subjects.cell);
        }

        /// Replaces the block in a cell. A number that is no block takes it away.
        #[inline(always)]
        fn put_block(&mut self, block: impl Into<Word>, column: impl Into<Word>, row: impl Into<Word>) {
            self.put_block_in_cell(block.into(), Point::new(column.into().0, row.into().0));
        }

        /// What is in a cell: bit 0 for solid, bit 1 for a platform and bit 7 for a block.
        fn tile_properties(&self, column: impl Into<Word>, row: impl Into<Word>) -> Word {
            let cell = Point::new(column.into().0, row.into().0);
            let surface = match self.surface(cell) {
                Surface::OPEN => 0,
                Surface::SOLID => 1,
                _ => 2,
            };
            Word(surface | i16::from(self.block(cell).is_some()) << 7)
        }

        /// Whether the block that is being entered stops the actor.
        fn block_collision(&self) -> Word {
            self.layer.block_collision
        }

        /// Decides that.
        fn set_block_collision(&mut self, stops: impl Into<Word>) {
            self.layer.block_collision = stops.into();
        }

        /// How many of a block the level has.
        fn count_blocks(&self, block: impl Into<Word>) -> Word {
            Word(self.cells_with(block.into()).count() as i16)
        }

        /// Moves the cursor on, row by row and round again, to the next cell with a block. With none, it goes to -1, -1.
        fn find_block(&mut self, block: impl Into<Word>) {
            let from = self.layer.subjects.cell;
            let next = self.cells_with(block.into()).min_by_key(|at| ((at.y, at.x) <= (from.y, from.x), at.y, at.x));
            self.layer.subjects.cell = next.unwrap_or(Point::new(-1, -1));
        }

        /// For `on_tick`, in a level whose tiles run code.
        fn count_tile_tick(&mut self) {
            self.layer.tile_ticks += 1;
        }

        /// Whether a tile whose frames take these ticks goes on to another on this one.
        fn starts_tile_frame(&self, ticks: &[u16]) -> bool {
            let mut ends = ticks.iter().scan(0, |sum, &each| {
                *sum += u32::from(each);
                Some(*sum)
            });
            let place = self.layer.tile_ticks.checked_rem(ends.clone().last().unwrap_or(0));
            place.is_some_and(|place| place == 0 || ends.any(|end| end == place))
        }

        /// For `on_block_clock`: runs the code of each block that is in the view or within `margin` cells of it.
        #[inline(never)]
        fn run_blocks(&mut self, margin: i16, code_of: impl Fn(Block) -> Option<Code<G>>) {
            // Listed first, so that a block that code puts down waits for the next beat.
            let mut due = Vec::new();
            self.blocks_in(self.camera.view().cells().grown(margin)).for_each(
                #[inline(always)]
                |(cell, block)| due.extend(code_of(block).map(|code| (cell, block, code))),
            );
            for (cell, block, code) in due {
                if self.block(cell) == Some(block) {
                    self.layer.subjects.cell = cell;
                    self.run(code);
                }
            }
        }
    }
);

impl<G: Imported> World<G> {
    pub(super) fn all_cells(&self) -> Rect {
        self.map.level.area().cells()
    }

    fn cells_with(&self, wanted: Word) -> impl Iterator<Item = Point> {
        self.blocks_in(self.all_cells()).filter(move |&(_, block)| wanted == block).map(|(cell, _)| cell)
    }

    #[inline(never)]
    fn block_in_cell(&self, cell: Point) -> Word {
        self.block(cell).map_or(Word(0), Word::from)
    }

    #[inline(never)]
    fn put_block_in_cell(&mut self, Word(number): Word, cell: Point) {
        let is_block = (1..=G::Project::BLOCKS.len() as i16).contains(&number);
        // With no room it stays as it is, and the shortage is counted.
        let _ = self.set_block(cell, is_block.then_some(Block(number as u16)));
    }
}
