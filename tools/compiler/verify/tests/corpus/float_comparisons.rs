//! Orderings and classes, NaN and subnormals included.

use core::hint::black_box;

macro_rules! compare {
    ($hash:ident, $($ty:ident),*) => {$(
        let values = black_box([0.0, -0.0, 1.5, -2.5, $ty::MIN_POSITIVE / 4.0, $ty::MAX, $ty::INFINITY, $ty::NEG_INFINITY, $ty::NAN]);
        for a in values {
            for b in values {
                let facts = [a == b, a != b, a < b, a <= b, a > b, !(a >= b), a < b || a > b, a.is_nan() || b.is_nan(), a.min(b) < 1.0, a.max(b) > 1.0, a.total_cmp(&b).is_lt(), a.abs().copysign(b) < 0.0];
                $hash = facts.iter().fold($hash, |hash, &fact| hash.wrapping_mul(3) ^ u32::from(fact));
            }
            let classes = [a.is_finite(), a.is_normal(), a.is_subnormal(), a.is_infinite(), a.is_normal() && a.is_sign_negative()];
            $hash = classes.iter().fold($hash ^ a.classify() as u32, |hash, &fact| hash.wrapping_mul(3) ^ u32::from(fact));
        }
    )*};
}

pub fn check() -> u32 {
    let mut hash = 0u32;
    compare!(hash, f32, f64);
    hash
}
