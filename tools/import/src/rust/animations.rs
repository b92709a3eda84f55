//! What happens on a strip's frames, and at its end.

use super::{Writer, dispatch};
use crate::assets::Pose;
use crate::script::{Outcome, Width};
use crate::source::Json;

impl Writer<'_> {
    pub(super) fn write_animations(&self) -> Option<&'static str> {
        let (import, game) = (self.import, self.game);
        let (mut cues, mut ends, mut marks, mut has_end) = (Vec::new(), String::new(), String::new(), false);
        let poses = import.needs.borrow().poses.clone();
        for pose in &poses {
            let strip = &import.source.strips[&pose.strip];
            for (_, name, frame) in import.cues_of(pose) {
                cues.push((format!("cue::{}", name.to_uppercase()), self.frame_events(pose, frame)));
            }
            has_end |= strip.json().name("OnFinish").is_some();
            if let Some(code) = self.handler(strip.json(), "OnFinish", &strip.path, &mut marks) {
                ends += &format!("_ if body.is_playing({}) => Some({code}),\n", import.animation(pose));
            }
        }
        let mut items = marks;
        if !cues.is_empty() {
            items += &format!("pub fn on_cue(world: &mut World<{game}>, cue: Cue) {{\n{}}}\n\n", dispatch("cue", cues));
        }
        if has_end {
            items += &format!(
                "pub fn on_finish(body: &Body) -> Option<Code<{game}>> {{\nmatch body {{\n{ends}_ => None,\n}}\n}}\n"
            );
        }
        self.module("animations", "What happens on the frames of animations, and at their ends.", &items)
    }

    pub(super) fn write_strip_numbers(&self) -> Option<&'static str> {
        let import = self.import;
        let poses = import.needs.borrow().numbered_poses.clone();
        let (mut items, mut animations) = (String::new(), String::new());
        for (pose, number) in poses.iter().zip(1..) {
            items += &format!("pub const {}: Word = Word({number});\n", import.sheet_name(pose).to_uppercase());
            animations += &format!("{}, ", import.animation(pose));
        }
        if import.needs.borrow().shows_numbered_pose {
            items += &format!(
                "\npub fn numbered(number: Word) -> Option<&'static Animation> {{\n\
                 const ALL: &[&Animation] = &[{animations}];\nALL.get((number - 1).0 as usize).copied()\n}}\n"
            );
        }
        self.module("strip", "The animations that variables hold, by number.", &items)
    }

    fn frame_events(&self, pose: &Pose, frame: Json) -> String {
        let (file, mut code) = (&self.import.source.strips[&pose.strip].path, String::new());
        code.extend(frame.area("HitBox").filter(|_| frame.flag("HasHitBox")).map(|area| strike(area, pose)));
        let routine = self.routine(frame.name("OnFrame"), file, &mut code);
        code.extend(routine.map(|routine| self.routines.call(&routine, "code::") + ";\n"));
        for event in frame.at("EventContainer").list("Events") {
            let test = if event.flag("IsConditional") { self.import.condition(event) } else { Ok(None) };
            code += &match (self.frame_event(pose, event), test) {
                (Ok(action), Ok(Some(test))) => format!("if {test} {{\n{action}}}\n"),
                (Ok(action), Ok(None)) => action,
                (Err(reason), _) | (_, Err(reason)) => self.import.report.missing(file, reason),
            };
        }
        code
    }

    fn frame_event(&self, pose: &Pose, event: Json) -> Outcome<String> {
        let import = self.import;
        let direction = |who| {
            Ok::<_, String>(format!(
                "world.set_direction({who}, {});\n",
                import.expression(&event.text("Dir"))?.argument()
            ))
        };
        Ok(match event.text("FrameEventType").as_str() {
            "MeleeBox" => event.area("Box").map_or(String::new(), |area| strike(area, pose)),
            "Sound" => import.play_effect(&event.name("Sound").unwrap_or_default())? + "\n",
            "Trigger" => self.routines.call(&self.routines.key_of(&event.text("Codeblock"), "")?, "code::") + ";\n",
            "Direction" => direction("ACTOR")?,
            "Spawn" => {
                let spawn = format!(
                    "world.spawn_from(ACTOR, {});\n",
                    import.expression(&event.text("Actor"))?.exact(Width::Word)
                );
                if event.flag("OverrideSpeed") {
                    import
                        .report
                        .changed(&import.source.strips[&pose.strip].path, "what a frame spawns has its type's speed");
                }
                if event.flag("OverrideDirection") { spawn + &direction("NEW")? } else { spawn }
            }
            other => return Err(format!("a frame's event of the kind {other:?}")),
        })
    }
}

fn strike([x, y, width, height]: [i16; 4], pose: &Pose) -> String {
    format!("world.strike(Rect::new({}, {y}, {width}, {height}));\n", if pose.mirrored { -x - width } else { x })
}
