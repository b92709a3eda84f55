//! Turns each Rust example of the manual into a module that is a whole game.

mod page;

use std::path::Path;
use std::{env, fs};

use crate::page::{Listing, Page};

/// The parts of the game that examples assume, as the start of each item and the rest of it.
const ASSUMED: [(&str, &str); 8] = [
    ("struct Garden", "{ coins: u32, lives: u32 }"),
    ("struct Hero", ";"),
    ("struct Snail", ";"),
    ("struct Rock", ";"),
    (
        "impl Game for Garden",
        "{
            const TALKPAD: Option<Talkpad> = Some(Talkpad::new(panel::TALKPAD, 2, 1, 36, 5));
            fn on_start(world: &mut World<Self>) { world.load_level(level::GARDEN); }
        }",
    ),
    ("impl Actor for Hero", "{ const KIND: Kind = Kind::platformer(fx!(2), fx!(5), Jump::Cut(fx!(2))); }"),
    ("impl Actor for Snail", "{ const KIND: Kind = Kind::walker(fx!(0.25)); }"),
    ("impl Actor for Rock", "{ const KIND: Kind = Kind::traveller(fx!(3)).projectile(); }"),
];

fn main() {
    telson_assets::build();
    for source in Page::SOURCES {
        println!("cargo::rerun-if-changed={}", page::checkout(source).display());
    }
    let mut modules = String::new();
    for page in Page::all() {
        let examples = page.listings().into_iter().filter(|listing| listing.info == "rust");
        modules.extend(examples.map(|example| module(&page, &example)));
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("examples.rs"), modules).unwrap();
}

fn module(page: &Page, Listing { line, code, .. }: &Listing) -> String {
    let name = page.name.to_lowercase().replace(['/', '-', '.'], "_");
    // Some of the engine's checks run only on code that is emitted, and an unused private function is not.
    let mut game = format!("\n{code}").replace("\nfn ", "\npub fn ");
    if !code.contains("telson::game!") {
        for (start, rest) in ASSUMED.into_iter().filter(|(start, _)| !code.contains(start)) {
            let prefix = if start.starts_with("struct") { "#[derive(Default, Hash)] pub " } else { "" };
            game += &format!("{prefix}{start} {rest}\n");
        }
        let actors = Vec::from_iter(game.split("impl Actor for ").skip(1).filter_map(|rest| rest.split(' ').next()));
        game = format!("telson::game!(Garden with {});\n{game}", actors.join(", "));
    }
    format!("pub mod {name}_line_{line} {{\nuse telson::*;\n#[cfg(test)] use telson_host::Console;\n{game}}}\n")
}
