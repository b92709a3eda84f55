//! A new game's tasks and launch settings for Visual Studio Code.

use serde_json::{Value, json};

use crate::{debug, targets};

/// GDB's usual port is 1234, which other stubs may have.
const PORT: u16 = 6868;

/// Each file's path in the game's folder, and its text.
pub fn files() -> [(&'static str, String); 3] {
    let extensions = json!({ "recommendations": ["rust-lang.rust-analyzer", "ms-vscode.cpptools"] });
    [(".vscode/tasks.json", tasks()), (".vscode/launch.json", launches()), (".vscode/extensions.json", extensions)]
        .map(|(path, settings)| (path, format!("{settings:#}\n")))
}

fn task(command: &str, target: &str) -> Value {
    json!({
        "label": label(command, target),
        "type": "process",
        "command": "telson",
        "args": [command, "--target", target],
        "problemMatcher": "$rustc",
    })
}

fn label(command: &str, target: &str) -> String {
    format!("telson {command}: {target}")
}

fn tasks() -> Value {
    let mut build = task("build", "all");
    build["group"] = json!({ "kind": "build", "isDefault": true });
    let plays =
        ["run", "watch"].into_iter().flat_map(|command| targets::ALL.iter().map(move |it| task(command, it.id())));
    let debugs = targets::machines().map(|machine| {
        let mut task = task("debug", machine.id);
        task["args"] = json!(["debug", "--target", machine.id, "--port", PORT.to_string()]);
        // The editor starts its GDB once the task has printed the second of these.
        let background = json!({ "activeOnStart": true, "beginsPattern": "^Building ", "endsPattern": debug::WAITING });
        (task["isBackground"], task["problemMatcher"]) =
            (true.into(), json!({ "base": "$rustc", "background": background }));
        task
    });
    json!({ "version": "2.0.0", "tasks": Vec::from_iter([build].into_iter().chain(plays).chain(debugs)) })
}

fn launches() -> Value {
    let configurations = targets::machines().map(|machine| {
        json!({
            "name": format!("Debug on the {}", machine.name),
            "type": "cppdbg",
            "request": "launch",
            "preLaunchTask": label("debug", machine.id),
            "program": format!("${{workspaceFolder}}/{}", debug::elf_path(machine)),
            "cwd": "${workspaceFolder}",
            "MIMode": "gdb",
            "miDebuggerPath": debug::installed_gdb().unwrap_or(debug::GDBS[0]),
            "miDebuggerServerAddress": format!("127.0.0.1:{PORT}"),
        })
    });
    json!({ "version": "0.2.0", "configurations": Vec::from_iter(configurations) })
}
