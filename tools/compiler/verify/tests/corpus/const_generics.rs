//! Matrices whose sizes are type parameters.

use core::hint::black_box;

#[derive(Clone, Copy)]
struct Matrix<const R: usize, const C: usize>([[i16; C]; R]);

impl<const R: usize, const N: usize, const C: usize> core::ops::Mul<Matrix<N, C>> for Matrix<R, N> {
    type Output = Matrix<R, C>;
    fn mul(self, other: Matrix<N, C>) -> Self::Output {
        let cell = |r: usize, c: usize| (0..N).map(|n| i32::from(self.0[r][n]) * i32::from(other.0[n][c])).sum::<i32>();
        Matrix(core::array::from_fn(|r| core::array::from_fn(|c| (cell(r, c) >> 8) as i16)))
    }
}

pub fn check() -> u32 {
    let turn = black_box(Matrix([[222, -128, 0], [128, 222, 0], [5, -9, 256]]));
    let points = (0..7).fold(black_box(Matrix([[1000, 0, 256], [-300, 4000, 256]])), |points, _| points * turn);
    points.0.as_flattened().iter().fold(0, |hash: u32, &cell| hash.rotate_left(6) ^ cell as u32)
}
