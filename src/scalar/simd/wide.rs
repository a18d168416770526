//! A row of numbers that is computed with as one, and the way from records to rows and back.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{Lane, Lanes, Op, Packed, Records, Test, WIDTH, each_lane, lanes_where};
use crate::Scalar;

/// A row of numbers, and the instructions to compute with them.
#[derive(Clone, Copy)]
pub(crate) struct Wide<T: Scalar, L: Lanes>(Packed<T, L>, L);

impl<T: Scalar, L: Lanes> Wide<T, L> {
    #[inline(always)]
    pub fn new(lanes: L, numbers: [T; WIDTH]) -> Self {
        Self(T::pack_lanes(lanes, numbers), lanes)
    }

    #[inline(always)]
    pub fn numbers(self) -> [T; WIDTH] {
        T::unpack_lanes(self.0)
    }

    /// A row for each of the two numbers that `read` finds in an item.
    #[inline(always)]
    pub fn gather_two<X>(lanes: L, items: &[X; WIDTH], read: impl Fn(&X) -> [T; 2]) -> [Self; 2] {
        let [a, b] = T::pairs_to_rows(lanes, each_lane(items, read));
        [Self(a, lanes), Self(b, lanes)]
    }

    /// A row for each of the four numbers that `find` finds for an item.
    #[inline(always)]
    pub fn gather<'a, X>(
        lanes: L,
        items: &'a [X; WIDTH],
        find: impl Fn(&'a X) -> &'a [T; 4],
    ) -> [Self; 4] {
        let [a, b, c, d] = T::to_rows(lanes, each_lane(items, find));
        [Self(a, lanes), Self(b, lanes), Self(c, lanes), Self(d, lanes)]
    }

    /// The inverse of [`gather`](Self::gather).
    #[inline(always)]
    pub fn scatter([a, b, c, d]: [Self; 4], records: &mut impl Records<T>) {
        T::to_records([a.0, b.0, c.0, d.0], records);
    }

    /// The x and y of the direction of a vector, its length, and the lanes in which it has a direction.
    #[inline(always)]
    pub fn unit(x: Self, y: Self) -> ([Self; 3], u8) {
        let lanes = x.1;
        if let Some(([x, y, length], valid)) = T::units([x.0, y.0]) {
            return ([Self(x, lanes), Self(y, lanes), Self(length, lanes)], valid);
        }
        let (mut rows, mut valid) = ([[T::ZERO; WIDTH]; 3], 0);
        for (lane, (x, y)) in x.numbers().into_iter().zip(y.numbers()).enumerate() {
            if let Some(unit) = T::unit(x, y) {
                (rows[0][lane], rows[1][lane], rows[2][lane]) = unit;
                valid |= 1 << lane;
            }
        }
        (rows.map(|row| Self::new(lanes, row)), valid)
    }

    #[inline(always)]
    fn apply(self, op: Op<Packed<T, L>>, other: Self) -> Self {
        if let Some(row) = T::apply(op, [self.0, other.0]) {
            return Self(row, self.1);
        }
        let mut numbers = self.numbers();
        for (lane, (a, b)) in numbers.iter_mut().zip(other.numbers()).enumerate() {
            *a = match op {
                Op::Add => *a + b,
                Op::Sub => *a - b,
                Op::Mul => *a * b,
                Op::Div => *a / b,
                Op::Neg => -*a,
                Op::Abs => a.size(),
                Op::Rounding => a.rounding_error(),
                Op::IfAbove(then, otherwise) => {
                    a.if_above(b, T::unpack_lanes(then)[lane], T::unpack_lanes(otherwise)[lane])
                }
                Op::Pick(bits) => a.or_else(bits >> lane & 1 != 0, b),
            };
        }
        Self::new(self.1, numbers)
    }

    #[inline(always)]
    fn compare(self, test: Test, bar: Self) -> u8 {
        match (T::compare(test, [self.0, bar.0]), test) {
            (Some(bits), _) => bits,
            (None, Test::Above) => lanes_where(|lane| self.numbers()[lane] > bar.numbers()[lane]),
            (None, Test::AtMost) => lanes_where(|lane| self.numbers()[lane] <= bar.numbers()[lane]),
        }
    }
}

macro_rules! operators {
    ($($op:ident $method:ident),*) => {$(
        impl<T: Scalar, L: Lanes> $op for Wide<T, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.apply(Op::$op, other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl<T: Scalar, L: Lanes> Neg for Wide<T, L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.apply(Op::Neg, self)
    }
}

impl<T: Scalar, L: Lanes> Lane for Wide<T, L> {
    type Number = T;
    type Mask = u8;

    #[inline(always)]
    fn spread(self, value: T) -> Self {
        Self::new(self.1, [value; WIDTH])
    }

    #[inline(always)]
    fn if_above(self, bar: Self, then: Self, otherwise: Self) -> Self {
        self.apply(Op::IfAbove(then.0, otherwise.0), bar)
    }

    #[inline(always)]
    fn or_else(self, mask: u8, otherwise: Self) -> Self {
        self.apply(Op::Pick(mask), otherwise)
    }

    #[inline(always)]
    fn is_above(self, bar: Self) -> u8 {
        self.compare(Test::Above, bar)
    }

    #[inline(always)]
    fn is_at_most(self, bar: Self) -> u8 {
        self.compare(Test::AtMost, bar)
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.apply(Op::Abs, self)
    }

    #[inline(always)]
    fn rounding_error(self) -> Self {
        self.apply(Op::Rounding, self)
    }
}
