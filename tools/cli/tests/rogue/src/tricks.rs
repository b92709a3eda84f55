//! Ways in which safe code might reach memory that is not its own. None may break a rule of `--strict`.
#![forbid(unsafe_code)]

use alloc::vec;
use core::hint::black_box;

use telson::asset::PanelArt;
use telson::hal::Engine;
use telson::*;

use crate::{Rogue, Snail, level, panel};

/// Something that a game can do without `unsafe`.
pub struct Trick {
    /// The machines to try it on.
    pub targets: &'static [&'static str],
    /// What its crash says. Empty if the game goes on.
    pub crash: &'static [&'static str],
    pub(crate) play: fn(&mut World<Rogue>),
}

const ALL: &[&str] = &["megadrive", "amiga", "neogeo"];

/// All of them.
pub const TRICKS: &[Trick] = &[
    Trick { targets: ALL, crash: &["stack overflow", "`rogue::tricks::descend`"], play: recurse_towards_a_vec },
    Trick { targets: &["megadrive"], crash: &["a console has only one engine"], play: make_another_engine },
    Trick { targets: &["amiga"], crash: &["a level is not one that the build has made"], play: load_a_vast_level },
    Trick { targets: &["amiga"], crash: &["a panel is not one that the build has made"], play: show_a_tall_strip },
    Trick { targets: &["amiga"], crash: &[], play: stand_where_sums_overflow },
];

fn recurse_towards_a_vec(_: &mut World<Rogue>) {
    let live = black_box(vec![1_u8; 1000]);
    black_box((descend(600), live));
}

#[inline(never)]
fn descend(depth: u16) -> u8 {
    let local = [0_u8; 64];
    if black_box(depth) == 0 { 0 } else { descend(depth - 1) ^ black_box(&local)[0] }
}

/// Its world could be swapped for the real one in the middle of a hook.
fn make_another_engine(_: &mut World<Rogue>) {
    drop(Engine::<Rogue>::default());
}

fn load_a_vast_level(world: &mut World<Rogue>) {
    static VAST: Level = Level { size: Point::new(900, 900), ..*level::GARDEN };
    world.load_level(&VAST);
}

fn show_a_tall_strip(world: &mut World<Rogue>) {
    static ART: PanelArt = PanelArt { rows: 27, ..*panel::HUD };
    const TALL: Panel<Rogue> = Panel::new(&ART, &[]);
    world.show_panel(PanelSlot::Top, Some(&TALL));
}

fn stand_where_sums_overflow(world: &mut World<Rogue>) {
    let (camera, mut far) = (world.camera.position(), (i16::MAX - 15..=i16::MAX).cycle());
    world.for_each::<Snail>(|snail| {
        let far = far.next().unwrap_or(0);
        snail.position = (camera + if far & 1 == 0 { Point::new(far, 99) } else { Point::new(99, far) }).into();
    });
}
