//! The inspector, as a shell drives it. The game is the first release's, which saves at Start.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use released::Released;
use telson::Point;
use telson_assets::Project;
use telson_host::controls::Controls;
use telson_host::{Inspector, Media, Playing, Raster, SaveFile, Setup};
use telson_machine::Cache;
use tempfile::TempDir;

use crate::common::checkout;

static MEDIA: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let project = Project::load(&checkout("tests/released/d3c0c24/diary")).unwrap();
    telson_machine_host::media::convert(&project, &Cache::NONE).unwrap()
});

struct Shell {
    game: Inspector,
    controls: Controls,
    journal: Rc<RefCell<Vec<u8>>>,
}

impl Shell {
    fn new(journal: &[u8], save_file: Option<&Path>) -> Self {
        let store = save_file.map(|file| Box::new(SaveFile(file.into())) as _);
        let setup = Setup { media: Media::load(&MEDIA).unwrap(), pal: false, store, checks_heap: false };
        let kept = Rc::new(RefCell::new(Vec::new()));
        let keeper = kept.clone();
        let game = Inspector::new::<Released>(setup, journal, Box::new(move |bytes| _ = keeper.replace(bytes.into())));
        Self { game, controls: Controls::default(), journal: kept }
    }

    fn hold(&mut self, key: &str, ticks: u32) -> &mut Self {
        self.controls.set_key(key, true);
        (0..ticks).for_each(|_| self.game.tick(&mut self.controls));
        self.controls.set_key(key, false);
        self
    }

    fn press(&mut self, key: &str) -> &mut Self {
        self.hold(key, 1)
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold("", ticks)
    }

    fn place(&self) -> (u32, u32) {
        (self.game.frame(), self.game.state().unwrap())
    }

    /// Without the footnotes.
    fn pixels(&self) -> Vec<[u8; 3]> {
        self.game.picture().pixels[..320 * 200].to_vec()
    }
}

#[test]
fn a_rewind_comes_to_the_same_state_and_picture_and_steps_follow_the_old_input() {
    let shell = &mut Shell::new(&[], None);
    let (early, picture) = (shell.hold("ArrowRight", 60).place(), shell.pixels());
    let late = shell.hold("KeyZ", 5).hold("ArrowLeft", 5).press("KeyP").place();
    assert_eq!((early.0, late.0, shell.wait(20).place()), (60, 70, late));

    (0..10).for_each(|_| _ = shell.press("Comma"));
    assert!(shell.pixels() == picture && shell.wait(1).place() == early);
    (0..10).for_each(|_| _ = shell.press("Period"));
    assert_eq!(shell.place(), late);

    // Playing on from the past is as if the rest had never been.
    (0..10).for_each(|_| _ = shell.press("Comma"));
    shell.wait(1).controls.set_key("KeyP", true);
    assert_eq!(shell.hold("ArrowRight", 20).place(), Shell::new(&[], None).hold("ArrowRight", 80).place());
}

#[test]
fn a_held_rewind_goes_beyond_the_pictures_that_are_kept_and_stops_at_the_first_frame() {
    let shell = &mut Shell::new(&[], None);
    let first = shell.wait(1).place();
    assert_eq!(shell.hold("ArrowRight", 500).hold("Comma", 300).wait(1).place(), first);
}

#[test]
fn the_next_build_goes_back_to_the_same_place_and_only_new_play_changes_the_save() {
    let folder = TempDir::new().unwrap();
    let (file, saved) = (folder.path().join("host.save"), || std::fs::read(folder.path().join("host.save")).unwrap());
    let mut old = Shell::new(&[], Some(&file));
    old.hold("ArrowRight", 100).press("Enter").hold("ArrowRight", 50).press("Enter").wait(5).press("KeyP");
    let both_saves = saved();

    let mut new = Shell::new(&old.journal.borrow(), Some(&file));
    assert_eq!(new.wait(9).place(), old.place());
    assert!(new.pixels() == old.pixels());
    assert!(new.hold("Comma", 100).wait(1).place().0 < 100 && saved() == both_saves);

    // The store has a later save than this game knows of, and that must not win.
    new.press("KeyP").wait(3).press("Enter").wait(5).press("KeyR").wait(9);
    let (mut alone, other_file) = (Shell::new(&[], Some(&file)), folder.path().join("other.save"));
    assert_eq!(new.place(), alone.wait(10).place());
    std::fs::write(&other_file, both_saves).unwrap();
    assert_ne!(new.place(), Shell::new(&[], Some(&other_file)).wait(10).place());
}

#[test]
fn each_overlay_draws_and_leaves_the_game_alone() {
    let shell = &mut Shell::new(b"not a journal", None);
    let (place, plain) = (shell.hold("ArrowRight", 90).press("KeyP").place(), shell.pixels());
    let keys = ["Digit1", "Digit2", "Digit3", "Digit4", "Digit5"];
    let pictures = keys.map(|key| [shell.press(key).game.picture(), shell.press(key).game.picture()]);
    assert_eq!(BTreeSet::from_iter(pictures.as_flattened().iter().map(|it| &it.pixels)).len(), keys.len() + 1);
    assert!(shell.pixels() == plain && shell.place() == place);

    // The hero's box is 10 by 18, and stands on solid ground.
    let [[bodies, plain], [surfaces, _], ..] = &pictures;
    let is_green = |picture: &Raster, x, y| picture[Point::new(x, y)] == [80, 255, 80];
    let mut corners = (0..310).flat_map(|x| (0..200).map(move |y| (x, y)));
    let is_box =
        |&(x, y): &(i16, i16)| [(0, 0), (9, 0), (0, 17), (9, 17)].iter().all(|it| is_green(bodies, x + it.0, y + it.1));
    let (x, y) = corners.find(is_box).unwrap();
    let is_tinted = |y| surfaces[Point::new(x, y)] != plain[Point::new(x, y)];
    assert_eq!([y + 17, y + 18].map(is_tinted), [false, true]);
}
