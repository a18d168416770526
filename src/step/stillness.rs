//! How long a ball has been still, and whether a whole world is.

use super::part::Part;
use crate::state::{Ball, BallIx, BallsMut, Flags, Settings, View};
use crate::{Scalar, Vec2};

/// The ticks for which a whole island must be still. Fewer would catch a pile between two slips.
pub const PATIENCE: f64 = 30.0;

pub fn is_motionless<T: Scalar>(ball: &Ball<T>) -> bool {
    ball.body().velocity == Vec2::ZERO && ball.body().spin == T::ZERO
}

/// Adds this part to a ball's stillness or restarts it, and says whether it may now sleep.
#[inline]
pub fn count_stillness<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    ball: BallIx,
    still: bool,
    settings: &Settings<T>,
    part: &Part<T>,
) -> bool {
    let (flags, enough) = (balls[ball].flags(), part.tick * T::of(PATIENCE));
    let still = still && !flags.has(Flags::HELD | Flags::NUDGED | Flags::WAITING);
    let seconds =
        if still { (balls.read().stillness(ball) + part.dt).at_most(enough) } else { T::ZERO };
    balls.set_stillness(ball, seconds);
    seconds >= enough && !settings.sleepless && !flags.has(Flags::FRESH | Flags::MUTED)
}

/// Whether a ball neither moves nor is about to.
pub fn ball_is_at_rest<T: Scalar>(view: &View<'_, T>, index: BallIx) -> bool {
    let ball = &view.balls[index];
    let friction = view.balls.rules(index).felt(view.settings).table_friction;
    let pulled = view.pull(index).length() > friction || ball.is(Flags::HELD | Flags::FRESH);
    !ball.is_awake()
        || view.balls.stillness(index) >= view.settings.tick() * T::of(PATIENCE)
        || (is_motionless(ball)
            && !pulled
            && view.pairs.of(index).all(|(_, pair)| !pair.is_embedded()))
}

/// Whether nothing moves, or is about to.
pub fn is_at_rest<T: Scalar>(view: &View<'_, T>) -> bool {
    view.balls.slots().all(|ball| ball_is_at_rest(view, ball))
        && view.fixtures.iter().all(|(_, fixture)| {
            // A new or edited wall is about to move any ball that it was put through.
            let presses =
                fixture.is_fresh() && fixture.as_wall().is_some() && view.balls.live() > 0;
            let is_sent = fixture.as_wall().is_some_and(|placed| placed.target().is_some());
            !fixture.is_moving() && !presses && !is_sent
        })
}
