/// A word to read: which check to run. Reading it starts the count of cycles.
pub const CHECK_PORT: u32 = 0x00A0_0000;
/// A long to write: the check's result. Writing it ends the run.
pub const RESULT_PORT: u32 = 0x00A0_0004;
/// A byte to write: one character of `m68k-rt`'s reports.
pub const TEXT_PORT: u32 = 0x00A0_0008;
