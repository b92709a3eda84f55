//! `Result`, `?` and conversions between error types.

use core::hint::black_box;
use core::num::{ParseIntError, TryFromIntError};

enum Fault {
    Syntax(ParseIntError),
    Range,
    Missing(u8),
}

impl From<ParseIntError> for Fault {
    fn from(error: ParseIntError) -> Self {
        Self::Syntax(error)
    }
}

impl From<TryFromIntError> for Fault {
    fn from(_: TryFromIntError) -> Self {
        Self::Range
    }
}

fn span(text: &str) -> Result<u16, Fault> {
    let (start, end) = text.split_once('-').ok_or(Fault::Missing(text.len() as u8))?;
    Ok(u16::try_from(end.parse::<i64>()? - start.trim().parse::<i64>()?)?)
}

pub fn check() -> u32 {
    black_box(["60-300", " 5-6", "9-2", "x-1", "12", "1-99999999999999999999", "-"]).into_iter().fold(
        0,
        |hash: u32, text| {
            hash.rotate_left(5)
                ^ match span(text) {
                    Ok(frames) => frames.into(),
                    Err(Fault::Syntax(error)) => 1000 + *error.kind() as u32,
                    Err(Fault::Range) => 2000,
                    Err(Fault::Missing(length)) => 3000 + u32::from(length),
                }
        },
    )
}
