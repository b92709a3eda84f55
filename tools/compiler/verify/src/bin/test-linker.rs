//! The linker for this package's tests, whose own executables belong to the test harness.

fn main() {
    telson_toolchain::serve_as_linker_if_asked();
}
