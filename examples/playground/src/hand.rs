//! Dragging a ball about, and pulling one back to shoot it.

use carom::{BodyId, BodyRef, Error, Region, Vec2, World};
use macroquad::prelude::Rect;

use crate::forecast::{self, Forecast};
use crate::pointer::Pointer;
use crate::pull::Pull;
use crate::scenes::Scene;
use crate::stage::{Stage, View};
use crate::theme::{GOLD, INK, SHADOW};

/// How far from a ball, in the layout, a press still picks it. With less, a finger misses small ones.
const REACH: f32 = 14.0;
/// The length in the layout of an arrow for the speed of the shot, unless a ball leaves faster.
const ARROW: f32 = 100.0;
/// The seconds that a held ball takes to get to the pointer.
const CATCHING_UP: f32 = 0.2;

/// What a press on the stage does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Nothing,
    Drag,
    Shoot,
}

pub enum Hand {
    Empty,
    Holding(BodyId),
    /// The world waits meanwhile, or the others would have moved from where the forecast has them.
    Aiming {
        ball: BodyId,
        pull: Pull,
        forecast: Option<Box<Forecast>>,
    },
}

/// What the hand works on in one frame.
pub struct Reach<'a> {
    pub world: &'a mut World,
    pub scene: &'a dyn Scene,
    pub view: View,
    pub stage: Rect,
    pub paused: bool,
}

fn pick(world: &World, point: Vec2, reach: f32) -> Option<BodyId> {
    let gap = |ball: &BodyRef<'_>| ball.position.distance(point) - ball.radius();
    let near = world.bodies_in(Region::circle(point, reach)).filter(|ball| !ball.is_driven());
    near.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|ball| ball.id())
}

/// Moves a ball while time stands still. It is drawn along in a copy with no other balls, so that walls stop it.
fn carry(world: &mut World, ball: BodyId, to: Vec2) -> Result<(), Error> {
    let mut alone = world.clone();
    alone.retain(|other| other.id() == ball);
    alone.hold(ball, to)?;
    alone.step(CATCHING_UP)?;
    let place = alone.body(ball).ok_or(Error::StaleId)?.position;
    world.release(ball)?;
    world.update(ball, |ball| (ball.position, ball.velocity) = (place, Vec2::ZERO))
}

impl Hand {
    pub fn ball(&self) -> Option<BodyId> {
        match *self {
            Self::Empty => None,
            Self::Holding(ball) | Self::Aiming { ball, .. } => Some(ball),
        }
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self, Self::Aiming { .. })
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        if let Self::Aiming { forecast, .. } = self { forecast.as_deref() } else { None }
    }

    /// Makes the forecast anew, after a change to the world.
    pub fn look_again(&mut self) {
        if let Self::Aiming { forecast, .. } = self {
            *forecast = None;
        }
    }

    pub fn update(&mut self, pointer: &Pointer, reach: Reach<'_>) -> Result<(), Error> {
        let Reach { world, scene, view, stage, paused } = reach;
        let point = view.to_world(pointer.at);
        if self.ball().is_some_and(|ball| world.body(ball).is_none()) {
            *self = Self::Empty;
        }
        if self.ball().is_none() && pointer.pressed_in(stage) {
            *self = match (scene.tool(), pick(world, point, REACH / view.scale)) {
                (Tool::Nothing, _) | (_, None) => Self::Empty,
                (Tool::Drag, Some(ball)) if !pointer.secondary => Self::Holding(ball),
                (_, Some(ball)) => Self::Aiming { ball, pull: Pull::new(pointer), forecast: None },
            };
        }
        match self {
            Self::Empty => {}
            Self::Holding(ball) if !pointer.is_down() => world.release(*ball)?,
            Self::Holding(ball) if paused => carry(world, *ball, point)?,
            Self::Holding(ball) => world.hold(*ball, point)?,
            Self::Aiming { ball, pull, forecast } => {
                pull.follow(pointer);
                let shot = pull.shot().map(|way| way * (scene.power() / view.scale));
                forecast.take_if(|forecast| Some(forecast.velocity) != shot);
                match (shot, forecast) {
                    (None, _) => {}
                    (Some(velocity), _) if !pointer.is_down() => {
                        forecast::shoot(world, *ball, velocity)?
                    }
                    (_, Some(forecast)) => forecast.advance()?,
                    (Some(velocity), none) => {
                        let new = Forecast::new(
                            world,
                            scene.field(),
                            *ball,
                            velocity,
                            2.0 * scene.size().length(),
                        )?;
                        none.insert(Box::new(new)).advance()?;
                    }
                }
            }
        }
        if !pointer.is_down() {
            *self = Self::Empty;
        }
        Ok(())
    }

    pub fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let Some(ball) = self.ball().and_then(|id| world.body(id)) else { return };
        let (view, centre) = (stage.view, stage.place(ball));
        let radius = ball.radius() * view.scale;
        stage.canvas.ring(centre, radius + 4.0, 2.0, INK);
        let Self::Aiming { pull, forecast: Some(forecast), .. } = self else { return };
        pull.draw(stage.canvas, centre, radius + 4.0);
        stage.trail(&forecast.path, INK);

        let speeds = forecast.impact.into_iter().flatten().map(|leaving| leaving.velocity.length());
        let to_arrow = (ARROW + radius) / speeds.fold(forecast.velocity.length(), f32::max);
        for (leaving, colour) in forecast.impact.into_iter().flatten().zip([INK, GOLD]) {
            let (at, way) = (view.at(leaving.position), leaving.velocity * to_arrow);
            let radius = world.body(leaving.ball).map_or(0.0, |ball| ball.radius());
            stage.canvas.ring(at, radius * view.scale, 1.5, colour);
            stage.canvas.line(at, at + way, 6.0, SHADOW);
            stage.canvas.arrow(at, way, 2.0, colour);
        }
    }
}
