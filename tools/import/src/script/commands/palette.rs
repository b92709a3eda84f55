//! Commands for the colours.

use super::{Command, act, unknown};
use crate::Import;
use crate::script::Outcome;
use crate::script::statement::{Block, Statement};

impl Import {
    pub(super) fn palette_command(&self, command: &Command) -> Outcome<Block> {
        let channels = || ["red", "green", "blue"].map(|name| self.register_field(name)).join(", ");
        let entry = || self.palette_entry(command);
        match command.kind.as_str() {
            "FadeOut" => Ok(vec![Statement::stop("script.fade_to(0, Colours::FADE_FRAMES).await;")]),
            "FadeIn" => act("world.colours.fade_to(16, Colours::FADE_FRAMES);".into()),
            "ReadColor" => act(format!("[{1}] = channels({0});", entry()?, channels())),
            "WriteColor" => act(format!("world.set_colour({}, mixed({}));", entry()?, channels())),
            "ResetColor" => act(format!("world.reset_colour({});", entry()?)),
            "SetColor" => {
                let [red, green, blue] = ["r", "g", "b"].map(|key| command.json.at("Color").whole(key).clamp(0, 255));
                act(format!("world.set_colour({}, Colour::hex(0x{red:02X}{green:02X}{blue:02X}));", entry()?))
            }
            _ => unknown(),
        }
    }

    /// The arguments that name the command's entry.
    fn palette_entry(&self, command: &Command) -> Outcome<String> {
        let palette = self.source.palette().ok_or("the project has no palette for this machine")?;
        let index = self.operand_of(command.json, "ColorIndex")?;
        if let Some(place) = index.constant.map(|place| place as usize).filter(|_| command.kind != "ReadColor") {
            let colour = palette.get(place).ok_or_else(|| format!("the palette has no colour {place}"))?;
            if let Some(twin) = palette[..place].iter().position(|other| other == colour) {
                return Err(format!("colour {place} is the same as colour {twin}, which would change with it"));
            }
        }
        self.needs.borrow_mut().palette = palette;
        Ok(format!("&PALETTE, {}", index.argument()))
    }
}
