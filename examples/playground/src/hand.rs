//! Dragging a ball about, and pulling one back to shoot it.

use carom::{BodyId, BodyRef, Error, Region, Vec2, World};
use macroquad::prelude::{Color, Rect};

use crate::pointer::Pointer;
use crate::stage::{Stage, View};
use crate::theme::{BACKGROUND, GOLD, INK};

/// How far from a ball, in the layout, a press still picks it. With less, a finger misses small ones.
const REACH: f32 = 14.0;
/// A shorter pull than this, in the layout, is no shot: that is how to call one off.
const LEAST_PULL: f32 = 8.0;
/// The speed of a shot for each length that it is pulled back.
const POWER: f32 = 9.0;
/// How many seconds ahead the aim looks.
const FORESIGHT: f32 = 4.0;
/// Sets the aim off from bright balls behind it.
const SHADOW: Color = Color { a: 0.6, ..BACKGROUND };

/// What a press on the stage does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Nothing,
    Drag,
    Shoot,
    /// Shoots this ball, wherever the press is.
    Cue(BodyId),
}

#[derive(Clone, Copy, Default)]
pub enum Hand {
    #[default]
    Empty,
    Holding(BodyId),
    Aiming {
        ball: BodyId,
        /// Where the ball waits.
        anchor: Vec2,
        /// Where the pull began, and where it is now, in the world.
        from: Vec2,
        to: Vec2,
    },
}

fn pick(world: &World, point: Vec2, reach: f32) -> Option<BodyId> {
    let gap = |ball: &BodyRef<'_>| ball.position.distance(point) - ball.radius();
    let near = world.bodies_in(Region::circle(point, reach)).filter(|ball| !ball.is_driven());
    near.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|ball| ball.id())
}

fn shot(from: Vec2, to: Vec2, view: View) -> Option<Vec2> {
    (from.distance(to) * view.scale >= LEAST_PULL).then(|| (from - to) * POWER)
}

impl Hand {
    pub fn ball(&self) -> Option<BodyId> {
        match *self {
            Self::Empty => None,
            Self::Holding(ball) | Self::Aiming { ball, .. } => Some(ball),
        }
    }

    pub fn update(
        &mut self,
        world: &mut World,
        tool: Tool,
        pointer: &Pointer,
        view: View,
        stage: Rect,
    ) -> Result<(), Error> {
        let point = view.to_world(pointer.at);
        if self.ball().is_some_and(|ball| world.body(ball).is_none()) {
            *self = Self::Empty;
        }
        if self.ball().is_none() && pointer.pressed_in(stage) {
            let aim = |ball| match world.body(ball) {
                Some(body) => Self::Aiming { ball, anchor: body.position, from: point, to: point },
                None => Self::Empty,
            };
            let picked = pick(world, point, REACH / view.scale);
            *self = match (tool, picked) {
                (Tool::Cue(ball), _) => aim(ball),
                (Tool::Nothing, _) | (_, None) => Self::Empty,
                (Tool::Drag, Some(ball)) if !pointer.secondary => Self::Holding(ball),
                (Tool::Drag | Tool::Shoot, Some(ball)) => aim(ball),
            };
        }
        if let Self::Aiming { to, .. } = self {
            *to = point;
        }
        match *self {
            Self::Empty => {}
            Self::Holding(ball) if pointer.down => world.hold(ball, point)?,
            // Held where it is, because a moving ball can't be aimed.
            Self::Aiming { ball, anchor, .. } if pointer.down => world.hold(ball, anchor)?,
            Self::Holding(ball) => world.release(ball)?,
            Self::Aiming { ball, from, to, .. } => {
                world.release(ball)?;
                if let Some(velocity) = shot(from, to, view) {
                    world.update(ball, |ball| ball.velocity = velocity)?;
                }
            }
        }
        if !pointer.down {
            *self = Self::Empty;
        }
        Ok(())
    }

    pub fn draw(&self, world: &World, stage: &mut Stage<'_>) -> Result<(), Error> {
        let Some(ball) = self.ball().and_then(|id| world.body(id)) else { return Ok(()) };
        let (view, centre) = (stage.view, stage.place(ball));
        let radius = ball.radius() * view.scale;
        stage.canvas.ring(centre, radius + 4.0, 2.0, INK);
        let Self::Aiming { from, to, .. } = *self else { return Ok(()) };
        let Some(velocity) = shot(from, to, view) else { return Ok(()) };

        let (back, pull) = (-velocity.normalize_or_zero(), from.distance(to) * view.scale);
        let rim = centre + back * (radius + 4.0);
        stage.canvas.line(rim, rim + back * pull, 7.0, SHADOW);
        stage.canvas.line(rim, rim + back * pull, 3.0, GOLD);
        stage.canvas.disc(rim + back * pull, 5.0, GOLD);

        // The ball's own path, curved or not, is what it does in a world with nothing else in it.
        let hit = world.preview(ball.id(), velocity, FORESIGHT)?;
        let mut alone = World::new();
        alone.set_gravity(world.gravity())?;
        alone.set_drag(world.drag())?;
        alone.set_table_friction(world.table_friction())?;
        let ghost = alone.add(ball.with_velocity(velocity))?;
        let flight = hit.map_or(FORESIGHT, |hit| hit.time);
        let length = hit.map_or(velocity.length(), |hit| hit.position.distance(ball.position));
        let dots = (length * view.scale / 9.0).clamp(1.0, 120.0).ceil();
        for _ in 0..dots as u32 {
            alone.step(flight / dots)?;
            let at = alone.body(ghost).ok_or(Error::StaleId)?.position;
            stage.canvas.disc(view.at(at), 2.8, SHADOW);
            stage.canvas.disc(view.at(at), 1.4, INK);
        }

        let Some(hit) = hit else { return Ok(()) };
        let to_arrow = (90.0 + radius) / velocity.length();
        stage.canvas.ring(view.at(hit.position), radius, 1.5, INK);
        let mut arrow = |from: Vec2, velocity: Vec2, colour| {
            let (from, way) = (view.at(from), velocity * to_arrow);
            stage.canvas.line(from, from + way, 6.0, SHADOW);
            stage.canvas.arrow(from, way, 2.0, colour);
        };
        arrow(hit.position, hit.velocity, INK);
        if let Some(other) = hit.other.body().and_then(|id| world.body(id)) {
            arrow(other.position, hit.other_velocity, GOLD);
        }
        Ok(())
    }
}
