//! What happens next. A forecast depends only on the legs, not on when it was made, so a table that
//! has been sampled, or saved and loaded, has the same future.

use super::cloth::Leg;
use super::furniture::{Fixture, Furniture};
use super::limits::never;
use crate::geometry::Aabb;
use crate::{Scalar, Vec2};

/// What ends a ball's leg.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Phase,
    Fixture(Fixture),
    /// A ball with a lower number.
    Ball(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Due<T> {
    pub time: T,
    pub ball: usize,
    pub cause: Cause,
}

/// What a ball would do if it were alone on the table.
#[derive(Clone, Copy, Debug)]
struct Outlook<T> {
    end: T,
    cause: Cause,
    /// Round all that it covers until then.
    swept: Aabb<T>,
}

#[derive(Clone, Debug)]
pub(super) struct Schedule<T, const BALLS: usize> {
    outlooks: [Outlook<T>; BALLS],
    /// When `a` and `b` hit each other is at `[b][a]`, with `a < b`.
    hits: [[T; BALLS]; BALLS],
    next: Option<Due<T>>,
}

impl<T: Scalar, const BALLS: usize> Schedule<T, BALLS> {
    pub fn new() -> Self {
        let outlooks = [Outlook::standing(Vec2::ZERO, T::ZERO, never()); BALLS];
        Self { outlooks, hits: [[never(); BALLS]; BALLS], next: None }
    }

    /// `None` once every ball is at rest.
    pub fn next(&self) -> Option<Due<T>> {
        self.next
    }

    /// Forecasts again for the balls whose legs have changed or gone.
    pub fn renew<const CUSHIONS: usize, const POCKETS: usize>(
        &mut self,
        changed: impl Iterator<Item = usize> + Clone,
        legs: &[Option<Leg<T>>; BALLS],
        furniture: &Furniture<T, CUSHIONS, POCKETS>,
        radius: T,
    ) {
        for ball in changed.clone() {
            if let Some(leg) = &legs[ball] {
                self.outlooks[ball] = Outlook::of(leg, furniture, radius);
            }
        }
        let mut is_renewed = [false; BALLS];
        for ball in changed {
            is_renewed[ball] = true;
            for other in (0..BALLS).filter(|&other| !is_renewed[other]) {
                let (a, b) = (ball.min(other), ball.max(other));
                self.hits[b][a] = self.time_of_hit(a, b, legs, radius).unwrap_or(never());
            }
        }
        self.next = self.soonest(legs);
    }

    fn time_of_hit(
        &self,
        a: usize,
        b: usize,
        legs: &[Option<Leg<T>>; BALLS],
        radius: T,
    ) -> Option<T> {
        let (first, second) = (legs[a].as_ref()?, legs[b].as_ref()?);
        let (a, b) = (&self.outlooks[a], &self.outlooks[b]);
        if !(a.swept.overlaps(&b.swept) && (first.travels() || second.travels())) {
            return None;
        }
        let (from, to) = (first.start.at_least(second.start), a.end.at_most(b.end));
        let path = second.path_from(from) - first.path_from(from);
        path.reaches_circle(radius + radius, to - from).map(|time| from + time)
    }

    fn soonest(&self, legs: &[Option<Leg<T>>; BALLS]) -> Option<Due<T>> {
        let mut soonest = Due { time: never(), ball: 0, cause: Cause::Phase };
        for ball in (0..BALLS).filter(|&ball| legs[ball].is_some()) {
            let Outlook { end, cause, .. } = self.outlooks[ball];
            if end < soonest.time {
                soonest = Due { time: end, ball, cause };
            }
            for (other, &time) in self.hits[ball][..ball].iter().enumerate() {
                if time < soonest.time {
                    soonest = Due { time, ball, cause: Cause::Ball(other) };
                }
            }
        }
        soonest.time.is_finite().then_some(soonest)
    }
}

impl<T: Scalar> Outlook<T> {
    fn standing(position: Vec2<T>, radius: T, end: T) -> Self {
        Self { end, cause: Cause::Phase, swept: Aabb::around(position, radius) }
    }

    fn of<const CUSHIONS: usize, const POCKETS: usize>(
        leg: &Leg<T>,
        furniture: &Furniture<T, CUSHIONS, POCKETS>,
        radius: T,
    ) -> Self {
        let path = leg.path();
        if !leg.travels() {
            return Self::standing(path.position, radius, leg.start + leg.duration);
        }
        let (lasts, cause) = match furniture.first_met(&path, radius, leg.duration) {
            Some((time, fixture)) => (time, Cause::Fixture(fixture)),
            None => (leg.duration, Cause::Phase),
        };
        Self { end: leg.start + lasts, cause, swept: path.bounds(lasts).widened(radius) }
    }
}
