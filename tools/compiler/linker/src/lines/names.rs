//! Names that are short enough to read in a backtrace, and to type.

/// A function's path, without generic arguments and traits.
pub fn plain(symbol: &str) -> String {
    simplified(&format!("{:#}", rustc_demangle::demangle(symbol)))
}

fn simplified(path: &str) -> String {
    // A method's path starts with its type in brackets, and any trait follows the type.
    let (mut plain, mut depth, mut is_trait) = (String::new(), -i32::from(path.starts_with('<')), false);
    let path = path.replace("->", "");
    for (place, character) in path.char_indices() {
        match character {
            '<' => depth += 1,
            '>' if depth == 0 => is_trait = false,
            '>' => depth -= 1,
            _ if depth > 0 || is_trait => {}
            _ if path[place..].starts_with(" as ") => is_trait = true,
            _ => plain.push(character),
        }
    }
    plain.replace("::::", "::").trim_end_matches(':').into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn generic_arguments_and_traits_are_left_out() {
        for (path, plain) in [
            ("garden::start", "garden::start"),
            ("<garden::Snail as telson::Actor<a::B>>::on_tick", "garden::Snail::on_tick"),
            ("<telson::Me<garden::Snail>>::seek::<fn() -> u8>::{closure#0}", "telson::Me::seek::{closure#0}"),
            ("telson::spawn::<<a::B as c::D>::E>", "telson::spawn"),
        ] {
            assert_eq!(super::simplified(path), plain);
        }
    }
}
