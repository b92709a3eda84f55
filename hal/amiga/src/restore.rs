//! Copies from the clean bitmap to the page that has just left the screen.
//!
//! The vertical blank starts this, and the blitter goes on with each large area while the game's logic runs. A
//! small area is waited for, since that takes less time than an interrupt would.

use alloc::vec::Vec;
use core::cell::RefCell;

use telson_hal_shared::{VideoMutex, VideoSection};

use crate::blitter::{self, Lines};
use crate::chip::Address;
use crate::custom::{self, INTENA, INTREQ, SET, irq};
use crate::profile::count_blit;

const ROOM: usize = 256;
const SMALL: u16 = blitter::size(0, 100);

/// A rectangle of a bitmap, ready for the blitter.
#[derive(Clone, Copy)]
#[repr(C)]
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

    /// How many more can be listed.
    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    pub fn room(&self) -> u16 {
        (self.areas.capacity() - self.areas.len()) as u16
    }

    /// Lends that room to a function that returns the end of those that it has written. Returns them.
    ///
    /// # Safety
    /// It has written them all, within the room.
    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    pub unsafe fn add_many(&mut self, write: impl FnOnce(*mut Area) -> *mut Area) -> &[Area] {
        let (before, start) = (self.areas.len(), self.areas.spare_capacity_mut().as_mut_ptr().cast());
        // SAFETY: the caller's promise.
        unsafe { self.areas.set_len(before + write(start).offset_from_unsigned(start)) };
        self.areas.get(before..).unwrap_or_default()
    }

    /// Takes out the one at `place` if it `is_wanted`, and moves that on to the next, round and round.
    #[inline(always)]
    pub fn take_if(&mut self, place: &mut u16, is_wanted: impl Fn(Area) -> bool) -> Option<Area> {
        match self.areas.get(usize::from(*place)) {
            Some(&area) if is_wanted(area) => return Some(self.areas.swap_remove((*place).into())),
            Some(_) => *place += 1,
            None => *place = 0,
        }
        None
    }

    #[inline(always)]
    pub fn are_listed(&self) -> bool {
        !self.is_everywhere && !self.areas.is_empty()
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
        self.copy_small(largest);
        if let Some(area) = self.left.areas.pop() {
            let idle = blitter::wait();
            custom::write(INTREQ, irq::BLITTER);
            let [from, to] = [self.clean, self.page].map(|bitmap| bitmap + area.offset);
            // SAFETY: a stain is an area of a bitmap that has been drawn on, and the page is such a bitmap.
            unsafe { idle.set_modulos(area.modulo, area.modulo).copy_alike(from, to, area.size) };
        }
        custom::write(INTENA, if self.left.areas.is_empty() { irq::BLITTER } else { SET | irq::BLITTER });
    }

    /// Copies the last areas, up to one that is larger than `largest`.
    #[inline(always)]
    fn copy_small(&mut self, largest: u16) {
        let (areas, mut end) = (self.left.areas.as_ptr_range(), self.left.areas.as_ptr_range().end);
        #[cfg(target_arch = "m68k")]
        // SAFETY: as in `work`. The blitter's registers are written only once it is idle.
        unsafe {
            core::arch::asm!(
                include_str!("restore.s"),
                status = const custom::DMACONR,
                dmacon = const custom::DMACON,
                first = const custom::dma::BLITTER_FIRST,
                out("d0") _,
                out("d1") _,
                out("d2") _,
                out("d3") _,
                in("d4") largest,
                in("d5") self.clean.0,
                in("d6") self.page.0,
                inout("a0") end,
                in("a1") areas.start,
                in("a2") custom::BASE,
            );
        }
        #[cfg(not(target_arch = "m68k"))]
        let _ = (largest, &mut end);
        let left = (end.addr() - areas.start.addr()) / size_of::<Area>();
        self.left.areas.iter().skip(left).for_each(|area| count_blit(area.size, 4));
        self.left.areas.truncate(left);
    }
}
