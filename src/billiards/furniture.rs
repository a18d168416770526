//! What is fixed to a table: its cushions, its pockets and its edge.

use super::cushion::{Cushion, Nose};
use super::limits::{coordinate, within};
use super::list::List;
use super::roots::Parabola;
use crate::error::{Error, both, require, xy};
use crate::geometry::Aabb;
use crate::{Scalar, Vec2};

/// Of the ball that feels for the way back to the playing area. It is smaller than any real one,
/// and larger than the rounding at the joint of two cushions.
const PROBE_RADIUS: f64 = 0.0005;

/// No mouth reaches further than this outside the playing area, in metres.
const DEEPEST_MOUTH: f64 = 0.05;

/// A circle that takes a ball whose centre enters it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pocket<T = f32> {
    /// The centre of the circle.
    pub centre: Vec2<T>,
    /// Its radius.
    pub radius: T,
}

/// A cushion or a pocket, by its number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fixture {
    Cushion(usize),
    Pocket(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Furniture<T, const CUSHIONS: usize, const POCKETS: usize> {
    /// The far corner of the playing area. Bare cloth has none.
    pub size: Option<Vec2<T>>,
    noses: List<Nose<T>, CUSHIONS>,
    /// The centre and the radius of each.
    pockets: List<(Vec2<T>, T), POCKETS>,
}

impl<T: Scalar, const CUSHIONS: usize, const POCKETS: usize> Furniture<T, CUSHIONS, POCKETS> {
    pub fn new(size: Option<Vec2<T>>) -> Self {
        Self { size, noses: List::new(), pockets: List::new() }
    }

    pub fn add_cushion(&mut self, start: Vec2<T>, end: Vec2<T>) -> Result<(), Error> {
        let start = both(coordinate, xy!("start"), start)?;
        let length = start.distance(both(coordinate, xy!("end"), end)?);
        require("the cushion's length", length, length > T::ZERO, "above zero")?;
        self.noses.push(Nose::new(Cushion { start, end, radius: T::ZERO }), "cushions")
    }

    pub fn add_jaw(&mut self, centre: Vec2<T>, radius: T) -> Result<(), Error> {
        let centre = both(coordinate, xy!("centre"), centre)?;
        let radius = within!("radius", radius, 0..=1000)?;
        self.noses.push(Nose::new(Cushion { start: centre, end: centre, radius }), "cushions")
    }

    pub fn add_pocket(&mut self, centre: Vec2<T>, radius: T) -> Result<(), Error> {
        let centre = both(coordinate, xy!("centre"), centre)?;
        self.pockets.push((centre, within!("radius", radius, 0.001..=1000)?), "pockets")
    }

    pub fn cushions(&self) -> impl ExactSizeIterator<Item = Cushion<T>> + Clone {
        self.noses.iter().map(Nose::cushion)
    }

    pub fn pockets(&self) -> impl ExactSizeIterator<Item = Pocket<T>> + Clone {
        self.pockets.iter().map(|&(centre, radius)| Pocket { centre, radius })
    }

    /// The unit vector from a point to a cushion.
    pub fn towards(&self, cushion: usize, point: Vec2<T>) -> Vec2<T> {
        self.noses[cushion].seen_from(point).0
    }

    /// Checks that a ball is on the cloth, and no deeper than `slack` in a cushion or a pocket.
    pub fn check_room(&self, ball: usize, at: Vec2<T>, radius: T, slack: T) -> Result<(), Error> {
        let is_taken = |pocket: Pocket<T>| pocket.centre.distance(at) < pocket.radius - slack;
        if !self.is_within_edge(at) || self.pockets().any(is_taken) {
            return Err(Error::OffTable { ball });
        }
        match self.noses.iter().position(|nose| nose.seen_from(at).1 < radius - slack) {
            Some(cushion) => Err(Error::InCushion { ball, cushion }),
            None => Ok(()),
        }
    }

    /// Whether a point is in the playing area, or in the mouth between that and a pocket: with
    /// nothing in its way straight back to the playing area.
    fn is_within_edge(&self, point: Vec2<T>) -> bool {
        let Some(size) = self.size else { return true };
        let way_back = point.max(Vec2::ZERO).min(size) - point;
        let (velocity, distance) = way_back.polar();
        let path = Parabola { position: point, velocity, acceleration: Vec2::ZERO };
        distance == T::ZERO
            || (distance < T::of(DEEPEST_MOUTH)
                && self.first_met(&path, T::of(PROBE_RADIUS), distance).is_none())
    }

    /// What a ball on `path` meets first, and when, if it meets anything by `horizon`.
    pub fn first_met(&self, path: &Parabola<T>, radius: T, horizon: T) -> Option<(T, Fixture)> {
        let swept = |horizon| path.bounds(horizon).widened(radius);
        let (mut first, mut horizon, mut bounds) = (None, horizon, swept(horizon));
        for (index, nose) in self.noses.iter().enumerate() {
            if nose.bounds().overlaps(&bounds)
                && let Some(time) = nose.time_of_impact(path, radius, horizon)
            {
                (first, horizon, bounds) = (Some(Fixture::Cushion(index)), time, swept(time));
            }
        }
        for (index, &(centre, radius)) in self.pockets.iter().enumerate() {
            if Aabb::around(centre, radius).overlaps(&bounds)
                && let Some(time) = path.seen_from(centre).reaches_circle(radius, horizon)
            {
                (first, horizon) = (Some(Fixture::Pocket(index)), time);
            }
        }
        first.map(|fixture| (horizon, fixture))
    }
}
