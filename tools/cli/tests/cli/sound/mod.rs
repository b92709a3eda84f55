//! Sound and saves on each machine, with the game in `jukebox.rs`.

pub mod game;
mod listening;
mod neogeo;
mod saves;
#[path = "../../../../sound/tests/sound/studio.rs"]
mod studio;
