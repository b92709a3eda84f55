//! Copies from the clean bitmap to the page that has just left the screen.
//!
//! The vertical blank starts this, and the blitter goes on with each large area while the game's logic runs. A
//! small area is waited for, since that takes less time than an interrupt would.

use alloc::vec::Vec;
use core::cell::RefCell;

use m68k_rt::in_register;
use telson_hal_shared::{VideoMutex, VideoSection};

use crate::blitter::{self, Lines};
use crate::chip::Address;
use crate::custom::{self, INTENA, INTREQ, SET, irq};

const ROOM: usize = 256;
const SMALL: u16 = blitter::size(0, 100);

/// A rectangle of a bitmap, ready for the blitter.
#[derive(Clone, Copy)]
pub struct Area {
    pub offset: u32,
    pub modulo: u16,
    pub size: u16,
}

impl Area {
    /// All of a bitmap of this size.
    pub const fn whole(bytes: u32) -> Self {
        Self { offset: 0, modulo: 0, size: blitter::size(64, (bytes / 128) as u16) }
    }

    #[inline(always)]
    pub fn of(self, bitmap: Address) -> Lines {
        Lines { start: bitmap + self.offset, modulo: self.modulo }
    }
}

/// Where a page differs from the clean bitmap.
pub struct Stains {
    areas: Vec<Area>,
    pub is_everywhere: bool,
}

impl Stains {
    pub const fn new() -> Self {
        Self { areas: Vec::new(), is_everywhere: false }
    }

    pub fn make_room(&mut self) {
        self.areas.reserve_exact(ROOM);
    }

    #[inline(always)]
    pub fn add(&mut self, area: Area) {
        if self.areas.len() == self.areas.capacity() { self.is_everywhere = true } else { self.areas.push(area) }
    }

    pub fn clear(&mut self) {
        self.areas.clear();
        self.is_everywhere = false;
    }
}

struct Job {
    left: Stains,
    clean: Address,
    page: Address,
}

static JOB: VideoMutex<RefCell<Job>> =
    VideoMutex::new(RefCell::new(Job { left: Stains::new(), clean: Address::NONE, page: Address::NONE }));

pub fn make_room() {
    critical_section::with(|section| JOB.borrow_ref_mut(section).left.make_room());
}

/// Takes a page's stains, and starts on them.
#[inline(always)]
pub fn start(section: VideoSection<'_>, stains: &mut Stains, clean: Address, page: Address, whole: Area) {
    if stains.is_everywhere {
        stains.clear();
        stains.add(whole);
    }
    if !stains.areas.is_empty() {
        let job = &mut *JOB.borrow_ref_mut(section);
        core::mem::swap(&mut job.left.areas, &mut stains.areas);
        (job.clean, job.page) = (clean, page);
        blitter::wait().choose_copying();
        job.work(SMALL);
    }
}

/// For the blitter's interrupt.
#[inline(always)]
pub fn go_on(section: VideoSection<'_>) {
    JOB.borrow_ref_mut(section).work(SMALL);
}

/// The main loop must call this before it uses the blitter or a bitmap.
#[inline(always)]
pub fn finish() {
    if custom::read(custom::INTENAR) & irq::BLITTER != 0 {
        critical_section::with(|section| JOB.borrow_ref_mut(section).work(u16::MAX));
    }
}

impl Job {
    /// Stops after starting an area larger than `largest`, with the interrupt set to go on.
    #[inline(never)]
    fn work(&mut self, largest: u16) {
        let (clean, page) = (self.clean, self.page);
        let mut areas = self.left.areas.iter();
        while let Some(&area) = areas.next_back() {
            // The blitter would stand idle while these were worked out after the wait.
            let [from, to] = [clean, page].map(|bitmap| Address(in_register((bitmap + area.offset).0)));
            if area.size > largest && areas.len() != 0 {
                self.left.areas.truncate(areas.len());
                let idle = blitter::wait();
                custom::write(INTREQ, irq::BLITTER);
                custom::write(INTENA, SET | irq::BLITTER);
                // SAFETY: a stain is an area of a bitmap that has been drawn on, and the page is such a bitmap.
                return unsafe { idle.set_modulos(area.modulo, area.modulo).copy_alike(from, to, area.size) };
            }
            // SAFETY: as above.
            unsafe { blitter::wait().set_modulos(area.modulo, area.modulo).copy_alike(from, to, area.size) };
        }
        self.left.areas.clear();
        custom::write(INTENA, irq::BLITTER);
    }
}
