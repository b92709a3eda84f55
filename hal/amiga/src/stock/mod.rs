//! What is in memory of the game's data.
//!
//! Each of the two blocks fills from its end down: with what is always there, then with the level, and then with
//! strangers, which are the pictures and effects that turn up unannounced. A reel goes to chip RAM only if the other has
//! no room. What is left of chip RAM is the [`wardrobe`].

mod catalogue;
mod making;
mod shelf;
mod sounds;
mod wardrobe;

use core::cell::{Cell, RefCell};

use telson::Level;
use telson::asset::{Contents, Music, PanelArt};
use telson::hal::Store;

use self::catalogue::{Catalogue, Tables};
use self::shelf::Shelf;
use self::sounds::Jukebox;
use self::wardrobe::Wardrobe;
pub use self::wardrobe::{has_made_large_bobs, has_made_sprites};
use crate::chip::{Address, Chip};
use crate::colour::Word;
use crate::custom::Window;
use crate::data::{FigurePose, PanelEntry, Pose, Reader, Reel, Sprites};
use crate::layout::{Graphics, Shape};
use crate::notice::Notice;
use crate::system::memory::Memory;
use crate::{restore, sound, system};

/// A load must not keep the music's interrupt out, so this takes no critical section.
struct ForMainLoop(RefCell<Option<Stock>>);

// SAFETY: no interrupt's handler calls into this module.
unsafe impl Sync for ForMainLoop {}

static STOCK: ForMainLoop = ForMainLoop(RefCell::new(None));

/// Anything that loads may take the game's picture off the screen, so no frame may be waiting for its vertical blank.
#[inline(always)]
pub fn with<T>(work: impl FnOnce(&mut Stock) -> T) -> T {
    work(STOCK.0.borrow_mut().as_mut().expect("the stock has started"))
}

/// The table of the poses whose reels are loaded.
#[derive(Clone, Copy)]
pub struct Poses(Address);

impl Poses {
    #[inline(always)]
    fn all(self, shape: &Shape) -> &'static [Cell<Option<&'static Pose>>] {
        // SAFETY: the table is at the start of the other block, for good.
        unsafe { core::slice::from_raw_parts(self.0.pointer(), 2 * usize::from(shape.pictures)) }
    }

    #[cfg(target_arch = "m68k")]
    #[inline(always)]
    pub fn table(self) -> Address {
        self.0
    }

    /// The result lasts until a stranger or a level is loaded.
    #[inline(always)]
    pub fn find(self, shape: &Shape, pose: usize) -> Option<&'static Pose> {
        self.all(shape).get(pose)?.get()
    }
}

/// Loads a pose that could not be found, if the game has it.
#[cold]
#[inline(never)]
pub fn load_pose(pose: usize) -> Option<&'static Pose> {
    with(|stock| stock.load_pose(pose))
}

/// Makes one that is not in the wardrobe.
#[cold]
#[inline(never)]
pub fn make_pose(pose: &'static Pose) {
    with(|stock| stock.wardrobe.make(pose));
}

/// How far down each block is filled.
#[derive(Clone, Copy)]
struct Marks {
    chip: u32,
    other: u32,
}

pub struct Stock {
    shape: &'static Shape,
    memory: Memory,
    catalogue: Catalogue,
    shelf: Shelf,
    wardrobe: Wardrobe,
    jukebox: Jukebox,
    strips: Address,
    /// The marks now, below what is always there, and below the level.
    filled: Marks,
    resident: Marks,
    announced: Marks,
    /// How far down they can go.
    floor: Marks,
    level: Option<(u16, Contents)>,
    /// That level's, once the rest of it has been loaded.
    tables: Option<Tables>,
}

/// Loads what is always there. Returns the block of chip RAM, the poses, and the room for a module's samples.
///
/// # Safety
/// The memory is as the manifest asks for, and a program calls this once.
pub unsafe fn start(shape: &'static Shape, memory: Memory, window: Window) -> (Chip, Poses, Address) {
    let (chip, bytes) = (Chip(Address(memory.chip.start)), system::manifest().catalogue_bytes);
    let mut shelf = Shelf::new(Notice::new(shape, chip, window), chip.scratch(shape));
    let (poses, top) = (Address(memory.other.start), Address(memory.other.end - bytes));
    shelf.notice.expect(u32::MAX);
    // SAFETY: the caller's promise.
    let catalogue = unsafe {
        shape.set_planes(shape.fewest_planes);
        poses.with_bytes(shape.pose_table_bytes(), |table| table.fill(0));
        shelf.read(&[0], top, bytes);
        Catalogue::at(top)
    };
    (shelf.parcels, shelf.copies) = (catalogue.parcels, catalogue.copies);
    system::lend(&mut |storage| storage.set_disks(catalogue.disks));

    let samples = Address(memory.chip.end - catalogue.head.sample_room);
    let filled = Marks { chip: samples.0 - shape.ring_bytes(), other: top.0 - catalogue.head.score_room };
    let floor = Marks {
        chip: memory.chip.start + shape.buffer_bytes(shape.fewest_planes),
        other: poses.0 + shape.pose_table_bytes() + catalogue.head.level_room,
    };
    STOCK.0.replace(Some(Stock {
        shape,
        memory,
        catalogue,
        shelf,
        wardrobe: Wardrobe::new(chip.scratch(shape)),
        // SAFETY: both rooms have just been set aside.
        jukebox: unsafe { Jukebox::new(samples, Address(filled.other)) },
        strips: Address::NONE,
        filled,
        resident: filled,
        announced: filled,
        floor,
        level: None,
        tables: None,
    }));
    with(Stock::load_residents);
    (chip, Poses(poses), samples)
}

impl Stock {
    fn chip(&self) -> Chip {
        Chip(Address(self.memory.chip.start))
    }

    fn poses(&self) -> &'static [Cell<Option<&'static Pose>>] {
        Poses(Address(self.memory.other.start)).all(self.shape)
    }

    #[cold]
    #[inline(never)]
    fn load_residents(&mut self) {
        let Catalogue { head, reels, effects, resident_reels, resident_effects, kept_parcels, .. } = self.catalogue;
        let of_reels = resident_reels.iter().map(|&reel| reels[usize::from(reel)].parcel);
        let of_effects = resident_effects.iter().map(|&effect| effects[usize::from(effect)].parcel);
        let parcels = of_reels.chain(of_effects).chain(kept_parcels.iter().copied()).chain([head.strips]);
        let bytes = parcels.map(|parcel| self.shelf.size_of(parcel)).sum();
        self.shelf.notice.finish();
        self.shelf.notice.expect(bytes);

        self.strips = self.load(head.strips, Place::Chip, true);
        resident_reels.iter().for_each(|&reel| self.load_reel(reel, true));
        resident_effects.iter().for_each(|&effect| self.load_effect(effect, true));
        kept_parcels.iter().for_each(|&parcel| self.shelf.keep(parcel));
        self.floor.other -= head.level_room;
        (self.resident, self.announced) = (self.filled, self.filled);
    }

    /// The marks once some room has been taken, if there is any.
    fn after_taking(&self, bytes: u32, place: Place) -> Option<Marks> {
        let Marks { chip, other } = self.filled;
        match place {
            Place::Any if other - self.floor.other >= bytes => Some(Marks { chip, other: other - bytes }),
            _ => (self.floor.chip + bytes <= chip).then(|| Marks { chip: chip - bytes, other }),
        }
    }

    #[inline(never)]
    fn take(&mut self, bytes: u32, place: Place) -> Address {
        let after = self.after_taking(bytes, place).expect("there is no RAM left for the game's data");
        let before = core::mem::replace(&mut self.filled, after);
        self.wardrobe.end_at(after.chip);
        // It may still be drawing from a pose that was there.
        crate::blitter::wait();
        Address(if after.other == before.other { after.chip } else { after.other })
    }

    /// A stranger that has no room takes that of the others.
    fn make_room_for_stranger(&mut self, parcel: u16, place: Place) {
        let bytes = self.shelf.size_of(parcel);
        self.shelf.notice.expect(bytes);
        if self.after_taking(bytes, place).is_none() {
            self.drop_to(self.announced);
        }
    }

    #[inline(never)]
    fn load(&mut self, parcel: u16, place: Place, is_for_good: bool) -> Address {
        let bytes = self.shelf.size_of(parcel);
        let to = self.take(bytes, place);
        // SAFETY: the room has just been taken.
        unsafe { if is_for_good { self.shelf.read_once(parcel, to, bytes) } else { self.shelf.fetch(parcel, to) } }
        to
    }

    /// Forgets all that is below some marks.
    #[cold]
    #[inline(never)]
    fn drop_to(&mut self, marks: Marks) {
        let (chip, other) = (self.memory.chip.start..marks.chip, self.memory.other.start..marks.other);
        let is_dropped = |address: u32| chip.contains(&address) || other.contains(&address);
        self.wardrobe.empty();
        sound::cut_effects(&|sample| sample.end.0 <= marks.chip);
        let poses = self.poses().iter().filter(|entry| entry.get().is_some_and(|pose| is_dropped(pose.reel.get())));
        poses.for_each(|entry| entry.set(None));
        self.catalogue.effects.iter().filter(|it| is_dropped(it.loaded.get())).for_each(|it| it.loaded.set(0));
        self.filled = marks;
    }

    fn reel(&self, number: u16) -> Option<&'static Reel> {
        let first = self.catalogue.reels[usize::from(number)].first_picture;
        self.poses()[2 * usize::from(first)].get().map(Pose::reel)
    }

    #[inline(never)]
    fn load_reel(&mut self, number: u16, is_for_good: bool) {
        let entry = &self.catalogue.reels[usize::from(number)];
        let place = self.load(entry.parcel, Place::Any, is_for_good);
        // SAFETY: it has just been loaded, and its poses are forgotten before it goes.
        let reel: &'static Reel = unsafe { &*place.pointer() };
        let poses = reel.pictures().iter().flat_map(|picture| &picture.poses);
        for (pose, found) in poses.zip(&self.poses()[2 * usize::from(entry.first_picture)..]) {
            pose.reel.set(place.0);
            found.set(Some(pose));
        }
    }

    fn load_pose(&mut self, pose: usize) -> Option<&'static Pose> {
        let (found, Tables { head, layout, .. }) = (self.poses().get(pose)?, self.tables?);
        let reel = self.catalogue.reels.partition_point(|reel| 2 * usize::from(reel.first_picture) <= pose) - 1;
        self.make_room_for_stranger(self.catalogue.reels[reel].parcel, Place::Any);
        self.load_reel(reel as u16, false);
        self.shelf.rest();
        found.get().inspect(|pose| making::dye(pose.reel(), layout.colours, layout.staging.colour_planes(head.planes)))
    }

    /// Starts to load a level, unless it is there. The scene that follows has the rest.
    #[cold]
    #[inline(never)]
    pub fn contents_of(&mut self, level: &Level) -> Contents {
        let is_known = level.size.x as u16 <= self.shape.widest_level;
        let entry = self.catalogue.levels.get(usize::from(level.id)).filter(|_| is_known);
        let entry = entry.expect("a level is not one that the build has made");
        if let Some((_, contents)) = self.level.filter(|&(id, _)| id == level.id) {
            return contents;
        }
        restore::finish();
        crate::blitter::wait();
        self.shelf.notice.close();
        self.drop_to(self.resident);
        self.shelf.notice.finish();
        self.shelf.notice.expect(entry.bytes);
        if let Some(panel) = self.catalogue.panels.get(usize::from(self.catalogue.head.loading_panel)) {
            // SAFETY: a bitmap has room for a main panel, and the next scene draws them all afresh.
            unsafe { self.shelf.fetch(panel.bitmap, self.chip().bitmap(self.shape, false)) };
            self.shelf.notice.show_picture(&panel.colours);
        }
        self.shelf.notice.open();
        let (image, bytes) = (self.load(entry.contents, Place::Any, false), self.shelf.size_of(entry.contents));
        // SAFETY: it stays until the next level, by when the only engine has let go of it.
        let contents = unsafe {
            telson_hal_shared::contents::settle(core::ptr::slice_from_raw_parts_mut(image.pointer(), bytes as usize))
        };
        (self.level, self.tables, self.announced) = (Some((level.id, contents)), None, self.filled);
        contents
    }

    /// Loads the rest of the level, any music that is expected, and any main panel, which goes to the clean bitmap.
    /// The tables last until the next level starts to load.
    #[cold]
    #[inline(never)]
    pub fn load_scene(&mut self, panel: Option<&PanelArt>) -> Option<Tables> {
        self.shelf.notice.close();
        let bitmap = panel.map(|art| self.panel(art, true).bitmap);
        self.shelf.notice.expect(bitmap.map_or(0, |parcel| self.shelf.size_of(parcel)));
        if let (Some((id, _)), None) = (self.level, self.tables) {
            self.tables = Some(self.load_level(id));
        }
        self.load_expected_music();
        if let Some(parcel) = bitmap {
            crate::blitter::wait();
            // SAFETY: a bitmap has room for a main panel.
            unsafe { self.shelf.fetch(parcel, self.chip().clean(self.shape)) };
        }
        self.shelf.rest();
        self.shelf.notice.hide_picture();
        self.tables
    }

    fn load_level(&mut self, id: u16) -> Tables {
        let parcel = self.catalogue.levels[usize::from(id)].tables;
        // SAFETY: they stay until the next level, and no frame is presented between that and its scene.
        let mut tables = unsafe { Tables::at(self.load(parcel, Place::Any, false)) };
        let bitmaps_end = self.memory.chip.start + self.shape.buffer_bytes(tables.head.planes);
        self.floor.chip = bitmaps_end + tables.head.pose_room;
        // A field is whole fetches.
        self.filled.chip &= !(u32::from(self.shape.fetch_bytes) - 1);
        tables.layout.art = self.load(tables.head.art, Place::Chip, false);
        // SAFETY: the art has found room above those bitmaps.
        unsafe { self.shape.set_planes(tables.head.planes) };
        for &effect in tables.effects {
            self.load_effect(effect, false);
        }
        for &reel in tables.reels {
            if self.reel(reel).is_none() {
                self.load_reel(reel, false);
            }
        }
        self.announced = self.filled;
        self.wardrobe.open(bitmaps_end..self.filled.chip, tables.head.planes, tables.layout.staging.lighting());
        self.dress(&tables);
        tables
    }

    /// Makes as many poses as there is room for, the cast's first.
    #[cold]
    #[inline(never)]
    fn dress(&mut self, &Tables { head, reels, layout, .. }: &Tables) {
        let (table, entries) = (self.poses(), self.catalogue.reels);
        let reel_of = |&reel: &u16| table[2 * usize::from(entries[usize::from(reel)].first_picture)].get();
        let reels = reels.iter().filter_map(reel_of).map(Pose::reel);
        let poses = |reel: &'static Reel| {
            reel.pictures().iter().flat_map(|picture| &picture.poses[..2 - usize::from(picture.is_symmetric)])
        };
        reels.clone().for_each(|reel| making::dye(reel, layout.colours, layout.staging.colour_planes(head.planes)));

        self.wardrobe.sprites = (self.shape.has_sprites && layout.has_sprites(self.shape)).then_some(Sprites::WithRoom);
        let cast = reels.clone().take(head.cast.into()).flat_map(poses);
        // At half pace, hardware sprites move more smoothly.
        if cast.map(|pose| self.wardrobe.bytes_for(pose)).sum::<u32>() > self.wardrobe.free_bytes()
            && !self.shape.interpolates
        {
            self.wardrobe.sprites = self.wardrobe.sprites.and(Some(Sprites::Wanted));
        }
        for pose in reels.flat_map(poses) {
            if self.wardrobe.bytes_for(pose) <= self.wardrobe.free_bytes() {
                self.wardrobe.make(pose);
            }
        }
    }

    fn panel(&self, art: &PanelArt, is_main: bool) -> &'static PanelEntry {
        let is_known = |panel: &&PanelEntry| {
            panel.lines == 8 * u16::from(art.rows)
                && (panel.lines == self.shape.view_height as u16) == is_main
                && panel.side_columns == 0
        };
        let panel = self.catalogue.panels.get(usize::from(art.id)).filter(is_known);
        panel.expect("a panel is not one that the build has made")
    }

    /// A strip's bitmap, and its lines.
    pub fn strip(&self, art: &PanelArt) -> (Address, u16) {
        let panel = self.panel(art, false);
        (self.strips + panel.strip, panel.lines)
    }

    /// A side panel's picture, and its columns.
    pub fn side(&self, art: &PanelArt) -> (Address, u16) {
        let panel = &self.catalogue.panels[usize::from(art.id)];
        (self.strips + panel.strip, panel.side_columns)
    }

    /// Those of a main panel in a game with figures, and what their places count from.
    pub fn figure_poses(&self, art: &PanelArt) -> (Address, &'static [FigurePose]) {
        // SAFETY: the converter has put the list there, and the strips stay for good.
        (self.strips, unsafe { Reader(self.strips + self.panel(art, true).strip).list() })
    }

    pub fn colours_of(&self, art: &PanelArt) -> &'static [Word] {
        &self.catalogue.panels[usize::from(art.id)].colours
    }

    /// Has the next scene load a piece of music too.
    pub fn expect_music(&mut self, music: Music) {
        self.jukebox.expected = self.catalogue.tunes.get(usize::from(music.0)).copied();
        self.shelf.notice.expect(self.jukebox.expected.map_or(0, |tune| self.bytes_to_load(tune)));
    }

    pub fn lend_store(&mut self, art: &Graphics, work: &mut dyn FnMut(&mut dyn Store)) {
        let (track, notice) = (self.chip().scratch(self.shape), &mut self.shelf.notice);
        notice.close();
        system::lend(&mut |storage| storage.lend_store((art, track), notice, work));
    }

    /// Ends the program, if a shell started it.
    pub fn quit(&mut self) {
        system::quit(|| self.shelf.clear());
    }

    pub fn chip_bytes_in_use(&self) -> u32 {
        self.memory.chip.len() as u32 - self.tables.map_or(0, |_| self.wardrobe.free_bytes())
    }
}

#[derive(Clone, Copy)]
enum Place {
    Chip,
    Any,
}
