//! A measurement, and how it compares with a recorded one.

use std::fmt;

use serde::{Deserialize, Serialize};
use telson_machine_megadrive::MEGA_DRIVE;

pub const CYCLES: &str = "cycles";
/// The names of the figures that are drawn as bars start so.
pub const CHARTED: &str = "crowd frame";
const ALLOWED_PERCENT: u32 = 3;
/// The characters in the bar of a whole frame.
const CHART_WIDTH: u32 = 32;

#[derive(Serialize, Deserialize)]
pub struct Figure {
    name: String,
    value: u32,
    unit: String,
}

impl Figure {
    pub fn new(name: impl Into<String>, value: u32, unit: &str) -> Self {
        Self { name: name.into(), value, unit: unit.into() }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:<40}{:>8} {}", self.name, self.value, self.unit)?;
        let frame = MEGA_DRIVE.profiling.frame_cycles;
        if self.unit == CYCLES {
            write!(formatter, " {:5.1}%", 100.0 * f64::from(self.value) / f64::from(frame))?;
        }
        if self.name.starts_with(CHARTED) {
            let bar = "#".repeat((self.value * CHART_WIDTH).div_ceil(frame) as usize);
            write!(formatter, " |{bar:0$}|", CHART_WIDTH as usize)?;
        }
        Ok(())
    }
}

/// A line for each count of cycles that has grown too much, or has no record.
pub fn setbacks(measured: &[Figure], recorded: &[Figure]) -> Vec<String> {
    let setback = |Figure { name, value, .. }: &Figure| match recorded.iter().find(|record| record.name == *name) {
        Some(record) if 100 * u64::from(*value) <= u64::from(100 + ALLOWED_PERCENT) * u64::from(record.value) => None,
        Some(record) => Some(format!("{name}: {value} cycles, against {}", record.value)),
        None => Some(format!("{name}: {value} cycles, and no record")),
    };
    measured.iter().filter(|figure| figure.unit == CYCLES).filter_map(setback).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cycles_over_three_percent_worse_are_setbacks() {
        let figures = |values: [u32; 4]| {
            let rows = [("a", CYCLES), ("b", CYCLES), ("c", CYCLES), ("d", "ms")].into_iter().zip(values);
            Vec::from_iter(rows.map(|((name, unit), value)| Figure::new(name, value, unit)))
        };
        let measured = figures([1030, 1031, 500, 9000]);
        assert_eq!(setbacks(&measured, &figures([1000; 4])), ["b: 1031 cycles, against 1000"]);
        assert_eq!(setbacks(&measured[..1], &[]), ["a: 1030 cycles, and no record"]);
    }
}
