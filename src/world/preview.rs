//! Aiming: what a shot would hit first, and what would come of it.

use super::cast::Cast;
use super::checks::{check_dt, in_range};
use super::{Storage, WorldOf};
use crate::error::{Error, both, not_negative, xy};
use crate::impulse::strike;
use crate::split::Split;
use crate::state::{Ball, BallIx, Flight, Other, Solids};
use crate::step::{Manifold, Part, Scene};
use crate::{Body, BodyId, Contact, Party, Scalar, Vec2};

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
    /// The ball flies as it would in [`step`](Self::step), with gravity, drag, table friction
    /// and its layers, and the impulse is the same. A held ball flies as it would once released.
    ///
    /// Everything else is taken to stay where it is, and a ball that is pulled onto a floor meets
    /// that at once. Of several things that it meets at one instant, only one counts. For a scene in
    /// motion, a shot that rolls or such a double hit, step a clone instead.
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
        let velocity = both(in_range, xy!("velocity"), velocity.into())?;
        let shot = self.free_body(id)?;
        let (view, nearby, index) = (self.view(), self.nearby(), BallIx::new(id.index));
        let (settings, tick) = (view.settings, view.settings.tick());
        check_dt("within", not_negative("within", within)?, tick)?;
        let solids = Solids { fixtures: view.fixtures, trees: nearby.trees };
        let position = solids.clear(shot.position, shot.radius, shot.layers());
        let mut body = Body { position, velocity, ..*shot };
        let flight = Flight::new(settings, tick);
        let pull =
            if shot.is_held() { settings.gravity * shot.gravity_scale() } else { view.pull(index) };
        let scene = Scene { view, part: &Part::new(T::ZERO, tick, tick) };

        for ticks in 0..=(within / tick).to_count() {
            let Body { position: from, velocity, radius, .. } = body;
            let course = flight.course(velocity, pull, radius);
            if settings.resists() {
                body.spin = flight.spin(body.spin, radius);
            }
            let ball = Ball::on_course(body, &course);
            let touch = |body: Body<T>, other: Other| {
                scene.manifold_if(body, course.chord, index, other, T::ZERO)
            };
            let meets = |other: Other| {
                let passing = || {
                    touch(body, other).is_passing()
                        && view.find_pair(view.balls.key(index, other)).is_none()
                };
                other != index.into() && view.layers_meet(index, other) && !passing()
            };
            let cast = Cast { from, way: course.chord * tick, radius };
            if let Some((fraction, other)) = cast.first(&view, nearby, T::ONE, &meets) {
                let time = (T::from_count(ticks) + fraction) * tick;
                let preview =
                    Preview::of(&touch(ball.at(fraction * tick), other), view.party(other), time);
                return Ok((time <= within).then_some(preview));
            }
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
    fn of(touch: &Manifold<T>, other: Party, time: T) -> Self {
        let (mut a, mut b, mut contact) = (touch.a, touch.b, touch.contact());
        if contact.speed > T::ZERO {
            let split = Split::by_mass(a.mass, b.mass);
            contact.impulse =
                strike(&mut a, &mut b, &split, &touch.line, contact.speed, touch.kick);
        }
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
