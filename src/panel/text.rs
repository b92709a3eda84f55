//! Text that a game puts together as it runs.

use alloc::string::String;
use core::fmt;
use core::ops::Deref;

use serde::{Deserialize, Serialize};

/// A string on the heap that an [element](crate::Element::string) can show, and redraw when it changes.
///
/// ```
/// # use telson::*;
/// let mut name = Text::from("AAA");
/// name.set(format!("{}B", &name[..2]));
/// assert_eq!(&*name, "AAB");
/// ```
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Text {
    string: String,
    /// Saves comparing the characters on every frame.
    revision: u16,
}

impl Text {
    /// Replaces it.
    pub fn set(&mut self, text: impl Into<String>) {
        (self.string, self.revision) = (text.into(), self.revision.wrapping_add(1));
    }

    /// A number that changes when it does, or when another text takes its place.
    pub(super) fn key(&self) -> usize {
        self.string.as_ptr().addr() ^ usize::from(self.revision).rotate_right(16)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        String::from(text).into()
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        Self { string, revision: 0 }
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.string
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self)
    }
}
