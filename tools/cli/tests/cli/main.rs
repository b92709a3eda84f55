//! The `telson` command, and the games that it builds in their emulators.
//!
//! They are one test program so that emulators run while others wait for Cargo, which builds one game at a time.

mod amiga;
mod check;
mod common;
mod debug;
mod desktop;
mod doctor;
mod examples;
mod failures;
mod flash;
mod frame_order;
mod import;
mod inspector;
mod lamps;
mod large;
mod megadrive;
mod neogeo;
mod new_game;
mod playing;
mod profile;
mod quest;
mod released;
mod restless;
mod sound;
mod strict;
mod tiled;
mod verify;
mod views;
mod web;
