//! Writes a game's assets as Rust.
//!
//! Whatever is in ROM is a `static` in a private module, so that it is there once. The names that games use
//! are constants that refer to those.

mod art;
mod levels;
mod literal;

use std::collections::HashMap;

use self::literal::{Literal, debug, list};
use crate::model::Effect;
use crate::{Name, Project, Settings};

impl Project {
    /// The text of the `assets.rs` that `telson::game!` includes. It depends on nothing but the model.
    pub fn to_rust(&self) -> String {
        let mut data = Data::default();
        let modules = [
            module("level", "The game's maps.", levels::levels(self, &mut data)),
            module("spot", "Named places in the maps.", levels::spots(self, &mut data)),
            module("art", "Animations, in a module for each sprite sheet.", art::sheets(self, &mut data)),
            module("panel", "Pictures for the panel slots.", art::panels(self, &mut data)),
            module("block", "Kinds of cell.", numbered("Block", self.blocks.iter().map(|block| &block.name), 1)),
            module("event", "Names of event rectangles.", numbered("Event", self.events.iter(), 0)),
            module("cue", "Named moments in animations.", numbered("Cue", self.cues.iter(), 0)),
            module("music", "Pieces of music.", numbered("Music", self.music.iter().map(|tune| &tune.name), 0)),
            module("effect", "Sound effects.", self.effects.iter().zip(0..).map(effect).collect()),
        ];
        let project = implementation(self, &mut data);
        format!(
            "// Generated from telson.toml and assets/.

/// The game's settings and assets.
#[derive(Clone, Copy, Debug)]
pub struct Assets;

{modules}
#[doc(hidden)]
#[allow(dead_code, unused_imports, clippy::all, clippy::pedantic)]
mod __assets {{
use ::telson::{{Fx, Point, Rect, asset::*}};

{project}
{data}}}
",
            modules = modules.join("\n"),
            data = data.items,
        )
    }
}

fn implementation(project: &Project, data: &mut Data) -> String {
    let Settings { width, frame_order, pace, pools, extra_characters, .. } = &project.settings;
    let animations = || project.sheets.iter().flat_map(|sheet| &sheet.animations);
    format!(
        "impl Project for super::Assets {{
    const VIEW: Rect = Rect::new(0, 0, {width}, {height});
    const FRAME_ORDER: FrameOrder = FrameOrder::{frame_order:?};
    const PACE: Pace = Pace::{pace:?};
    const LEVELS: &'static [&'static Level] = {levels};
    const FIRST_LEVEL: Option<usize> = {first_level:?};
    const CLASSES: &'static [Class] = {classes};
    const BLOCKS: &'static [BlockType] = {blocks};
    const SLOPES: &'static [Slope] = {slopes};
    const FONT: Font = Font {{ extra: {extra} }};
    const HAS_HOLDS: bool = {has_holds};
    const HAS_INTANGIBLES: bool = {has_intangibles};
    const HAS_SOUND: bool = {has_sound};
    const SAVE_ID: Option<u32> = {save_id:?};

    type Active<T> = Pool<T, {active}>;
    type Dormant<T> = Pool<T, {dormant}>;
    type ChangedBlocks<T> = Pool<T, {changed_blocks}>;
}}
",
        height = Settings::HEIGHT,
        levels = data.share("&Level", (0..project.levels.len()).map(levels::reference)),
        first_level = project.first_level,
        classes = project.classes.literal(),
        blocks = data.share("BlockType", project.blocks.iter().map(Literal::literal)),
        slopes = data.share("Slope", project.slopes.iter().map(debug)),
        extra = data.share("char", extra_characters.iter().map(debug)),
        has_holds = animations().any(|animation| animation.holds),
        has_intangibles = animations().any(|animation| animation.intangible),
        has_sound = project.has_sound(),
        save_id = project.settings.save_id(),
        active = pools.active,
        dormant = pools.dormant,
        changed_blocks = if project.blocks.is_empty() { 0 } else { pools.changed_blocks },
    )
}

/// The private module's items.
#[derive(Default)]
struct Data {
    items: String,
    shared: HashMap<(String, String), usize>,
}

impl Data {
    fn define(&mut self, name: &str, type_name: &str, value: &str) {
        self.items += &format!("pub static {name}: {type_name} = {value};\n");
    }

    /// Defines a static, and returns a public constant that refers to it.
    fn export(&mut self, name: &Name, static_name: &str, type_name: &str, value: &str) -> String {
        self.define(static_name, type_name, value);
        constant(name, &format!("&::telson::asset::{type_name}"), &format!("&__assets::{static_name}"))
    }

    /// A reference to an array, which is defined unless an equal one has been.
    fn share(&mut self, item_type: &str, items: impl ExactSizeIterator<Item = String>) -> String {
        self.share_value(format!("[{item_type}; {}]", items.len()), format!("[{}]", list(items)))
    }

    fn share_value(&mut self, type_name: String, value: String) -> String {
        let count = self.shared.len();
        let number = *self.shared.entry((type_name.clone(), value.clone())).or_insert(count);
        let name = format!("SHARED_{number}");
        if number == count {
            self.define(&name, &type_name, &value);
        }
        format!("&{name}")
    }
}

fn module(name: &str, summary: &str, items: String) -> String {
    format!(
        "/// {summary}\n#[allow(dead_code, unused_imports, clippy::module_inception)]\n\
         pub mod {name} {{\nuse super::__assets;\n{items}}}\n"
    )
}

fn constant(name: &Name, type_name: &str, value: &str) -> String {
    let constant = name.constant();
    format!("/// `{constant}`, from the game's assets.\npub const {constant}: {type_name} = {value};\n")
}

fn effect((Effect { name, priority, .. }, id): (&Effect, u8)) -> String {
    let path = "::telson::asset::Effect";
    constant(name, path, &format!("{path} {{ id: {id}, priority: {priority} }}"))
}

fn numbered<'project>(type_name: &str, names: impl Iterator<Item = &'project Name>, first: usize) -> String {
    let path = format!("::telson::asset::{type_name}");
    names.zip(first..).map(|(name, number)| constant(name, &path, &format!("{path}({number})"))).collect()
}
