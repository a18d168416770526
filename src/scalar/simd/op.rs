//! One operation on two rows of numbers.

use core::ops::Neg;

use num_traits::NumOps;

use super::WIDTH;

/// What [`Vectorised::apply`](super::Vectorised::apply) does in each lane.
#[derive(Clone, Copy)]
pub(crate) enum Op<T> {
    Add,
    Sub,
    Mul,
    Neg,
    /// The first of these where the left operand is the larger, and the second elsewhere.
    IfAbove([T; WIDTH], [T; WIDTH]),
}

impl<T: Copy + PartialOrd + NumOps + Neg<Output = T>> Op<T> {
    /// The operation with no vector instructions.
    #[inline(always)]
    pub fn lane_by_lane(self, mut a: [T; WIDTH], b: [T; WIDTH]) -> [T; WIDTH] {
        for (lane, (a, b)) in a.iter_mut().zip(b).enumerate() {
            *a = match self {
                Self::Add => *a + b,
                Self::Sub => *a - b,
                Self::Mul => *a * b,
                Self::Neg => -*a,
                Self::IfAbove(then, otherwise) => {
                    let (then, otherwise) = (then[lane], otherwise[lane]);
                    if *a > b { then } else { otherwise }
                }
            };
        }
        a
    }
}
