//! The report of video memory and palette use.

use std::fmt::{self, Display};

use super::fitting::{LINE_COLOURS, LINES};
use super::patterns::ROOM;

/// Displays as a line for each level and main panel.
#[derive(Debug, Default)]
pub struct Usage {
    pub(super) scenes: Vec<SceneUsage>,
}

#[derive(Debug)]
pub(super) struct SceneUsage {
    pub name: String,
    pub patterns: usize,
    pub stream_slots: u16,
    /// The colours in each palette line.
    pub lines: [usize; LINES],
}

impl Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.scenes.iter().map(SceneUsage::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl Display for SceneUsage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, patterns, stream_slots, lines } = self;
        let lines = lines.map(|colours| colours.to_string()).join("+");
        write!(formatter, "{name}: {patterns} of {ROOM} patterns, {lines} of {LINES}x{LINE_COLOURS} colours")?;
        if *stream_slots != 0 {
            write!(formatter, ", room for {stream_slots} streamed pieces")?;
        }
        Ok(())
    }
}
