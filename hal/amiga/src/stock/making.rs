//! Makes a pose from its picture's planes: mirrored, in the level's colours, and with a mask.

use crate::blitter::{self, Lines};
use crate::chip::Address;
use crate::colour::{self, UNUSED, Word};
use crate::data::{Lighting, Pose, Reel, Shade};

/// As minterms: the second source where the first is set, and the third elsewhere.
const CHOOSE: u8 = 0xCA;
const FIRST: u8 = 0xF0;

static REVERSED: [u8; 256] = {
    let (mut bytes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        bytes[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    bytes
};

/// Gives each of a reel's values the nearest of a level's colours.
#[inline(never)]
pub fn dye(reel: &Reel, registers: &[Word], planes: u16) {
    let (mut minterms, mut sprite_values) = ([[0; 8]; _], 0);
    for value in 0..1 << reel.planes.max(3) {
        let word = reel.colours[value % (1 << reel.planes)];
        let register = if word == UNUSED { 0 } else { colour::closest(registers, planes, word) };
        for (bits, plane) in minterms.iter_mut().zip(0..planes) {
            bits[value / 8] |= (register >> plane & 1) << (value % 8);
        }
        if (1..32).contains(&value) && colour::suits_sprites(register, planes) {
            sprite_values |= 1 << value;
        }
    }
    reel.minterms.set(minterms);
    reel.sprite_values.set(sprite_values);
}

/// How a reel's values become a pose's planes and its mask.
pub struct Paint {
    pub planes: u16,
    minterms: [[u8; 8]; 8],
    opaque: [u8; 8],
}

impl Paint {
    /// For a level with these planes. A light is never drawn in any but a plane of light.
    #[inline(always)]
    pub fn of(pose: &Pose, planes: u16, lighting: Lighting) -> Self {
        const ALL_BUT_ZERO: [u8; 8] = [0xFE, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF];
        const TWOS: [u8; 8] = [0x44; 8];
        let (plain, shade) =
            (Self { planes, minterms: pose.reel().minterms.get(), opaque: ALL_BUT_ZERO }, pose.shade());
        match lighting.bit_of(shade) {
            None if shade == Shade::None => plain,
            None if shade == Shade::Shadow => Self { opaque: TWOS, ..plain },
            bit => Self { planes: 1, minterms: [[if bit == Some(true) { u8::MAX } else { 0 }; _]; _], ..plain },
        }
    }
}

/// A picture's planes in chip RAM, with the spare ones after them.
struct Bench {
    start: Address,
    planes: u16,
    plane_bytes: u32,
    size: u16,
}

impl Bench {
    fn plane(&self, number: u16) -> Lines {
        Lines { start: self.start + u32::from(number) * self.plane_bytes, modulo: 0 }
    }

    /// Sets the pixels of `to` whose values have their bit in `minterms`, which has a byte for each eight.
    ///
    /// # Safety
    /// `to` has room for a plane.
    unsafe fn select(&self, minterms: &[u8], to: Lines) {
        // The blitter takes three planes. Each further one chooses between the results of two halves of the values.
        let mut steps = heapless::Vec::<_, { 2 * Reel::MOST_PLANES }, u16>::new();
        _ = steps.push((minterms, to, false));
        while let Some((minterms, to, has_halves)) = steps.pop() {
            let ((lower, upper), depth) = (minterms.split_at(minterms.len() / 2), minterms.len().ilog2() as u16);
            let spare = self.plane((self.planes + depth).wrapping_sub(1));
            let (sources, minterms) = if let &[minterms] = minterms {
                // With fewer than three planes the last stands in for the rest, and the values repeat to match.
                ([2, 1, 0].map(|plane| self.plane(plane.min(self.planes - 1))), minterms)
            } else if has_halves {
                ([self.plane(2 + depth), spare, to], CHOOSE)
            } else {
                steps.extend([(minterms, to, true), (upper, spare, false), (lower, to, false)]);
                continue;
            };
            // SAFETY: the caller's promise, and the bench has its spare planes.
            unsafe { blitter::wait().combine(sources, minterms, to, self.size) };
        }
    }
}

/// # Safety
/// The blitter is idle, `source` has the picture's planes, and `scratch` and `bob` have the room that it needs.
pub unsafe fn make_bob(pose: &Pose, source: Address, scratch: Address, paint: &Paint, bob: Address) {
    let planes = paint.planes;
    let (reel, plane_bytes, is_mirrored) = (pose.reel(), pose.plane_bytes(), pose.number & 1 != 0);
    let size = blitter::size(pose.line_bytes / 2, pose.height as u16);
    let bench = Bench { start: scratch, planes: reel.planes, plane_bytes, size };
    for plane in 0..reel.planes {
        let (from, to) = (source + u32::from(plane) * plane_bytes, bench.plane(plane).start);
        // SAFETY: the caller's promise, and the blitter is at work only on the plane before.
        unsafe {
            let from = core::slice::from_raw_parts(from.pointer::<u8>(), plane_bytes as usize);
            to.with_bytes(plane_bytes, |to| if is_mirrored { turn_round(from, to) } else { to.copy_from_slice(from) });
            if is_mirrored && pose.width & 15 != 0 {
                blitter::wait().shift_left(to + (plane_bytes - 2), pose.width.wrapping_neg() as u16 & 15, size);
            }
        }
    }
    // What has been turned round is upside down as well, so it is written from the last line up.
    let stride = 2 * planes * pose.line_bytes;
    let (first, step) =
        if is_mirrored { (u32::from(stride) * (pose.height as u32 - 1), stride.wrapping_neg()) } else { (0, stride) };
    let part = |number: u16| Lines {
        start: bob + first + u32::from(number * pose.line_bytes),
        modulo: step.wrapping_sub(pose.line_bytes),
    };
    let bytes = 1 << reel.planes.saturating_sub(3);
    // SAFETY: the caller's promise.
    unsafe {
        bench.select(&paint.opaque[..bytes], part(1));
        for (minterms, plane) in paint.minterms.iter().zip(crate::rolled(planes)) {
            bench.select(&minterms[..bytes], part(2 * plane));
            if plane != 0 {
                blitter::wait().copy(part(1), part(2 * plane + 1), size);
            }
        }
    }
}

/// Reverses the order of all the bits.
#[inline(never)]
fn turn_round(from: &[u8], to: &mut [u8]) {
    for (to, from) in to.as_chunks_mut::<2>().0.iter_mut().zip(from.as_chunks::<2>().0.iter().rev()) {
        (to[0], to[1]) = (REVERSED[usize::from(from[1])], REVERSED[usize::from(from[0])]);
    }
}

/// A sprite's value is the low four bits of its colour's register.
///
/// # Safety
/// The pose has been made at `bob`, and `sprites` has room for it.
pub unsafe fn make_sprites(pose: &Pose, bob: Address, planes: u16, sprites: Address) {
    let (size, sprite_bytes) = (blitter::size(1, pose.height as u16), 4 * pose.height as u16);
    for column in 0..pose.line_bytes / 2 {
        for plane in crate::rolled(4) {
            let start = bob + u32::from(2 * plane.min(planes - 1) * pose.line_bytes + 2 * column);
            let from = Lines { start, modulo: 2 * planes * pose.line_bytes - 2 };
            let start = sprites + u32::from((2 * column + plane / 2) * sprite_bytes + 2 * (plane & 1));
            let minterms = if plane < planes { FIRST } else { 0 };
            // SAFETY: the caller's promise.
            unsafe { blitter::wait().combine([from; 3], minterms, Lines { start, modulo: 2 }, size) };
        }
    }
}
