//! The engines, behind one trait. Each runs on one thread, with sleeping off.

mod baseline;
mod box2d;
mod carom;
mod chipmunk;
mod rapier;

use ::carom::{Body, Vec2};

use crate::setup::Setup;

pub trait Engine {
    /// Advances by [`DT`](crate::setup::DT).
    fn step(&mut self);

    /// The position and velocity of the setup's disc number `index`.
    fn motion(&self, index: usize) -> [Vec2<f64>; 2];

    /// How many impacts the last step had, if the engine counts them.
    fn impacts(&self) -> Option<u64> {
        None
    }
}

/// An engine that can be picked by name.
#[derive(Clone, Copy)]
pub struct Entrant {
    pub name: &'static str,
    /// Speeds are given as ratios against the fastest peer.
    pub is_peer: bool,
    pub start: fn(&Setup) -> Box<dyn Engine>,
}

pub const ENTRANTS: &[Entrant] = &[
    Entrant { name: "carom", is_peer: false, start: carom::start::<f32> },
    Entrant { name: "rapier", is_peer: true, start: rapier::start },
    Entrant { name: "Box2D", is_peer: true, start: box2d::start },
    Entrant { name: "Chipmunk", is_peer: true, start: chipmunk::start },
    Entrant { name: "baseline", is_peer: false, start: baseline::start },
];

/// A setup in motion in one engine.
pub struct Run<'a> {
    pub engine: Box<dyn Engine>,
    setup: &'a Setup,
}

impl<'a> Run<'a> {
    pub fn new(entrant: &Entrant, setup: &'a Setup) -> Self {
        Self { engine: (entrant.start)(setup), setup }
    }

    pub fn advance(&mut self, steps: usize) -> &mut Self {
        (0..steps).for_each(|_| self.engine.step());
        self
    }

    /// A disc as it is now, but for its spin.
    pub fn disc(&self, index: usize) -> Body<f64> {
        let mut disc = self.setup.discs[index];
        [disc.position, disc.velocity] = self.engine.motion(index);
        disc
    }

    pub fn discs(&self) -> Vec<Body<f64>> {
        (0..self.setup.discs.len()).map(|index| self.disc(index)).collect()
    }
}
