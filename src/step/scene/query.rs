//! A world as it is in the present part.

use super::Manifold;
use crate::state::{
    BallIx, Balls, Fixtures, Other, PairKey, Pairs, PieceIx, Settings, View, Which, any_own_rules,
    materials_that_count,
};
use crate::step::part::Part;
use crate::{Body, Scalar, Vec2};

/// A [`View`] that knows the part, and so where everything is at any time within it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a, T> {
    pub view: View<'a, T>,
    pub part: &'a Part<T>,
}

impl<'a, T> core::ops::Deref for Scene<'a, T> {
    type Target = View<'a, T>;

    #[inline(always)]
    fn deref(&self) -> &View<'a, T> {
        &self.view
    }
}

impl<'a, T: Scalar> Scene<'a, T> {
    #[inline(always)]
    pub fn new(
        balls: Balls<'a, T>,
        pairs: Pairs<'a, T>,
        fixtures: Fixtures<'a, T>,
        settings: &'a Settings<T>,
        part: &'a Part<T>,
    ) -> Self {
        Self { view: View { settings, balls, pairs, fixtures }, part }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn manifold(&self, key: PairKey, time: T) -> Manifold<T> {
        self.manifold_from(key.a, key.b, time)
    }

    /// The manifold as `ball` sees it, whichever of the two a pair would have first.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn manifold_from(&self, ball: BallIx, other: Other, time: T) -> Manifold<T> {
        self.manifold_if(self.balls[ball].at(time), self.balls[ball].chord(), ball, other, time)
    }

    /// The manifold that `ball` would have if it were `body`, moving along `chord`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn manifold_if(
        &self,
        body: Body<T>,
        chord: Vec2<T>,
        ball: BallIx,
        other: Other,
        time: T,
    ) -> Manifold<T> {
        let mut touch = match other.which() {
            Which::Ball(other) => {
                let b = &self.balls[other];
                let manifold = Manifold::of_balls(body, b.at(time), [ball, other]);
                Manifold {
                    chord_approach: (chord - b.chord()).dot(manifold.line.normal),
                    ..manifold
                }
            }
            Which::Piece(piece) => self.wall_manifold(body, chord, piece, time),
        };
        if any_own_rules(self.balls, self.fixtures) {
            touch = with_own_rules(self.view, ball, other, touch);
        }
        touch
    }

    /// The same with a piece of wall, for which the ball needn't be in the world.
    #[inline(always)]
    pub fn wall_manifold(
        &self,
        body: Body<T>,
        chord: Vec2<T>,
        piece: PieceIx,
        time: T,
    ) -> Manifold<T> {
        wall_manifold(self.fixtures, body, chord, piece, time, self.part.tick)
    }
}

/// Brings in what the game has set for the two themselves.
#[cold]
fn with_own_rules<T: Scalar>(
    View { balls, fixtures, .. }: View<'_, T>,
    ball: BallIx,
    other: Other,
    mut touch: Manifold<T>,
) -> Manifold<T> {
    let (mine, theirs) = (balls.rules(ball), balls.free(other).map(|other| balls.rules(other)));
    let own = [touch.a.material, touch.b.material];
    [touch.a.material, touch.b.material] =
        materials_that_count(balls, fixtures, [ball.into(), other], own);
    touch.locked = [mine.spin_locked, theirs.is_some_and(|theirs| theirs.spin_locked)];
    touch.drag_scale = theirs.map_or(T::ZERO, |theirs| theirs.drag_scale).at_least(mine.drag_scale);
    let coming = -touch.b.velocity.dot(touch.line.normal);
    touch.outruns = theirs.is_none() && mine.max_speed.is_some_and(|most| coming > most);
    touch
}

#[inline(never)]
fn wall_manifold<T: Scalar>(
    fixtures: Fixtures<'_, T>,
    body: Body<T>,
    chord: Vec2<T>,
    piece: PieceIx,
    time: T,
    tick: T,
) -> Manifold<T> {
    Manifold::of_wall(body, chord, fixtures.wall_of(piece), fixtures.shape(piece), time, tick)
}
