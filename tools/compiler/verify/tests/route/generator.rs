//! Random programs that mix every integer type, with branches, loops, calls and packed memory.
//!
//! Nothing in them can panic, and nothing depends on the size of a pointer or the order of bytes.

use fastrand::Rng;

/// The 68000's own widths come up most often.
const TYPES: [&str; 14] =
    ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "u128", "i128", "u16", "i16", "u32", "i32"];
const STATEMENTS: usize = 10;
const DEPTH: u32 = 3;

/// The source of a program. Variable `vN` and field `fN` have the type `TYPES[N]`.
pub fn program(seed: u64) -> String {
    let mut generator = Generator(Rng::with_seed(seed));
    let mut each = |line: &mut dyn FnMut(&mut Generator, usize, &str) -> String| -> String {
        TYPES.iter().enumerate().map(|(n, ty)| line(&mut generator, n, ty)).collect()
    };
    let fields = each(&mut |_, n, ty| format!("f{n}: {ty}, "));
    let variables = each(&mut |generator, n, ty| format!("let mut v{n} = black_box({});\n", generator.constant(ty)));
    let digest = each(&mut |_, n, _| format!("hash = mix(hash, (v{n} ^ packed.f{n}) as u128);\n"));
    let body: String = (0..STATEMENTS).map(|_| generator.statement(2)).collect();
    format!(
        "#![allow(unused, unconditional_panic, arithmetic_overflow)]
use core::hint::black_box;
#[derive(Default)] #[repr(C, packed)] struct Packed {{ odd: u8, {fields} }}
#[inline(never)] fn exchange<A, B>(a: A, b: B) -> (B, A) {{ black_box((b, a)) }}
#[inline(never)] fn mix(hash: u32, x: u128) -> u32 {{
hash.rotate_left(5).wrapping_add(x as u32 ^ (x >> 32) as u32 ^ (x >> 67) as u32 ^ (x >> 96) as u32) }}
pub fn check() -> u32 {{
let (mut hash, mut packed, mut table) = (0, black_box(Packed::default()), black_box([0x1234_5678_u32; 8]));
{variables}for _ in 0..black_box(12) {{\n{body}black_box(&mut packed);\n{digest}}}
table.iter().fold(hash, |hash, &x| mix(hash, x.into()))\n}}\n"
    )
}

struct Generator(Rng);

impl Generator {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.usize(..choices.len())]
    }

    fn statement(&mut self, depth: u32) -> String {
        let n = self.0.usize(..TYPES.len());
        let value = self.expression(TYPES[n], DEPTH);
        let mut inner = || self.statement(depth.saturating_sub(1));
        let [first, second, third] = if depth > 0 { [inner(), inner(), inner()] } else { Default::default() };
        match self.0.u8(..if depth > 0 { 10 } else { 7 }) {
            0 => format!("packed.f{n} = {value};\n"),
            1 => format!("table[{} as usize % 8] = {value} as u32;\n", self.expression("u8", 1)),
            2 => format!("v{n} = exchange({}, {value}).0;\n", self.any_expression(1)),
            3..7 => format!("v{n} = v{n}.wrapping_add({value});\n"),
            7 => format!("if {} {{\n{first}}} else {{\n{second}}}\n", self.condition(2)),
            8 => format!("for _ in 0..{value} as u8 % 4 {{\n{first}if {} {{ break }}\n{second}}}\n", self.condition(1)),
            _ => format!(
                "match {value} & 7 {{ 0 | 5 => {{\n{first}}} 1 => {{\n{second}}} 3 => {{\n{third}}} _ => {{}} }}\n"
            ),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let ty = self.pick(&TYPES);
        let (a, b) = (self.expression(ty, depth), self.expression(ty, depth));
        let comparison = format!("{a} {} {b}", self.pick(&["<", "<=", ">", ">=", "==", "!="]));
        match self.0.u8(..4) {
            0 => format!("({comparison}) {} ({})", self.pick(&["&", "|", "^", "&&", "||"]), self.condition(0)),
            1 => format!("{a}.overflowing_{}({b}).1", self.pick(&["add", "sub", "mul"])),
            _ => comparison,
        }
    }

    fn any_expression(&mut self, depth: u32) -> String {
        let ty = self.pick(&TYPES);
        self.expression(ty, depth)
    }

    fn expression(&mut self, ty: &str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let (a, b) = (self.expression(ty, depth), self.expression(ty, depth));
        let bits: u32 = ty[1..].parse().unwrap();
        match self.0.u8(..16) {
            0 | 1 => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            2..5 => format!("{a}.wrapping_{}({b})", self.pick(&["add", "sub", "mul", "mul"])),
            5 => format!("{a}.{}({b})", self.pick(&["min", "max", "saturating_add", "saturating_sub"])),
            6 => format!("{a}.checked_{}({b}).unwrap_or(3)", self.pick(&["div", "rem", "mul"])),
            7 => format!("({a} {} {})", self.pick(&["<<", ">>"]), self.0.u32(..bits)),
            8 => format!("({a} >> {})", self.0.u32(..bits / 8) * 8),
            9 => format!(
                "{a}.{}({b} as u32)",
                self.pick(&["wrapping_shl", "wrapping_shr", "rotate_left", "rotate_right"])
            ),
            10 => format!("{a}.{}()", self.pick(&["wrapping_neg", "swap_bytes", "reverse_bits"])),
            11 => format!("({a}.{}() as {ty})", self.pick(&["count_ones", "leading_zeros", "trailing_zeros"])),
            12 => format!("(if {} {{ {a} }} else {{ {b} }})", self.condition(depth)),
            _ => format!("({} as {ty})", self.any_expression(depth)),
        }
    }

    fn leaf(&mut self, ty: &str) -> String {
        let n = self.0.usize(..TYPES.len());
        match self.0.u8(..8) {
            0 | 1 => self.constant(ty),
            2 => format!("(packed.f{n} as {ty})"),
            3 => format!("(table[v{n} as usize % 8] as {ty})"),
            _ => format!("(v{n} as {ty})"),
        }
    }

    /// Small numbers and those next to a power of two are as likely as any other.
    fn constant(&mut self, ty: &str) -> String {
        let bits: u32 = ty[1..].parse().unwrap();
        let value = match self.0.u8(..3) {
            0 => self.0.i128(-20..300).cast_unsigned(),
            1 => (1u128 << self.0.u32(..bits)).wrapping_add_signed(self.0.i128(-1..=1)),
            _ => self.0.u128(..),
        };
        format!("({value:#x}_u128 as {ty})")
    }
}
