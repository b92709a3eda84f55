//! Stand-ins for the codeblocks that every Scorpion project can call.

use alloc::vec::Vec;

use super::words::{Actors, Blocks, Directions, Flow, View, Waiting};
use super::{ACTOR, Imported, JUMP_MOVEMENT, NONE, Word};
use crate::asset::Project;
use crate::{Buttons, Facing, Point, Vector, World};

/// How far below the view an actor goes before it comes round.
const WRAP_MARGIN: i16 = 16;

/// Destroys the actor.
pub fn destroy_actor<G: Imported>(world: &mut World<G>) {
    world.destroy_actor(ACTOR);
}

/// Takes away the block under the cursor.
pub fn destroy_block<G: Imported>(world: &mut World<G>) {
    world.put_block_here(NONE);
}

/// Takes away every block of the level.
pub fn destroy_all_blocks<G: Imported>(world: &mut World<G>) {
    for (cell, _) in Vec::from_iter(world.blocks_in(world.all_cells())) {
        world.put_block(NONE, cell.x, cell.y);
    }
}

/// Sends the actor back the other way, sideways.
pub fn flip_x_move<G: Imported>(world: &mut World<G>) {
    if let Some(slot) = world.slot_of(ACTOR) {
        let Facing { x, y } = world.actors.slot(slot).body.facing;
        world.head(slot, Facing { x: -x, y: if world.kind_in(slot).falls() && x != 0 { 0 } else { y } }, true);
    }
}

/// Takes away the actor's speed.
pub fn freeze_actor<G: Imported>(world: &mut World<G>) {
    world.set_speed(ACTOR, Vector::ZERO);
}

/// Makes the actor jump.
pub fn jump_actor<G: Imported>(world: &mut World<G>) {
    world.set_direction(ACTOR, JUMP_MOVEMENT);
}

/// Stops play until Start is pressed.
pub fn pause<G: Imported>(world: &mut World<G>) {
    world.stop_for(async |script| script.wait_for_press(Buttons::START).await);
}

/// Ends the game.
pub fn quit<G: Imported>(world: &mut World<G>) {
    world.stop_for(async |script| script.quit("").await);
}

/// Moves the actor to the nearest place in the view.
pub fn snap_to_screen<G: Imported>(world: &mut World<G>) {
    let (view, Word(x), Word(y)) = (world.camera.view(), world.x(ACTOR), world.y(ACTOR));
    let inside = Point::new(x.clamp(view.left, view.right), y.clamp(view.top, view.bottom));
    if inside.x != x {
        world.set_x(ACTOR, inside.x);
    }
    if inside.y != y {
        world.set_y(ACTOR, inside.y);
    }
}

/// Moves an actor that has dropped out of sight to the top of the view.
pub fn wrap_screen_bottom<G: Imported>(world: &mut World<G>) {
    let drop = G::Project::VIEW.bottom + WRAP_MARGIN;
    if world.y(ACTOR) >= world.camera_y() + drop {
        world.set_y(ACTOR, world.y(ACTOR) - drop);
    }
}
