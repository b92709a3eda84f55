//! From code/rest.codeblock.

use super::*;

pub async fn rest(script: Script<Workshop>) {
    script.yield_on_level(10).await;
    script.with(|world| world.game.sum = world.game.sum * 31 + world.game.frame_countdown);
}
