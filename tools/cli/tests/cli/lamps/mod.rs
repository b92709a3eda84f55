//! Effects whose making depends on the rest of the game: on a level's colours, the pace, a side panel or margins.

use std::fs;
use std::path::PathBuf;

use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::common::*;

/// Each level's name, the colours of its tiles, and its shades. One whose name starts with "dark" is so.
const LEVELS: [(&str, u32, &[&str]); 9] = [
    ("plain", 4, &[]),
    ("dark_in_four_planes", 2, &["Light"]),
    ("dark_in_five_planes", 10, &["Light", "Shadow"]),
    ("dark_in_six_planes", 20, &["Light"]),
    ("lit_in_four_planes", 2, &["Light"]),
    ("lit_in_five_planes", 10, &["Light"]),
    ("shadowed_in_five_planes", 10, &["Shadow"]),
    ("shadowed_in_six_planes", 20, &["Shadow"]),
    ("lit_and_shadowed", 10, &["Light", "Shadow"]),
];
const SHADES: usize = 7;
const STRIP: u32 = 16;
const SHADOW: [u32; 2] = [48, 16];
const TINT: &str = "60 b";
/// A step of each kind of machine's colours.
const AMIGA_STEP: u8 = 17;
const CARTRIDGE_STEP: u8 = 36;

struct Lamps {
    game: PathBuf,
}

impl Lamps {
    fn new(name: &str, [width, height]: [u32; 2], settings: &str, has_side: bool) -> Self {
        let game = new_game(&format!("lamps-{name}"));
        let assets = game.join("assets");
        let font = image::open(assets.join("font.png")).unwrap().into_rgba8();
        fs::remove_dir_all(&assets).unwrap();
        for folder in ["fonts", "levels", "panels", "sprites"] {
            fs::create_dir_all(assets.join(folder)).unwrap();
        }
        let save = |file: &str, picture: RgbaImage| picture.save(assets.join(file)).unwrap();
        let paper = font[(0, 0)];
        save("fonts/tall.png", RgbaImage::from_fn(128, 96, |x, y| font[(x, y / 2)]));
        save("font.png", font);
        save("panels/hud.png", RgbaImage::from_pixel(width, STRIP, paper));
        save("sprites/statue.png", RgbaImage::from_fn(32, 32, |x, y| colour(20 + (x / 4 + y / 4) % 2)));
        save("sprites/light.png", oval([48, 48]));
        save("sprites/shadow.png", oval(SHADOW));
        save("levels/tiles.png", RgbaImage::from_fn(16 * 20, 16, |x, y| colour(if x % 16 > y { x / 16 } else { 0 })));
        for (name, colours, shades) in LEVELS {
            fs::write(assets.join(format!("levels/{name}.tmx")), map(name.starts_with("dark"), colours, shades))
                .unwrap();
        }

        let levels = LEVELS.map(|(name, ..)| format!("level::{}", name.to_uppercase())).join(", ");
        let mut source = include_str!("game.rs").replace("/* levels */", &levels);
        if has_side {
            let stripes = |x, y| if (x + y) % 23 < 2 { colour(19) } else { paper };
            save("panels/side.png", RgbaImage::from_fn(48, height, stripes));
            let side = r#"
                const SIDE: Panel<Lamps> =
                    Panel::new(panel::SIDE, &[Element::label(0, 4, "OIL"), Element::label(0, 8, "Wick").font(font::TALL)]);
                world.show_panel(PanelSlot::Right, Some(&SIDE));"#;
            source = source.replace("/* side */", side);
        }
        fs::write(game.join("src/lib.rs"), source).unwrap();
        let settings = format!(
            "name = 'lamps'\nwidth = {width}\nheight = {height}\n{settings}\nfonts.tall.cell = [8, 16]\n\
             sprites.light.shade = 'light'\nsprites.shadow.shade = 'shadow'\n"
        );
        fs::write(game.join("telson.toml"), settings).unwrap();
        Self { game }
    }

    /// The pictures are left in the game's folder.
    fn screenshot(&self, machine: &[&str], level: usize, presses: &str) -> RgbImage {
        let input = String::from_iter((1..=level).map(|count| format!("{} start\n", 4 * count))) + "40 a\n" + presses;
        let run = headless(&self.game, machine, 90, &input);
        let (_, picture) = if machine == HOST { run.screenshot() } else { run.strict().screenshot() };
        let name = format!("{}-{}{}.png", machine[1..].concat(), LEVELS[level].0, presses.replace(' ', ""));
        picture.save(self.game.join(name)).unwrap();
        picture
    }

    /// The host's view on a machine's black screen. An Amiga's has a black line below the strip.
    fn expected(&self, level: usize, presses: &str, screen: &RgbImage, [left, top]: [u32; 2]) -> RgbImage {
        let mut expected = RgbImage::new(screen.width(), screen.height());
        for (x, y, &pixel) in self.screenshot(HOST, level, presses).enumerate_pixels() {
            expected[(left + x, top + y + u32::from(screen.height() > 224 && y >= STRIP))] = pixel;
        }
        expected
    }

    fn wrong_pixels(&self, machine: &[&str], corner: [u32; 2], level: usize, presses: &str, step: u8) -> usize {
        let shown = self.screenshot(machine, level, presses);
        unlike(&shown, &self.expected(level, presses, &shown, corner), step).len()
    }
}

/// The pixels of the first picture that are more than a step from those of the second.
fn unlike(shown: &RgbImage, expected: &RgbImage, step: u8) -> Vec<Rgb<u8>> {
    let is_off = |Rgb(one): &Rgb<u8>, Rgb(other): &Rgb<u8>| one.iter().zip(other).any(|(a, b)| a.abs_diff(*b) > step);
    Vec::from_iter(shown.pixels().zip(expected.pixels()).filter(|(a, b)| is_off(a, b)).map(|(shown, _)| *shown))
}

/// One of 27, all far apart.
fn colour(number: u32) -> Rgba<u8> {
    let [red, green, blue] = [1, 3, 9].map(|place| [85, 170, 255][(number / place % 3) as usize]);
    Rgba([red, green, blue, 255])
}

fn oval([width, height]: [u32; 2]) -> RgbaImage {
    let square = |place: u32, size: u32| ((2 * place + 1).abs_diff(size) * 100 / size).pow(2);
    RgbaImage::from_fn(width, height, |x, y| {
        Rgba([if square(x, width) + square(y, height) < 10_000 { 255 } else { 0 }; 4])
    })
}

/// Every third row is empty, so that the background shows.
fn map(is_dark: bool, colours: u32, shades: &[&str]) -> String {
    let tile = |cell: u32| if cell / 24 % 3 == 2 { 0 } else { 1 + cell * 7 % colours };
    let cells = Vec::from_iter((0..24 * 14).map(|cell| tile(cell).to_string())).join(",");
    let objects = String::from_iter((1..).zip(["Statue"].iter().chain(shades)).map(|(id, &class)| {
        let (x, y) = if class == "Shadow" { (120, 120) } else { (60 + 20 * id, 72 + 8 * id) };
        format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}"><point/></object>"#)
    }));
    format!(
        r##"<map orientation="orthogonal" width="24" height="14" tilewidth="16" tileheight="16" backgroundcolor="#2266aa">
        <properties><property name="dark_scenery" type="bool" value="{is_dark}"/></properties>
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="20" columns="20">
        <image source="tiles.png" width="320" height="16"/></tileset>
        <layer name="floor" width="24" height="14"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="actors">{objects}</objectgroup></map>"##
    )
}

#[test]
#[ignore = "long: tools/test --all"]
fn an_amiga_has_lights_and_shadows_with_any_count_of_planes() {
    let lamps = Lamps::new("full", [320, 224], "", false);
    let wrong =
        |machine, step| Vec::from_iter((1..=SHADES).map(|it| lamps.wrong_pixels(machine, [0; 2], it, "", step)));
    assert_eq!([wrong(A500, AMIGA_STEP), wrong(A1200, 1)], [[0; SHADES]; 2]);
}

#[test]
#[ignore = "long: tools/test --all"]
fn an_amiga_dots_a_guests_shadow_and_leaves_out_a_light_beside_shadows() {
    let lamps = Lamps::new("lacking", [320, 224], "", false);
    for machine in [A500, A1200] {
        let both = lamps.screenshot(machine, 8, "");
        assert_eq!(unlike(&both, &lamps.expected(6, "", &both, [0; 2]), AMIGA_STEP), []);

        let guest = lamps.screenshot(machine, 0, "60 c");
        let dots = unlike(&guest, &lamps.expected(0, "", &guest, [0; 2]), AMIGA_STEP);
        let area = oval(SHADOW).pixels().filter(|pixel| pixel[3] != 0).count();
        assert_eq!(dots, vec![Rgb([0; 3]); area / 2]);
    }
}

#[test]
#[ignore = "long: tools/test --all"]
fn an_amiga_has_them_at_half_pace_too() {
    let lamps = Lamps::new("half", [320, 224], "pace = 'half'", false);
    assert_eq!([1, 3, 5].map(|level| lamps.wrong_pixels(A500, [0; 2], level, "", AMIGA_STEP)), [0; 3]);
    assert_eq!(lamps.wrong_pixels(A1200, [0; 2], 2, "", 1), 0);
}

#[test]
#[ignore = "long: tools/test --all"]
fn a_side_panel_and_a_typeface_are_steady_within_margins() {
    let lamps = Lamps::new("small", [224, 200], "steady_strips = true", true);
    let machines = [
        (BLASTEM, [16, 8], CARTRIDGE_STEP),
        (AES, [48, 8], CARTRIDGE_STEP),
        (A500, [48, 12], AMIGA_STEP),
        (A1200, [48, 12], 1),
    ];
    assert_eq!(machines.map(|(machine, corner, step)| lamps.wrong_pixels(machine, corner, 0, TINT, step)), [0; 4]);
    let dark = [(A500, 1, AMIGA_STEP), (A1200, 3, 1)];
    assert_eq!(dark.map(|(machine, level, step)| lamps.wrong_pixels(machine, [48, 12], level, TINT, step)), [0; 2]);
}
