//! Writes a machine's tables as Rust, for a launcher that calls the HAL's crate `hal`.

use databake::{Bake, CrateEnv};
pub use databake::{TokenStream, quote};

/// The constant expression for a value.
pub fn value(value: &impl Bake) -> TokenStream {
    value.bake(&CrateEnv::default())
}

/// That for a reference to a table.
pub fn table(items: &[impl Bake]) -> TokenStream {
    value(&items)
}

/// The names and contents of a module with the static `GRAPHICS`, and of the file beside it that has its `words`.
/// Those would compile slowly as Rust, so `tables` has every field but that one.
pub fn graphics_files(tables: &impl Bake, words: &[u16]) -> [(&'static str, Vec<u8>); 2] {
    const WORDS_FILE: &str = "graphics.bin";
    let tables = value(tables);
    let source = quote! {
        const TABLES: hal::Art = #tables;
        pub static GRAPHICS: hal::Art = hal::Art { words: hal::include_words!(#WORDS_FILE), ..TABLES };
    };
    [
        ("graphics.rs", source.to_string().into()),
        (WORDS_FILE, words.iter().flat_map(|word| word.to_be_bytes()).collect()),
    ]
}
