//! Finds the function at an address.

use std::ops::Range;

use telson_toolchain::Program;

/// A program's functions, in the order of their addresses.
pub struct Functions(Vec<(Range<u32>, String)>);

impl Functions {
    pub fn of(program: &Program) -> Self {
        let mut all: Vec<_> = program.functions().map(|(code, path)| (code, without_modules(path))).collect();
        all.sort_by_key(|(code, _)| code.start);
        Self(all)
    }

    /// An address in none of them has the number after the last.
    pub fn number_at(&self, address: u32) -> usize {
        let last_before = self.0.partition_point(|(code, _)| code.start <= address).checked_sub(1);
        last_before.filter(|&number| self.0[number].0.contains(&address)).unwrap_or(self.0.len())
    }

    /// By number.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, name)| name.as_str()).chain(["the machine's firmware"])
    }
}

/// Leaves out the modules that types are in. Those of a plain function are all that says whose it is.
fn without_modules(path: &str) -> String {
    let is_in_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
    let shortened = |part: &str| {
        let first_type = part.match_indices("::").find(|(place, _)| part[place + 2..].starts_with(char::is_uppercase));
        first_type.map_or(part, |(place, _)| &part[place + 2..]).to_owned()
    };
    path.split_inclusive(|character| !is_in_path(character)).map(shortened).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_lose_their_modules_and_functions_keep_them() {
        assert_eq!(
            without_modules("<telson::actor::me::Me<crowd::Walker>>::look_for_ground::<a::b::C>"),
            "<Me<Walker>>::look_for_ground::<C>"
        );
        assert_eq!(without_modules("telson_megadrive::dma::upload"), "telson_megadrive::dma::upload");
    }
}
