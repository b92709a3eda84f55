//! Commands for an actor.

use super::{Command, act, unknown};
use crate::Import;
use crate::script::operands::in_script;
use crate::script::statement::{Block, Statement};
use crate::script::{Outcome, Value, Width};
use crate::source::Json;

impl Import {
    pub(super) fn actor_command(&self, command: &Command, who: &str) -> Outcome<Block> {
        let json = command.json;
        let actor_type = || self.operand_of(json, "ActorType").map(|number| number.exact(Width::Word));
        let argument = |key| self.operand_of(json, key).map(|value| value.argument());
        match command.kind.as_str() {
            "SetType" if json.name("ActorType").is_none() => act(format!("world.destroy_actor({who});")),
            "SetType" => act(match ["ResetMovement", "ResetAnimations"].map(|key| json.choice(key) == Some(false)) {
                [false, false] => format!("world.set_type({who}, {});", actor_type()?),
                [movement, animation] => {
                    let keep = if movement && animation {
                        "Both"
                    } else if movement {
                        "Movement"
                    } else {
                        "Animation"
                    };
                    format!("world.set_type_keeping({who}, {}, Keep::{keep});", actor_type()?)
                }
            }),
            "SetPosition" | "SetOrigin" => {
                let method = if command.kind == "SetOrigin" { "set_origin" } else { "set" };
                let parts = ["x", "y"].into_iter().zip(self.position(json)?);
                let set = |(axis, value): (_, Option<Value>)| {
                    Some(format!("world.{method}_{axis}({who}, {});", value?.argument()))
                };
                Ok(parts.filter_map(set).map(Statement::Act).collect())
            }
            "SetSpeed" => self.set_speed(json, who),
            "SetDirection" => act(format!("world.set_direction({who}, {});", argument("LookDirection")?)),
            "LookAtPoint" => {
                let [x, y] = [argument("XPosition")?, argument("YPosition")?];
                act(format!("world.look_at({who}, {x}, {y});"))
            }
            "SetAnimation" => {
                let name = self.asset_name(json, "Animation").unwrap_or_default();
                let Some(pose) = self.pose(&name) else {
                    let number = self.expression(&name).ok().filter(Value::uses_world);
                    let number =
                        number.ok_or_else(|| format!("no animation strip is called {name:?}"))?.exact(Width::Word);
                    let show = format!("world.set_animation({who}, animation, {});", argument("Frames")?);
                    self.needs.borrow_mut().shows_numbered_pose = true;
                    return act(format!("if let Some(animation) = strip::numbered({number}) {{\n{show}\n}}"));
                };
                let code = format!("world.set_animation({who}, {}, {});", self.animation(&pose), argument("Frames")?);
                self.needs.borrow_mut().scripted_poses.insert(pose);
                act(code)
            }
            "SpawnActor" => act(format!("world.spawn_from({who}, {});", actor_type()?)),
            "ShootProjectile" => {
                let method = if json.text("ShootDirType") == "projectile_direction" { "release" } else { "shoot" };
                act(format!("world.{method}({who}, {});", actor_type()?))
            }
            "RenderMode" => {
                let mode = self.operand_of(json, "Expression")?;
                if mode.constant.is_some_and(|mode| (3.0..10.0).contains(&mode)) {
                    self.report.changed(command.spot(), "an actor keeps its colours: one that would flash blinks");
                }
                act(format!("world.set_render_mode({who}, {});", mode.argument()))
            }
            "Push" => {
                let [x, y, ticks] = [argument("PushXPixels")?, argument("PushYPixels")?, argument("Frames")?];
                act(format!("world.push_actor({who}, {x}, {y}, {ticks});"))
            }
            "Yield" => {
                let code = format!("script.yield_on({who}, {}).await;", in_script(argument("Frames")?));
                Ok(vec![Statement::Wait { code, stops_play: false }])
            }
            "CameraFollow" => {
                act(format!("world.camera.target = world.handle_of({who});\n{}", super::display::follow(json)))
            }
            "SelectPlayer" => act(format!("world.select_player({});", argument("Expression")?)),
            "Separate" if json.at("Values").text("ActorClass2") == "OtherProjectile" => {
                act(format!("world.separate({who}, {});", if who == "ACTOR" { "PROJECTILE" } else { "ACTOR" }))
            }
            "Freeze" => act(format!("world.set_speed({who}, Vector::ZERO);")),
            // A hint for the Amiga's blitter.
            "NoClear" => {
                self.report.changed(command.spot(), "NoClear is left out: what is behind an actor is always restored");
                Ok(Block::new())
            }
            _ => unknown(),
        }
    }

    fn set_speed(&self, json: Json, who: &str) -> Outcome<Block> {
        let part = |key| json.name(key).map(|text| self.expression_for(&text, Width::Fraction)).transpose();
        let (parts, angle) = ([part("XFloat")?, part("YFloat")?], self.operand_of(json, "Expression")?);
        if angle.constant == Some(0.0) {
            let set = |(axis, speed): (_, Option<Value>)| {
                Some(Statement::Act(format!("world.set_{axis}_speed({who}, {});", speed?.exact(Width::Fraction))))
            };
            return Ok(["x", "y"].into_iter().zip(parts).filter_map(set).collect());
        }
        let parts = parts.map(|part| part.unwrap_or(Value::number(0.0, Width::Fraction)));
        act(format!("world.set_speed({who}, {});", turned(parts, &angle)))
    }
}

/// Rust for a vector that is turned clockwise by some degrees.
pub fn turned([x, y]: [Value; 2], degrees: &Value) -> String {
    let vector =
        |parts: [Value; 2]| format!("Vector::new({})", parts.map(|part| part.exact(Width::Fraction)).join(", "));
    let (Some(across), Some(down), Some(degrees)) = (x.constant, y.constant, degrees.constant) else {
        return format!("turned({}, {})", vector([x, y]), degrees.argument());
    };
    let (sin, cos) = degrees.to_radians().sin_cos();
    vector([across * cos - down * sin, across * sin + down * cos].map(|part| Value::number(part, Width::Fraction)))
}
