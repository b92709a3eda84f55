//! Runs one of the program's checks, on the host or on the bare machine.

#![cfg_attr(target_arch = "m68k", no_main)]

const CHECKS: &[fn() -> u32] = include!("checks.rs");

#[cfg(not(target_arch = "m68k"))]
extern crate std;

#[cfg(not(target_arch = "m68k"))]
fn main() {
    let index: usize = std::env::args().nth(1).and_then(|text| text.parse().ok()).expect("the number of a check");
    std::println!("{}", CHECKS[index]());
}

#[cfg(target_arch = "m68k")]
mod bare {
    use volatile_register::{RO, WO};

    include!("ports.rs");

    struct Bare;

    m68k_rt::machine!(Bare);

    impl m68k_rt::Machine for Bare {
        fn start() {}

        fn send(character: u8) {
            // SAFETY: the machine has this port.
            unsafe { (*(TEXT_PORT as *const WO<u8>)).write(character) }
        }

        fn end_line() {
            Self::send(b'\n');
        }

        fn prepare_for_crash() {}

        fn show_crash(_: &m68k_rt::crash::Screen) {}
    }

    #[m68k_rt::entry]
    fn main() -> ! {
        // SAFETY: the machine has these ports.
        unsafe {
            let index = (*(CHECK_PORT as *const RO<u16>)).read();
            let check = core::hint::black_box(super::CHECKS)[usize::from(index)];
            (*(RESULT_PORT as *const WO<u32>)).write(check());
        }
        loop {}
    }
}
