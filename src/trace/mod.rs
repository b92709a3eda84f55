//! What a frame tells `telson run --trace` and `telson profile` about itself. Games do not use this module.

mod mark;
pub mod play;
pub mod render;
mod step;
mod survey;
pub mod update;

pub use mark::{Gauge, Mark};
pub use step::{NamedSteps, Step};
pub use survey::{Sighting, Survey};

pub use crate::__name_steps as name_steps;

/// Whether this build reports steps. When it does not, tracing costs nothing.
pub const ENABLED: bool = cfg!(feature = "trace");

/// Whether it reports every kind of [`Mark`], to be timed. The parts of an actor's update are then left out.
pub const PROFILING: bool = cfg!(feature = "profile");

/// Whether it reports the pads.
pub const RECORDING: bool = cfg!(feature = "record");
