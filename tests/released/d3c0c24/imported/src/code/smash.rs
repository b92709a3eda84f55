//! From code/smash.codeblock.

use super::*;

pub fn smash(world: &mut World<Workshop>) {
    world.game.sum = world.game.sum * 31 + world.block_collision();
    if world.x_speed(PLAYER) > fx!(0) {
        world.game.crates += 1;
        world.put_block_here(block::COIN);
        world.set_block_collision(FALSE);
    }
}
