//! What a shot will do, found by playing it in a copy of the world, with the steps that the real one will take.

use carom::{BodyId, Error, Event, Vec2, World};

use crate::field::{self, Field};
use crate::simulation::DT;

/// How many steps ahead it looks.
const FORESIGHT: usize = 240;
/// The most balls that it steps in a frame. In a large world a long forecast takes several frames.
const EFFORT: usize = 40_000;

/// A ball just after an impact.
#[derive(Clone, Copy)]
pub struct Leaving {
    pub ball: BodyId,
    pub position: Vec2,
    pub velocity: Vec2,
}

pub struct Forecast {
    /// The shot's own velocity.
    pub velocity: Vec2,
    /// Where the ball will be after each step, and at each wall on the way.
    pub path: Vec<Vec2>,
    /// The shot ball and the first that it meets.
    pub impact: Option<[Leaving; 2]>,
    pub steps: usize,
    ball: BodyId,
    field: Option<Field>,
    /// How much longer the path may get.
    reach: f32,
    ahead: World,
    before: World,
}

/// Shoots a ball. The forecast is true because it and the real shot both begin with this.
pub fn shoot(world: &mut World, ball: BodyId, velocity: Vec2) -> Result<(), Error> {
    world.update(ball, |ball| ball.velocity = velocity)
}

impl Forecast {
    pub fn new(
        world: &World,
        field: Option<Field>,
        ball: BodyId,
        velocity: Vec2,
        reach: f32,
    ) -> Result<Self, Error> {
        let mut ahead = world.clone();
        shoot(&mut ahead, ball, velocity)?;
        let path = world.body(ball).map(|ball| ball.position).into_iter().collect();
        Ok(Self {
            velocity,
            path,
            impact: None,
            steps: 0,
            ball,
            field,
            reach,
            ahead,
            before: World::new(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.impact.is_some() || self.steps == FORESIGHT || self.reach < 0.0
    }

    /// Does one frame's share of the work.
    pub fn advance(&mut self) -> Result<(), Error> {
        for _ in 0..EFFORT.div_ceil(self.ahead.body_count()) {
            if !self.is_done() {
                self.step()?;
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), Error> {
        self.before.clone_from(&self.ahead);
        field::step(&mut self.ahead, self.field, DT)?;
        self.steps += 1;
        let ball = self.ahead.body(self.ball).ok_or(Error::StaleId)?;
        let (end, radius) = (ball.position, ball.radius());
        while let Some(event) = self.ahead.pop_event() {
            let Some(other) = event.partner_of(self.ball) else { continue };
            match (event, other.body()) {
                (Event::Hit(hit), None) => {
                    self.extend(hit.contact.point - hit.contact.normal * radius)
                }
                (Event::Hit(hit), Some(other)) => {
                    return self
                        .meet(&field::just_after(&self.before, self.field, hit.time)?, other);
                }
                // In a crowd, balls press on each other all through the step.
                (Event::Began(_), Some(other)) => return self.meet(&self.ahead.clone(), other),
                _ => {}
            }
        }
        self.extend(end);
        Ok(())
    }

    fn meet(&mut self, after: &World, other: BodyId) -> Result<(), Error> {
        let leaving = |ball| {
            let body = after.body(ball).ok_or(Error::StaleId)?;
            Ok(Leaving { ball, position: body.position, velocity: body.velocity })
        };
        let impact = [leaving(self.ball)?, leaving(other)?];
        self.extend(impact[0].position);
        self.impact = Some(impact);
        Ok(())
    }

    fn extend(&mut self, to: Vec2) {
        self.reach -= self.path.last().map_or(0.0, |last| last.distance(to));
        self.path.push(to);
    }
}
