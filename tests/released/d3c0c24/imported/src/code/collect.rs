//! From code/collect.codeblock.

use super::*;

pub fn collect(world: &mut World<Workshop>) {
    world.game.coins += 1;
    world.game.sum = world.game.sum * 31
        + world.block_x()
        + world.block_y()
        + world.block_here()
        + blocks::tag_of(world.block_here())
        + world.tile_properties(world.block_x(), world.block_y());
    world.put_block_here(NONE);
    world.spawn_here(Spark::TYPE);
}
