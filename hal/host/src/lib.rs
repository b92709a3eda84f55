//! Telson's HAL in software: `cargo test` for a game's logic, the reference picture, and play on a computer.
//!
//! A test drives a [`Console`] and looks at the world or the screen. A window or a web page drives a [`Session`].

mod art;
#[cfg(feature = "files")]
mod console;
pub mod controls;
#[cfg(feature = "desktop")]
mod desktop;
mod heap;
mod input;
mod inspector;
pub mod job;
mod launcher;
mod machine;
mod media;
mod picture;
mod raster;
mod save_file;
mod save_memory;
mod screen;
mod session;
pub mod sound;
mod tour;

pub use art::Art;
#[cfg(feature = "files")]
pub use console::Console;
pub use input::{BadLine, Input, InputError};
pub use inspector::Inspector;
pub use launcher::{launch, launch_inspected};
pub use media::{Media, Packed};
pub use raster::Raster;
#[doc(hidden)]
pub use save_file::SaveFile;
pub use save_memory::SaveMemory;
pub use session::{Playing, Session, Setup};
