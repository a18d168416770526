//! One operation on two rows of numbers.

/// What [`Vectorised::apply`](super::Vectorised::apply) does in each lane.
#[derive(Clone, Copy)]
pub(crate) enum Op<R> {
    Add,
    Sub,
    Mul,
    Div,
    Neg,
    Abs,
    Rounding,
    /// The first of these where the left operand is the larger, and the second elsewhere.
    IfAbove(R, R),
    /// The left operand in the lanes that have a bit here, and the right elsewhere.
    Pick(u8),
}

/// What [`Vectorised::compare`](super::Vectorised::compare) asks of each lane. A NaN fails both.
#[derive(Clone, Copy)]
pub(crate) enum Test {
    Above,
    AtMost,
}
