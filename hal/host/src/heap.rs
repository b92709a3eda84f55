//! Holds a game to the heap that a console would have for it.
//!
//! Each block remembers the game that it was allocated for, if any, so a test's memory and the HAL's are not counted.
//! Pointers are twice as wide here, so both the sizes and the room are estimates. A failed allocation would end every
//! test in the process, so the game gets its memory, and fails at the end of the frame.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use telson::Game;
use telson::hal::Engine;

/// What each machine's HAL and stack leave for the engine and the heap, in a game like the platformer. Least first.
const ROOMS: [(&str, usize); 3] = [("NeoGeo", 27 << 10), ("Mega Drive", 43 << 10), ("Amiga", 60 << 10)];
/// A machine that seems to have less than this left may well not hold the engine at all.
const DOUBT: usize = 2 << 10;

/// One game's heap.
pub(crate) struct Heap {
    /// The smallest machine that has room for its engine, and the bytes that are left there.
    limit: (&'static str, usize),
    used: AtomicUsize,
    most_used: AtomicUsize,
}

type Owner = Option<&'static Heap>;

thread_local! {
    /// Whose code is running.
    static RUNNING: Cell<Owner> = const { Cell::new(None) };
}

impl Heap {
    pub fn of<G: Game>() -> &'static Self {
        let engine = size_of::<Engine<G>>() * 2 / 3;
        let left =
            |(machine, room): (_, usize)| Some((machine, room.checked_sub(engine).filter(|&left| left >= DOUBT)?));
        // An engine that fits no machine is for the linker to refuse.
        Self::with_limit(ROOMS.into_iter().find_map(left).unwrap_or(ROOMS[0]))
    }

    /// For a game in its players' hands, which an estimate must not stop.
    pub fn unlimited() -> &'static Self {
        Self::with_limit(("host", usize::MAX))
    }

    fn with_limit(limit: (&'static str, usize)) -> &'static Self {
        Box::leak(Box::new(Self { limit, used: AtomicUsize::new(0), most_used: AtomicUsize::new(0) }))
    }

    /// Scripts keep a reference to the engine for as long as they like. On a console it is a static.
    pub fn make_engine<G: Game>(&'static self) -> &'static Engine<G> {
        let place = Box::leak(Box::new_uninit());
        self.count(|| place.write(Engine::default()))
    }

    /// Runs the game's code, and then [checks](Self::check).
    pub fn count<T>(&'static self, work: impl FnOnce() -> T) -> T {
        let _turn = Turn::of(Some(self));
        let result = work();
        self.check();
        result
    }

    /// Panics if the game has ever held too much.
    pub fn check(&self) {
        let ((machine, room), used) = (self.limit, self.most_used.load(Relaxed));
        assert!(
            used <= room,
            "out of memory: the game needs about {used} bytes of heap, and the {machine} would have about {room}"
        );
    }

    fn take(&self, layout: Layout) {
        let bytes = on_a_console(layout);
        self.most_used.fetch_max(self.used.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

/// A block that is aligned for pointers is taken to be full of them. A console's allocator deals in longs, two or more.
fn on_a_console(layout: Layout) -> usize {
    let bytes = if layout.align() >= 8 { layout.size() / 2 } else { layout.size() };
    bytes.max(8).next_multiple_of(4)
}

/// Says whose code runs, until it is dropped.
pub(crate) struct Turn(Owner);

impl Turn {
    pub fn of_the_hal() -> Self {
        Self::of(None)
    }

    fn of(owner: Owner) -> Self {
        Self(RUNNING.replace(owner))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        RUNNING.set(self.0);
    }
}

/// The system's allocator, with each block's [`Owner`] after its end.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn with_owner(layout: Layout) -> Option<Layout> {
    Layout::from_size_align(layout.size() + size_of::<Owner>(), layout.align()).ok()
}

/// Has `allocate` find room for a block and its owner, and counts it.
///
/// # Safety
/// `allocate` returns null, or a block of the layout that it is given.
unsafe fn own(owner: Owner, layout: Layout, allocate: impl FnOnce(Layout) -> *mut u8) -> *mut u8 {
    let block = with_owner(layout).map_or(std::ptr::null_mut(), allocate);
    if !block.is_null() {
        // SAFETY: the block has room for it there.
        unsafe { block.add(layout.size()).cast::<Owner>().write_unaligned(owner) };
        owner.inspect(|heap| heap.take(layout));
    }
    block
}

/// Stops counting a block, and returns its owner and its layout with that.
///
/// # Safety
/// It is from [`own`], with this layout.
unsafe fn disown(block: *mut u8, layout: Layout) -> (Owner, Layout) {
    // SAFETY: `own` has put the owner there, and found the layout valid.
    let (owner, whole) =
        unsafe { (block.add(layout.size()).cast::<Owner>().read_unaligned(), with_owner(layout).unwrap_unchecked()) };
    (owner.inspect(|heap| _ = heap.used.fetch_sub(on_a_console(layout), Relaxed)), whole)
}

/// A panic's message and backtrace are not the game's.
fn running() -> Owner {
    RUNNING.get().filter(|_| !std::thread::panicking())
}

// SAFETY: every block comes from the system and goes back to it, with the same larger layout.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on, here and below.
        unsafe { own(running(), layout, |whole| System.alloc(whole)) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { own(running(), layout, |whole| System.alloc_zeroed(whole)) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, disown(block, layout).1) }
    }

    /// A block keeps its owner, whoever makes it grow.
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            let ((owner, whole), wanted) =
                (disown(block, layout), Layout::from_size_align_unchecked(size, layout.align()));
            let moved = own(owner, wanted, |wanted| System.realloc(block, whole, wanted.size()));
            owner.filter(|_| moved.is_null()).inspect(|heap| heap.take(layout));
            moved
        }
    }
}
