//! Aiming: what a shot would hit first, and what would come of it.

use super::cast::Cast;
use super::checks::{check_dt, in_range};
use super::{Storage, WorldOf};
use crate::error::{Error, both, not_negative, xy};
use crate::split::Split;
use crate::state::{Ball, BallIx, Course, Flight, Other, Solids, View, clamp_both};
use crate::step::{Footing, Manifold, Part, Scene, keep_to_limits, waivers};
use crate::{Body, BodyId, Contact, Hooks, Party, Scalar, Vec2};

/// A shot may begin to go along a wall this often, and once more for each tick, before that counts as a hit.
const SPARE_GLANCES: u32 = 8;

struct NoHooks;

impl<T: Scalar> Hooks<T> for NoHooks {}

/// The first impact of a shot that has not been played, from [`preview`](WorldOf::preview).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview<T = f32> {
    /// The ball or wall that it would hit.
    pub other: Party,
    /// Seconds from now.
    pub time: T,
    /// Where the shot ball's centre would be.
    pub position: Vec2<T>,
    /// The impact, with the shot ball as `a`.
    pub contact: Contact<T>,
    /// The shot ball's velocity just afterwards.
    pub velocity: Vec2<T>,
    /// The other's velocity just afterwards.
    pub other_velocity: Vec2<T>,
}

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// What a ball would hit first if it were given this velocity, looking `within` seconds ahead.
    ///
    /// The ball flies as it would in [`step`](Self::step), with gravity, drag, table friction,
    /// its layers and its own settings, and the impulse is the same. A held ball flies as it would once released.
    /// It slides and rolls along the walls that it lies on, belts included, and those are no hits.
    ///
    /// Everything else is taken to stay where it is, so a ball that lies on another ball or on a
    /// moving wall meets that at once. So does one that skims a bend too fast to rest on it. Of several
    /// things that it meets at one instant, only one counts. For these, step a clone instead.
    ///
    /// ```
    /// # use carom::{Body, Vec2, World};
    /// # let mut world = World::<f32>::new();
    /// let cue = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// let red = world.add(Body::new([5.0, 0.5], 0.5))?;
    /// let shot = world.preview(cue, [4.0, 0.0], 10.0)?.unwrap();
    /// assert!(shot.other == red);
    /// assert!(shot.velocity.dot(shot.other_velocity).abs() < 1e-5); // they part at a right angle
    /// # Ok::<(), carom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the id is stale, the ball is driven, the velocity is out of range, or `within` is one that
    /// [`step`](Self::step) would refuse.
    pub fn preview(
        &self,
        id: BodyId,
        velocity: impl Into<Vec2<T>>,
        within: T,
    ) -> Result<Option<Preview<T>>, Error> {
        self.preview_with(id, velocity, within, &mut NoHooks)
    }

    /// A [`preview`](Self::preview) of a shot that flies through the hooks' [field](Hooks::field). Nothing
    /// happens, so their `on_hit` is not called, and the outcome is that of a bounce.
    ///
    /// # Errors
    /// As for `preview`, or if the field is out of range.
    pub fn preview_with(
        &self,
        id: BodyId,
        velocity: impl Into<Vec2<T>>,
        within: T,
        hooks: &mut dyn Hooks<T>,
    ) -> Result<Option<Preview<T>>, Error> {
        let velocity = both(in_range, xy!("velocity"), velocity.into())?;
        let shot = self.free_body(id)?;
        let (view, nearby, index) = (self.view(), self.nearby(), BallIx::new(id.index));
        let rules = view.balls.rules(index);
        let (settings, tick) = (&rules.felt(view.settings), view.settings.tick());
        check_dt("within", not_negative("within", within)?, tick)?;
        let solids = Solids { fixtures: view.fixtures, trees: nearby.trees };
        let position = solids.clear(shot.position, shot.radius, shot.layers());
        let mut body = rules.applied_to(Body { position, velocity, ..*shot });
        let flight = Flight::new(settings, tick);
        let pull = clamp_both(settings.gravity * shot.gravity_scale() + shot.force() / shot.mass);
        let scene = Scene { view, part: &Part::new(T::ZERO, tick, tick) };
        let mut footing = Footing::new(scene, nearby.trees, index);
        // A glance off a wall starts a new tick, and these bound the work.
        let mut glances_left = (within / tick).to_count() + SPARE_GLANCES;
        let (mut start, mut ticks) = (T::ZERO, 0);

        while start + T::from_count(ticks) * tick <= within {
            let Body { position: from, velocity, radius, .. } = body;
            if settings.resists() {
                body.spin = flight.spin(body.spin, radius);
            }
            let field = hooks.field(view.balls.party(index), from + velocity * (tick * T::of(0.5)));
            let pull = pull + both(in_range, xy!("field"), field)?;
            let course = footing.carry(&mut body, flight.course(velocity, pull, radius));
            let mut ball = Ball::on_course(body, &course);
            ball.keep_to(&rules, tick);
            let course = Course { chord: ball.chord(), ..course };
            let touch = |other: Other, fraction: T| {
                scene.manifold_if(ball.at(fraction * tick), course.chord, index, other, T::ZERO)
            };
            let leeway = |other: Other, fraction: T| match other.as_piece() {
                _ if other == index.into() || !view.layers_meet(index, other) => None,
                _ if waivers::exists(&view, view.balls.key(index, other)) => None,
                Some(piece) => footing.leeway(piece, &touch(other, fraction), course.chord),
                None => Some(T::ZERO),
            };
            let cast = Cast { from, way: course.chord * tick, radius };
            if let Some((fraction, other)) = cast.first(&view, nearby, T::ONE, &leeway) {
                let time = start + (T::from_count(ticks) + fraction) * tick;
                let (touch, wall) = (touch(other, fraction), other.as_piece());
                match wall
                    .filter(|_| glances_left > 0)
                    .and_then(|wall| footing.glance(wall, &touch))
                {
                    Some(going_on) => (body, start, ticks) = (going_on, time, 0),
                    None if time > within => break,
                    None => return Ok(Some(Preview::of(&view, (index, other), &touch, time))),
                }
                glances_left -= 1;
                continue;
            }
            ticks += 1;
            body = ball.at(tick);
            if course.stops {
                // A pull that beats the table's friction starts it again.
                if velocity == Vec2::ZERO {
                    break;
                }
                body.velocity = Vec2::ZERO;
            }
        }
        Ok(None)
    }
}

impl<T: Scalar> Preview<T> {
    fn of(view: &View<'_, T>, sides: (BallIx, Other), touch: &Manifold<T>, time: T) -> Self {
        let (mut a, mut b, mut contact) = (touch.a, touch.b, touch.contact());
        if contact.speed > T::ZERO {
            let split = Split::by_mass(a.mass, b.mass);
            contact.impulse = touch.strike(&mut a, &mut b, &split, contact.speed);
        }
        let mut new = [a, b];
        if keep_to_limits(view.balls, sides, touch, &mut new) {
            contact = touch.felt(contact, new[0].velocity);
        }
        let ([a, b], other) = (new, view.party(sides.1));
        Self {
            other,
            time,
            position: a.position,
            contact,
            velocity: a.velocity,
            other_velocity: b.velocity,
        }
    }
}
