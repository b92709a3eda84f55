//! From code/record.codeblock.

use super::*;

pub fn record(_world: &mut World<Workshop>) {}
