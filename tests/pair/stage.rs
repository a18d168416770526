//! Scenes that are written once in pixels, and played in any scalar, unit and frame rate.

use std::marker::PhantomData;

use carom::{Body, Scalar, Vec2, Wall};

pub type Point = Vec2<f64>;

#[derive(Clone, Copy, Debug)]
pub struct Stage<T> {
    /// The length of a pixel.
    unit: f64,
    pub rate: u32,
    scalar: PhantomData<T>,
}

/// Pixels and metres, at 30, 60 and 144 steps a second.
pub fn stages<T: Scalar>() -> impl Iterator<Item = Stage<T>> {
    let at_rates = |unit| [30, 60, 144].map(|rate| Stage { unit, rate, scalar: PhantomData });
    [1.0, 0.01].into_iter().flat_map(at_rates)
}

impl<T: Scalar> Stage<T> {
    pub fn dt(self) -> T {
        T::of(1.0 / f64::from(self.rate))
    }

    pub fn length(self, pixels: f64) -> T {
        T::of(pixels * self.unit)
    }

    pub fn vector(self, pixels: impl Into<Point>) -> Vec2<T> {
        pixels.into().to_array().map(|pixels| self.length(pixels)).into()
    }

    pub fn pixels(self, vector: Vec2<T>) -> Point {
        Vec2::new(vector.x.as_f64(), vector.y.as_f64()) / self.unit
    }

    pub fn ball(self, at: impl Into<Point>, radius: f64, going: impl Into<Point>) -> Body<T> {
        Body::new(self.vector(at), self.length(radius)).with_velocity(self.vector(going))
    }

    pub fn segment(self, start: [f64; 2], end: [f64; 2]) -> Wall<T> {
        Wall::segment(self.vector(start), self.vector(end))
    }

    pub fn rect(self, min: [f64; 2], max: [f64; 2]) -> Wall<T> {
        Wall::rect(self.vector(min), self.vector(max))
    }

    #[track_caller]
    pub fn assert_near(self, found: Vec2<T>, expected: impl Into<Point>, pixels: f64) {
        let (found, expected) = (self.pixels(found), expected.into());
        assert!(found.distance(expected) <= pixels, "{found:?} is not {expected:?} in {self:?}");
    }
}
