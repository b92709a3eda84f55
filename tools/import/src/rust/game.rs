//! The root of the game's crate.

use super::{Writer, comment};
use crate::source::Json;

/// Blocks step all over a level of up to this many cells, and only near the view in a larger one.
const SMALL_LEVEL: usize = 1024;

impl Writer<'_> {
    pub(super) fn write_game(&self, types: &[String], mut modules: Vec<&str>) {
        let (import, game, mut marks) = (self.import, self.game, String::new());
        let project = &import.source.project;
        if project.json().name("SplashScreen").is_some() {
            marks += &import.report.missing(&project.path, "the splash screen");
        }
        let startup = project.json().name("StartupCodeBlock").or(Some("startup".into()));
        let startup = self.routine(startup, &project.path, &mut marks).map(|it| self.routines.function(&it, "code::"));
        let mut items = self.bindings();
        items.extend(
            import.first_talkpad().map(|talkpad| format!("const TALKPAD: Option<Talkpad> = Some({talkpad});\n\n")),
        );
        let mut hook =
            |name: &str, body: &str| items += &format!("fn {name}(world: &mut World<Self>) {{\n{body}\n}}\n\n");
        hook(
            "on_start",
            &format!(
                "{}\n{}",
                import.usual_controls(),
                startup.map_or(String::new(), |it| format!("world.run({it});"))
            ),
        );
        hook("on_level_start", "levels::on_start(world);");
        if import.needs.borrow().registers.contains("frame_countdown") {
            hook("on_tick", "world.game.frame_countdown -= 1;");
        }
        hook("on_level_timer", "levels::on_timer(world);");
        if let Some(panel) = import.talkpad_names().next().map(|name| &import.source.panels[&name])
            && let Some(code) = self.handler(panel.json(), "OnType", &panel.path, &mut marks)
        {
            hook("on_type", &format!("world.run({code});"));
        }
        if self.has_block_table("beat") {
            let is_small = import.source.maps.values().all(|map| map.size[0] * map.size[1] <= SMALL_LEVEL);
            hook(
                "on_block_clock",
                &format!("world.run_blocks({}, blocks::beat);", if is_small { SMALL_LEVEL } else { 1 }),
            );
        }
        modules.sort_unstable();
        let text = format!(
            "{}#![no_std]\n\nextern crate alloc;\n\n{}\npub use alloc::boxed::Box;\npub use alloc::format;\npub use alloc::vec::Vec;\n\n\
             use telson::scorpion::*;\nuse telson::*;\n\npub use self::actors::*;\npub use self::state::*;\n\n\
             telson::scorpion::game!({game} with\n{});\n\n{marks}impl Game for {game} {{\n{}\n}}\n",
            comment(&format!("Imported from the Scorpion project {}.", project.path.display())).replace("// ", "//! "),
            String::from_iter(modules.iter().map(|name| format!("pub mod {name};\n"))),
            String::from_iter(types.iter().map(|name| format!("    {name},\n"))),
            items.trim_end(),
        );
        import.write("src/lib.rs", text);
    }

    fn bindings(&self) -> String {
        let (project, target) = (&self.import.source.project, self.import.source.target);
        let (mut commands, mut marks) = (String::new(), String::new());
        for binding in project.json().list("Commands").filter(|it| it.text("Compiler") == target.family()) {
            for (key, constructor) in [("OnPress", "on_press"), ("OnRelease", "on_release")] {
                let Some(code) = self.handler(binding, key, &project.path, &mut marks) else { continue };
                match self.chord(binding) {
                    Some(chord) => {
                        commands += &format!("Command::{constructor}({chord}, |world, _| world.run({code})),\n")
                    }
                    None => {
                        let what =
                            format!("the key {} runs {}: a game has only pads", binding.text("Key"), binding.text(key));
                        marks += &self.import.report.missing(&project.path, what);
                    }
                }
            }
        }
        if commands.is_empty() {
            marks
        } else {
            format!("{marks}const COMMANDS: &'static [Command<Self>] = &[\n{commands}];\n\n")
        }
    }

    fn chord(&self, binding: Json) -> Option<String> {
        let buttons =
            self.import.source.target.buttons().iter().filter(|(key, _)| binding.flag(key)).map(|button| button.1);
        let ways =
            [("JoystickX", -1, "LEFT"), ("JoystickX", 1, "RIGHT"), ("JoystickY", -1, "UP"), ("JoystickY", 1, "DOWN")];
        let ways = ways.into_iter().filter(|&(key, sign, _)| binding.whole(key).signum() == sign).map(|way| way.2);
        buttons.chain(ways).map(|name| format!("Buttons::{name}")).reduce(|all, one| format!("{all}.union({one})"))
    }
}
