//! Commands for the camera, the panels and the controls.

use super::{Command, act, unknown};
use crate::Import;
use crate::script::statement::{Block, Statement};
use crate::script::{Outcome, Value, Width};
use crate::source::Json;
use crate::target::SPECIAL_BIT;

/// The buttons that a project starts with, as masks.
pub const USUAL_JUMP: u16 = SPECIAL_BIT | 2;
pub const USUAL_ATTACK: u16 = 1;

pub fn follow(json: Json) -> String {
    let sides = [("Left", "Left"), ("Right", "Right"), ("Up", "Top"), ("Down", "Bottom")];
    let sides = sides.iter().filter(|(way, _)| json.flag(&format!("CameraFollow{way}")));
    let snap = if json.at("Values").flag("SnapCamera") { "\nworld.snap_camera();" } else { "" };
    format!(
        "world.camera.follow(&[{}]);{snap}",
        Vec::from_iter(sides.map(|(_, side)| format!("Side::{side}"))).join(", ")
    )
}

impl Import {
    pub(super) fn display_command(&self, command: &Command) -> Outcome<Block> {
        let (json, values) = (command.json, command.json.at("Values"));
        let panel = self.asset_name(json, "Panel");
        let mask = |key, usual| values.number(key).map_or(usual, |mask| mask as u16);
        match command.kind.as_str() {
            "CameraFollow" => act(follow(json)),
            "SetCameraPosition" => self.place_camera(json),
            "SetCameraBox" => {
                let side = |side| self.operand_of(json.at("CameraBox"), side).map(|it| it.exact(Width::Word));
                let sides = [side("Left")?, side("Right")?, side("Up")?, side("Down")?];
                act(format!("world.set_camera_box([{}]);", sides.join(", ")))
            }
            "SetScrollSpeed" => {
                let part =
                    |key| self.expression_for(&json.text(key), Width::Fraction).map(|it| it.exact(Width::Fraction));
                act(format!("world.camera.scroll(Vector::new({}, {}));", part("XFloat")?, part("YFloat")?))
            }
            "SetPanel" => self.show_main_panel(panel.as_deref(), json.flag("WaitForFireHit")),
            "SetPanelTop" => act(self.show_strip("Top", panel.as_deref())?),
            "SetPanelBottom" => act(self.show_strip("Bottom", panel.as_deref())?),
            "SetTalkpad" => match panel {
                Some(name) => act(format!("world.set_talkpad(&{});", self.talkpad(&name)?)),
                None => Ok(Block::new()),
            },
            "ConfigureScreen" if !["", "224"].contains(&json.text("YRes").as_str()) => {
                Err("the view is always 224 high".into())
            }
            "ConfigureScreen" => Err("the screen's mode and pace are set in telson.toml".into()),
            "JumpControls" => act(self.jump_controls(mask("JumpMask", USUAL_JUMP))),
            "AttackControls" => act(self.attack_controls(mask("AttackMask", USUAL_ATTACK))),
            // Both pads are always read.
            "ControlMode" if !json.text("ControlMode").contains("Mouse") => Ok(Block::new()),
            _ => unknown(),
        }
    }

    /// The statements that a game starts with.
    pub(crate) fn usual_controls(&self) -> String {
        let confirm = self.source.target.buttons_in(USUAL_ATTACK, &["START"]);
        let [jump, attack] = [self.jump_controls(USUAL_JUMP), self.attack_controls(USUAL_ATTACK)];
        format!("{jump}\n{attack}\nworld.controls.confirm = {confirm};")
    }

    fn jump_controls(&self, mask: u16) -> String {
        let up: &[&str] = if mask & SPECIAL_BIT == 0 { &[] } else { &["UP"] };
        format!("world.controls.jump = {};", self.source.target.buttons_in(mask, up))
    }

    fn attack_controls(&self, mask: u16) -> String {
        let (buttons, autofire) = (self.source.target.buttons_in(mask, &[]), mask & SPECIAL_BIT != 0);
        format!("world.controls.attack = {buttons};\nworld.controls.autofire = {autofire};")
    }

    fn place_camera(&self, json: Json) -> Outcome<Block> {
        let part = |key, side: u32| {
            let half = Value::number((side / 2).into(), Width::Word);
            let centred = |value: Value| {
                if json.at("Values").flag("IsCenter") { value.then("-", &half, Width::Word) } else { value }
            };
            Ok::<_, String>(self.optional(json, key)?.map(|value| centred(value).argument()))
        };
        let [x, y] = [part("CameraX", self.source.width())?, part("CameraY", telson_assets::Settings::HEIGHT.into())?];
        if json.at("Values").flag("CameraWarp") {
            let [x, y] = [x.unwrap_or("world.camera_x()".into()), y.unwrap_or("world.camera_y()".into())];
            return act(format!("world.warp_camera({x}, {y});"));
        }
        let set =
            |(axis, value): (_, Option<String>)| Some(Statement::Act(format!("world.set_camera_{axis}({});", value?)));
        Ok([("x", x), ("y", y)].into_iter().filter_map(set).collect())
    }

    fn show_main_panel(&self, name: Option<&str>, waits: bool) -> Outcome<Block> {
        let hide = Statement::stop("script.show_main_panel(None).await;");
        let Some(name) = name else { return Ok(vec![hide]) };
        let show = Statement::stop(format!("script.show_main_panel(Some(&{})).await;", self.panel(name, true)?));
        Ok(if waits { vec![show, Statement::stop("script.wait_for_fire().await;"), hide] } else { vec![show] })
    }

    pub(super) fn show_strip(&self, slot: &str, name: Option<&str>) -> Outcome<String> {
        let Some(name) = name else { return Ok(format!("world.show_panel(PanelSlot::{slot}, None);")) };
        match self.side_panel(name) {
            Some(actor) => Ok(format!("world.spawn_at({actor}::TYPE, 0, 0);")),
            None => Ok(format!("world.show_panel(PanelSlot::{slot}, Some(&{}));", self.panel(name, false)?)),
        }
    }
}
