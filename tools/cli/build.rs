//! `include_dir!` does not notice files that are added to the template.

fn main() {
    println!("cargo::rerun-if-changed=template/assets\ncargo::rerun-if-changed=template/src");

    // The converters use the HALs' types. The rest of a HAL never runs here, and names what only a console has.
    // Other systems' linkers drop that code before they look for the names.
    match ["OS", "ENV"].map(|part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default()) {
        [system, abi] if system == "windows" && abi == "msvc" => println!("cargo::rustc-link-arg=/FORCE:UNRESOLVED"),
        [system, _] if system == "windows" => println!("cargo::rustc-link-arg=-Wl,--noinhibit-exec"),
        _ => {}
    }
}
