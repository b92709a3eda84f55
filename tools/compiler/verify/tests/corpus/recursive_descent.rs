//! Mutually recursive functions that evaluate an expression.

use core::hint::black_box;
use core::iter::Peekable;
use core::str::Chars;

fn sum(input: &mut Peekable<Chars>) -> i32 {
    let mut total = product(input);
    while let Some(sign) = input.next_if(|next| "+-".contains(*next)) {
        total += product(input) * if sign == '+' { 1 } else { -1 };
    }
    total
}

fn product(input: &mut Peekable<Chars>) -> i32 {
    let mut total = atom(input);
    while let Some(operator) = input.next_if(|next| "*/".contains(*next)) {
        total = if operator == '*' { total * atom(input) } else { total / atom(input) };
    }
    total
}

fn atom(input: &mut Peekable<Chars>) -> i32 {
    if input.next_if_eq(&'(').is_some() {
        return (sum(input), input.next()).0;
    }
    core::iter::from_fn(|| input.next_if(char::is_ascii_digit)?.to_digit(10))
        .fold(0, |number, digit| number * 10 + digit as i32)
}

pub fn check() -> u32 {
    sum(&mut black_box("12*(3-(400+5*6)/7)*(0-9001)+100000/(2+1)").chars().peekable()) as u32
}
