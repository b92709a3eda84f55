//! A page in Chromium, which is steered through its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Other tests may be keeping the computer busy.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Tab {
    browser: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    pub folder: TempDir,
}

impl Tab {
    /// `prelude` runs before the scripts of each page.
    pub fn open(address: &str, prelude: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let chromium = telson_machine_web::headless_browser(folder.path()).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec "$0" "$@" --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1"#]);
        command.arg(chromium.get_program()).args(chromium.get_args()).env("TMPDIR", folder.path());
        let mut browser = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut tab = Self { answers: BufReader::new(browser.stdout.take().unwrap()), browser, session: None, folder };

        tab.call("Browser.setDownloadBehavior", json!({ "behavior": "allow", "downloadPath": tab.folder.path() }));
        let target = tab.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let mut attached = tab.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }));
        tab.session = Some(attached["sessionId"].take());
        tab.call("Page.enable", json!({}));
        tab.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": prelude }));
        tab.call("Page.navigate", json!({ "url": address }));
        tab.wait_for_game();
        tab
    }

    /// Returns null if it fails, as it does while a page is being replaced.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": params });
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        write!(self.browser.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut message = Vec::new();
            self.answers.read_until(0, &mut message).unwrap();
            assert!(message.pop().is_some(), "the browser has quit");
            let mut message: Value = serde_json::from_slice(&message).unwrap();
            if message["id"] == 1 {
                return message["result"].take();
            }
        }
    }

    pub fn value_of(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true, "userGesture": true });
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_until(&mut self, script: &str) {
        let holds = eventually(|| self.value_of(script) == true);
        assert!(holds, "never {script}: {}", self.value_of("[document.body.innerText, window.lines]"));
    }

    #[track_caller]
    pub fn wait_for_game(&mut self) {
        self.wait_until("!window.isOld && document.getElementById('notice').hidden");
    }

    /// Waits for the page that follows the work.
    #[track_caller]
    pub fn reloading(&mut self, work: impl FnOnce(&mut Self)) {
        self.value_of("isOld = true");
        work(self);
        self.wait_for_game();
    }

    pub fn press(&mut self, code: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": code }));
        }
    }

    pub fn touch(&mut self, selector: &str) {
        let middle = "({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 })";
        let point = self.value_of(&format!("({middle})(document.querySelector('{selector}').getBoundingClientRect())"));
        self.call("Input.dispatchTouchEvent", json!({ "type": "touchStart", "touchPoints": [point] }));
        self.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    pub fn choose_file(&mut self, file: &Path) {
        let chooser = self.call("Runtime.evaluate", json!({ "expression": "document.getElementById('save-file')" }));
        self.call("DOM.setFileInputFiles", json!({ "objectId": chooser["result"]["objectId"], "files": [file] }));
    }

    pub fn downloaded(&self, name: &str) -> PathBuf {
        let file = self.folder.path().join(name);
        assert!(eventually(|| file.metadata().is_ok_and(|it| it.len() > 0)), "{name} has not come");
        file
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        _ = self.browser.kill();
        _ = self.browser.wait();
    }
}

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(50));
    }
    true
}

/// Serves a folder as the plainest server would, below its root and for good. Returns the address.
pub fn serve(folder: PathBuf) -> String {
    let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let address = format!("http://{}/game/index.html", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let path = request.url().split('?').next().unwrap().trim_start_matches("/game/");
            let types = [(".html", "text/html"), (".css", "text/css"), (".js", "text/javascript")];
            let kind = types.into_iter().find(|(end, _)| path.ends_with(end)).map_or("text/plain", |(_, kind)| kind);
            let response = tiny_http::Response::from_data(fs::read(folder.join(path)).unwrap_or_default());
            _ = request.respond(response.with_header(tiny_http::Header::from_bytes("Content-Type", kind).unwrap()));
        }
    });
    address
}
