//! A game engine for the Mega Drive and other 68000 machines.
//!
//! A game is a type that implements [`Game`], some types that implement [`Actor`], and one line of [`game!`]
//! that names them. Their hooks are handed the [`World`]. Whatever takes more than a tick is a [`Script`].
//!
//! Time is counted in *frames* of the engine, and in *ticks*, which are the frames on which play goes on.
//!
//! The examples here are from a game called `Woods`, with the actor types `Fox` and `Acorn`. Names such as
//! `level::FOREST` and `art::fox::RUN` are those that the build gives to its assets.
#![no_std]
#![deny(unsafe_code)]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

extern crate alloc;

mod actor;
pub mod asset;
#[doc(hidden)]
pub mod audition;
mod camera;
mod capacities;
#[doc(hidden)]
pub mod cast;
mod clock;
mod collision;
mod colours;
mod cycle;
mod engine;
mod game;
pub mod hal;
mod input;
mod keys;
mod level;
#[doc(hidden)]
pub mod log;
mod math;
#[cfg(doctest)]
mod misuse;
mod movement;
pub mod needs;
mod panel;
mod random;
mod recycling;
mod rooms;
mod save;
#[doc(hidden)]
pub mod scorpion;
mod screen;
mod script;
mod shortage;
mod sound;
mod state;
pub mod trace;
mod world;

pub use actor::{Actor, Attack, Body, Facing, Ground, Handle, Kind, Look, Me, Side, Ways};
pub use asset::{
    Animation, Block, Cue, Effect, Event, Icon, Level, Marker, Music, ObjectId, Outfit, Plane, Spot, Surface, Terrain,
    TileProperty, Typeface,
};
pub use camera::Camera;
pub use collision::Group;
pub use colours::Colours;
pub use game::{Command, Game};
pub use hal::{Colour, Hardware, PanelSlot};
pub use input::{Buttons, Controls, Pad, Player};
pub use keys::{Key, Keyboard};
pub use level::Memory;
pub use math::{Fx, Point, Rect, Vector};
pub use movement::{Journey, Jump, Wall};
pub use panel::{Element, Figure, Item, Language, Panel, Talkpad, Text};
pub use random::Random;
pub use recycling::Recycle;
pub use save::{Save, SaveError, SaveSlot, Saved};
pub use screen::{Screen, Wipe};
pub use script::{ActorScript, Script};
pub use shortage::{Full, Shortages};
pub use sound::{Pan, Sound, Voicing};
pub use world::World;
