//! What the blocks do.

use crate::*;

pub fn player_overlap(block: Block) -> Option<Code<Workshop>> {
    match block {
        block::COIN => Some(code::collect),
        _ => None,
    }
}

pub fn player_entry(block: Block) -> Option<Code<Workshop>> {
    match block {
        block::CRATE => Some(code::smash),
        _ => None,
    }
}

pub fn player_hit(block: Block) -> Option<Code<Workshop>> {
    match block {
        block::CRATE | block::DARK | block::LAMP => Some(code::rapped),
        _ => None,
    }
}

pub fn projectile_entry(block: Block) -> Option<Code<Workshop>> {
    match block {
        block::CRATE => Some(|world| {
            world.set_block_collision(TRUE);
            library::destroy_block(world);
        }),
        _ => None,
    }
}

pub fn beat(block: Block) -> Option<Code<Workshop>> {
    match block {
        block::DARK => Some(code::relight),
        block::LAMP => Some(|world| world.put_block_here(block::DARK)),
        _ => None,
    }
}

pub fn tag_of(block: Word) -> Word {
    match Block(block.count()) {
        block::COIN => tag::TREASURE,
        _ => NONE,
    }
}
