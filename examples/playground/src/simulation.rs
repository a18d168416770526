//! The world and its clock: running, pausing, slow motion and stopping at an impact.

use carom::{Error, FixedStep, World};
use macroquad::miniquad::date;

use crate::explain::Impact;
use crate::plots::Plots;
use crate::scenes::Scene;

pub const DT: f32 = 1.0 / 60.0;
const SLOW_MOTION: f32 = 0.125;
/// The most steps in a frame. With more, a machine that can't keep up also stops answering the pointer.
const MOST_STEPS: u32 = 2;
/// The simulated seconds after one explanation before the next. With fewer, a crowd never moves on.
const RESPITE: f32 = 0.25;

pub struct Simulation {
    pub world: World,
    pub plots: Plots,
    pub steps: u32,
    pub paused: bool,
    /// While a shot is aimed.
    pub waiting: bool,
    pub slow: bool,
    pub explain: bool,
    /// The impact that is being explained. The world waits meanwhile.
    pub impact: Option<Impact>,
    clock: FixedStep,
    /// While looking for an impact, the world before its last step.
    before: World,
    respite: f32,
}

impl Simulation {
    pub fn new() -> Self {
        Self {
            world: World::new(),
            plots: Plots::default(),
            steps: 0,
            paused: false,
            waiting: false,
            slow: false,
            explain: false,
            impact: None,
            clock: FixedStep::new(DT).with_max_steps(MOST_STEPS),
            before: World::new(),
            respite: 0.0,
        }
    }

    pub fn restart(&mut self, world: World) {
        let Self { paused, slow, explain, .. } = *self;
        *self = Self { world, paused, slow, explain, ..Self::new() };
    }

    pub fn is_running(&self) -> bool {
        !self.paused && self.impact.is_none()
    }

    /// How far into the last step to draw the world.
    pub fn alpha(&self) -> f32 {
        if self.is_running() && !self.waiting { self.clock.alpha() } else { 1.0 }
    }

    /// Lets `elapsed` seconds of real time pass.
    pub fn run(&mut self, scene: &mut dyn Scene, elapsed: f32) -> Result<(), Error> {
        if !self.is_running() || self.waiting {
            return Ok(());
        }
        self.advance(scene, elapsed * if self.slow { SLOW_MOTION } else { 1.0 })
    }

    pub fn single_step(&mut self, scene: &mut dyn Scene) -> Result<(), Error> {
        (self.paused, self.impact) = (true, None);
        self.advance(scene, DT)
    }

    fn advance(&mut self, scene: &mut dyn Scene, mut seconds: f32) -> Result<(), Error> {
        let watching = self.explain && self.respite <= 0.0;
        if watching {
            // One step at most, so that the world stops in the step of the impact.
            seconds = seconds.min(DT);
            self.before.clone_from(&self.world);
        }
        let (field, mut started) = (scene.field(), date::now());
        let mut after_step = |world: &mut World| {
            self.plots.record(scene, world, date::now() - started);
            self.steps += 1;
            self.respite -= DT;
            if watching && let Some(impact) = Impact::find(&self.before, field, world.events())? {
                (self.impact, self.respite) = (Some(impact), RESPITE);
            }
            scene.after_step(world)?;
            started = date::now();
            Ok(())
        };
        let (clock, world) = (&mut self.clock, &mut self.world);
        match field {
            Some(mut field) => {
                clock.try_advance_with(world, seconds, &mut field, |world, _| after_step(world))
            }
            None => clock.try_advance(world, seconds, after_step),
        }
        .map(drop)
    }
}
