//! The words of the Scorpion Engine's scripts, for games that `telson import` has written. A new game needs none of it.
//!
//! It adds methods to [`World`](crate::World), [`Me`](crate::Me) and [`Script`](crate::Script) for a game that is
//! declared with this module's [`game!`]. They mix freely with the rest of the engine.

mod actors;
mod blocks;
mod direction;
mod flow;
mod hooks;
pub mod library;
mod numbers;
mod palette;
mod players;
mod spawning;
mod types;
mod view;

pub use actors::{Keep, RENDER_BLINK, RENDER_DEFAULT, RENDER_OFF};
pub use direction::*;
pub(crate) use hooks::Registers;
pub use hooks::{ACTOR, Code, NEW, PLAYER, PROJECTILE, Who};
pub use numbers::{FALSE, Long, NONE, TRUE, Word, with_character};
pub use palette::{channels, mixed};
pub use types::{ActorType, Imported, Traits, Vars, remedy};

#[doc(inline)]
pub use crate::scorpion_game as game;
