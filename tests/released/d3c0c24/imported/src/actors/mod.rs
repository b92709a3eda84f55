//! The actor types.

mod beetle;
mod bolt;
mod drop_actor;
mod dummy;
mod halo;
mod hero;
mod hud_digit;
mod hud_picture;
mod lift;
mod moth;
mod rover;
mod shell;
mod spark;
mod turret;
mod wisp;

pub use self::beetle::*;
pub use self::bolt::*;
pub use self::drop_actor::*;
pub use self::dummy::*;
pub use self::halo::*;
pub use self::hero::*;
pub use self::hud_digit::*;
pub use self::hud_picture::*;
pub use self::lift::*;
pub use self::moth::*;
pub use self::rover::*;
pub use self::shell::*;
pub use self::spark::*;
pub use self::turret::*;
pub use self::wisp::*;
use crate::*;
