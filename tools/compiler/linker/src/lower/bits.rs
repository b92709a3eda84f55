//! Counting, reversing and rotating the bits of an integer of any width.
//!
//! Each operand is repeated in the result, so it should be a variable or a constant.

use super::int::Int;
use super::int::Sign::Unsigned;

/// Calls a function of `prelude.h` on one word.
fn apply(function: &str, word: &Int) -> Int {
    Int::new(32, format!("{function}({word})"))
}

fn number(value: u32) -> Int {
    Int::constant(32, value)
}

pub fn count_ones(value: &Int) -> Int {
    value.words().iter().fold(number(0), |sum, word| sum.add(&apply("count_ones", word))).resize(value.bits)
}

pub fn leading_zeros(value: &Int) -> Int {
    let count = value.words().iter().zip(1..).fold(number(value.bits), |count_if_zero, (word, words_so_far)| {
        let above = number(value.bits.wrapping_sub(32 * words_so_far));
        word.is_zero().select(&count_if_zero, &apply("leading_zeros", word).add(&above))
    });
    count.resize(value.bits)
}

pub fn trailing_zeros(value: &Int) -> Int {
    let count = value.words().iter().enumerate().rfold(number(value.bits), |count_if_zero, (index, word)| {
        word.is_zero().select(&count_if_zero, &apply("trailing_zeros", word).add(&number(32 * index as u32)))
    });
    count.resize(value.bits)
}

pub fn swap_bytes(value: &Int) -> Int {
    if value.bits == 16 { funnel_left(value, value, &Int::constant(16, 8)) } else { mirror("swap_bytes", value) }
}

pub fn reverse_bits(value: &Int) -> Int {
    mirror("reverse_bits", value)
}

/// Applies `function` to each word, and reverses their order.
fn mirror(function: &str, value: &Int) -> Int {
    let words: Vec<_> = value.words().iter().rev().map(|word| apply(function, word)).collect();
    let padded = value.bits.next_multiple_of(32);
    Int::from_words(padded, &words).shift_right(Unsigned, &number(padded - value.bits)).resize(value.bits)
}

/// The top half of `high` and `low` together, shifted left. GCC knows a rotation in this form.
pub fn funnel_left(high: &Int, low: &Int, count: &Int) -> Int {
    let (count, rest) = funnel_counts(count);
    let joined = high.shift_left(&count).or(&low.shift_right(Unsigned, &rest));
    if is_rotation(high, low) { joined } else { count.is_zero().select(high, &joined) }
}

/// The bottom half of `high` and `low` together, shifted right.
pub fn funnel_right(high: &Int, low: &Int, count: &Int) -> Int {
    let (count, rest) = funnel_counts(count);
    let joined = low.shift_right(Unsigned, &count).or(&high.shift_left(&rest));
    if is_rotation(high, low) { joined } else { count.is_zero().select(low, &joined) }
}

fn is_rotation(high: &Int, low: &Int) -> bool {
    high.to_string() == low.to_string()
}

/// The count, and the width less the count, both modulo the width.
fn funnel_counts(count: &Int) -> (Int, Int) {
    let bits = count.bits;
    if bits.is_power_of_two() {
        let (count, mask) = (count.resize(32), number(bits - 1));
        return (count.and(&mask), number(0).subtract(&count).and(&mask));
    }
    let count = count.remainder(Unsigned, &Int::constant(bits, bits)).resize(32);
    let rest = number(bits).subtract(&count).remainder(Unsigned, &number(bits));
    (count, rest)
}
