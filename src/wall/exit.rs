//! Getting a ball out of a solid.

use super::Piece;
use crate::{Scalar, Vec2};

/// How many of its radii from an outline a ball is put where there is no room for all of it. It only
/// has to be clear of rounding: the wall pushes it the rest of the way.
const FOOTHOLD: f64 = 0.0625;

/// The search for the nearest way out of a solid, one piece of outline at a time.
pub(crate) struct Exit<T> {
    from: Vec2<T>,
    radius: T,
    /// Its rank, and the place. A way out with room for the ball beats any that is cramped.
    best: Option<((bool, T), Vec2<T>)>,
}

impl<T: Scalar> Exit<T> {
    pub fn new(from: Vec2<T>, radius: T) -> Self {
        Self { from, radius, best: None }
    }

    /// Tries both sides of a piece, because a ball on the outline itself has no far side.
    pub fn try_piece(
        &mut self,
        piece: &Piece<T>,
        half_thickness: T,
        is_open: &dyn Fn(Vec2<T>) -> bool,
    ) {
        let nearest = piece.nearest(self.from);
        for outward in [nearest.normal, -nearest.normal] {
            let beats = |rank: (bool, T)| self.best.is_none_or(|(best, _)| rank < best);
            let foothold = nearest.point + outward * (self.radius * T::of(FOOTHOLD));
            if beats((false, nearest.distance)) && is_open(foothold) {
                let clear = nearest.point + outward * (self.radius + half_thickness);
                // The centre alone would fit in the crack between two bricks.
                let shoulder = outward.rotate([T::of(0.3), T::of(0.4)]) * self.radius;
                let cramped =
                    ![clear, clear + shoulder, clear + shoulder.perp()].into_iter().all(is_open);
                let rank = (cramped, nearest.distance);
                if beats(rank) {
                    self.best = Some((rank, if cramped { foothold } else { clear }));
                }
            }
        }
    }

    /// Whether it has found a way out with room for the ball.
    #[cfg(feature = "alloc")]
    pub fn has_room(&self) -> bool {
        self.best.is_some_and(|((cramped, _), _)| !cramped)
    }

    /// Where the ball comes out; where it was, if everything is solid.
    pub fn place(&self) -> Vec2<T> {
        self.best.map_or(self.from, |(_, place)| place)
    }
}
