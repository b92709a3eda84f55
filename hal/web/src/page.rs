//! What the page does for the game.

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn answer(bytes: *const u8, length: usize);
    fn log_line(text: *const u8, length: usize);
    fn explain_crash(text: *const u8, length: usize);
    fn read_save() -> bool;
    fn write_save(bytes: *const u8, length: usize) -> bool;
    fn read_journal();
    fn write_journal(bytes: *const u8, length: usize);
}

/// Answers the call that the page is making.
pub fn give(bytes: &[u8]) {
    // SAFETY: the page copies that many bytes, and keeps no pointer, here and below.
    unsafe { answer(bytes.as_ptr(), bytes.len()) }
}

/// What the page keeps, which is nothing at first, unless it cannot get at that.
pub fn saved() -> Option<Vec<u8>> {
    // SAFETY: the page only fills the inbox.
    unsafe { read_save() }.then(crate::exports::take_inbox)
}

/// Returns whether the page has kept them.
pub fn save(bytes: &[u8]) -> bool {
    unsafe { write_save(bytes.as_ptr(), bytes.len()) }
}

/// What the inspector has kept before the page was last loaded.
pub fn journal() -> Vec<u8> {
    unsafe { read_journal() };
    crate::exports::take_inbox()
}

pub fn keep_journal(bytes: &[u8]) {
    unsafe { write_journal(bytes.as_ptr(), bytes.len()) }
}

pub fn take_logs_and_panics() {
    log::set_logger(&Logger).expect("nothing has run that could set a logger");
    log::set_max_level(log::LevelFilter::Info);
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        unsafe { explain_crash(text.as_ptr(), text.len()) }
    }));
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        let line = format!("{:5} {}", record.level(), record.args());
        unsafe { log_line(line.as_ptr(), line.len()) }
    }

    fn flush(&self) {}
}
