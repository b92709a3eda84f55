//! Scorpion's tricks of the hardware.

use std::fs;

use serde_json::json;
use telson_import::{Economy, Game, Target};

use crate::assets::assets;
use crate::editions::rust_of;
use crate::fidelity::picture;
use crate::project::Project;
use crate::{assert_mentions, text};

const RED: [u8; 4] = [255, 0, 0, 255];
const SKY: [u8; 4] = [0, 0, 255, 255];

impl Project {
    fn with_map_property(self, name: &str, value: &str) -> Self {
        let map = fs::read_to_string(self.folder().join("maps/yard.tmx")).unwrap();
        let property = format!("<properties><property name='{name}' value='{value}'/></properties><tileset");
        self.file("maps/yard.tmx", map.replacen("<tileset", &property, 1))
    }

    fn with_backdrop(self, name: &str, colour: [u8; 4]) -> Self {
        let panel =
            json!({"PanelSlot": "Parallax_MD", "PanelImagePath": format!("{name}.png"), "ParallaxMultiplierY": 0.5});
        self.picture(&format!("{name}.png"), [64, 64], |_, _| colour).json(&format!("{name}.panel"), panel)
    }

    #[track_caller]
    fn whole_for(&self, target: Target) -> Game {
        let game = self.import_for(target).unwrap();
        assert_eq!(game.report.missing_count(), 0, "{}", game.report);
        game
    }
}

/// Each slice has a red stripe, which starts in its frame's fourth column.
fn sprite_parallax(slices: serde_json::Value) -> Project {
    let stripe = |x: u32, _| if (8..32).contains(&x) || x >= 32 && (x + x / 32 - 1) % 32 == 3 { RED } else { SKY };
    let panel = json!({"PanelSlot": "AmigaSpriteParallax", "PanelImagePath": "far.png", "PanelSlices": slices});
    Project::yard()
        .picture("far.png", [1056, 48], stripe)
        .json("far.panel", panel)
        .with_map_property("amiga_panel", "far")
}

#[test]
fn sprite_parallax_is_a_backdrop_with_one_cloud_and_an_actor_in_front() {
    let project = sprite_parallax(json!([
        {"Top": 0, "IsCloud": true, "InitialCloudOffset": 100},
        {"Top": 16, "Left": -0.5, "Right": 0.5},
        {"Top": 32, "IsForeground": true, "Left": -2, "Right": 2},
    ]));
    let game = project.whole_for(Target::Amiga);
    let backdrop = picture(&game, "assets/backdrops/yard.png");
    let stripes = |y| Vec::from_iter((0..backdrop.width()).filter(|&x| backdrop[(x, y)].0 == RED));
    assert_eq!([0, 16, 32].map(stripes), [vec![103], Vec::from_iter((3..256).step_by(32)), vec![]]);
    let bands = assets(&project, Target::Amiga).levels.remove(0).backdrop.unwrap().bands;
    assert_eq!(Vec::from_iter(bands.iter().map(|band| (band.top, band.follow))), [(0, 0), (16, 128), (32, 512)]);
    let front = picture(&game, "assets/sprites/slice_32_of_yard.png");
    assert_eq!((front.dimensions(), front[(35, 0)].0, front[(36, 0)][3]), ((288, 16), RED, 0));
    assert_mentions(
        &text(&game, "src/levels.rs"),
        &["slice_32_of_yard::ALL, Point::new(0, 32), [fx!(2), fx!(0)], 32);"],
    );
}

#[test]
fn a_cloud_whose_frames_a_script_picks_is_two_actors() {
    let project = sprite_parallax(json!([{"Top": 8, "IsCloud": true}]));
    let line = "Display.ParallaxCloudFrame YPosition=8; Values.ParallaxX=1; Values.ParallaxY=dice";
    let game = project.script("startup", line).whole_for(Target::Amiga);
    assert_mentions(
        &text(&game, "src/code/startup.rs"),
        &["set_cloud_frames(ParallaxSlice::TYPE, 8, 1, world.game.dice)"],
    );
    assert_eq!(picture(&game, "assets/sprites/slice_8_right_of_yard.png").dimensions(), (32 * 16, 40));
}

#[test]
fn the_backdrop_can_follow_a_variable() {
    let game = Project::yard().code("startup", "ParallaxPointer XVar=dice").whole_for(Target::MegaDrive);
    assert_mentions(&text(&game, "src/code/startup.rs"), &["world.game.parallax_pointer.set(1);"]);
    assert_mentions(&text(&game, "src/lib.rs"), &["parallax_pointer == 1 { world.point_backdrop(world.game.dice); }"]);
}

#[test]
fn a_backdrop_repeats_downward_unless_scripts_load_others_below_it() {
    let project = Project::yard().with_backdrop("day", SKY).with_map_property("md_parallax", "day");
    assert_mentions(
        &text(&project.import(), "assets/levels/yard.tmx"),
        &[r#"parallaxy="0.5" repeatx="1" repeaty="1""#],
    );
    let project = project.with_backdrop("dusk", RED).code("startup", "Background dusk");
    let game = project.whole_for(Target::MegaDrive);
    assert_mentions(&text(&game, "src/code/startup.rs"), &["world.show_backdrop(1);"]);
    let whole = assets(&project, Target::MegaDrive).levels.remove(0).backdrop.unwrap().whole.unwrap();
    assert_eq!([whole[(0, 0)].0, whole[(0, 256)].0], [SKY, RED]);
}

#[test]
fn the_scroll_tables_ask_for_their_effects() {
    let cases = [
        ("Display.ColumnScroll Index=3; Expression=dice", "set_column_scroll(3, world.game.dice)", "scroll_columns"),
        ("hscrollbuffer[dice] = 4", "set_line_scroll(world.game.dice, 4)", "scroll_lines"),
    ];
    for (line, call, property) in cases {
        let game = Project::yard().script("startup", line).whole_for(Target::MegaDrive);
        assert_mentions(&text(&game, "src/code/startup.rs"), &[call]);
        assert_mentions(&text(&game, "assets/levels/yard.tmx"), &[&format!(r#""{property}" value="level""#)]);
    }
}

#[test]
fn a_rainbow_palette_is_an_amigas_sky() {
    let project = Project::yard().picture("maps/sky.png", [1, 224], |_, y| if y < 100 { SKY } else { RED });
    let map = text(
        &project.with_map_property("rainbow_palette", "sky.png").whole_for(Target::Amiga),
        "assets/levels/yard.tmx",
    );
    let stops = map
        .split("type=\"sky-colour\"")
        .skip(1)
        .map(|it| [it.split('"').nth(5), it.split('"').nth(13)].map(Option::unwrap));
    assert_eq!(Vec::from_iter(stops), [["0", "#0000ff"], ["96", "#0000ff"], ["100", "#ff0000"]]);
}

#[test]
fn only_an_amigas_sprites_and_a_neogeos_go_behind_the_tiles() {
    let sprite = json!({"Frames": [{"Path": "beetle.png", "RenderType": "OnlySprite"}]});
    let project =
        ["hero", "beetle"].iter().fold(Project::yard().with("art/beetle_r.animstrip", sprite), |project, name| {
            project.with(&format!("actors/{name}.actor"), json!({"ZOrder": -2000}))
        });
    let depths = |target| {
        let game = project.whole_for(target);
        let is_deep = |name| text(&game, &format!("src/actors/{name}.rs")).contains(".depth(-2000)");
        (text(&game, "assets/levels/yard.tmx").contains("scenery_depth"), is_deep("hero"), is_deep("beetle"))
    };
    let expected = [(false, true, true), (true, false, true), (true, true, true)];
    assert_eq!([Target::MegaDrive, Target::Amiga, Target::NeoGeo].map(depths), expected);
}

#[test]
fn a_render_mode_is_an_outfit_of_the_actors_that_can_have_it() {
    let project = Project::yard().code("hurt", "ActorRenderMode RenderMode_ShadowFlash").code("startup", "GoSub hurt");
    let project = project.with("actors/hero.actor", json!({"DivertTimer": "startup"}));
    let project = project.file("amiga_ocs.palette.png", crate::project::palette(&[[0; 3], [255, 0, 0], [0, 0, 255]]));
    let game = project.whole_for(Target::Amiga);
    let settings = game.settings.text("", "", Economy::None);
    assert!(
        settings.ends_with("outfits.shadow = { \"#ff0000\" = \"#000000\" }\n")
            && settings.matches("outfits").count() == 1
    );
    assert_mentions(&text(&game, "src/lib.rs"), &["world.dress_by_render_mode([None, Some(outfit::SHADOW), None]);"]);
}

#[test]
fn a_palette_swap_has_an_outfit_for_each_colour_that_code_can_ask_for() {
    let lines = "Word shirt 1\nWord wish 0\nwish = 4\nwish = 5\nPalette.PaletteSwap XPosition=shirt; YPosition=wish; Animation=hero_r";
    let game = Project::yard().script("startup", lines).whole_for(Target::MegaDrive);
    let arms =
        "match world.game.wish.0 { 4 => Some(outfit::COLOUR_1_AS_4), 5 => Some(outfit::COLOUR_1_AS_5), _ => None, }";
    assert_mentions(&text(&game, "src/code/startup.rs"), &[arms]);
    assert_mentions(
        &game.settings.text("", "", Economy::None),
        &["outfits.colour_1_as_4 = { \"#ff0000\" = \"#0000ff\" }"],
    );
}

#[test]
fn a_palette_set_changes_colours_unless_its_picture_is_art() {
    let code = rust_of(Project::yard(), "PaletteSet \"../megadrive.palette.png\" 4 1 2");
    assert_mentions(&code, &["world.set_colours(&PALETTE, 1, &[0x0000FF, 0xFFFF00]);"]);
    assert!(!rust_of(Project::yard(), "PaletteSet \"../maps/tiles.png\" 0 0 16").contains("set_colours"));
}

#[test]
fn a_deep_actor_shows_through_the_first_colour_though_a_later_line_repeats_it() {
    let colours = Vec::from_iter((0..32).map(|number| [number % 16 * 16, 255, 0]));
    let project = Project::yard().file("neogeo.palette.png", crate::project::palette(&colours));
    let game = project.with("actors/beetle.actor", json!({"ZOrder": -2000})).whole_for(Target::NeoGeo);
    let tiles = picture(&game, "assets/tilesets/ground.png");
    assert_eq!([0, 16].map(|x| tiles[(x, 0)][3]), [0, 255]);
}

#[test]
fn the_palette_of_a_picture_that_a_tileset_was_cut_from_changes_no_colour() {
    let game = Project::yard()
        .file("Title.png", crate::project::palette(&[[9; 3], [200; 3]]))
        .picture("title.tileset.png", [48, 16], |_, _| [200, 200, 200, 255])
        .file("maps/ground.tileset.tsx", "<tileset><image source='../title.tileset.png'/></tileset>")
        .code("startup", "PaletteSet \"..\\Title.png\" 0 0 2")
        .import();
    assert_mentions(
        &game.report.to_string(),
        &["PaletteSet is left out: the picture that it names has its own colours"],
    );
}

#[test]
fn a_backdrops_overlay_is_in_its_levels_cast() {
    let panel = json!({"PanelSlot": "Parallax_MD", "PanelImagePath": "day.png", "ParallaxOverlayPath": "hud.png"});
    let project = Project::yard().with_backdrop("day", SKY).with_map_property("md_parallax", "day");
    assert!(!text(&project.import(), "assets/levels/yard.tmx").contains("cast"));
    let project = project.picture("hud.png", [16, 16], |_, _| RED).json("day.panel", panel);
    assert_mentions(&text(&project.import(), "assets/levels/yard.tmx"), &[r#"name="cast" value="hud_pictures""#]);
    assets(&project, Target::MegaDrive);
}
