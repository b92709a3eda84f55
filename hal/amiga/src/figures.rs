//! Actors over a main panel. Their pictures are always in chip RAM, in the panel's own colours.

use telson::hal::Sprite;
use telson::{Figure, Point, Rect};

use crate::blitter::{self, Lines};
use crate::chip::{Address, Chip, Page};
use crate::data::FigurePose;
use crate::layout::Shape;

/// A picture, and its pixels in the view.
#[derive(Clone, Copy, PartialEq)]
struct Placed {
    planes: Address,
    area: Rect,
}

/// Farthest first.
type Placings = heapless::Vec<Placed, { Figure::LIMIT }, u16>;

pub struct Figures {
    /// What the places in `poses` count from.
    origin: Address,
    poses: &'static [FigurePose],
    wanted: Placings,
    /// What each page has.
    drawn: [Placings; 2],
    /// Whether text has been drawn on it since.
    is_spoilt: [bool; 2],
}

impl Figures {
    pub const NONE: Self = Self {
        origin: Address::NONE,
        poses: &[],
        wanted: Placings::new(),
        drawn: [const { Placings::new() }; 2],
        is_spoilt: [false; 2],
    };

    pub fn load(&mut self, (origin, poses): (Address, &'static [FigurePose])) {
        *self = Self { origin, poses, ..Self::NONE };
    }

    pub fn place(&mut self, shape: &Shape, sprites: impl DoubleEndedIterator<Item = Sprite>) {
        let placed = |sprite: Sprite| {
            let found = self.poses.binary_search_by_key(&sprite.pose(), |pose| pose.number.into()).ok()?;
            let FigurePose { x, y, width, height, start, .. } = self.poses[found];
            let Point { x, y } = Point::new(sprite.position.x.saturating_add(x), sprite.position.y.saturating_add(y));
            let shows = x < shape.view_width && y < shape.view_height && x > -width && y > -height;
            shows.then(|| Placed { planes: self.origin + start, area: Rect::new(x, y, width, height) })
        };
        self.wanted = sprites.rev().filter_map(placed).take(Figure::LIMIT).collect();
    }

    pub fn spoil(&mut self, page: Page) {
        self.is_spoilt[usize::from(page)] = true;
    }

    /// Brings a page up to date, and hands `cover` the squares whose text has to be drawn again.
    #[inline(never)]
    pub fn draw(&mut self, shape: &Shape, chip: Chip, page: Page, mut cover: impl FnMut(Rect)) {
        let (drawn, bitmap) = (&mut self.drawn[usize::from(page)], chip.bitmap(shape, page));
        if !core::mem::take(&mut self.is_spoilt[usize::from(page)]) && *drawn == self.wanted {
            return;
        }
        drawn.retain(|old| !self.wanted.contains(old));
        drawn.iter().for_each(|old| old.wipe(shape, chip.clean(shape), bitmap));
        self.wanted.iter().for_each(|new| new.cut(shape, bitmap));
        blitter::wait();
        for Rect { left, top, right, bottom } in drawn.iter().chain(&self.wanted).map(|it| it.words(shape)) {
            cover(Rect { left: 2 * left, top: top >> 3, right: 2 * right, bottom: (bottom + 7) >> 3 });
        }
        drawn.clone_from(&self.wanted);
    }
}

impl Placed {
    /// The words and lines of the view that it touches.
    fn words(&self, shape: &Shape) -> Rect {
        let shown = self.area.clipped(Rect::new(0, 0, shape.view_width, shape.view_height));
        Rect { left: shown.left >> 4, right: (shown.right + 15) >> 4, ..shown }
    }

    /// Those of one plane of a bitmap.
    fn lines(shape: &Shape, bitmap: Address, words: Rect, plane: u16) -> Lines {
        let offset =
            shape.panel_bytes(words.top as u16) + u32::from(plane * shape.panel_plane_bytes() + 2 * words.left as u16);
        Lines { start: bitmap + offset, modulo: shape.panel_bytes(1) as u16 - 2 * words.width() as u16 }
    }

    fn wipe(&self, shape: &Shape, clean: Address, bitmap: Address) {
        let words = self.words(shape);
        for plane in crate::rolled(shape.panel_planes) {
            let [from, to] = [clean, bitmap].map(|start| Self::lines(shape, start, words, plane));
            // SAFETY: the words are in the view.
            unsafe { blitter::wait().copy(from, to, blitter::size(words.width() as u16, words.height() as u16)) };
        }
    }

    /// A panel's bitmap has no margin, so the mask is cut off where the shift would take it into another line.
    fn cut(&self, shape: &Shape, bitmap: Address) {
        let (Self { planes, area }, mut words) = (*self, self.words(shape));
        let (own_words, hidden) = ((area.width() + 15) >> 4, (-area.left).max(0));
        if hidden != 0 {
            // Shifting left takes a word of the picture for each of the bitmap.
            words.right = own_words - (hidden >> 4);
        }
        let (count, lines) = (words.width() as u16, words.height() as u16);
        let (line_bytes, size) = (2 * own_words as u16, blitter::size(count, lines));
        let plane_bytes = u32::from(line_bytes) * area.height() as u32;
        let first = planes + u32::from(line_bytes) * (words.top - area.top) as u32 + 2 * (hidden >> 4) as u32;
        let mask = first + u32::from(shape.panel_planes) * plane_bytes;
        for plane in crate::rolled(shape.panel_planes) {
            let from =
                Lines { start: first + u32::from(plane) * plane_bytes, modulo: line_bytes.wrapping_sub(2 * count) };
            let (to, shift) = (Self::lines(shape, bitmap, words, plane), area.left.unsigned_abs() & 15);
            // SAFETY: the words are in the view, since no picture is wider than that.
            unsafe {
                if hidden == 0 {
                    let last_mask = if count > own_words as u16 { 0 } else { u16::MAX << shift };
                    blitter::wait().cut(from, mask, to.start, to, [shift, last_mask], size);
                } else {
                    blitter::wait().cut_leftward(from, mask, to, shift, [count, lines]);
                }
            }
        }
    }
}
