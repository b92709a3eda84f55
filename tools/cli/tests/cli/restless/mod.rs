//! The 68000's search for sleepers, which is in assembly, against the host's, which a model checks.

use std::fs;

use crate::common::{HOST, MAME, headless, new_game};

const SIDE: usize = 72;

#[test]
#[ignore = "long: tools/test --all"]
fn restless_sleepers_wake_as_on_the_host() {
    let game = new_game("restless");
    let settings = fs::read_to_string(game.join("telson.toml")).unwrap() + "\n[pools]\nactive = 40\ndormant = 256\n";
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../tilesets/garden.tsx"/>
        <layer id="1" name="ground" width="{SIDE}" height="{SIDE}"><data encoding="csv">{}</data></layer></map>"#,
        ["1"; SIDE * SIDE].join(",")
    );
    fs::write(game.join("telson.toml"), settings).unwrap();
    fs::write(game.join("src/lib.rs"), include_str!("game.rs")).unwrap();
    fs::remove_file(game.join("assets/levels/garden.tmx")).unwrap();
    fs::write(game.join("assets/levels/field.tmx"), map).unwrap();

    let [on_host, in_mame] = [HOST, MAME].map(|machine| headless(&game, machine, 1500, "").play());
    assert_eq!(in_mame.state, on_host.state);
    let (before, _) = in_mame.stdout.rsplit_once(" have woken").unwrap();
    let wakes: u32 = before.rsplit(' ').next().unwrap().parse().unwrap();
    assert!(wakes > 2000 && in_mame.stdout.contains("no room for an active"), "{}", in_mame.stdout);
}
