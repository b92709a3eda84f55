//! Integers of the odd widths that only LLVM's optimiser makes, tested in IR written for the purpose.

use std::process::Command;

use fastrand::Rng;
use telson_linker::{Link, MemoryMap};
use telson_toolchain::Program;
use telson_verify::ports::RESULT_PORT;
use telson_verify::{CYCLE_LIMIT, Machine};

use crate::scratch_file;

const WIDTHS: [u32; 11] = [1, 3, 12, 17, 24, 33, 48, 56, 65, 96, 120];
const CASES: usize = 12;

#[derive(Clone, Copy)]
struct Width(u32);

impl Width {
    fn wrap(self, value: u128) -> u128 {
        value & u128::MAX >> (128 - self.0)
    }

    fn signed(self, value: u128) -> i128 {
        (value << (128 - self.0)).cast_signed() >> (128 - self.0)
    }

    fn count(self, value: u128) -> u32 {
        (value % u128::from(self.0)) as u32
    }

    fn clamp(self, value: i128) -> u128 {
        value.clamp(-1 << (self.0 - 1), (1 << (self.0 - 1)) - 1).cast_unsigned()
    }

    fn operand(self, rng: &mut Rng) -> u128 {
        let choices = [0, 1, u128::MAX, 1 << (self.0 - 1), rng.u128(..), rng.u128(..), rng.u128(..) >> rng.u32(..128)];
        self.wrap(choices[rng.usize(..choices.len())])
    }
}

/// IR that makes `%r` from `%a`, `%b` and the count `%n`, all of type `T`, and what it should give.
type Operation = (&'static str, fn(Width, u128, u128) -> Option<u128>);

const OPERATIONS: &[Operation] = &[
    ("%r = add T %a, %b", |_, a, b| Some(a + b)),
    ("%r = sub T %a, %b", |_, a, b| Some(a.wrapping_sub(b))),
    ("%r = mul T %a, %b", |_, a, b| Some(a.wrapping_mul(b))),
    ("%r = udiv T %a, %b", |_, a, b| a.checked_div(b)),
    ("%r = srem T %a, %b", |w, a, b| (w.signed(b).abs() > 1).then(|| (w.signed(a) % w.signed(b)) as u128)),
    ("%r = sdiv T %a, %b", |w, a, b| (w.signed(b).abs() > 1).then(|| (w.signed(a) / w.signed(b)) as u128)),
    ("%r = shl T %a, %n", |w, a, b| Some(a << w.count(b))),
    ("%r = lshr T %a, %n", |w, a, b| Some(a >> w.count(b))),
    ("%r = ashr T %a, %n", |w, a, b| Some((w.signed(a) >> w.count(b)) as u128)),
    ("%c = icmp slt T %a, %b\n%r = select i1 %c, T %a, T %b", |w, a, b| Some(w.signed(a).min(w.signed(b)) as u128)),
    ("%x = sext T %a to i128\n%y = lshr i128 %x, 5\n%r = trunc i128 %y to T", |w, a, _| {
        Some((w.signed(a) >> 5) as u128)
    }),
    ("%r = call T @llvm.umax(T %a, T %b)", |_, a, b| Some(a.max(b))),
    ("%r = call T @llvm.abs(T %a, i1 0)", |w, a, _| Some(w.signed(a).unsigned_abs())),
    ("%r = call T @llvm.ctpop(T %a)", |_, a, _| Some(a.count_ones().into())),
    ("%r = call T @llvm.ctlz(T %a, i1 0)", |w, a, _| Some((a.leading_zeros() + w.0 - 128).into())),
    ("%r = call T @llvm.cttz(T %a, i1 0)", |w, a, _| Some(a.trailing_zeros().min(w.0).into())),
    ("%r = call T @llvm.bitreverse(T %a)", |w, a, _| Some(a.reverse_bits() >> (128 - w.0))),
    ("%r = call T @llvm.fshl(T %a, T %b, T %n)", |w, a, b| Some(a << w.count(b) | b >> (w.0 - w.count(b)))),
    ("%r = call T @llvm.fshr(T %a, T %b, T %n)", |w, a, b| Some(a << (w.0 - w.count(b)) | b >> w.count(b))),
    ("%r = call T @llvm.sadd.sat(T %a, T %b)", |w, a, b| Some(w.clamp(w.signed(a) + w.signed(b)))),
    ("%r = call T @llvm.usub.sat(T %a, T %b)", |_, a, b| Some(a.saturating_sub(b))),
    (
        "%p = call {T, i1} @llvm.smul.with.overflow(T %a, T %b)\n%c = extractvalue {T, i1} %p, 1\n%r = select i1 %c, T 1, T 0",
        |w, a, b| {
            Some(w.signed(a).checked_mul(w.signed(b)).is_none_or(|product| w.signed(product as u128) != product).into())
        },
    ),
    ("store T %a, ptr ODD, align 1\n%r = load volatile T, ptr ODD, align 1", |_, a, _| Some(a)),
    ("store T %a, ptr @memory, align 2\n%r = load volatile T, ptr @memory, align 1", |_, a, _| Some(a)),
];

#[test]
fn every_operation_is_exact_at_every_width() {
    let (mut rng, mut functions, mut calls, mut cases) =
        (Rng::with_seed(68000), String::new(), String::new(), Vec::new());
    for width in WIDTHS.map(Width) {
        // These widths would divide with `compiler_builtins`, which the corpus tests.
        let is_available =
            |code: &str| !(33..=64).contains(&width.0) || !["div", "rem", "fsh"].iter().any(|name| code.contains(name));
        for (index, (code, expected)) in OPERATIONS.iter().enumerate().filter(|(_, (code, _))| is_available(code)) {
            let (ty, name) = (format!("i{}", width.0), format!("@test.{}.{index}", width.0));
            functions +=
                &function(&name, &code.replace("ODD", "getelementptr (i8, ptr @memory, i32 1)")).replace('T', &ty);
            for _ in 0..CASES {
                let (a, b) = (width.operand(&mut rng), width.operand(&mut rng));
                let Some(result) = expected(width, a, b) else { continue };
                let operands = [a, b, width.count(b).into(), width.wrap(result)].map(|value| format!("{ty} {value}"));
                calls += &format!("call void {name}({}, i32 {})\n", operands.join(", "), cases.len());
                cases.push(format!("{code} with a, b, n and r = {operands:?}"));
            }
        }
    }
    let finish = format!("call void @report(i32 {})\nret void", cases.len());
    let reported = run(&format!("{functions}define void @__m68k_rt_main() {{\n{calls}{finish}\n}}\n"), "widths");
    assert_eq!(cases.get(reported as usize), None);
}

/// A 68000 takes a count modulo 64, so the right answers show that GCC was never given one that C leaves undefined.
#[test]
fn a_shift_by_the_width_or_more_is_taken_modulo_that_of_its_c_type() {
    for (ty, shift, value, count, expected) in [
        ("i32", "shl", 1_u64, 33, 2_u32),
        ("i32", "lshr", 12, 34, 3),
        ("i16", "ashr", 12, 33, 6),
        ("i64", "shl", 1, 67, 8),
    ] {
        let reported = run(
            &format!(
                "define void @__m68k_rt_main() {{
                store volatile {ty} {count}, ptr @memory, align 2
                %count = load volatile {ty}, ptr @memory, align 2
                %shifted = {shift} {ty} {value}, %count
                %frozen = freeze {ty} %shifted
                %wide = zext {ty} %frozen to i96
                %result = trunc i96 %wide to i32
                call void @report(i32 %result)
                ret void
            }}\n"
            ),
            "shifts",
        );
        assert_eq!(reported, expected, "{shift} {ty} {value}, {count}");
    }
}

/// A function that reports its case's number if `code` gives the wrong result.
fn function(name: &str, code: &str) -> String {
    format!(
        "define internal void {name}(T %a, T %b, T %n, T %expected, i32 %case) {{
            {code}
            %is_right = icmp eq T %r, %expected
            br i1 %is_right, label %done, label %wrong
        wrong:
            call void @report(i32 %case)
            br label %done
        done:
            ret void
        }}\n"
    )
}

fn run(program: &str, folder: &str) -> u32 {
    let support = format!(
        "@memory = global [20 x i8] zeroinitializer, align 2
        define void @__m68k_rt_start_machine() {{ ret void }}
        define void @__m68k_rt_handle_exception() {{ call void @report(i32 0) ret void }}
        define void @report(i32 %n) {{ store volatile i32 %n, ptr inttoptr (i32 {RESULT_PORT} to ptr) ret void }}\n"
    );
    let input = scratch_file(&format!("{folder}/program.ll"), &(support + program));
    let sysroot = Command::new("rustc").arg("--print=sysroot").output().unwrap().stdout;
    let link = Link {
        own_sources: None,
        output: input.with_file_name("linked.elf"),
        input: input.clone(),
        memory_map: MemoryMap::BARE,
        sysroot: String::from_utf8(sysroot).unwrap().trim().into(),
    };
    link.run(input.parent().unwrap()).unwrap_or_else(|error| panic!("{error}"));
    Machine::new(Program::read(&link.output).unwrap()).run(0, CYCLE_LIMIT).unwrap().result
}
