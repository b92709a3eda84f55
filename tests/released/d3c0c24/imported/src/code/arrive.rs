//! From code/arrive.codeblock.

use super::*;

pub fn arrive(world: &mut World<Workshop>) {
    world.teleport(spot::GATE);
    world.spawn_from(PLAYER, Halo::TYPE);
    world.spawn_at(Dummy::TYPE, 120, 64);
    world.game.sum = world.game.sum * 31 + world.var(NEW, 6);
    world.spawn_in(Drop::TYPE, 5, 1);
    world.set_camera_box([Word(96), Word(128), Word(64), Word(160)]);
    world.game.sum = world.game.sum * 31
        + Word(world.spawn_window().left)
        + Word(world.spawn_window().top)
        + Word(world.spawn_window().width())
        + Word(world.spawn_window().height())
        + Word(world.recycle_distance());
    world.set_spawn_area_x(-48);
    world.set_spawn_area_y(-40);
    world.set_spawn_area_width(352);
    world.set_spawn_area_height(304);
    world.set_recycle_distance(Word::from(24).0);
    world.game.sum = world.game.sum * 31
        + world.level_number()
        + Word(world.map_size().x * 16)
        + Word(world.map_size().y)
        + world.is_faded_out();
}
