//! A layer's sprites are moved along in front of the beam, by a routine that the body calls for each line. The
//! body keeps the routine's address in the copper's second pointer, and the way back in its first.

use super::border::{self, Edges};
use super::writer::{OP, Writer};
use crate::actors::sprites::control_words;
use crate::chip::Address;
use crate::custom::{COLOR00, COPJMP1, SPR0CTL, SPR0POS, Window};
use crate::layout::{LAYER_LIMIT, Shape, layer_sprites};

/// A layer has a routine for each half of the 256 lines that the copper can tell apart.
const ONE_ROUTINE: u32 = 26 * OP;
pub const ROUTINE_BYTES: u32 = 2 * LAYER_LIMIT as u32 * ONE_ROUTINE;

#[inline(always)]
pub fn routine(routines: Address, layer: usize, half: u16) -> Address {
    routines + u32::from((2 * layer as u16 + half) * ONE_ROUTINE as u16)
}

/// What a list has of each layer.
pub struct Layers {
    scrolls: [Option<i16>; LAYER_LIMIT],
    /// Where the body starts the sprites, and on which line.
    starts: [(Address, i16); LAYER_LIMIT],
    /// Those of the [`border`], if the routines have to keep it black.
    edges: Option<Edges>,
}

impl Layers {
    pub const NONE: Self = Self { scrolls: [None; _], starts: [(Address::NONE, 0); _], edges: None };

    #[inline(always)]
    pub fn scroll(&mut self, shape: &Shape, routines: Address, layer: usize, scroll: i16) {
        let last = self.scrolls[layer].replace(scroll);
        if last != Some(scroll) {
            // The routines move sprites in steps of two pixels.
            let coarse = |scroll: i16| (scroll >> 4, ((scroll & 15) + 1) >> 1);
            if last.map(coarse) != Some(coarse(scroll)) {
                self.write_routines(shape, routine(routines, layer, 0), scroll, last.is_none());
            }
            if self.starts[layer].0 != Address::NONE {
                self.write_start(shape, &mut Writer::new(self.starts[layer].0, 0), layer);
            }
        }
    }

    /// Makes the routines suit the body that is about to be written.
    #[inline(always)]
    pub fn suit(&mut self, shape: &Shape, routines: Address, edges: Option<Edges>) {
        if shape.has_layers && core::mem::replace(&mut self.edges, edges) != edges {
            for (layer, scroll) in self.scrolls.iter().enumerate() {
                if let &Some(scroll) = scroll {
                    self.write_routines(shape, routine(routines, layer, 0), scroll, true);
                }
            }
        }
    }

    #[inline(always)]
    pub fn forget_body(&mut self) {
        self.starts = Self::NONE.starts;
    }

    /// Writes the part of a layer's first line that changes as it scrolls.
    #[inline(always)]
    pub fn start(&mut self, shape: &Shape, out: &mut Writer, layer: usize, line: i16) {
        self.starts[layer] = (out.at, line);
        self.write_start(shape, out, layer);
    }

    /// `CTL` has the lowest bit of a sprite's place. It also hides the sprite until the next line.
    #[inline(always)]
    fn write_start(&self, shape: &Shape, out: &mut Writer, layer: usize) {
        let (line, scroll) = (self.starts[layer].1 as u16, self.scrolls[layer].unwrap_or(0));
        let word = control_words(0, line, 0) as u16 | scroll as u16 & 1;
        (0..sprites(shape)).for_each(|sprite| out.set(SPR0CTL + 8 * sprite, word));
        if self.edges.is_some() {
            for_each_move(shape, scroll, |_, first| out.set((first >> 16) as u16, line << 8 | first as u16));
        }
    }

    #[inline(always)]
    fn write_routines(&self, shape: &Shape, routines: Address, scroll: i16, is_new: bool) {
        if let Some(edges) = self.edges {
            if is_new {
                write_burst_waits(shape, edges, routines);
            }
            write_bursts(shape, routines, scroll);
        } else {
            if is_new {
                write_group_waits(shape, routines);
            }
            write_groups(shape, routines, scroll);
        }
    }
}

/// Moves the sprites out of sight. They start on this line, and never end.
#[inline(never)]
pub fn park(shape: &Shape, out: &mut Writer, line: i16) {
    (0..sprites(shape)).for_each(|sprite| out.set(SPR0POS + 8 * sprite, (line as u16) << 8));
}

#[inline(always)]
pub const fn sprites(shape: &Shape) -> u16 {
    layer_sprites(shape.view_width)
}

/// Each pair of sprites has colours of its own.
#[inline(always)]
pub const fn pairs(shape: &Shape) -> u16 {
    sprites(shape).div_ceil(2)
}

/// The columns of 16 pixels that a line can touch. The sprites show one group of them after another.
#[inline(always)]
const fn columns(view_width: i16) -> u16 {
    view_width as u16 / 16 + 1
}

/// Gives each column of the first group, with the instruction that moves its sprite there.
#[inline(always)]
fn for_each_move(shape: &Shape, scroll: i16, mut take: impl FnMut(u16, u32)) {
    let sprites = sprites(shape);
    let (left, first) = (Window::left(shape.view_width), (scroll >> 4).rem_euclid(sprites as i16) as u16);
    let mut instruction = u32::from(SPR0POS + 8 * first) << 16 | u32::from((left - 1 - (scroll & 15)) as u16 >> 1);
    for column in 0..sprites {
        take(column, instruction);
        instruction += 8 << 16 | 8;
        if column + first == sprites - 1 {
            instruction -= u32::from(8 * sprites) << 16;
        }
    }
}

/// `offset` says where in a routine the move to a group's column goes.
#[inline(always)]
fn write_moves(shape: &Shape, routines: Address, scroll: i16, offset: impl Fn(u16, u16) -> u32) {
    let (columns, sprites) = (columns(shape.view_width), sprites(shape));
    for_each_move(shape, scroll, |column, instruction| {
        for group in 0..columns / sprites + u16::from(column < columns % sprites) {
            let place = routines + offset(group, column);
            let moved = instruction + u32::from(group * 8 * sprites);
            // SAFETY: the places are in a layer's two routines, which a list has room for.
            unsafe {
                place.put(moved);
                (place + ONE_ROUTINE).put(moved);
            }
        }
    });
}

/// The pixels that an instruction takes.
const OP_PIXELS: i16 = 8;

/// A plain routine is called before its line. It moves the sprites in groups, with a wait after each.
#[inline(always)]
fn group_bytes(shape: &Shape) -> u32 {
    u32::from(sprites(shape) + 1) * OP
}

/// By this pixel of the beam, each sprite will have been drawn for the last time when the next line's call moves it.
/// Any later, and the body could not tell which line has ended.
const GROUPS_END: i16 = 0x188;

#[inline(never)]
fn write_group_waits(shape: &Shape, routines: Address) {
    let (columns, sprites) = (columns(shape.view_width), sprites(shape));
    let groups = columns.div_ceil(sprites);
    for (start, half) in [(routines, 0), (routines + ONE_ROUTINE, 1)] {
        for group in 1..groups {
            // The moves are twice as fast as the beam, and the last must come after its sprite has started.
            let delay = sprites.min(columns - group * sprites) as i16 * OP_PIXELS + 4;
            let last_group = Window::left(shape.view_width) + (16 * (group - 1) * sprites) as i16;
            Writer::new(start + (u32::from(group) * group_bytes(shape) - OP), 0).wait_across(half, last_group + delay);
        }
        let mut out = Writer::new(start + u32::from(columns + groups - 1) * OP, 0);
        out.wait_across(half, GROUPS_END);
        out.set(COPJMP1, 0);
    }
}

#[inline(never)]
fn write_groups(shape: &Shape, routines: Address, scroll: i16) {
    let offset = |group, column| u32::from(column) * OP + u32::from(group) * group_bytes(shape);
    write_moves(shape, routines, scroll, offset);
}

/// A border's routine is called at the view's left edge. Once a column has started, its sprite is moved on, or back
/// for the next line. That is done in bursts, which each follow a wait.
struct Bursts {
    /// The pixels from the left edge to each one's wait, and its moves. They would be right 16 pixels earlier or later.
    early: &'static [(i16, u16)],
    /// The moves of the one that runs up to the right edge, which saves a wait there. The rest come after the edge.
    last: u16,
    /// For each column of each group, the bytes from the routine to the move to it.
    offsets: [[u8; 4]; 7],
}

impl Bursts {
    const fn new(view_width: i16, early: &'static [(i16, u16)], last: u16) -> Self {
        let (columns, sprites) = (columns(view_width), layer_sprites(view_width));
        let (mut offsets, mut from, mut started, mut burst_end) = ([[0; _]; _], 0, 0, 0);
        while from < columns {
            // A wait, or the border's colour, comes before each run of moves.
            if from == burst_end {
                burst_end += match started {
                    burst if burst < early.len() => early[burst].1,
                    burst if burst == early.len() => last,
                    _ => columns,
                };
                started += 1;
            }
            let to = if from + sprites < columns { from + sprites } else { from % sprites };
            offsets[(to % sprites) as usize][(to / sprites) as usize] = (from as u8 + started as u8) * OP as u8;
            from += 1;
        }
        assert!((columns as u32 + started as u32) * OP < ONE_ROUTINE);
        Self { early, last, offsets }
    }

    #[inline(always)]
    fn of(shape: &Shape) -> &'static Self {
        // With more than two moves after a wide view's edge, the wrap would have no time.
        static WIDE: Bursts = Bursts::new(320, &[(56, 6), (156, 7)], 6);
        static NARROW: Bursts = Bursts::new(256, &[(72, 9)], 5);
        if border::ends_with_line(shape) { &WIDE } else { &NARROW }
    }
}

#[inline(never)]
fn write_burst_waits(shape: &Shape, edges: Edges, routines: Address) {
    let (left, &Bursts { early, last, .. }) = (Window::left(shape.view_width), Bursts::of(shape));
    for (start, half) in [(routines, 0), (routines + ONE_ROUTINE, 1)] {
        let (mut out, mut late) = (Writer::new(start, 0), columns(shape.view_width) - last);
        for &(delay, moves) in early {
            out.wait_across(half, left + delay);
            out.at = out.at + u32::from(moves) * OP;
            late -= moves;
        }
        out.wait_across(half, edges.right - last as i16 * OP_PIXELS);
        out.at = out.at + u32::from(last) * OP;
        out.set(COLOR00, 0);
        out.at = out.at + u32::from(late) * OP;
        out.set(COPJMP1, 0);
    }
}

#[inline(never)]
fn write_bursts(shape: &Shape, routines: Address, scroll: i16) {
    let offsets = &Bursts::of(shape).offsets;
    write_moves(shape, routines, scroll, |group, column| offsets[usize::from(column)][usize::from(group)].into());
}
