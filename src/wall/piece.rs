//! The segments and arcs that walls are made of.

use core::f64::consts::TAU;

use crate::{Scalar, Vec2};

/// One segment or arc of a wall's centre line, for drawing it.
///
/// Every outline is made of these two, so a `match` needs no other arm.
///
/// ```
/// use carom::{Piece, Wall};
///
/// let length = |piece: Piece| match piece {
///     Piece::Segment { start, end } => start.distance(end),
///     Piece::Arc { radius, sweep, .. } => radius * sweep,
/// };
/// assert_eq!(Wall::rect([0.0, 0.0], [3.0, 2.0]).pieces().map(length).sum::<f32>(), 10.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Piece<T = f32> {
    /// A straight line between two points.
    Segment {
        /// One end.
        start: Vec2<T>,
        /// The other end.
        end: Vec2<T>,
    },
    /// Part of a circle, or all of it.
    Arc {
        /// The circle's centre.
        centre: Vec2<T>,
        /// The circle's radius.
        radius: T,
        /// The angle at which it starts, in radians from +x towards +y.
        start: T,
        /// The angle that it covers from there: above zero, and 2π for a ring.
        sweep: T,
    },
}

/// Which part of a piece is nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    Flat,
    Convex,
    Concave,
    End,
}

/// The place on a piece that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest<T> {
    pub point: Vec2<T>,
    /// A unit vector from the point asked about towards the piece.
    pub normal: Vec2<T>,
    pub distance: T,
    pub feature: Feature,
}

/// The directions from its centre that an arc covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<T> {
    pub first: Vec2<T>,
    pub last: Vec2<T>,
    over_half: bool,
}

impl<T: Scalar> Span<T> {
    /// `None` for a whole ring.
    pub fn new(start: T, sweep: T) -> Option<Self> {
        (sweep < T::of(TAU)).then(|| Self {
            first: Vec2::from_angle(start),
            last: Vec2::from_angle(start + sweep),
            over_half: sweep > T::of(TAU / 2.0),
        })
    }

    pub fn covers(&self, direction: Vec2<T>) -> bool {
        let past_first = self.first.perp_dot(direction) >= T::ZERO;
        let before_last = direction.perp_dot(self.last) >= T::ZERO;
        if self.over_half { past_first || before_last } else { past_first && before_last }
    }
}

impl<T: Scalar> Piece<T> {
    pub(crate) fn nearest(&self, to: Vec2<T>) -> Nearest<T> {
        match *self {
            Self::Segment { start, end } => {
                let Some(along) = direction_of(end - start) else {
                    return nearest_end(start, to, Vec2::X);
                };
                let offset = to - start;
                let travelled = offset.dot(along);
                // Each end is measured from itself, or a long segment's rounding would blur the far one.
                if travelled < T::ZERO || (to - end).dot(along) > T::ZERO {
                    let tip = if travelled < T::ZERO { start } else { end };
                    return nearest_end(tip, to, -along.perp());
                }
                let height = along.perp_dot(offset);
                let normal = if height < T::ZERO { along.perp() } else { -along.perp() };
                let distance = height.abs();
                Nearest { point: to + normal * distance, normal, distance, feature: Feature::Flat }
            }
            Self::Arc { centre, radius, start, sweep } => {
                let span = Span::new(start, sweep);
                let (outward, from_centre) = (to - centre)
                    .direction_and_length()
                    .unwrap_or((span.map_or(Vec2::X, |span| span.first), T::ZERO));
                if let Some(span) = span.filter(|span| !span.covers(outward)) {
                    let first_is_nearer = span.first.dot(outward) >= span.last.dot(outward);
                    let tip = if first_is_nearer { span.first } else { span.last };
                    return nearest_end(centre + tip * radius, to, tip);
                }
                let (normal, feature) = if from_centre > radius {
                    (-outward, Feature::Convex)
                } else {
                    (outward, Feature::Concave)
                };
                let distance = (from_centre - radius).abs();
                Nearest { point: centre + outward * radius, normal, distance, feature }
            }
        }
    }

    /// Whether a point is so far from the ends that neither is [`nearest`](Self::nearest), whatever the rounding.
    /// It is cheap, and may say no to any point.
    #[inline]
    pub(crate) fn is_well_beside(&self, point: Vec2<T>) -> bool {
        let Self::Segment { start, end } = *self else { return false };
        let (along, offsets) = (end - start, [point - start, end - point]);
        let is_clear = |offset: Vec2<T>| {
            offset.dot(along) > (offset.taxicab() * along.taxicab()).rounding() * T::of(16.0)
        };
        is_clear(offsets[0]) && is_clear(offsets[1])
    }

    /// The same piece with `place` applied to its points and `angle` added to its directions.
    pub(crate) fn moved(self, place: impl Fn(Vec2<T>) -> Vec2<T>, angle: T) -> Self {
        match self {
            Self::Segment { start, end } => Self::Segment { start: place(start), end: place(end) },
            Self::Arc { centre, radius, start, sweep } => {
                Self::Arc { centre: place(centre), radius, start: start + angle, sweep }
            }
        }
    }
}

/// The unit vector along a segment. Most are level or upright, and need no root or division.
#[inline]
pub(crate) fn direction_of<T: Scalar>(span: Vec2<T>) -> Option<Vec2<T>> {
    let sign = |length: T| if length > T::ZERO { T::ONE } else { -T::ONE };
    match (span.x == T::ZERO, span.y == T::ZERO) {
        (false, true) => Some(Vec2::new(sign(span.x), span.y)),
        (true, false) => Some(Vec2::new(span.x, sign(span.y))),
        _ => span.try_normalize(),
    }
}

fn nearest_end<T: Scalar>(point: Vec2<T>, to: Vec2<T>, fallback: Vec2<T>) -> Nearest<T> {
    let (normal, distance) =
        (point - to).direction_and_length().unwrap_or_else(|| (fallback, point.distance(to)));
    Nearest { point, normal, distance, feature: Feature::End }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_level_or_upright_segment_has_the_direction_that_normalising_gives(length in -1e6..1e6_f32) {
            for span in [Vec2::new(length, 0.0), Vec2::new(-0.0, length), Vec2::ZERO] {
                assert_eq!(direction_of(span), span.try_normalize());
            }
        }

        #[test]
        fn a_point_well_beside_a_segment_is_nearest_to_neither_end(
            [x, y, dx, dy] in prop::array::uniform4(-1e3..1e3_f32),
            across in -10.0..10.0_f32,
            from_an_end in -1e-5..1e-5_f32,
            which_end in 0..2_u8,
        ) {
            let (start, along) = (Vec2::new(x, y), Vec2::new(dx, dy));
            let piece = Piece::Segment { start, end: start + along };
            let at = |share: f32| start + along * share + along.perp() * across;
            let point = at(f32::from(which_end) + from_an_end * across);
            assert!(!piece.is_well_beside(point) || piece.nearest(point).feature != Feature::End);
            assert!(piece.is_well_beside(at(0.5)));
        }
    }
}
