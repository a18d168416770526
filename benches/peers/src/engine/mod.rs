//! The engines, behind one trait. Each runs on one thread, with sleeping off.

mod baseline;
mod box2d;
mod carom;
mod chipmunk;
mod rapier;

use ::carom::{Body, Vec2};

use crate::crowds;
use crate::setup::{DT, Setup, name_and_size};
use crate::tuning::{self, Aim, Choice, Knob, Tuning};

pub trait Engine {
    /// Advances by [`DT`].
    fn step(&mut self);

    /// The position and velocity of the setup's disc number `index`.
    fn motion(&self, index: usize) -> [Vec2<f64>; 2];

    fn set_velocity(&mut self, index: usize, velocity: Vec2<f64>);

    /// How many impacts the last step had, if the engine counts them.
    fn impacts(&self) -> Option<u64> {
        None
    }
}

/// An engine that can be picked by name.
pub struct Kind {
    pub name: &'static str,
    start: fn(&Setup, &Tuning) -> Box<dyn Engine>,
    /// Only a peer has any.
    pub knobs: &'static [Knob],
    choices: &'static [Choice],
}

pub const KINDS: &[Kind] = &[
    Kind { name: "carom", start: carom::start::<f32>, knobs: &[], choices: &[] },
    Kind { name: "rapier", start: rapier::start, knobs: rapier::KNOBS, choices: tuning::RAPIER },
    Kind { name: "Box2D", start: box2d::start, knobs: box2d::KNOBS, choices: tuning::BOX2D },
    Kind {
        name: "Chipmunk",
        start: chipmunk::start,
        knobs: chipmunk::KNOBS,
        choices: tuning::CHIPMUNK,
    },
    Kind { name: "baseline", start: baseline::start, knobs: &[], choices: &[] },
];

/// An engine with a setting: one column of the report.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    kind: &'static Kind,
    pub tuning: Tuning,
    /// The setting came from the command line, and holds for every scene.
    is_pinned: bool,
}

impl Entrant {
    pub fn new(kind: &'static Kind) -> Self {
        Self { name: kind.name.into(), kind, tuning: Tuning::default(), is_pinned: false }
    }

    /// From `box2d`, or `box2d:substeps=8,hertz=60`, or `box2d:` for its defaults.
    pub fn parse(text: &str) -> Option<Self> {
        let find = |name| KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name));
        let Some((name, knobs)) = text.split_once(':') else { return find(text).map(Self::new) };
        let kind = find(name)?;
        let tuning = Tuning::parse(knobs, kind.knobs)?;
        Some(Self { name: text.into(), kind, tuning, is_pinned: true })
    }

    /// With the setting that was chosen for a scene.
    pub fn tuned(&self, aim: Aim, scene: &str) -> Self {
        let is_for = |name: &&str| *name == scene || *name == name_and_size(scene).0;
        let fits = |choice: &&Choice| choice.0 == aim && choice.1.iter().any(is_for);
        match self.kind.choices.iter().find(fits) {
            Some(choice) if !self.is_pinned => Self { tuning: choice.2.into(), ..self.clone() },
            _ => self.clone(),
        }
    }

    pub fn is_carom(&self) -> bool {
        self.kind.name == "carom"
    }

    pub fn is_peer(&self) -> bool {
        !self.kind.knobs.is_empty()
    }
}

/// A setup in motion in one engine.
pub struct Run<'a> {
    pub engine: Box<dyn Engine>,
    setup: &'a Setup,
    time: f64,
}

impl<'a> Run<'a> {
    pub fn new(entrant: &Entrant, setup: &'a Setup) -> Self {
        Self { engine: (entrant.kind.start)(setup, &entrant.tuning), setup, time: 0.0 }
    }

    pub fn advance(&mut self, steps: usize) -> &mut Self {
        for _ in 0..steps {
            if self.setup.chase {
                self.steer();
            }
            self.engine.step();
            self.time += DT;
        }
        self
    }

    fn steer(&mut self) {
        let player = self.setup.discs.len() - 1;
        self.engine.set_velocity(player, crowds::walk(self.time));
        let [goal, _] = self.engine.motion(player);
        for index in 0..player {
            let [place, _] = self.engine.motion(index);
            self.engine.set_velocity(index, crowds::chase(place, goal));
        }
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
