//! The numbered steps of a frame, as `telson run --trace` reports them.

use core::fmt;

const PHASES: [&str; 4] = ["render ", "play ", "vblank ", "render vblank."];

/// A step of the frame. It displays as its phase and number, such as `play 6.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(u16);

/// Steps, each with a few words on what it does.
pub type NamedSteps = &'static [(Step, &'static str)];

/// Defines a phase's steps: a constant for each, and their table `STEPS`, which only the tools read.
#[doc(hidden)]
#[macro_export]
macro_rules! __name_steps {
    ($phase:ident: $($number:literal $(part $part:literal)? => $name:ident, $words:literal;)*) => {
        $(
            #[doc = $words]
            pub const $name: $crate::trace::Step = $crate::trace::Step::$phase($number)$(.part($part))?;
        )*

        /// Every step in this module.
        pub const STEPS: $crate::trace::NamedSteps = &[$(($name, $words)),*];
    };
}

impl Step {
    const fn new(phase: u16, number: u8) -> Self {
        Self(phase << 12 | (number as u16) << 4)
    }

    /// A step of the render cycle.
    pub const fn render(number: u8) -> Self {
        Self::new(0, number)
    }

    /// A step of the play cycle.
    pub const fn play(number: u8) -> Self {
        Self::new(1, number)
    }

    /// A step of the machine's vertical blank.
    pub const fn vblank(number: u8) -> Self {
        Self::new(2, number)
    }

    /// This step of the vertical blank, when the planned order runs it in the render cycle.
    pub const fn moved_to_render(self) -> Self {
        Self(self.0 | Self::new(3, 0).0)
    }

    /// A numbered part of this step, from 1 to 15.
    pub const fn part(self, number: u8) -> Self {
        Self(self.0 | number as u16)
    }

    /// The step as a word, for sending to the host.
    pub const fn code(self) -> u16 {
        self.0
    }

    /// The step that [`code`](Self::code) gave this word for.
    pub const fn from_code(code: u16) -> Self {
        Self(code)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", PHASES[usize::from(self.0 >> 12 & 3)], self.0 >> 4 & 0xff)?;
        match self.0 & 15 {
            0 => Ok(()),
            part => write!(formatter, ".{part}"),
        }
    }
}
