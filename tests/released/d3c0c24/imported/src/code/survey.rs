//! From code/survey.codeblock.

use super::*;

pub fn survey(world: &mut World<Workshop>) {
    world.find_block(block::CRATE);
    world.game.got = world.block_here();
    world.game.sum = world.game.sum * 31 + world.game.got + world.block_x() + world.block_y();
    world.set_block_x(3);
    world.set_block_y(13);
    world.game.got = world.tile_properties(world.block_x(), world.block_y());
    world.game.sum = world.game.sum * 31 + world.game.got;
    world.put_block(block::COIN, 4, 10);
    world.game.got = world.block_at(4, 10);
    world.game.sum = world.game.sum * 31 + world.game.got;
    world.game.got = world.block_at(Word(230) >> 4, Word(165) >> 4);
    world.game.sum = world.game.sum * 31 + world.game.got + world.camera_follow();
    world.set_camera_x(8);
    world.set_camera_y(0);
    world.warp_camera(Word(140) - 128, world.camera_y());
    world.game.sum = world.game.sum * 31 + world.camera_x() + world.camera_y();
    world.camera.scroll(Vector::new(fx!(0.25), fx!(0)));
    world.set_camera_follow(Word(1) + 2);
}
