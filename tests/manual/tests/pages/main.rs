//! What the manual says besides its Rust examples.

mod links;
mod listings;
#[path = "../../build/page.rs"]
mod page;
