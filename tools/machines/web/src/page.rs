//! A game's page, and the files that it loads.

use std::collections::BTreeMap;

use quick_xml::escape::escape;
use telson::Buttons;
use telson_assets::Settings;
use telson_host::controls::PAD_KEYS;
use telson_toolchain::digest;

use crate::dist::Download;

/// By their paths from the page.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The files of the script that starts a page, from the one that the page names.
pub type Script = &'static [(&'static str, &'static str)];

macro_rules! files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../page/", $name)))),+] };
}

pub const SHIPPED: Script = files!("main.js");
pub const SERVED: Script = files!("served.js", "command.js");
pub const HEADLESS: Script = files!("headless.js", "command.js");
const COMMON: Script =
    files!("style.css", "clock.js", "game.js", "input.js", "play.js", "saves.js", "screen.js", "sound.js", "touch.js");

const DATA: &str = "game.data";

pub struct Page<'a> {
    pub settings: &'a Settings,
    pub script: Script,
    pub downloads: &'a [Download],
}

impl Page<'_> {
    pub fn files(&self, program: Vec<u8>, data: Vec<u8>) -> Files {
        let html = self.html(&digest((&program, &data)));
        let own = [("index.html", html.into()), ("game.wasm", program), (DATA, data)];
        let fixed = self.script.iter().chain(COMMON).map(|&(name, text)| (name, text.into()));
        own.into_iter().chain(fixed).map(|(name, bytes)| (name.into(), bytes)).collect()
    }

    fn html(&self, version: &str) -> String {
        let Settings { title, name, save_name, saves, devices, width, height, .. } = self.settings;
        let download = |Download { label, path, .. }: &Download| {
            format!("<a class=\"button\" href=\"{}\" download>Download for {label}</a>\n", escape(path))
        };
        let touch_button = |(name, button): &(&str, Buttons)| {
            format!("<div data-name=\"{name}\" data-bits=\"{}\">{}</div>\n", button.bits(), name.to_uppercase())
        };
        format!(
            include_str!("../page/index.html"),
            title = escape(title),
            name = escape(name),
            save_name = escape(save_name),
            version = version,
            script = self.script[0].0,
            width = width,
            height = height,
            has_mouse = devices.has_mouse,
            hide_saves = if *saves { "" } else { " hidden" },
            downloads = String::from_iter(self.downloads.iter().map(download)),
            directions = String::from_iter(Buttons::NAMED[..4].iter().map(touch_button)),
            buttons = String::from_iter(Buttons::NAMED[4..].iter().map(touch_button)),
            button_names = String::from_iter(Buttons::NAMED.map(|(name, _)| format!("<th>{name}</th>"))),
            keys = String::from_iter((0..devices.players).map(keys_of)),
        )
    }
}

/// A row of the table of keys.
fn keys_of(player: usize) -> String {
    let cells = Buttons::NAMED.map(|(_, button)| {
        let key = PAD_KEYS.iter().find(|(own, _)| *own == button).and_then(|(_, keys)| keys.get(player));
        key.map_or("<td></td>".into(), |key| format!("<td><kbd data-code=\"{key}\">{}</kbd></td>", label(key)))
    });
    format!("<tr><th>player {}</th>{}</tr>\n", player + 1, cells.concat())
}

fn label(key: &str) -> String {
    let arrows = [("ArrowUp", "↑"), ("ArrowDown", "↓"), ("ArrowLeft", "←"), ("ArrowRight", "→")];
    let others = [("Key", ""), ("Numpad", "Num "), ("Page", "Page ")];
    arrows.iter().chain(&others).fold(key.into(), |label, (code, shown)| label.replace(code, shown))
}
