//! The textbook's totals, worked out in `f64` apart from the crate's own, and their tolerances.

use carom::{Body, Scalar, Vec2};

use crate::draw::Tested;

/// How many roundings a result may be off by. A collision is a few dozen operations deep.
const ROUNDINGS: f64 = 16.0;

/// The error allowed in a result made from terms as large as `size`. In fixed point the result also
/// carries the resolution, magnified by `gain`.
pub fn tolerance<T: Tested>(size: f64, gain: f64) -> f64 {
    ROUNDINGS * (T::EPSILON.as_f64() * size + T::RESOLUTION * gain)
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    let error = (found - expected).abs();
    assert!(error <= tolerance, "{found:e} is {error:e} from {expected:e}, over {tolerance:e}");
}

#[track_caller]
pub fn assert_close(found: Vec2<f64>, expected: Vec2<f64>, tolerance: f64) {
    assert_near(found.x, expected.x, tolerance);
    assert_near(found.y, expected.y, tolerance);
}

pub fn wide<T: Scalar>(vector: Vec2<T>) -> Vec2<f64> {
    Vec2::new(vector.x.as_f64(), vector.y.as_f64())
}

pub fn narrow<T: Scalar>(vector: Vec2<f64>) -> Vec2<T> {
    Vec2::new(T::of(vector.x), T::of(vector.y))
}

/// A body's numbers in `f64`.
pub struct Disc {
    pub centre: Vec2<f64>,
    pub velocity: Vec2<f64>,
    /// The speed that its spin gives its rim.
    pub rim: f64,
    pub radius: f64,
    pub mass: f64,
}

impl Disc {
    pub fn of<T: Scalar>(body: Body<T>) -> Self {
        let (radius, mass) = (body.radius().as_f64(), body.mass().as_f64());
        let (centre, velocity) = (wide(body.position), wide(body.velocity));
        Self { centre, velocity, rim: body.spin.as_f64() * radius, radius, mass }
    }

    pub fn pace(&self) -> f64 {
        self.velocity.length() + self.rim.abs()
    }
}

pub fn sum<T: Scalar>(bodies: &[Body<T>], term: impl Fn(Disc) -> f64) -> f64 {
    bodies.iter().map(|&body| term(Disc::of(body))).sum()
}

pub fn momentum<T: Scalar>(bodies: &[Body<T>]) -> Vec2<f64> {
    bodies.iter().map(|body| wide(body.velocity) * body.mass().as_f64()).sum()
}

pub fn energy<T: Scalar>(bodies: &[Body<T>]) -> f64 {
    sum(bodies, |d| d.mass * (d.velocity.length_squared() / 2.0 + d.rim * d.rim / 4.0))
}

pub fn angular_momentum<T: Scalar>(bodies: &[Body<T>]) -> f64 {
    sum(bodies, |d| d.mass * (d.centre.perp_dot(d.velocity) + d.rim * d.radius / 2.0))
}

/// The unit vector from the first centre to the second.
pub fn normal<T: Scalar>([a, b]: [Body<T>; 2]) -> Vec2<f64> {
    let offset = wide(b.position) - wide(a.position);
    offset / offset.length()
}

/// How fast the centres approach.
pub fn approach<T: Scalar>(pair: [Body<T>; 2]) -> f64 {
    (wide(pair[0].velocity) - wide(pair[1].velocity)).dot(normal(pair))
}

pub fn speed_tolerance<T: Tested>(bodies: &[Body<T>]) -> f64 {
    tolerance::<T>(sum(bodies, |d| d.pace()), sum(bodies, |d| 1.0 + d.radius))
}

/// What a fixed-point error in the bodies' velocities is multiplied by in their momentum.
fn momentum_gain<T: Scalar>(bodies: &[Body<T>]) -> f64 {
    sum(bodies, |d| 1.0 + d.mass) * sum(bodies, |d| 1.0 + d.pace() + d.radius)
}

pub fn momentum_tolerance<T: Tested>(bodies: &[Body<T>]) -> f64 {
    tolerance::<T>(sum(bodies, |d| d.mass * d.velocity.length()), momentum_gain(bodies))
}

pub fn energy_tolerance<T: Tested>(bodies: &[Body<T>]) -> f64 {
    tolerance::<T>(energy(bodies), momentum_gain(bodies) * sum(bodies, |d| 1.0 + d.pace()))
}

pub fn angular_tolerance<T: Tested>(bodies: &[Body<T>]) -> f64 {
    let arm = sum(bodies, |d| d.centre.length() + d.radius);
    tolerance::<T>(arm * sum(bodies, |d| d.mass * d.pace()), (1.0 + arm) * momentum_gain(bodies))
}
