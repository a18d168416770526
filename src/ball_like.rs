//! A game's own struct as a ball.

use crate::body::{area, is_mass};
use crate::broadphase::Broadphase;
use crate::geometry::Disc;
use crate::material::Material;
use crate::resolve::all::resolve_numbered;
use crate::resolve::order::for_each_touching;
use crate::resolve::pair::{resolve_collision, resolve_ordinary};
use crate::resolve::wall::resolve_wall;
use crate::swept::pair::{sweep_collision, time_of_impact};
use crate::swept::wall_impact::time_of_wall_impact;
use crate::swept::walls::sweep_walls;
use crate::{Body, Contact, Points, Scalar, Wall};

/// A struct of your own that collides as a [`Body`] does, to the last bit.
///
/// Write four methods. Vectors are arrays, which every vector library converts to and from. The ball
/// is elastic and smooth, with its area for a mass, unless you also write those methods.
///
/// ```
/// use carom::BallLike;
///
/// struct Puck { at: [f32; 2], going: [f32; 2] }
///
/// impl BallLike for Puck {
///     fn position(&self) -> [f32; 2] { self.at }
///     fn velocity(&self) -> [f32; 2] { self.going }
///     fn radius(&self) -> f32 { 1.0 }
///     fn set_motion(&mut self, position: [f32; 2], velocity: [f32; 2]) {
///         (self.at, self.going) = (position, velocity);
///     }
/// }
///
/// let mut a = Puck { at: [0.0, 0.0], going: [3.0, 0.0] };
/// let mut b = Puck { at: [2.0, 0.0], going: [0.0, 0.0] };
/// assert!(a.resolve_collision(&mut b).is_some());
/// assert_eq!((a.going, b.going), ([0.0, 0.0], [3.0, 0.0]));
/// ```
///
/// If a ball has a value that a `Body` would refuse, such as a NaN or a radius of zero, a call gives
/// `None` and changes nothing.
pub trait BallLike<T: Scalar = f32> {
    /// Where its centre is.
    fn position(&self) -> [T; 2];

    /// Lengths a second.
    fn velocity(&self) -> [T; 2];

    /// Above zero.
    fn radius(&self) -> T;

    /// Stores the outcome of a call.
    fn set_motion(&mut self, position: [T; 2], velocity: [T; 2]);

    /// Its area by default. Zero makes it [driven](Body::driven).
    #[inline]
    fn mass(&self) -> T {
        area(self.radius())
    }

    /// As [`Body::restitution`]; 1 by default.
    #[inline]
    fn restitution(&self) -> T {
        T::ONE
    }

    /// As [`Body::friction`]; 0 by default.
    #[inline]
    fn friction(&self) -> T {
        T::ZERO
    }

    /// Radians a second, from +x towards +y; 0 by default. Only friction uses it or changes it.
    #[inline]
    fn spin(&self) -> T {
        T::ZERO
    }

    /// Stores the [spin](Self::spin). By default it is dropped, so write this if there is friction.
    #[inline]
    fn set_spin(&mut self, spin: T) {
        let _ = spin;
    }

    /// As [`Body::angle`]; 0 by default.
    #[inline]
    fn angle(&self) -> T {
        T::ZERO
    }

    /// Stores the [angle](Self::angle), which a sweep turns by the spin. By default it is dropped.
    #[inline]
    fn set_angle(&mut self, angle: T) {
        let _ = angle;
    }

    /// A body like it, for any function that takes one. `None` if a body can't have its radius, mass
    /// or material; its motion is passed on unchecked.
    #[inline(always)]
    fn to_body(&self) -> Option<Body<T>> {
        let body = unchecked_body(self);
        let Body { radius, mass, material, .. } = body;
        let valid = radius > T::ZERO
            && is_mass(area(radius))
            && (is_mass(mass) || mass == T::ZERO)
            && Material::new(material.restitution, material.friction).is_ok();
        valid.then_some(body)
    }

    /// [`resolve_collision`] with another ball, which may be of another type.
    #[inline(always)]
    fn resolve_collision(&mut self, other: &mut impl BallLike<T>) -> Option<Contact<T>> {
        if !disc(self).touches(disc(other)) {
            return None;
        }
        let (mut a, mut b) = (unchecked_body(self), unchecked_body(other));
        if are_plainly_valid(&a, &b)
            && let Some(contact) = resolve_ordinary(&mut a, &mut b)
        {
            store(self, &a);
            store(other, &b);
            return Some(contact);
        }
        resolve_with_checks(self, other)
    }

    /// [`resolve_wall`].
    fn resolve_wall<P: Points<T>>(&mut self, wall: &Wall<T, P>) -> Option<Contact<T>> {
        let mut body = self.to_body()?;
        resolve_wall(&mut body, wall).inspect(|_| store(self, &body))
    }

    /// [`resolve_all`](crate::resolve_all) for a slice of this type: `Puck::resolve_all(&mut pucks, ..)`.
    fn resolve_all<G: Broadphase<T>>(
        balls: &mut [Self],
        grid: &mut G,
        mut on_contact: impl FnMut((usize, &mut Self), (usize, &mut Self), Contact<T>),
    ) -> G::Outcome
    where
        Self: Sized,
    {
        for_each_touching(
            balls,
            grid,
            |ball| disc(ball),
            |(i, a), (j, b), shared_a_spot| {
                let resolve =
                    |a: &mut _, b: &mut _| resolve_numbered((i, a), (j, b), shared_a_spot);
                if let Some(contact) = resolve_as_bodies(a, b, resolve) {
                    on_contact((i, a), (j, b), contact);
                }
            },
        )
    }

    /// [`time_of_impact`].
    #[must_use]
    fn time_of_impact(&self, other: &impl BallLike<T>) -> Option<T> {
        time_of_impact(&self.to_body()?, &other.to_body()?)
    }

    /// [`time_of_wall_impact`].
    #[must_use]
    fn time_of_wall_impact<P: Points<T>>(&self, wall: &Wall<T, P>) -> Option<T> {
        time_of_wall_impact(&self.to_body()?, wall)
    }

    /// [`sweep_collision`]: moves both balls through `dt` seconds.
    fn sweep_collision(&mut self, other: &mut impl BallLike<T>, dt: T) -> Option<Contact<T>> {
        let (mut a, mut b) = (self.to_body()?, other.to_body()?);
        let hit = sweep_collision(&mut a, &mut b, dt);
        store(self, &a);
        store(other, &b);
        hit
    }

    /// [`sweep_walls`]: moves the ball through `dt` seconds.
    fn sweep_walls<P: Points<T>>(
        &mut self,
        walls: &[Wall<T, P>],
        dt: T,
        on_hit: impl FnMut(usize, Contact<T>),
    ) -> Option<T> {
        let mut body = self.to_body()?;
        sweep_walls(&mut body, walls, dt, on_hit).inspect(|_| store(self, &body))
    }
}

#[inline(always)]
fn disc<T: Scalar>(ball: &(impl BallLike<T> + ?Sized)) -> Disc<T> {
    Disc { centre: ball.position().into(), radius: ball.radius() }
}

#[inline(always)]
fn unchecked_body<T: Scalar>(ball: &(impl BallLike<T> + ?Sized)) -> Body<T> {
    Body {
        position: ball.position().into(),
        velocity: ball.velocity().into(),
        angle: ball.angle(),
        spin: ball.spin(),
        radius: ball.radius(),
        mass: ball.mass(),
        material: Material { restitution: ball.restitution(), friction: ball.friction() },
    }
}

#[inline(always)]
fn store<T: Scalar>(ball: &mut (impl BallLike<T> + ?Sized), body: &Body<T>) {
    ball.set_motion(body.position.to_array(), body.velocity.to_array());
    ball.set_spin(body.spin);
    ball.set_angle(body.angle);
}

/// A short test that nearly all valid pairs pass, and no others.
#[inline(always)]
fn are_plainly_valid<T: Scalar>(a: &Body<T>, b: &Body<T>) -> bool {
    // `at_most` and `at_least` pass on a NaN of their receiver, so each number is the receiver once.
    let within = |a: T, b: T, (low, high): (T, T)| a.at_most(b) >= low && b.at_least(a) <= high;
    let (reach, first, second) = (a.radius + b.radius, a.material, b.material);
    a.radius.at_most(b.radius) >= T::WORLD_RANGE.0
        && reach * reach <= T::MASS_RANGE.1 * T::of(0.25)
        && within(a.mass, b.mass, T::MASS_RANGE)
        && within(first.restitution, second.restitution, (T::ZERO, T::ONE))
        && within(first.friction, second.friction, (T::ZERO, T::WORLD_RANGE.1))
}

/// Out of line, so that the usual case can keep its two bodies in registers.
#[cold]
#[inline(never)]
fn resolve_with_checks<T: Scalar>(
    a: &mut (impl BallLike<T> + ?Sized),
    b: &mut impl BallLike<T>,
) -> Option<Contact<T>> {
    resolve_as_bodies(a, b, resolve_collision)
}

#[inline(always)]
fn resolve_as_bodies<T: Scalar>(
    a: &mut (impl BallLike<T> + ?Sized),
    b: &mut impl BallLike<T>,
    resolve: impl FnOnce(&mut Body<T>, &mut Body<T>) -> Option<Contact<T>>,
) -> Option<Contact<T>> {
    let (mut body_a, mut body_b) = (a.to_body()?, b.to_body()?);
    let contact = resolve(&mut body_a, &mut body_b)?;
    store(a, &body_a);
    store(b, &body_b);
    Some(contact)
}

impl<T: Scalar> BallLike<T> for Body<T> {
    fn position(&self) -> [T; 2] {
        self.position.to_array()
    }

    fn velocity(&self) -> [T; 2] {
        self.velocity.to_array()
    }

    fn radius(&self) -> T {
        self.radius
    }

    fn set_motion(&mut self, position: [T; 2], velocity: [T; 2]) {
        (self.position, self.velocity) = (position.into(), velocity.into());
    }

    fn mass(&self) -> T {
        self.mass
    }

    fn restitution(&self) -> T {
        self.material.restitution
    }

    fn friction(&self) -> T {
        self.material.friction
    }

    fn spin(&self) -> T {
        self.spin
    }

    fn set_spin(&mut self, spin: T) {
        self.spin = spin;
    }

    fn angle(&self) -> T {
        self.angle
    }

    fn set_angle(&mut self, angle: T) {
        self.angle = angle;
    }
}
