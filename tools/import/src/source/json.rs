//! Scorpion's JSON, in which a key may be missing, a number may be a string, and "none" is nothing.

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a Value);

impl<'a> Json<'a> {
    pub fn at(self, key: &str) -> Self {
        Self(&self.0[key])
    }

    /// The value as it would be typed. Empty if there is none.
    pub fn typed(self) -> String {
        match self.0 {
            Value::String(text) => text.clone(),
            Value::Number(_) | Value::Bool(_) => self.0.to_string(),
            _ => String::new(),
        }
    }

    pub fn text(self, key: &str) -> String {
        self.at(key).typed().trim().to_owned()
    }

    /// A reference to something else, in small letters.
    pub fn name(self, key: &str) -> Option<String> {
        reference(&self.text(key))
    }

    pub fn number(self, key: &str) -> Option<f64> {
        number(&self.text(key))
    }

    /// A number of pixels or frames, or zero.
    pub fn whole(self, key: &str) -> i16 {
        self.number(key).unwrap_or(0.0) as i16
    }

    pub fn choice(self, key: &str) -> Option<bool> {
        self.text(key).to_lowercase().parse().ok()
    }

    pub fn flag(self, key: &str) -> bool {
        self.choice(key) == Some(true)
    }

    pub fn list(self, key: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.0[key].as_array().into_iter().flatten().map(Json)
    }

    /// The entry of an object whose keys are names, in any case.
    pub fn entry(self, name: &str) -> Self {
        let mut entries = self.0.as_object().into_iter().flatten();
        Self(entries.find(|(key, _)| key.to_lowercase() == name).map_or(&Value::Null, |(_, value)| value))
    }

    /// `X`, `Y`, `Width` and `Height`, unless the box is empty.
    pub fn area(self, key: &str) -> Option<[i16; 4]> {
        let area = ["X", "Y", "Width", "Height"].map(|part| self.at(key).whole(part).clamp(-4096, 4096));
        (area[2] > 0 && area[3] > 0).then_some(area)
    }
}

pub fn reference(text: &str) -> Option<String> {
    Some(text.trim().to_lowercase()).filter(|name| !["", "none"].contains(&name.as_str()))
}

/// Some editors' machines write a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
