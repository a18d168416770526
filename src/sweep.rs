//! When something that moves in a straight line first touches something else.

use crate::wall::{Feature, Span, direction_of};
use crate::{Piece, Scalar, Vec2};

/// When a point at the origin comes within `reach` of `centre`; zero if it is within reach and
/// getting nearer.
#[inline]
pub(crate) fn enter_circle<T: Scalar>(centre: Vec2<T>, velocity: Vec2<T>, reach: T) -> Option<T> {
    let closing = centre.dot(velocity);
    if closing <= T::ZERO {
        return None;
    }
    let excess = centre.length_squared() - reach * reach;
    if excess <= T::ZERO {
        return Some(T::ZERO);
    }
    Some(excess / (closing + chord_root(centre, velocity, reach)?))
}

/// When a point at the origin stops being within `reach` of `centre`; `None` if its line misses.
#[inline]
pub(crate) fn leave_circle<T: Scalar>(centre: Vec2<T>, velocity: Vec2<T>, reach: T) -> Option<T> {
    // The sum may cancel, but only by a rounding of the circle's size. The form that avoids this
    // is zero over zero on a tangent.
    let length = centre.dot(velocity) + chord_root(centre, velocity, reach)?;
    let rate = velocity.length_squared();
    (rate > T::ZERO).then(|| length / rate)
}

/// The root of the discriminant. The textbook b² − a·c cancels for a small ball far away; this form,
/// from the line's distance to the centre, doesn't.
#[inline]
fn chord_root<T: Scalar>(centre: Vec2<T>, velocity: Vec2<T>, reach: T) -> Option<T> {
    T::discriminant_root(reach * reach, velocity.length_squared(), centre.perp_dot(velocity))
}

/// When a point comes within `reach` of a piece. One that is already nearer touches it when it is
/// about to get nearer than it is now.
pub(crate) fn reach_piece<T: Scalar>(
    piece: &Piece<T>,
    from: Vec2<T>,
    velocity: Vec2<T>,
    reach: T,
) -> Option<T> {
    let nearest = piece.nearest(from);
    let noise = velocity.taxicab().rounding() * T::of(4.0);
    let approach = velocity.dot(nearest.normal);
    if nearest.distance <= reach && approach > noise {
        return Some(T::ZERO);
    }
    let tip = |tip: Vec2<T>| enter_circle(tip - from, velocity, reach.at_most(nearest.distance));
    match *piece {
        // The distance to a segment is convex along a line: once it stops falling, it never will.
        Piece::Segment { .. } if approach <= noise => None,
        Piece::Segment { start, end } => {
            let face = direction_of(end - start).and_then(|along| {
                let (height, rise) = (along.perp_dot(from - start), along.perp_dot(velocity));
                let fall = if height < T::ZERO { rise } else { -rise };
                let time =
                    (fall > T::ZERO).then(|| (height.abs() - reach).at_least(T::ZERO) / fall)?;
                let past = |tip: Vec2<T>| along.dot(from - tip + velocity * time);
                (past(start) >= T::ZERO && past(end) <= T::ZERO).then_some(time)
            });
            face.or_else(|| earlier(tip(start), tip(end)))
        }
        Piece::Arc { centre, radius, start, sweep } => {
            let (span, offset) = (Span::new(start, sweep), centre - from);
            let within = nearest.distance <= reach;
            let reach = reach.at_most(nearest.distance);
            let on_arc = |time: &T| span.is_none_or(|span| span.covers(velocity * *time - offset));
            let inside = offset.length() <= radius;
            let outer = (!inside && (!within || approach > noise))
                .then(|| enter_circle(offset, velocity, radius + reach))
                .flatten();
            let inner = match leave_circle(offset, velocity, (radius - reach).at_least(T::ZERO)) {
                // Sliding along the inside, where rounding can put the line just outside the circle.
                time if nearest.feature == Feature::Concave => {
                    let abreast = || offset.dot(velocity) / velocity.length_squared();
                    let moving = velocity.length_squared() > T::ZERO;
                    // In fixed point a slow speed has a square of a few bits, but this bound holds.
                    let room = nearest.distance
                        - reach
                        - (from.taxicab() + radius).rounding() * T::of(4.0);
                    let soonest = || room.at_least(T::ZERO) / velocity.taxicab();
                    moving.then(|| time.unwrap_or_else(abreast).at_least(soonest()))
                }
                time => time.filter(|&time| time >= T::ZERO),
            };
            let tips = span.and_then(|span| {
                let ahead = |time: &T| *time > T::ZERO || approach > noise;
                let [first, last] = [span.first, span.last].map(|end| tip(centre + end * radius));
                earlier(first.filter(ahead), last.filter(ahead))
            });
            // A ball that slides in on a tangent can miss both the tip and the inside by rounding.
            let slack = (centre.taxicab() + radius).rounding() * T::of(16.0);
            let mouth = |end: Vec2<T>, inward: Vec2<T>| {
                let rate = velocity.dot(inward);
                let time = (rate > T::ZERO).then(|| (slack + offset.dot(inward)) / rate)?;
                let out = (velocity * time - offset).dot(end);
                let least = (radius - reach - slack).at_least(T::ZERO);
                (time >= T::ZERO && out >= least && out < radius).then_some(time)
            };
            let mouths = span.filter(|_| nearest.feature == Feature::End).and_then(|span| {
                earlier(mouth(span.first, span.first.perp()), mouth(span.last, -span.last.perp()))
            });
            earlier(earlier(outer.filter(on_arc), inner.filter(on_arc)), earlier(tips, mouths))
        }
    }
}

#[inline]
pub(crate) fn earlier<T: Scalar>(a: Option<T>, b: Option<T>) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.at_most(b)),
        _ => a.or(b),
    }
}
