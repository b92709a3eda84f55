//! The table of sprite pieces.

use telson_assets::Result;
use telson_megadrive::layout::{BLANK_PATTERN, PATTERN_WORDS, PIECE_MARGIN, Piece, attribute};

use super::art::Art;
use super::cutting::CutPicture;
use super::palettes::Palette;
use super::patch::{Patch, SIDE};
use super::patterns::{Bank, VideoMemory};

/// Stands for a blank picture: transparent, and as far from the view as can be.
const NOTHING: Piece =
    Piece { y: i16::MIN, x: 0, size: 0, word: BLANK_PATTERN, next: 0, streamed_patterns: 0, tag: 0, start: 0 };

/// Adds every picture to `art`, and the patterns of resident ones to `memory`.
pub fn add(art: &mut Art, pictures: &[CutPicture<'_>], palette: &Palette, memory: &mut VideoMemory) -> Result<()> {
    let mut streamed = Streamed { bank: Bank::default(), start: art.words.len(), firsts: Vec::new() };
    art.pieces = vec![NOTHING; 2 * pictures.len()];
    for (index, picture) in pictures.iter().enumerate() {
        let mut pieces = Vec::new();
        for patch in &picture.pieces {
            let piece = placed(picture, patch);
            art.sizes.tallest_piece = art.sizes.tallest_piece.max(u16::from(patch.rows) * SIDE as u16);
            art.sizes.heaviest_piece = art.sizes.heaviest_piece.max(patch.columns.into());
            pieces.push(if picture.source.streamed {
                art.sizes.slot_patterns = art.sizes.slot_patterns.max(patch.patterns().into());
                streamed.add(piece, patch, palette)
            } else {
                Piece { word: memory.word(patch, palette)?, ..piece }
            });
        }
        chain(&mut art.pieces, 2 * index, pieces.iter().copied());
        chain(&mut art.pieces, 2 * index + 1, pieces.into_iter().map(mirrored));
        if art.pieces.len() > usize::from(u16::MAX) {
            let problem = "the game's sprites have over 32,767 pieces of 32x32 pixels. Use fewer or smaller frames";
            return Err(picture.source.place.error(problem));
        }
    }
    art.words.extend(streamed.bank.words);
    Ok(())
}

/// The patterns that stay in the ROM.
struct Streamed {
    bank: Bank,
    /// Where they will start in the art's words.
    start: usize,
    /// The first pattern of each distinct piece, in rising order.
    firsts: Vec<usize>,
}

impl Streamed {
    fn add(&mut self, piece: Piece, patch: &Patch<'_>, palette: &Palette) -> Piece {
        let (indexed, line) = palette.index(patch, &patch.colours());
        let (first, reflection) = self.bank.find_or_add(indexed);
        let ordinal = self.firsts.binary_search(&first).unwrap_or_else(|end| {
            self.firsts.push(first);
            end
        });
        let start = (self.start + first * usize::from(PATTERN_WORDS)) as u32;
        Piece { word: line | reflection, streamed_patterns: patch.patterns(), tag: ordinal as u8, start, ..piece }
    }
}

fn placed(picture: &CutPicture<'_>, patch: &Patch<'_>) -> Piece {
    let corner = picture.source.offset + patch.corner;
    Piece {
        y: corner.y.wrapping_add(PIECE_MARGIN),
        x: corner.x.wrapping_add(PIECE_MARGIN),
        size: (patch.columns - 1) << 2 | (patch.rows - 1),
        ..Piece::default()
    }
}

fn mirrored(piece: Piece) -> Piece {
    let width = SIDE * i16::from((piece.size >> 2) + 1);
    Piece { x: (2 * PIECE_MARGIN - width).wrapping_sub(piece.x), word: piece.word ^ attribute::MIRRORED, ..piece }
}

/// Puts a picture's first piece at `index`, and links the others on at the end of the table.
fn chain(table: &mut Vec<Piece>, mut index: usize, mut pieces: impl Iterator<Item = Piece>) {
    table[index] = pieces.next().unwrap_or(NOTHING);
    for piece in pieces {
        table[index].next = table.len() as u16;
        index = table.len();
        table.push(piece);
    }
}
