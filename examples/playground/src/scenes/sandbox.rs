//! Any number of balls in a box, with every setting open.

use carom::{Body, Error, Vec2, Wall, World};
use macroquad::prelude::{KeyCode, Rect};

use super::{Scene, Then, any_direction, grid};
use crate::canvas::Style;
use crate::hand::Tool;
use crate::layout::{columns, take_row};
use crate::stage::Stage;
use crate::theme::{SURFACE, ramp};
use crate::ui::{Ui, change, grouped};

/// The stops of the slider.
const COUNTS: [usize; 33] = [
    1, 2, 3, 4, 5, 7, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 120, 150, 200, 250, 300, 400, 500,
    700, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 7000, 10_000,
];
/// The box grows with the count, by this area a ball. With less, the largest start out overlapping.
const ROOM: f32 = 2.6;
/// The area of the box for the first ball. With less, a few balls look enormous.
const LEAST_AREA: f32 = 150.0;
const RADII: (f32, f32) = (0.33, 0.72);
/// Enough to bring perfectly elastic balls to rest while someone is still watching.
const DRAG: f32 = 0.8;
/// Tags hold a place on the colour ramp, in this many parts.
const SHADES: f32 = 1000.0;

pub struct Sandbox {
    pub count: usize,
    pub gravity: bool,
    pub drag: bool,
    equal_masses: bool,
    restitution: f32,
    friction: f32,
    tool: Tool,
    size: Vec2,
}

impl Sandbox {
    pub fn new() -> Self {
        Self {
            count: 120,
            gravity: false,
            drag: false,
            equal_masses: false,
            restitution: 1.0,
            friction: 0.0,
            tool: Tool::Drag,
            size: Vec2::splat(1.0),
        }
    }

    fn apply_settings(&self, world: &mut World) -> Result<(), Error> {
        // Stronger in a larger box, which is seen from further away.
        let gravity = if self.gravity { 4.0 * self.size.y.sqrt() } else { 0.0 };
        world.set_gravity([0.0, gravity])?;
        world.set_drag(if self.drag { DRAG } else { 0.0 })?;
        let mut outcome = Ok(());
        world.update_all(|_, ball| outcome = outcome.and(self.apply_to(ball)))?;
        outcome
    }

    fn apply_to(&self, ball: &mut Body) -> Result<(), Error> {
        ball.set_restitution(self.restitution)?;
        ball.set_friction(self.friction)?;
        if self.equal_masses { ball.set_mass(1.0) } else { ball.set_density(1.0) }
    }
}

impl Scene for Sandbox {
    fn name(&self) -> &'static str {
        "Sandbox"
    }

    fn hint(&self) -> &'static str {
        match self.tool {
            Tool::Shoot => {
                "Pull a ball back and let go. The arrows show how it leaves the first ball that it meets."
            }
            _ => "Drag a ball, or throw it. Turn on gravity and drag, and the pile comes to rest.",
        }
    }

    fn size(&self) -> Vec2 {
        self.size
    }

    fn set_up(&mut self, stage: Vec2) -> Result<World, Error> {
        let area = LEAST_AREA + ROOM * self.count as f32;
        self.size = stage * (area / (stage.x * stage.y)).sqrt();
        let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
        world.add_wall(Wall::try_rect(Vec2::ZERO, self.size)?.with_solid_outside())?;
        let speed = if self.count == 1 { 0.0 } else { self.size.y.sqrt() };
        for position in grid(self.count, self.size) {
            let radius = RADII.0 + (RADII.1 - RADII.0) * random.f32().powi(2);
            let velocity = any_direction(&mut random) * speed * random.f32();
            let mut ball = Body::new(position, radius).with_velocity(velocity);
            (ball.angle, ball.spin) =
                (any_direction(&mut random).to_angle(), velocity.x / speed.max(1.0) * 3.0);
            let id = world.add(ball)?;
            let shade = (position.x + 0.4 * position.y) / (self.size.x + 0.4 * self.size.y);
            world.set_tag(id, (shade * SHADES) as u64)?;
        }
        self.apply_settings(&mut world)?;
        Ok(world)
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        stage.canvas.rect(stage.view.rect(Vec2::ZERO, self.size), 6.0, SURFACE);
        for ball in world.bodies() {
            stage.ball(ball, Style::Spotted, ramp(ball.tag() as f32 / SHADES));
        }
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        column: &mut Rect,
        world: &mut World,
    ) -> Result<Then, Error> {
        take_row(column, 0.0, 4.0);
        let [left, right] = columns(take_row(column, 30.0, 6.0), 4.0);
        for (label, area, tool, key) in
            [("Move", left, Tool::Drag, KeyCode::M), ("Shoot", right, Tool::Shoot, KeyCode::T)]
        {
            if ui.button(label, area, self.tool == tool, key) {
                self.tool = tool;
            }
        }
        let last = (COUNTS.len() - 1) as f32;
        let place = COUNTS.partition_point(|&count| count < self.count) as f32 / last;
        let dragged = ui.slider("Balls", column, &grouped(self.count), place);
        let changed = ui.fraction("Restitution", column, &mut self.restitution)
            | ui.fraction("Friction", column, &mut self.friction)
            | ui.switch("Gravity", column, &mut self.gravity, Some(KeyCode::G))
            | ui.switch("Drag", column, &mut self.drag, Some(KeyCode::D))
            | ui.switch("Equal masses", column, &mut self.equal_masses, None);
        if changed {
            self.apply_settings(world)?;
        }
        Ok(Then::reset_if(
            dragged.is_some_and(|to| change(&mut self.count, COUNTS[(to * last).round() as usize])),
        ))
    }

    fn tool(&self) -> Tool {
        self.tool
    }
}
