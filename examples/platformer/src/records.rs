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

/// True if another save is in the way.
pub async fn save_if_beaten(script: Script<Platformer>) -> bool {
    let (coins, best) = script.game(|game| (game.coins, game.records.most_coins));
    if coins <= best {
        return false;
    }
    let records = Records { most_coins: coins };
    let outcome = script.save(&records).await;
    script.game(|game| (game.records, game.notice) = (records, notice(outcome)));
    outcome == Err(SaveError::Occupied)
}

pub async fn overwrite(script: Script<Platformer>) {
    let outcome = script.overwrite_save(&script.game(|game| game.records)).await;
    script.game(|game| game.notice = notice(outcome));
}

fn notice(outcome: Result<(), SaveError>) -> &'static str {
    outcome.map_or_else(SaveError::message, |()| "NEW RECORD SAVED")
}
