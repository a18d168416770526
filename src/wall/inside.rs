//! Whether an outline has an inside, and whether a point is in it.

use super::Piece;
use crate::{Scalar, Vec2};

/// Whether a chain of segments ends where it starts. One that a world keeps for its wall is empty
/// here and counts as closed, so the world asks again.
pub(crate) fn is_closed<T: Scalar>(pieces: impl Iterator<Item = Piece<T>>) -> bool {
    let ends = pieces.filter_map(|piece| match piece {
        Piece::Segment { start, end } => Some((start, end)),
        Piece::Arc { .. } => None,
    });
    ends.reduce(|chain, next| (chain.0, next.1)).is_none_or(|(start, end)| start == end)
}

/// Where a point is, for a closed outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Outside,
    /// So near to the outline that rounding may have put it on either side.
    Edge,
    Inside,
}

/// A point is inside if a ray from it crosses the outline an odd number of times.
pub(crate) fn locate<T: Scalar>(
    outline: impl Iterator<Item = Piece<T>>,
    point: Vec2<T>,
) -> Location {
    let mut inside = false;
    for piece in outline {
        let (height, size) = match piece {
            Piece::Arc { centre, radius, .. } => {
                let height = radius - (point - centre).polar().1;
                inside = height > T::ZERO;
                (height, radius)
            }
            Piece::Segment { start, end } => {
                let along = (end - start).normalize_or_zero();
                let straddles = (start.y > point.y) != (end.y > point.y);
                let on_left = along.perp_dot(point - start) > T::ZERO;
                inside ^= straddles && on_left == (end.y > start.y);
                (piece.nearest(point).distance, start.taxicab())
            }
        };
        if height.abs() <= (point.taxicab() + size).rounding() * T::of(4.0) {
            return Location::Edge;
        }
    }
    if inside { Location::Inside } else { Location::Outside }
}
