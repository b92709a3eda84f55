//! The saved game.

use crate::*;

#[derive(serde::Serialize, serde::Deserialize)]
struct SaveData {
    visits: Word,
    best: Word,
    total: Long,
    name: Text,
}

impl Save for SaveData {
    const VERSION: u8 = 1;
}

pub async fn write(script: Script<Workshop>) {
    let data = script.with(|world| SaveData {
        visits: world.game.visits,
        best: world.game.best,
        total: world.game.total,
        name: world.game.name.clone(),
    });
    let saved = script.save(&data).await.is_ok();
    script.with(|world| world.game.saved = if saved { TRUE } else { FALSE });
}

pub async fn read(script: Script<Workshop>) {
    let Ok(data) = script.load::<SaveData>().await else {
        return script.with(|world| world.game.loaded = FALSE);
    };
    script.with(|world| {
        world.game.visits = data.visits;
        world.game.best = data.best;
        world.game.total = data.total;
        world.game.name = data.name;
        world.game.loaded = TRUE;
    });
}
