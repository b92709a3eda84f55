//! `telson.toml`.

use image::RgbaImage;
use telson_assets::Result;
use toml::Value;

use super::Level;
use super::sprites::Sheet;
use crate::Import;
use crate::script::{Storage, Variable, Width};

/// Room for blocks that scripts put where the map has none.
const SPARE_BLOCKS: usize = 256;
const USUAL_SAVE_BYTES: usize = 750;

/// A way to make a game's art take less room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Economy {
    /// As it is.
    None,
    /// The Amiga has only so many bitplanes.
    Bitplanes(u8),
}

/// A game's settings, apart from its name and any economy.
pub struct Settings {
    head: String,
    sheets: Vec<Sheet>,
    variant: Option<&'static str>,
    /// Whether the game has a save.
    pub saves: bool,
}

impl Settings {
    pub(crate) fn of_variant(self, variant: Option<&'static str>) -> Self {
        Self { variant, ..self }
    }

    /// The file's text.
    pub fn text(&self, name: &str, title: &str, economy: Economy) -> String {
        let mut tables = Vec::from_iter(self.sheets.iter().map(|Sheet { name, frame, origin, animation, outfits }| {
            format!("\n[sprites.{name}]\nframe = {frame:?}\norigin = {origin:?}\nanimations.all = {{ {animation} }}\n{outfits}")
        }));
        tables.sort();
        if let Economy::Bitplanes(count) = economy {
            tables.insert(0, format!("\n[amiga]\nbitplanes = {count}\n"));
        }
        let ([name, title], head) = ([name, title].map(Value::from), &self.head);
        let variant = self.variant.map_or(String::new(), |machine| format!("variant = \"{machine}\"\n"));
        format!("name = {name}\ntitle = {title}\n{variant}{head}{}", tables.concat())
    }
}

impl Import {
    pub(crate) fn write_art_and_sound(&self, levels: &[Level]) -> Result<Settings> {
        let mut sheets = self.write_strips()?;
        sheets.extend(self.write_panels(levels)?);
        sheets.extend(self.write_pieces(levels));
        let overlays = self.overlays(levels);
        if let Some(width) = overlays.iter().map(RgbaImage::width).max() {
            let size = [width, overlays.iter().map(RgbaImage::height).fold(1, u32::max)];
            let pictures = Vec::from_iter(overlays.iter().map(|picture| super::window(picture, [0, 0], size)));
            sheets.push(self.write_stills("hud_pictures", &pictures));
        }
        if let Some(element) = levels.iter().flat_map(|level| self.backdrop_numbers(level.backdrop.as_ref())).next() {
            sheets.push(self.write_digits(element)?);
        }
        let (saves, pace) = (self.needs.borrow().save.is_some(), if self.is_half_speed() { "half" } else { "full" });
        let mut head = format!(
            "width = {}\nframe_order = \"classic\"\npace = \"{pace}\"\n{}saves = {saves}\n{}reduce_colours = true\n\n{}",
            self.source.width(),
            if self.has_four_pads() { "players = 4\n" } else { "" },
            self.save_room(),
            self.pools(levels)
        );
        let extra = self.write_font()?;
        if !extra.is_empty() {
            head += &format!(
                "\n[font]\nextra = \"{}\"\n",
                String::from_iter(extra.chars().map(|it| format!("\\u{:04X}", u32::from(it))))
            );
        }
        head.extend(self.needs.borrow().typefaces.iter().cloned());
        Ok(Settings { head: head + &self.write_sounds()?, sheets, variant: None, saves })
    }

    /// The setting, if arrays make the save larger than usual.
    fn save_room(&self) -> String {
        let home = self.needs.borrow().save.clone();
        let bytes = |variable: &Variable| match &variable.storage {
            Storage::Array(length) => 3 + length * if variable.width == Width::Word { 3 } else { 5 },
            Storage::Text(text) => 3 + text.len(),
            Storage::Number(_) => 5,
            _ => 0,
        };
        let bytes: usize = self.variables.list.iter().filter(|it| Some(&it.home) == home.as_ref()).map(bytes).sum();
        if bytes > USUAL_SAVE_BYTES { format!("save_bytes = {bytes}\n") } else { String::new() }
    }

    pub(crate) fn active_pool(&self) -> usize {
        let limits = self.source.actors.values().map(|actor| actor.json().whole("MaxEntities"));
        limits.fold(self.platform_number("MaxActiveActors", 32), i16::max).clamp(1, 250) as usize
    }

    fn platform_number(&self, key: &str, usual: i16) -> i16 {
        self.source.platform.as_ref().and_then(|it| it.json().number(key)).map_or(usual, |number| number as i16)
    }

    fn pools(&self, levels: &[Level]) -> String {
        let most = |count: &dyn Fn(&Level) -> usize| levels.iter().map(count).max().unwrap_or(0);
        let starts_active = |actor: &&String| self.starts_active(self.source.actors[*actor].json());
        let active = self.active_pool().max(most(&|level| level.actors.iter().filter(starts_active).count())).min(250);
        let dormant =
            most(&|level| level.actors.len()).max(self.platform_number("MaxDormantActors", 128).max(1) as usize);
        let changed = most(&|level| level.block_count) + SPARE_BLOCKS;
        format!("[pools]\nactive = {active}\ndormant = {}\nchanged_blocks = {}\n", dormant.min(4096), changed.min(2048))
    }
}
