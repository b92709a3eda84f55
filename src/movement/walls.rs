//! Moving a box against the map's solid cells.
//!
//! Only the line of cells that the leading edge enters is tested, and only on the tick that it enters.
//! So most ticks read no cell at all, and a move of more than 16 pixels can pass through a thin wall.

use crate::asset::Surface;
use crate::cast::Uses;
use crate::{Actor, Facing, Fx, Ground, Me, Point, Side, Vector};

/// What an actor does when it runs into a wall.
///
/// ```
/// # use telson::*;
/// const BULLET: Kind = Kind::traveller(fx!(4)).projectile().walls(Wall::Destroy);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wall {
    /// Stops.
    Block,
    /// Goes back the other way.
    Bounce,
    /// Is destroyed.
    Destroy,
    /// Stops, and runs its [`on_timer`](Actor::on_timer) at once.
    ExpireTimer,
    /// Passes through.
    Ignore,
}

impl<A: Actor> Me<'_, A> {
    /// Moves it sideways and then up or down, meeting solid cells as its kind says. At most 16 pixels each way.
    #[inline(always)]
    pub fn slide(&mut self, by: Vector) {
        self.slide_x(by.x);
        self.slide_y(by.y);
    }

    /// One shared copy of [`slide`](Self::slide), for the moves that are not made by many actors on every tick.
    #[inline(never)]
    pub(super) fn slide_out_of_line(&mut self, by: Vector) {
        self.slide(by);
    }

    /// A copy that shares no code with the others, for a step behind a [latch](crate::cast::Latch). The compiler fits a
    /// function to the arguments of all of its callers before it drops those that a latch rules out.
    #[inline(never)]
    pub(super) fn slide_apart(&mut self, by: Vector) {
        self.move_x(by.x, Self::test_column);
        self.move_y(by.y, Self::test_row);
    }

    #[inline(always)]
    pub(super) fn ignores(side: Side) -> bool {
        A::KIND.walls[side as usize] == Wall::Ignore
    }

    #[inline(always)]
    pub(super) fn slide_x(&mut self, by: Fx) {
        self.move_x(by, Self::enter_column);
    }

    #[inline(always)]
    fn move_x(&mut self, by: Fx, enter: impl FnOnce(&mut Self, i16, Side, i16, Fx)) {
        let outline = A::KIND.outline();
        let (side, edge) = if by < Fx::ZERO { (Side::Left, outline.left) } else { (Side::Right, outline.right - 1) };
        let column_of = |x: Fx| x.floor().wrapping_add(edge) >> 4;
        let before = column_of(self.position.x);
        self.position.x += by;
        let column = column_of(self.position.x);
        if !(Self::ignores(Side::Left) && Self::ignores(Side::Right)) && column != before && !Self::ignores(side) {
            enter(self, column, side, edge, by);
        }
    }

    #[inline(never)]
    fn enter_column(&mut self, column: i16, side: Side, edge: i16, by: Fx) {
        self.test_column(column, side, edge, by);
    }

    /// `edge` is the line of its outline that has entered.
    #[inline(always)]
    fn test_column(&mut self, column: i16, side: Side, edge: i16, by: Fx) {
        let outline = A::KIND.outline();
        let mut area = outline.moved(self.point());
        if Uses::<A::Game>::SLOPES && self.ground == Ground::Slope {
            // A box stands on a slope by its middle, so its corners dip into the ground ahead.
            area.bottom -= Self::slope_reach(by).min(outline.height() - 1);
        }
        let rows = area.cells();
        if let Some(cell) = self.first_solid((rows.top..rows.bottom).map(|row| Point::new(column, row))) {
            let stop = if side == Side::Left { (column + 1) << 4 } else { (column << 4) - 1 };
            self.position.x = Fx::new(stop - edge);
            self.meet_wall(side, cell);
        }
    }

    #[inline(always)]
    pub(super) fn slide_y(&mut self, by: Fx) {
        self.move_y(by, Self::enter_row);
    }

    #[inline(always)]
    fn move_y(&mut self, by: Fx, enter: impl FnOnce(&mut Self, i16, Side, i16)) {
        let outline = A::KIND.outline();
        let (side, edge) = if by < Fx::ZERO { (Side::Top, outline.top) } else { (Side::Bottom, outline.bottom - 1) };
        let row_of = |y: Fx| y.floor().wrapping_add(edge) >> 4;
        let before = row_of(self.position.y);
        self.position.y += by;
        let row = row_of(self.position.y);
        if !(Self::ignores(Side::Top) && Self::ignores(Side::Bottom)) && row != before && !Self::ignores(side) {
            enter(self, row, side, edge);
        }
    }

    #[inline(never)]
    fn enter_row(&mut self, row: i16, side: Side, edge: i16) {
        self.test_row(row, side, edge);
    }

    #[inline(always)]
    fn test_row(&mut self, row: i16, side: Side, edge: i16) {
        let area = A::KIND.outline().moved(self.point());
        let columns = area.cells();
        if let Some(cell) = self.first_solid((columns.left..columns.right).map(|column| Point::new(column, row))) {
            let stop = if side == Side::Top { (row + 1) << 4 } else { (row << 4) - 1 };
            self.position.y = Fx::new(stop - edge);
            // A head under two cells bumps the one that it is mostly under.
            let middle = Point::new(area.centre().x >> 4, row);
            self.meet_wall(side, if self.world.surface(middle) == Surface::SOLID { middle } else { cell });
        }
    }

    #[inline(always)]
    fn first_solid(&mut self, cells: impl Iterator<Item = Point>) -> Option<Point> {
        let mut solid = cells.filter(|&cell| self.enter_cell(cell) == Surface::SOLID);
        let first = solid.next();
        if A::KIND.meets_blocks {
            // The blocks beside the one that stops it are met too.
            solid.for_each(drop);
        }
        first
    }

    /// Applies the wall response of an actor that has been put against a wall. Hooks come last, so a move
    /// made in one stands.
    #[inline(always)]
    pub(super) fn meet_wall(&mut self, side: Side, cell: Point) {
        let response = A::KIND.walls[side as usize];
        let body = &mut **self;
        let Facing { x, y } = body.facing;
        let (speed, away, turned) = match side {
            Side::Left => (&mut body.velocity.x, 1, Facing { x: x.abs(), y }),
            Side::Right => (&mut body.velocity.x, -1, Facing { x: -x.abs(), y }),
            Side::Top => (&mut body.velocity.y, 1, Facing { x, y: y.abs() }),
            Side::Bottom => (&mut body.velocity.y, -1, Facing { x, y: -y.abs() }),
        };
        if response == Wall::Bounce {
            *speed = speed.abs().signed_as(away);
            body.turn(turned);
        } else if speed.signed_as(away) < Fx::ZERO {
            *speed = Fx::ZERO;
        }
        self.hook(|me| A::on_wall(me, side, cell));
        match response {
            Wall::Destroy => self.destroy(),
            Wall::ExpireTimer => self.expire_timer(),
            _ => {}
        }
    }
}
