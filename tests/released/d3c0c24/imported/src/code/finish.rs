//! From code/finish.codeblock.

use super::*;

pub fn finish(world: &mut World<Workshop>) {
    world.camera.follow(&[Side::Top]);
    world.set_controller(PLAYER, 2);
    world.select_player(2);
    world.game.sum = world.game.sum * 31 + world.x(PLAYER) + world.y(PLAYER) + world.controller(PLAYER);
    world.game.got = world.count_blocks(block::CRATE);
    world.game.sum = world.game.sum * 31 + world.game.got;
    library::destroy_all_blocks(world);
    world.game.got = world.count_blocks(block::CRATE);
    world.game.sum = world.game.sum * 31 + world.game.got;
    if world.game.coins == 0 {
        return library::quit(world);
    }
    world.game.visits += 1;
    world.game.best = world.game.coins;
    world.game.total = world.game.big + Long::from(world.game.sum);
    world.stop_for(async |script| {
        save::write(script).await;
        script.with(|world| world.sound.stop_music());
        let text = script.with(|world| {
            format!(
                "{}: sum {}, saved {}, coins {}, woken {}, ran {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}",
                world.game.name,
                world.game.sum,
                world.game.saved,
                world.game.coins,
                world.game.woken,
                world.game.landings,
                world.game.attacks,
                world.game.volleys,
                world.game.cues,
                world.game.swings,
                world.game.letters,
                world.game.entries,
                world.game.exits,
                world.game.releases,
                world.game.raps,
                world.game.blows,
                world.game.drills,
                world.game.tocks,
                world.game.crates,
                world.game.beats,
                world.game.wraps,
                world.game.shots,
                world.game.bumps
            )
        });
        script.say(&text).await;
        script.quit(&text).await;
    });
}
