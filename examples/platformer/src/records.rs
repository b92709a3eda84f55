//! The high score, which outlasts the power.

use serde::{Deserialize, Serialize};
use telson::{Save, SaveError, Script};

use crate::Platformer;

#[derive(Clone, Copy, Default, Hash, Serialize, Deserialize)]
pub struct Records {
    pub most_coins: u32,
}

impl Save for Records {
    const VERSION: u8 = 1;
}

pub async fn load(script: Script<Platformer>) {
    match script.load().await {
        Ok(records) => script.game(|game| game.records = records),
        Err(SaveError::Blank) => {}
        Err(error) => script.game(|game| game.notice = error.message()),
    }
}

pub async fn save_if_beaten(script: Script<Platformer>) {
    let (coins, best) = script.game(|game| (game.coins, game.records.most_coins));
    if coins > best {
        let records = Records { most_coins: coins };
        let notice = script.save(&records).await.map_or_else(SaveError::message, |()| "NEW RECORD SAVED");
        script.game(|game| (game.records, game.notice) = (records, notice));
    }
}
