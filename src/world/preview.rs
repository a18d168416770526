//! Aiming: what a shot would hit first, and what would come of it.

use super::cast::Cast;
use super::{Storage, WorldOf, check_dt, in_range};
use crate::error::{Error, both, not_negative, xy};
use crate::impulse::{Split, strike};
use crate::state::{Ball, BodyId, Other, Party};
use crate::step::{Flight, Oracle, Part};
use crate::{Body, Contact, Scalar, Vec2};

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
        let (view, tick) = (self.view(), self.tick());
        let position = view.clear_of_solids(shot.position, shot.radius, shot.layers());
        let mut ball = Ball { body: Body { position, velocity, ..*shot }, ..Ball::BLANK };
        check_dt("within", not_negative("within", within)?, tick)?;
        let flight = Flight::new(&view.core.settings, tick);
        let pull = if shot.is_held() {
            self.gravity() * shot.gravity_scale()
        } else {
            view.pull(id.index)
        };
        let oracle = Oracle { view, part: &Part::new(T::ZERO, tick, tick) };

        for ticks in 0..=(within / tick).to_count() {
            let Body { position: from, velocity, radius, .. } = ball.body;
            let path = flight.path(velocity, pull, radius);
            (ball.chord, ball.acceleration) = (path.chord, path.acceleration);
            if view.core.settings.resists() {
                ball.body.spin = flight.spin(ball.body.spin, radius);
            }
            let meets = |other: Other| {
                let passing = || {
                    oracle.site_of(ball.body, path.chord, id.index, other, T::ZERO).is_passing()
                        && view.find_pair(id.index, other).is_none()
                };
                other != Other::ball(id.index) && view.layers_meet(id.index, other) && !passing()
            };
            if let Some((fraction, other)) =
                (Cast { from, way: path.chord * tick, radius }).first(view, T::ONE, &meets)
            {
                let site =
                    oracle.site_of(ball.at(fraction * tick), path.chord, id.index, other, T::ZERO);
                let (mut a, mut b, mut contact) = (site.a, site.b, site.contact());
                if contact.speed > T::ZERO {
                    let split = Split::by_mass(a.mass, b.mass);
                    contact.impulse =
                        strike(&mut a, &mut b, &split, &site.line, contact.speed, site.kick);
                }
                let (other, time) = (view.party(other), (T::from_count(ticks) + fraction) * tick);
                let (position, velocity, other_velocity) = (a.position, a.velocity, b.velocity);
                return Ok((time <= within).then_some(Preview {
                    other,
                    time,
                    position,
                    contact,
                    velocity,
                    other_velocity,
                }));
            }
            ball.body = ball.at(tick);
            if path.stops {
                // A pull that beats the table's friction starts it again.
                if velocity == Vec2::ZERO {
                    break;
                }
                ball.body.velocity = Vec2::ZERO;
            }
        }
        Ok(None)
    }
}
