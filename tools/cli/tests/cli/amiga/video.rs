//! It shows what the host draws of the art that the converter leaves.

use image::RgbImage;
use telson::hal::{PanelSlot, Scene};
use telson::{Buttons, Game};
use telson_assets::Project;
use telson_emulators::{Console, Headless, Model, Video};
use telson_machine::Cache;
use telson_machine_amiga::fs_uae::{A500, A1200, FsUae};
use telson_machine_amiga::graphics::{self, Chips};
use telson_machine_amiga::sound::Sounds;

use super::{a500, build};
use crate::common::tour::{ANY, Build, Look, centre};
use crate::common::{self, checkout, edit, headless};
use crate::views::resized;

/// A fade may round to the next level.
fn look() -> Look {
    Look { shown: Box::new(|colour| [colour.red, colour.green, colour.blue]), tolerance: 16, has_other_gaps: true }
}

fn host<G: Game>(chips: Chips, build: &Build, frames: u32, held: Buttons) -> telson_host::Console<G> {
    let level = build.host::<G>().hold(held).run(frames).world().level().map_or(0, |level| level.id);
    let mut project = Project::load(&build.folder).unwrap();
    // The player is in each level's cast, and the tour's script brings the rest.
    let hero = project.sheets.iter().position(|sheet| sheet.name.to_string() == "hero");
    project.levels.iter_mut().for_each(|level| level.cast.sheets.extend(hero));
    let art = graphics::convert_for(chips, &project, &Sounds::default(), &Cache::NONE).unwrap();
    let mut host = telson_host::Console::with_project(&art.as_shown(&project, level.into()));
    host.hold(held).run(frames);
    host
}

/// The screen without the black line beside each strip, and what it should be.
fn pictures<G: Game>(screen: RgbImage, host: &telson_host::Console<G>) -> [RgbImage; 2] {
    let mut expected = look().expected(host);
    let [top, bottom] =
        [PanelSlot::Top, PanelSlot::Bottom].map(|slot| 8 * host.strip(slot).map_or(0, |art| u32::from(art.rows)));
    let screen = centre(screen, expected.width());
    let shown = RgbImage::from_fn(screen.width(), 224, |x, y| {
        screen[(x, y + u32::from(y >= top) + u32::from(y >= 224 - bottom))]
    });
    if let Scene::Level(_) = host.scene() {
        // A layer's first line in view has only sky.
        (0..expected.width()).for_each(|x| expected[(x, top)] = ANY);
    }
    [shown, expected]
}

fn assert_frame<G: Game>(variant: &str, frames: u32, video: Video, model: Model, spill: [u32; 2]) {
    assert_scene::<G>(variant, Buttons::NONE, frames, video, model, spill);
}

/// `spill` is how many pixels of the border have colour, on the left and on the right.
fn assert_scene<G: Game>(variant: &str, held: Buttons, frames: u32, video: Video, model: Model, spill: [u32; 2]) {
    let build = build(variant).replaying(frames, held);
    let console = Console { emulator: &FsUae { settings: "", border: 24 }, video, model: Some(model), ..a500(&build) };
    let run = console.run(Headless { video_frames: 2000, screenshot: true }, drop).unwrap();
    let host = host::<G>(Chips::Ocs, &build, frames, held);
    assert_eq!(run.outcome.unwrap().state, host.state());
    let screen = run.screenshot.unwrap();
    let [shown, expected] = pictures(screen.clone(), &host);
    look().assert_matches(&shown, &expected, &format!("amiga-{variant}-{frames}"));
    let border = (screen.width() - shown.width()) / 2;
    let coloured = || screen.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]).map(|(x, ..)| x);
    let beyond = [coloured().min().unwrap(), screen.width() - 1 - coloured().max().unwrap()];
    assert_eq!(beyond.map(|black| border.saturating_sub(black)), spill, "the sky's pixels in the border");
}

#[test]
fn five_planes_after_scrolling_in_all_directions() {
    // The last of the fastest pan, when so many frames are being lost that animated tiles are no longer put off.
    assert_frame::<tour_wide::Tour>("wide", 45, Video::Pal, A500, [0, 0]);
}

#[test]
fn changed_blocks_after_jumps_of_the_camera_on_an_a1200() {
    assert_frame::<tour_wide::Tour>("wide", 64, Video::Ntsc, A1200, [0, 0]);
}

#[test]
#[ignore = "long: tools/test --all"]
fn the_assembly_for_bobs_draws_what_its_twin_in_rust_does() {
    let [quick, plain] =
        ["quick", "plain"].map(|name| resized(name, "tools/cli/tests/tour/wide", "../tour.rs", [320, 224]));
    let hal = format!(r#"telson-amiga = {{ path = {:?}, features = ["bobs-in-rust"] }}"#, checkout("hal/amiga"));
    edit(&plain.join("Cargo.toml"), "[dependencies]", &format!("[dependencies]\n{hal}"));
    for frames in [45, 64, 88] {
        let [one, other] = [&quick, &plain].map(|game| headless(game, common::A500, frames, "").screenshot().1);
        Look { tolerance: 0, ..look() }.assert_matches(&one, &other, &format!("amiga-twins-{frames}"));
    }
    let bytes = |game: &std::path::Path| game.join("dist/amiga/hard-disk/tour-wide").metadata().unwrap().len();
    assert!(bytes(&quick) > bytes(&plain), "both have the assembly");
}

#[test]
fn a_main_panel_between_strips() {
    let mut host = telson_host::Console::<tour_wide::Tour>::new();
    while !matches!(host.run(1).scene(), Scene::MainPanel(_)) || !host.text(PanelSlot::Main, 24).contains("a b") {}
    assert_frame::<tour_wide::Tour>("wide", host.frames(), Video::Ntsc, A500, [0, 0]);
}

#[test]
fn parallax_that_scrolls_down_in_the_classic_order() {
    assert_frame::<tour_narrow::Tour>("narrow", 48, Video::Ntsc, A500, [1, 3]);
}

#[test]
fn bands_of_parallax_between_strips_with_text() {
    assert_frame::<tour_narrow::Tour>("narrow", 88, Video::Pal, A500, [1, 3]);
}

#[test]
fn later_chips_keep_the_border_black_beside_parallax() {
    assert_frame::<tour_narrow::Tour>("narrow", 87, Video::Pal, A1200, [0, 0]);
}

/// The layer is 15, 0 and 1 pixels into a column, and then the bitmap wraps where the copper's lines change halves.
fn assert_wide_parallax(video: Video, model: Model, spill: [u32; 2]) {
    for frames in [49, 50, 51, if video == Video::Pal { 45 } else { 90 }] {
        assert_scene::<tour_wide::Tour>("layered", Buttons::Y, frames, video, model, spill);
    }
    let with_bands_and_strips = 80;
    assert_frame::<tour_wide::Tour>("layered", with_bands_and_strips, video, model, spill);
}

#[test]
#[ignore = "long: tools/test --all"]
fn parallax_in_a_wide_view_on_the_original_chips() {
    assert_wide_parallax(Video::Pal, A500, [1, 1]);
    assert_wide_parallax(Video::Ntsc, A500, [1, 7]);
}

#[test]
#[ignore = "long: tools/test --all"]
fn parallax_in_a_wide_view_on_later_chips() {
    assert_wide_parallax(Video::Pal, A1200, [0, 0]);
    assert_wide_parallax(Video::Ntsc, A1200, [0, 0]);
}

#[test]
fn a_sky_without_a_register_stays_out_of_the_border_across_the_wrap() {
    assert_frame::<tour_half::Tour>("half", 24, Video::Pal, A500, [1, 1]);
}

#[test]
fn the_longer_lines_of_ntsc_do_not_bring_the_border_into_the_view() {
    assert_frame::<tour_half::Tour>("half", 24, Video::Ntsc, A500, [1, 7]);
}

#[test]
fn at_half_pace_the_scroll_and_hardware_sprites_show_half_way_too() {
    let halfway = host::<tour_half::Tour>(Chips::Ocs, &build("half"), 60, Buttons::RIGHT);
    let build = build("half").replaying(u16::MAX.into(), Buttons::LEFT);
    let mut session = a500(&build).start_with_keyboard().unwrap();
    while session.next_log().unwrap() != "swaying" {}
    let mut tries = (0..40).map(|_| pictures(session.last_picture().unwrap(), &halfway)).enumerate();
    let (_, [shown, expected]) =
        tries.find(|(tries, [shown, expected])| look().matches(shown, expected) || *tries == 39).unwrap();
    look().assert_matches(&shown, &expected, "amiga-halfway");
}

/// The build for the AGA chips has every bit of every colour.
fn assert_aga_frames<G: Game>(variant: &str, held: Buttons, runs: &[(u32, Video)]) {
    for &(frames, video) in runs {
        let build = Build::of(variant, "amiga-a1200").replaying(frames, held);
        let console = Console { video, model: Some(A1200), ..a500(&build) };
        let run = console.run(Headless { video_frames: 2000, screenshot: true }, drop).unwrap();
        let host = host::<G>(Chips::Aga, &build, frames, held);
        assert_eq!(run.outcome.unwrap().state, host.state());
        let [shown, expected] = pictures(run.screenshot.unwrap(), &host);
        Look { tolerance: 0, ..look() }.assert_matches(&shown, &expected, &format!("aga-{variant}-{frames}"));
    }
}

#[test]
#[ignore = "long: tools/test --all"]
fn aga_with_planes_that_stray_into_the_backdrop() {
    assert_aga_frames::<tour_wide::Tour>(
        "wide",
        Buttons::NONE,
        &[(45, Video::Pal), (64, Video::Ntsc), (88, Video::Pal)],
    );
}

#[test]
#[ignore = "long: tools/test --all"]
fn aga_with_dual_playfields_in_a_narrow_view() {
    assert_aga_frames::<tour_narrow::Tour>("narrow", Buttons::NONE, &[(48, Video::Ntsc), (88, Video::Pal)]);
}

#[test]
#[ignore = "long: tools/test --all"]
fn aga_with_eight_planes_across_the_wrap() {
    assert_aga_frames::<tour_half::Tour>("half", Buttons::NONE, &[(24, Video::Pal)]);
}

#[test]
#[ignore = "long: tools/test --all"]
fn aga_builds_tell_an_older_machine_what_they_need() {
    let build = Build::of("wide", "amiga-a1200").replaying(5, Buttons::NONE);
    let run = a500(&build).run(Headless { video_frames: 2000, screenshot: false }, drop).unwrap();
    assert!(run.outcome.is_err_and(|error| error.to_string().contains("needs an Amiga with the AGA chips")));
}
