//! The commands that are one statement or a few.

mod actor;
mod data;
mod dialogue;
mod display;
mod level;
mod palette;
mod sound;

use std::path::Path;

use super::operands::in_script;
use super::statement::{Block, Statement};
use super::{Outcome, Value, Width};
use crate::report::Spot;
use crate::source::{Document, Json};
use crate::{Import, Target};

/// Finds the routine that a name means.
type Finder<'a> = &'a dyn Fn(&str) -> Outcome<String>;

/// A line of a codeblock. Of its many fields, only those of its kind mean anything.
pub struct Command<'a> {
    pub json: Json<'a>,
    pub kind: String,
    pub file: &'a Path,
    pub line: usize,
}

impl<'a> Command<'a> {
    /// Those of a codeblock that run on a machine.
    pub fn all_in(document: &'a Document, target: Target) -> impl Iterator<Item = Self> {
        let runs = move |json: &Json| {
            !json.flag("Disabled") && json.name("Platform").is_none_or(|it| target.lineage().contains(&it.as_str()))
        };
        let lines = (1..).zip(document.json().list("Commands")).filter(move |(_, json)| runs(json));
        lines.map(|(line, json)| Self { json, kind: kind_of(json), file: &document.path, line })
    }

    pub fn spot(&self) -> Spot {
        Spot::line(self.file, self.line)
    }
}

fn kind_of(json: Json) -> String {
    let or = |kind: String, usual: &str| if kind.is_empty() { usual.to_owned() } else { kind };
    match json.text("Category").as_str() {
        "Base" if json.text("BasicOperationType") == "Advanced" => json.text("CoreType"),
        "Base" => json.text("BasicOperationType"),
        "Variable" => or(json.text("VariableType"), "Variable"),
        "Conditional" => json.text("ConditionType"),
        "Actor" | "Player" | "Projectile" | "New" => json.text("ActorOperationType"),
        "Controls" => json.text("ControlOperationType"),
        "Maths" => or(json.at("Values").text("MathsOperationType"), "Angle"),
        other => or(json.text(&format!("{other}OperationType")), other),
    }
}

fn act(code: String) -> Outcome<Block> {
    Ok(vec![Statement::Act(code)])
}

fn unknown<T>() -> Outcome<T> {
    Err("this command has no equivalent".into())
}

impl Import {
    pub(super) fn command(&self, command: &Command, find: Finder) -> Outcome<Block> {
        match command.json.text("Category").as_str() {
            "Base" | "Conditional" => self.basic_command(command, find),
            who @ ("Actor" | "Player" | "Projectile" | "New") => self.actor_command(command, &who.to_uppercase()),
            "Level" => self.level_command(command),
            "Display" | "Controls" => self.display_command(command),
            "Palette" => self.palette_command(command),
            "Audio" => self.sound_command(command),
            "Data" | "Maths" => self.data_command(command),
            "Dialogue" => self.dialogue_command(command),
            _ => unknown(),
        }
    }

    /// Every command of the project.
    pub(crate) fn commands(&self) -> impl Iterator<Item = Command<'_>> {
        self.source.codeblocks.values().flat_map(|document| Command::all_in(document, self.source.target))
    }

    fn basic_command(&self, command: &Command, find: Finder) -> Outcome<Block> {
        let json = command.json;
        let (routine, frames) = (|| find(&json.text("Goto")), || self.operand_of(json, "Frames"));
        Ok(vec![match command.kind.as_str() {
            "CommentOnly" => return Ok(Block::new()),
            "Return" => Statement::Return,
            "Label" => Statement::Label(find(&json.text("Label"))?),
            "Goto" => Statement::Goto(routine()?),
            "Gosub" | "InlineCodeblock" => Statement::Call(routine()?),
            "SetVariable" => return self.set_variable(command),
            "RollDice" => {
                let sides = self.operand_of(json, "DiceSides")?.argument();
                Statement::Act(format!("{} = world.roll({sides});", self.register_field("dice")))
            }
            "Wait" => Statement::stop(match frames()? {
                Value { constant: Some(..=0.0), .. } => "script.wait_for_fire().await;".into(),
                Value { constant: Some(count), .. } if json.number("Frames").is_some() => {
                    format!("script.freeze({}).await;", count as u16)
                }
                count => format!("script.freeze({}).await;", in_script(count.receiver(Width::Word) + ".count()")),
            }),
            "YieldOnLevel" => {
                let code = format!("script.yield_on_level({}).await;", in_script(frames()?.argument()));
                Statement::Wait { code, stops_play: false }
            }
            "ScheduleEventOnLevel" => {
                let wait = format!("script.yield_on_level({}).await;", in_script(frames()?.argument()));
                let code = format!("world.go_on(async |script| {{\n{wait}\nscript.with($);\n}});");
                Statement::Around { code, routine: routine()? }
            }
            "ForeachActor" => {
                let code = match self.condition(json)? {
                    Some(test) => format!("world.for_each_actor(|world| {{\nif {test} {{\n$(world);\n}}\n}});"),
                    None => "world.for_each_actor($);".into(),
                };
                Statement::Around { code, routine: routine()? }
            }
            "Quit" => return self.quit(command),
            "PushToStack" => {
                let (value, stack) = (self.operand_of(json, "Expression")?, self.register_field("stack"));
                Statement::Act(format!("{stack}.push({});", value.exact(Width::Word)))
            }
            "PopFromStack" => {
                let store = self.store(json, &Value::word("popped"))?;
                Statement::Act(format!(
                    "let popped = {}.pop().unwrap_or_default();\n{store}",
                    self.register_field("stack")
                ))
            }
            _ => return unknown(),
        }])
    }

    fn set_variable(&self, command: &Command) -> Outcome<Block> {
        let (json, name) = (command.json, command.json.text("Variable"));
        if name.eq_ignore_ascii_case("frame_countdown") {
            self.report.changed(command.spot(), "frame_countdown counts ticks, since logic never sees a lost frame");
        }
        act(self.assign(&name, &json.text("Index"), |width| self.expression_for(&json.text("Expression"), width))?)
    }
}
