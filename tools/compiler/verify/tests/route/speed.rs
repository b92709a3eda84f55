//! Rust runs at the speed of C. The emulator counts cycles, so the figures never vary.

use telson_toolchain::{GnuTools, Program};
use telson_verify::ports::{CHECK_PORT, RESULT_PORT};
use telson_verify::{CYCLE_LIMIT, Machine, Package, Profile};

use crate::{scratch_file, test_data, toolchain};

const LOOPS: [&str; 3] = ["actor_update", "sprite_list", "box_tests"];

#[test]
fn engine_loops_are_within_a_tenth_of_their_c_twins() {
    let package = Package::new(&test_data("speed/loops.rs"), &LOOPS, Profile::Game).unwrap();
    let machines = [package.build_for_68000(&toolchain()).unwrap(), build_twins()];
    let ratios = [0, 1, 2].map(|check| {
        let [rust, c] = machines.each_ref().map(|machine| machine.run(check, CYCLE_LIMIT).unwrap());
        let (name, ratio) = (LOOPS[usize::from(check)], rust.cycles as f64 / c.cycles as f64);
        println!("{name}: Rust {} cycles, C {} cycles, ratio {ratio:.2}", rust.cycles, c.cycles);
        assert!(rust.result == c.result && c.result > 0, "{name}: Rust gave {}, and C {}", rust.result, c.result);
        ratio
    });
    assert!(ratios.iter().all(|&ratio| ratio <= 1.1), "{ratios:?}");
}

fn build_twins() -> Machine {
    let elf = scratch_file("twins.elf", "");
    let mut gcc = GnuTools::find().unwrap().command("gcc");
    gcc.current_dir(test_data("../../../../linker")).arg(test_data("speed/loops.c")).arg("-o").arg(&elf);
    gcc.args(["../hal/m68k-rt/asm/start.s", "../hal/m68k-rt/asm/exceptions.s"]);
    gcc.args(["-m68000", "-O2", "-fomit-frame-pointer", "-ffreestanding", "-fno-pic", "-nostdlib", "-static"]);
    gcc.args([format!("-DCHECK_PORT={CHECK_PORT}"), format!("-DRESULT_PORT={RESULT_PORT}")]);
    gcc.args(["-Wl,--defsym=__stack_needed=4096,--script=bare.ld,--build-id=none,-z,noexecstack"]);
    assert!(gcc.status().unwrap().success());
    Machine::new(Program::read(&elf).unwrap())
}
