//! The runtime and the emulators, tested together on `hal/m68k-rt/scenarios`.

/// Lists test functions. Those after `each` run once for every emulator.
macro_rules! tests {
    (each: [$($each:ident),*], once: [$($once:ident),*]) => {
        pub fn tests() -> Vec<libtest_mimic::Trial> {
            let mut trials = vec![$(crate::trial(stringify!($once), $once)),*];
            for &emulator in telson_machine_megadrive::MEGA_DRIVE.emulators {
                $(trials.push(crate::trial(format!("{}::{emulator}", stringify!($each)), move || $each(emulator)));)*
            }
            trials
        }
    };
}

mod colours;
mod crashes;
mod emulators;
mod runtime;
mod scenario;
mod twins;
mod window;

use libtest_mimic::{Arguments, Trial};

fn main() {
    telson_toolchain::serve_as_linker_if_asked();
    window::play_if_asked();
    let tests = [crashes::tests, emulators::tests, runtime::tests, twins::tests, window::tests]
        .into_iter()
        .flat_map(|tests| tests());
    libtest_mimic::run(&Arguments::from_args(), tests.collect()).exit();
}

fn trial(name: impl Into<String>, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}
