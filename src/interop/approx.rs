//! Approximate equality: every number of one value against the same number of the other.

use core::iter::zip;

use crate::{Body, Contact, Scalar, Vec2};

fn vector_numbers<T: Scalar>(vector: &Vec2<T>) -> [T; 2] {
    vector.to_array()
}

fn body_numbers<T: Scalar>(body: &Body<T>) -> [T; 10] {
    let Body { position, velocity, angle, spin, radius, mass, material } = *body;
    let (e, friction) = (material.restitution, material.friction);
    [position.x, position.y, velocity.x, velocity.y, angle, spin, radius, mass, e, friction]
}

fn contact_numbers<T: Scalar>(contact: &Contact<T>) -> [T; 7] {
    let Contact { point, normal, depth, speed, impulse } = *contact;
    [point.x, point.y, normal.x, normal.y, depth, speed, impulse]
}

macro_rules! compare_by {
    ($type:ident, $numbers:ident, $($default_relative_epsilon:ident)?) => {
        impl<T: Scalar + AbsDiffEq<Epsilon = T>> AbsDiffEq for $type<T> {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                zip($numbers(self), $numbers(other)).all(|(a, b)| a.abs_diff_eq(&b, epsilon))
            }
        }

        impl<T: Scalar + RelativeEq<Epsilon = T>> RelativeEq for $type<T> {
            $(fn $default_relative_epsilon() -> T {
                T::$default_relative_epsilon()
            })?

            fn default_max_relative() -> T {
                T::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: T, max_relative: T) -> bool {
                zip($numbers(self), $numbers(other))
                    .all(|(a, b)| a.relative_eq(&b, epsilon, max_relative))
            }
        }

        impl<T: Scalar + UlpsEq<Epsilon = T>> UlpsEq for $type<T> {
            fn default_max_ulps() -> u32 {
                T::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: T, max_ulps: u32) -> bool {
                zip($numbers(self), $numbers(other)).all(|(a, b)| a.ulps_eq(&b, epsilon, max_ulps))
            }
        }
    };
}

#[cfg(feature = "fixed")]
macro_rules! compare_fixed {
    ($($default_relative_epsilon:ident)?) => {
        use crate::Fixed;

        impl AbsDiffEq for Fixed {
            type Epsilon = Self;

            fn default_epsilon() -> Self {
                Self::EPSILON
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: Self) -> bool {
                (*self - *other).abs() <= epsilon
            }
        }

        impl RelativeEq for Fixed {
            $(fn $default_relative_epsilon() -> Self {
                Self::EPSILON
            })?

            fn default_max_relative() -> Self {
                Self::EPSILON
            }

            fn relative_eq(&self, other: &Self, epsilon: Self, max_relative: Self) -> bool {
                let size = self.abs().max(other.abs());
                self == other
                    || size.is_finite() && self.abs_diff_eq(other, epsilon.max(size * max_relative))
            }
        }

        impl UlpsEq for Fixed {
            fn default_max_ulps() -> u32 {
                4
            }

            fn ulps_eq(&self, other: &Self, epsilon: Self, max_ulps: u32) -> bool {
                self.abs_diff_eq(other, epsilon.max(Self::from_bits(max_ulps.into())))
            }
        }
    };
}

/// The traits of one version of approx. The second argument is the method that only 0.7 has.
macro_rules! compare_all {
    ($approx:ident $(, $default_relative_epsilon:ident)?) => {
        const _: () = {
            use $approx::{AbsDiffEq, RelativeEq, UlpsEq};

            compare_by!(Vec2, vector_numbers, $($default_relative_epsilon)?);
            compare_by!(Body, body_numbers, $($default_relative_epsilon)?);
            compare_by!(Contact, contact_numbers, $($default_relative_epsilon)?);
            #[cfg(feature = "fixed")]
            compare_fixed!($($default_relative_epsilon)?);
        };
    };
}

#[cfg(feature = "approx-05")]
compare_all!(approx_05);
#[cfg(feature = "approx-07")]
compare_all!(approx, default_relative_epsilon);
