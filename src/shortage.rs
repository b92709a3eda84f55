//! Running out of room: refused, counted and logged.

use core::fmt;

/// Something did not fit, and nothing has changed.
///
/// ```
/// # woods::game!();
/// fn drop_acorn(world: &mut World<Woods>, from: Point) -> Result<(), Full> {
///     world.spawn(Acorn, from)?;
///     world.sound.play_effect(effect::JUMP);
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Full {
    /// The active pool: `pools.active` in `telson.toml`.
    Active,
    /// The dormant pool: `pools.dormant`.
    Dormant,
    /// The cells whose block differs from the map's: `pools.changed_blocks`.
    ChangedBlocks,
    /// One tick's [strikes](crate::Me::strike), which number at most as many as the active pool holds.
    Strikes,
}

impl Full {
    const fn description(self) -> &'static str {
        match self {
            Self::Active => "no room for an active actor: raise pools.active",
            Self::Dormant => "no room for a dormant actor: raise pools.dormant",
            Self::ChangedBlocks => "no room for a changed block: raise pools.changed_blocks",
            Self::Strikes => "no room for a strike: raise pools.active",
        }
    }
}

impl fmt::Display for Full {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.description())
    }
}

impl core::error::Error for Full {}

/// How often each pool has been too small since the game started.
///
/// ```
/// # woods::game!();
/// fn has_lost_a_block(world: &World<Woods>) -> bool {
///     world.shortages.of(Full::ChangedBlocks) != 0
/// }
/// ```
#[derive(Debug, Default, Hash)]
pub struct Shortages([u16; 4]);

impl Shortages {
    /// The count for one pool. It stops at 65,535.
    pub fn of(&self, pool: Full) -> u16 {
        self.0[pool as usize]
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn count(&mut self, pool: Full) -> Full {
        let count = &mut self.0[pool as usize];
        *count = count.saturating_add(1);
        // A shortage can recur on every tick, and a line each time would slow the game.
        if count.is_power_of_two() {
            crate::warn!("{} ({} so far)", pool.description(), *count);
        }
        pool
    }
}
