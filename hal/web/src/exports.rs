//! What the page calls. It passes bytes in through the inbox, and is given them by [`give`].

use std::cell::{Cell, RefCell};

use telson::asset::Devices;
use telson::{Buttons, Player, Point};
use telson_host::controls::{self, Controls};
use telson_host::{Playing, SaveMemory};

use crate::page::give;

struct Running {
    game: Box<dyn Playing>,
    controls: Controls,
    devices: Devices,
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    /// A panic would leave a `RefCell` borrowed, and the page still asks what was played up to that.
    static RUNNING: Cell<*mut Running> = const { Cell::new(std::ptr::null_mut()) };
}

pub fn hand_over(game: Box<dyn Playing>, devices: Devices) {
    RUNNING.set(Box::into_raw(Box::new(Running { game, controls: Controls::default(), devices })));
}

pub fn take_inbox() -> Vec<u8> {
    INBOX.take()
}

fn with<T>(work: impl FnOnce(&mut Running) -> T) -> T {
    // SAFETY: it is never freed. While the game runs, the page calls only `inbox`, and a panic ends the call.
    work(unsafe { RUNNING.get().as_mut() }.expect("`main` comes first"))
}

/// Makes room for the page to write in.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn ticks_a_second() -> u32 {
    with(|running| running.game.ticks_a_second())
}

#[unsafe(no_mangle)]
extern "C" fn tick() {
    with(|Running { game, controls, .. }| game.tick(controls));
}

/// Gives the pixels as a canvas has them, and returns their width.
#[unsafe(no_mangle)]
extern "C" fn picture() -> usize {
    let picture = with(|running| running.game.picture());
    give(Vec::from_iter(picture.pixels.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX])).as_flattened());
    picture.width
}

/// Gives all the left samples, and then the right.
#[unsafe(no_mangle)]
extern "C" fn sound(rate: u32, count: usize) {
    let mut samples = vec![[0.0; 2]; count];
    with(|running| running.game.sound(rate, &mut samples));
    let side = |side: usize| samples.iter().map(move |pair| pair[side].to_le_bytes());
    give(Vec::from_iter(side(0).chain(side(1))).as_flattened());
}

/// Gives an input file.
#[unsafe(no_mangle)]
extern "C" fn played() {
    give(with(|running| running.game.played().to_string()).as_bytes());
}

/// For the key that is named in the inbox. Returns whether the game has a use for it.
#[unsafe(no_mangle)]
extern "C" fn set_key(is_down: bool) -> bool {
    let name = String::from_utf8(take_inbox()).unwrap_or_default();
    with(|running| {
        running.controls.set_key(&name, is_down);
        controls::is_used(&name, running.devices)
    })
}

#[unsafe(no_mangle)]
extern "C" fn release_keys() {
    with(|running| running.controls.release_keys());
}

#[unsafe(no_mangle)]
extern "C" fn set_controller(player: usize, buttons: u32, x: f32, y: f32) {
    with(|running| running.controls.set_controller(Player::ALL[player], buttons as u16, [x, y]));
}

#[unsafe(no_mangle)]
extern "C" fn set_touched(buttons: u32) {
    with(|running| running.controls.set_touched(Buttons::from_bits(buttons as u16)));
}

#[unsafe(no_mangle)]
extern "C" fn point_at(x: i32, y: i32) {
    with(|running| running.controls.point_at(Point::new(x as i16, y as i16)));
}

/// Whether the inbox has a store for saves.
#[unsafe(no_mangle)]
extern "C" fn is_save() -> bool {
    SaveMemory::from_bytes(&take_inbox()).is_ok()
}
