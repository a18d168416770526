//! What a ray or a moving circle would meet first.

use super::checks::in_range;
use super::{Storage, WorldOf};
use crate::error::{Error, both, not_negative, xy};
use crate::geometry::{Aabb, noise};
use crate::state::{FixtureIx, Nearby, Other, PieceIx, Solids, View, Which};
use crate::step::{Part, Scene, seams};
use crate::sweep::{enter_circle, reach_piece};
use crate::wall::Location;
use crate::{Body, Party, Piece, Scalar, Vec2};

/// A cast looks at this share of its way first, and then twice as far each time, so that a near hit
/// costs little however far the cast was meant to go.
const FIRST_STRETCH: f64 = 1.0 / 256.0;

/// The first thing that a [ray](WorldOf::cast_ray) or a [circle](WorldOf::cast_circle) met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit<T = f32> {
    /// The ball or wall that it met.
    pub other: Party,
    /// How much of the way it got, from 0 to 1.
    pub fraction: T,
    /// Where the circle's centre stopped. For a ray this is `point`.
    pub position: Vec2<T>,
    /// Where they touch.
    pub point: Vec2<T>,
    /// The unit vector from the circle into what it met, as in a [`Contact`](crate::Contact).
    pub normal: Vec2<T>,
}

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// The first ball or wall on the line from `from` to `to`, among those that `filter` accepts.
    /// Layers count only if the filter asks about them.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let target = world.add(Body::new([5.0, 0.0], 1.0))?;
    /// let hit = world.cast_ray([0.0, 0.0], [8.0, 0.0], |_| true)?.unwrap();
    /// assert!(hit.other == target && hit.point.x == 4.0);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a point is not finite, or is outside the scalar's [range](crate::Scalar#ranges).
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2<T>>,
        to: impl Into<Vec2<T>>,
        filter: impl Fn(Party) -> bool,
    ) -> Result<Option<CastHit<T>>, Error> {
        self.cast_circle(from, to, T::ZERO, filter)
    }

    /// The first ball or wall that a circle touches on its way from `from` to `to`, among those that
    /// `filter` accepts, on any layer. Everything is taken as it stands now, and one-way walls count
    /// from the side they block. What the circle overlaps at the start counts only if it is going
    /// further in, but a centre that starts in a [solid inside](crate::Wall::set_solid_inside) meets
    /// that wall at once. A circle that goes along a wall passes its joints, as a ball does.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// let me = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// world.add(Body::new([5.0, 0.0], 1.0))?;
    /// let hit = world.cast_circle([0.0, 0.0], [8.0, 0.0], 0.5, |other| other != me)?.unwrap();
    /// assert!((hit.position.x - 3.5).abs() < 1e-5);
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the radius is negative, or a value is not finite or is out of range.
    pub fn cast_circle(
        &self,
        from: impl Into<Vec2<T>>,
        to: impl Into<Vec2<T>>,
        radius: T,
        filter: impl Fn(Party) -> bool,
    ) -> Result<Option<CastHit<T>>, Error> {
        let (from, to) =
            (both(in_range, xy!("from"), from.into())?, both(in_range, xy!("to"), to.into())?);
        let cast = Cast {
            from,
            way: to - from,
            radius: in_range("radius", not_negative("radius", radius)?)?,
        };
        let (view, nearby) = (&self.view(), self.nearby());
        let solids = Solids { fixtures: view.fixtures, trees: nearby.trees };
        if let Some(wall) = first_solid_at(solids, from, &filter) {
            let (other, normal) = (view.fixtures.party(wall), solids.inward(wall, from));
            return Ok(Some(CastHit {
                other,
                fraction: T::ZERO,
                position: from,
                point: from,
                normal,
            }));
        }
        let accepts = |other: Other| filter(view.party(other));
        let scene = Scene { view: *view, part: &Part::new(T::ZERO, T::ZERO, view.settings.tick()) };
        let leeway = |other: Other, fraction: T| {
            let circle = Body { position: from + cast.way * fraction, radius, ..Body::BLANK };
            accepts(other).then(|| match other.as_piece() {
                Some(piece) if radius > T::ZERO => {
                    let meets = |piece: PieceIx| accepts(piece.into());
                    seams::leeway_of_cast(&scene, nearby.trees, (circle, cast.way), piece, &meets)
                }
                _ => T::ZERO,
            })
        };
        let first = cast.first(view, nearby, T::of(FIRST_STRETCH), &leeway);
        Ok(first.map(|(fraction, other)| {
            let position = from + cast.way * fraction;
            let normal = cast.normal(view, other, fraction);
            CastHit {
                other: view.party(other),
                fraction,
                position,
                point: position + normal * radius,
                normal,
            }
        }))
    }
}

/// Of the walls whose solid inside holds a point, the first that `filter` accepts.
fn first_solid_at<T: Scalar>(
    solids: Solids<'_, T>,
    point: Vec2<T>,
    filter: &dyn Fn(Party) -> bool,
) -> Option<FixtureIx> {
    let mut first = None;
    solids.at(point, &mut |wall, location| {
        let earlier = location == Location::Inside && first.is_none_or(|first| wall < first);
        if earlier && filter(solids.fixtures.party(wall)) {
            first = Some(wall);
        }
    });
    first
}

pub(super) struct Cast<T> {
    pub from: Vec2<T>,
    pub way: Vec2<T>,
    pub radius: T,
}

impl<T: Scalar> Cast<T> {
    /// The first thing met and how far along it is, looking at `stretch` of the way first. For something that
    /// the circle touches at a fraction of the way, `leeway` says how deep it may go in, or `None` to ignore it.
    pub fn first(
        &self,
        view: &View<'_, T>,
        nearby: Nearby<'_, T>,
        stretch: T,
        leeway: &dyn Fn(Other, T) -> Option<T>,
    ) -> Option<(T, Other)> {
        let (mut start, mut end) = (T::ZERO, if nearby.cells.fit() { stretch } else { T::ONE });
        let mut best: Option<(T, Other)> = None;
        while start < T::ONE && best.is_none_or(|(fraction, _)| fraction > start) {
            let mut consider = |other: Other| {
                let reach = |depth: T| {
                    let beats =
                        |new: T| new <= T::ONE && best.is_none_or(|best| (new, other) < best);
                    self.fraction(view, other, depth).filter(|&new| beats(new))
                };
                let met = reach(T::ZERO).and_then(|touch| match leeway(other, touch)? {
                    depth if depth > T::ZERO => reach(depth),
                    _ => Some(touch),
                });
                best = met.map(|fraction| (fraction, other)).or(best);
            };
            let margin =
                self.radius + noise(self.from, self.way.taxicab() + self.radius) * T::of(4.0);
            let line = Aabb::between(self.from + self.way * start, self.from + self.way * end);
            let mut disc = line.disc();
            disc.radius += margin;
            nearby.balls(view, disc, &mut |ball| consider(ball.into()));
            nearby.trees.search_sorted(&line.widened(margin), &mut |piece| consider(piece.into()));
            if start == T::ZERO {
                nearby.trees.for_unsorted(view.fixtures, &mut |piece| consider(piece.into()));
            }
            (start, end) = (end, (end + end).at_most(T::ONE));
        }
        best
    }

    /// How far along the way the circle is `depth` deep in something.
    fn fraction(&self, view: &View<'_, T>, other: Other, depth: T) -> Option<T> {
        let radius = self.radius - depth;
        let piece = match other.which() {
            Which::Piece(piece) => piece,
            Which::Ball(ball) => {
                let body = view.balls[ball].body();
                return enter_circle(body.position - self.from, self.way, body.radius + radius);
            }
        };
        let placed = view.fixtures.of(piece).as_wall()?;
        let pose = placed.pose_at(T::ZERO);
        let piece = pose.place_piece(view.fixtures.shape(piece));
        // With no width at all, a ray could slip between two pieces at a corner. It needs as much as
        // rounding can add on the way to this one.
        let Aabb { min, max } = Aabb::of_piece(&piece);
        let furthest = (max - self.from).max(self.from - min).taxicab().at_most(self.way.taxicab());
        let reach = (radius + placed.wall().half_thickness).at_least(noise(self.from, furthest));
        let after = |start: T| {
            Some(start + reach_piece(&piece, self.from + self.way * start, self.way, reach)?)
        };
        let blocks = |&fraction: &T| {
            let nearest = piece.nearest(self.from + self.way * fraction);
            placed.wall().blocks(&pose, self.normal(view, other, fraction))
                && !placed.wall().lets_past_end(&pose, &piece, &nearest, self.way)
        };
        let first = after(T::ZERO)?;
        Some(first).filter(blocks).or_else(|| {
            // What a one-way arc lets in may meet it again, once it is past the centre.
            let Piece::Arc { centre, .. } = piece else { return None };
            let abreast = (centre - self.from).dot(self.way) / self.way.length_squared();
            after(Some(abreast).filter(|&abreast| abreast > first)?).filter(blocks)
        })
    }

    fn normal(&self, view: &View<'_, T>, other: Other, fraction: T) -> Vec2<T> {
        let position = self.from + self.way * fraction;
        let normal = match other.which() {
            Which::Piece(piece) => {
                let placed =
                    view.fixtures.wall_of(piece).place(view.fixtures.shape(piece), T::ZERO);
                placed.nearest(position).normal
            }
            Which::Ball(ball) => {
                (view.balls[ball].body().position - position).try_normalize().unwrap_or(Vec2::X)
            }
        };
        // A ray ends on the line itself, where only its heading tells the sides apart.
        if normal.dot(self.way) < T::ZERO && other.as_piece().is_some() { -normal } else { normal }
    }
}
