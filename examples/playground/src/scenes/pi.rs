//! The blocks that count π. On a line a block is as good as a ball, so they are only drawn square.

use carom::{Body, Error, Event, Vec2, Wall, World, one_d};
use macroquad::math::Rect;

use super::{Scene, Then, count_slider};
use crate::canvas::CENTRE;
use crate::hand::Tool;
use crate::stage::Stage;
use crate::theme::{BACKGROUND, CORAL, DIM, INK, RULE, SKY, SURFACE};
use crate::ui::{Ui, grouped};

const SIZE: Vec2 = Vec2::new(12.0, 7.7);
const WALL: f32 = 1.0;
const TRACK: f32 = 5.6;
const HALF_SIDE: f32 = 0.5;
pub const MOST_DIGITS: u8 = 5;

pub struct Pi {
    pub digits: u8,
    hits: usize,
}

impl Pi {
    pub fn new() -> Self {
        Self { digits: 3, hits: 0 }
    }

    fn heavy_mass(&self) -> usize {
        100_usize.pow(u32::from(self.digits - 1))
    }
}

/// What is still to come, if the count is at its end or one short. The last impact can take many seconds.
pub fn outlook(world: &World) -> Option<&'static str> {
    let (light, heavy) = world.bodies().next().zip(world.bodies().last())?;
    let is_over = |(light, heavy): (f32, f32)| 0.0 <= light && light <= heavy;
    let now = (light.velocity.x, heavy.velocity.x);
    let next = if now.0 > now.1 {
        one_d::elastic(light.mass(), now.0, heavy.mass(), now.1)
    } else {
        (-now.0, now.1)
    };
    if is_over(now) {
        Some("They will never meet again")
    } else {
        is_over(next).then_some("One more impact is coming")
    }
}

impl Scene for Pi {
    fn name(&self) -> &'static str {
        "Counting π"
    }

    fn hint(&self) -> &'static str {
        "Make the heavy block 100 times heavier, and the count of impacts gains a digit of π."
    }

    fn size(&self) -> Vec2 {
        SIZE
    }

    fn set_up(&mut self, _: Vec2) -> Result<World, Error> {
        self.hits = 0;
        let mut world = World::new();
        // Nearly all the impacts come in one step.
        world.set_impact_budget(100_000)?;
        world.add_wall(Wall::segment([WALL, TRACK - 2.4], [WALL, TRACK + HALF_SIDE]))?;
        world.add(Body::new([WALL + 3.0, TRACK], HALF_SIDE).with_mass(1.0))?;
        let heavy = Body::new([WALL + 6.0, TRACK], HALF_SIDE).with_mass(self.heavy_mass() as f32);
        world.add(heavy.with_velocity([-1.5, 0.0]))?;
        Ok(world)
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        self.hits += world.events().iter().filter(|event| matches!(event, Event::Hit(_))).count();
        Ok(())
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let (view, floor, middle) = (stage.view, TRACK + HALF_SIDE, SIZE.x / 2.0);
        stage.canvas.rect(view.rect(Vec2::ZERO, SIZE), 6.0, SURFACE);
        stage.canvas.rect(view.rect([WALL - 0.1, TRACK - 2.4], [WALL, floor + 0.1]), 2.0, RULE);
        stage.canvas.rect(view.rect([WALL - 0.1, floor], [SIZE.x, floor + 0.1]), 2.0, RULE);
        stage.text(&grouped(self.hits), [middle, 1.7], 1.2, CENTRE, INK);
        stage.text("impacts, and π = 3.14159…", [middle, 2.7], 0.24, CENTRE, DIM);
        stage.text(outlook(world).unwrap_or(""), [middle, 3.3], 0.3, CENTRE, SKY);
        for (block, colour) in world.bodies().zip([SKY, CORAL]) {
            let centre = block.interpolated(stage.alpha).position;
            let (min, max) = (centre - Vec2::splat(HALF_SIDE), centre + Vec2::splat(HALF_SIDE));
            if min.x < SIZE.x {
                stage.canvas.rect(view.rect(min, max.min(SIZE)), 5.0, colour);
            }
            if max.x < SIZE.x {
                let mass = block.mass();
                let label = if mass < 1e5 { grouped(mass as usize) } else { format!("{mass:e}") };
                stage.text(&label, centre, 0.22, CENTRE, BACKGROUND);
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        let changed = count_slider(ui, "Digits", column, &mut self.digits, MOST_DIGITS);
        ui.reading("Mass ratio", column, grouped(self.heavy_mass()));
        ui.note(column, "Every impact is found at its own time, even thousands within one step.");
        Ok(Then::reset_if(changed))
    }

    fn tool(&self) -> Tool {
        Tool::Nothing
    }

    fn score(&self) -> usize {
        self.hits
    }
}
