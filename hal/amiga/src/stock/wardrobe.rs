//! The chip RAM that a level leaves, where poses are kept in the forms that are quick to draw.
//!
//! It is a ring. When there is no room for a pose, those that were made first give up theirs.

use core::ops::Range;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::making::{self, Paint};
use crate::chip::Address;
use crate::data::{Lighting, Picture, Pose, Reader, Reel, Shade, Sprites};

static HAS_MADE_SPRITES: AtomicBool = AtomicBool::new(false);
static HAS_MADE_LARGE_BOBS: AtomicBool = AtomicBool::new(false);

/// Whether any of the level's poses has been made as hardware sprites. If not, no frame need look for one.
#[inline(always)]
pub fn has_made_sprites() -> bool {
    HAS_MADE_SPRITES.load(Relaxed)
}

/// The same for one that [is large](Pose::is_large), and no light or shadow.
#[inline(always)]
pub fn has_made_large_bobs() -> bool {
    HAS_MADE_LARGE_BOBS.load(Relaxed)
}

pub struct Wardrobe {
    room: Range<u32>,
    /// Where this lap's poses end.
    next: u32,
    /// Those that are left of the last lap's.
    old: Range<u32>,
    scratch: Address,
    planes: u16,
    lighting: Lighting,
    /// The least that a picture must say to be made as hardware sprites too, if any is.
    pub sprites: Option<Sprites>,
}

impl Reel {
    pub(super) fn pictures(&'static self) -> &'static [Picture] {
        let mut reader = Reader(Address(core::ptr::from_ref(self).addr() as u32));
        // SAFETY: a reel is only ever found at the start of its parcel.
        unsafe {
            reader.one::<Self>();
            reader.list()
        }
    }
}

impl Pose {
    pub(super) fn reel(&self) -> &'static Reel {
        // SAFETY: a pose is found only once its reel has been loaded, and the two stay together.
        unsafe { &*Address(self.reel.get()).pointer() }
    }

    #[inline(always)]
    pub(crate) fn shade(&self) -> Shade {
        [Shade::None, Shade::Light, Shade::Shadow].get(usize::from(self.reel().shade)).copied().unwrap_or(Shade::None)
    }

    fn picture(&self) -> &'static Picture {
        &self.reel().pictures()[usize::from(self.number >> 1)]
    }

    /// Itself and any other that looks the same.
    fn twins(&self) -> &'static [Self] {
        let picture = self.picture();
        if picture.is_symmetric == 0 { &picture.poses[usize::from(self.number & 1)..][..1] } else { &picture.poses }
    }
}

impl Wardrobe {
    pub fn new(scratch: Address) -> Self {
        Self { room: 0..0, next: 0, old: 0..0, scratch, planes: 0, lighting: Lighting::Plain, sprites: None }
    }

    /// Starts afresh, for a level with this many planes. It must be empty.
    pub fn open(&mut self, room: Range<u32>, planes: u16, lighting: Lighting) {
        HAS_MADE_SPRITES.store(false, Relaxed);
        HAS_MADE_LARGE_BOBS.store(false, Relaxed);
        self.lighting = lighting;
        (self.next, self.old, self.room, self.planes) = (room.start, 0..0, room, planes);
    }

    pub fn empty(&mut self) {
        self.start_lap();
        self.start_lap();
    }

    /// Gives up room at its end, or gets it back.
    pub fn end_at(&mut self, end: u32) {
        if self.next.max(self.old.end) > end {
            self.empty();
        }
        self.room.end = end;
    }

    pub fn free_bytes(&self) -> u32 {
        self.room.end - self.next - self.old.len() as u32
    }

    /// What it would take to make a pose.
    pub fn bytes_for(&self, pose: &Pose) -> u32 {
        let is_made = pose.bob.get() != 0 || pose.width == 0;
        if is_made { 0 } else { Pose::made_bytes(pose.plane_bytes(), self.paint(pose).planes, self.has_sprites(pose)) }
    }

    #[inline(always)]
    fn paint(&self, pose: &Pose) -> Paint {
        Paint::of(pose, self.planes, self.lighting)
    }

    fn has_sprites(&self, pose: &Pose) -> bool {
        let Picture { sprites, values, .. } = *pose.picture();
        self.sprites.is_some_and(|least| sprites >= least as u8) && values & !pose.reel().sprite_values.get() == 0
    }

    /// Makes a pose, unless it is there.
    #[inline(never)]
    pub fn make(&mut self, pose: &'static Pose) {
        let bytes = self.bytes_for(pose);
        if bytes == 0 {
            return;
        }
        if self.next + bytes > self.room.end {
            self.start_lap();
        }
        let (tag, pose) = (Address(self.next), &pose.twins()[0]);
        self.next += bytes;
        assert!(self.next <= self.room.end, "there is no chip RAM left for a picture");
        self.drop_old(self.next);
        let bob = tag + Pose::TAG_BYTES;
        let sprites = self.has_sprites(pose).then(|| tag + Pose::made_bytes(pose.plane_bytes(), self.planes, false));
        crate::blitter::wait();
        // SAFETY: the room has just been taken, and the shape has the scratch that the largest picture needs.
        unsafe {
            tag.put([core::ptr::from_ref(pose).expose_provenance() as u32, bytes]);
            let source = Address(pose.reel.get()) + pose.picture().planes;
            making::make_bob(pose, source, self.scratch, &self.paint(pose), bob);
            sprites.into_iter().for_each(|sprites| making::make_sprites(pose, bob, self.planes, sprites));
        }
        let lines = pose.height as u16 * self.planes;
        let is_plain = lines <= crate::blitter::TALLEST && pose.shade() == Shade::None;
        let size = if is_plain { crate::blitter::size(0, lines) } else { 0 };
        note(pose, [bob, sprites.unwrap_or(Address::NONE)], size);
        HAS_MADE_SPRITES.store(has_made_sprites() || sprites.is_some(), Relaxed);
        HAS_MADE_LARGE_BOBS.store(has_made_large_bobs() || pose.is_large() && pose.shade() == Shade::None, Relaxed);
    }

    fn start_lap(&mut self) {
        self.drop_old(u32::MAX);
        self.old = self.room.start..core::mem::replace(&mut self.next, self.room.start);
    }

    /// Drops those of the last lap that start before `end`.
    fn drop_old(&mut self, end: u32) {
        while self.old.start < self.old.end.min(end) {
            // SAFETY: each pose starts with its tag, and the wardrobe is emptied before any reel goes.
            let (pose, bytes) = unsafe {
                let [pose, bytes] = Address(self.old.start).pointer::<[u32; 2]>().read_volatile();
                (&*Address(pose).pointer(), bytes)
            };
            note(pose, [Address::NONE; 2], 0);
            self.old.start += bytes;
        }
    }
}

fn note(pose: &Pose, [bob, sprites]: [Address; 2], size: u16) {
    for twin in pose.twins() {
        twin.bob.set(bob.0);
        twin.sprites.set(sprites.0);
        twin.size.set(size);
    }
}
