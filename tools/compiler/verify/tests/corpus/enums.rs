//! Enums with payloads, niches and explicit discriminants.

use core::hint::black_box;
use core::num::NonZeroU16;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(i8)]
enum Facing {
    Left = -1,
    Right = 1,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Idle,
    Walk(Facing),
    Jump { speed: i32, held: bool },
    Hurt(Option<NonZeroU16>, char),
    Gone(u64),
}

#[inline(never)]
fn next(state: State) -> Option<State> {
    Some(match state {
        State::Idle => State::Walk(Facing::Left),
        State::Walk(Facing::Left) => State::Walk(Facing::Right),
        State::Walk(facing) => State::Jump { speed: -70_000 * facing as i32, held: true },
        State::Jump { speed: speed @ ..0, held } => State::Jump { speed: speed + 9000, held: !held },
        State::Jump { speed, .. } => State::Hurt(NonZeroU16::new(speed as u16), 'é'),
        State::Hurt(Some(time), mark) => State::Hurt(NonZeroU16::new(time.get() / 3), mark),
        State::Hurt(None, mark) => State::Gone(u64::from(mark) << 33),
        State::Gone(_) => return None,
    })
}

pub fn check() -> u32 {
    let pivot = black_box(State::Jump { speed: -30_000, held: false });
    core::iter::successors(Some(black_box(State::Idle)), |&state| next(state))
        .fold(1, |hash: u32, state| hash.wrapping_mul(3) + u32::from(state > pivot))
}
