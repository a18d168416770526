//! A horde that is steered at a player, by setting every velocity in every step.

use carom::{Body, BodyId, Error, Vec2, Wall, World};
use macroquad::math::Rect;

use super::{Scene, Then, count_slider, grid};
use crate::canvas::Style;
use crate::hand::Tool;
use crate::pointer::Pointer;
use crate::simulation::DT;
use crate::stage::{Stage, View};
use crate::theme::{INK, RULE, SURFACE, ramp};
use crate::ui::{Ui, grouped};

const RADIUS: f32 = 0.5;
const PLAYER: f32 = 1.0;
const PILLAR: f32 = 2.0;
/// The area of the arena: eight times what the largest horde covers.
const AREA: f32 = 6400.0;
const CHASING_SPEED: f32 = 5.0;
const FLEEING_SPEED: f32 = 14.0;

pub struct Horde {
    pub hundreds: u8,
    size: Vec2,
    player: Option<BodyId>,
    /// Where the pointer last pressed. Until it has, the player walks about.
    pub goal: Option<Vec2>,
    seconds: f32,
    /// How many touch the player.
    biting: usize,
}

impl Horde {
    pub fn new() -> Self {
        Self {
            hundreds: 5,
            size: Vec2::splat(1.0),
            player: None,
            goal: None,
            seconds: 0.0,
            biting: 0,
        }
    }

    fn at(&self, across: f32, down: f32) -> Vec2 {
        Vec2::new(self.size.x * across, self.size.y * down)
    }

    fn pillars(&self) -> [Vec2; 4] {
        [(0.2, 0.25), (0.8, 0.25), (0.2, 0.75), (0.8, 0.75)].map(|(x, y)| self.at(x, y))
    }

    fn stroll(&self) -> Vec2 {
        let phase = 0.2 * self.seconds;
        self.at(0.5 + 0.24 * phase.sin(), 0.5 + 0.16 * (2.0 * phase).sin())
    }
}

impl Scene for Horde {
    fn name(&self) -> &'static str {
        "Horde"
    }

    fn hint(&self) -> &'static str {
        "Press to lead the white ball. However hard the horde pushes, no two of them merge."
    }

    fn size(&self) -> Vec2 {
        self.size
    }

    fn set_up(&mut self, stage: Vec2) -> Result<World, Error> {
        *self = Self {
            hundreds: self.hundreds,
            size: stage * (AREA / (stage.x * stage.y)).sqrt(),
            ..Self::new()
        };
        let mut world = World::new();
        self.player = Some(world.add(Body::driven(self.stroll(), PLAYER))?);
        world.add_wall(Wall::try_rect(Vec2::ZERO, self.size)?.with_solid_outside())?;
        for pillar in self.pillars() {
            world.add_wall(Wall::ring(pillar, PILLAR).with_solid_inside())?;
        }
        for position in grid(100 * usize::from(self.hundreds), self.size) {
            world.add(Body::new(position, RADIUS).with_restitution(0.0))?;
        }
        Ok(world)
    }

    fn input(
        &mut self,
        _: &mut World,
        pointer: &Pointer,
        stage: Rect,
        view: View,
    ) -> Result<(), Error> {
        if (pointer.is_down() || pointer.pressed) && pointer.is_over(stage) {
            let margin = Vec2::splat(PLAYER);
            self.goal = Some(view.to_world(pointer.at).max(margin).min(self.size - margin));
        }
        Ok(())
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        let player = self.player.and_then(|id| world.body(id)).ok_or(Error::StaleId)?;
        let (player, place) = (player.id(), player.position);
        (self.seconds, self.biting) = (self.seconds + DT, world.contacts(player).count());
        let way = self.goal.unwrap_or(self.stroll()) - place;
        // Nothing stops a driven ball, so it is led round the pillars.
        let next = self.pillars().into_iter().fold(
            place + way.clamp_length_max(FLEEING_SPEED * DT),
            |next, pillar| {
                pillar
                    + (next - pillar).normalize_or_zero()
                        * next.distance(pillar).max(PILLAR + PLAYER)
            },
        );
        world.move_to(player, next)?;
        world.update_all(|id, enemy| {
            if id != player {
                enemy.velocity = (place - enemy.position).normalize_or_zero() * CHASING_SPEED;
            }
        })
    }

    fn draw(&self, world: &World, stage: &mut Stage<'_>) {
        let view = stage.view;
        stage.canvas.rect(view.rect(Vec2::ZERO, self.size), 6.0, SURFACE);
        for pillar in self.pillars() {
            stage.canvas.disc(view.at(pillar), PILLAR * view.scale, RULE);
        }
        let Some(player) = self.player.and_then(|id| world.body(id)) else { return };
        for ball in world.bodies() {
            let colour = ramp(1.0 - ball.position.distance(player.position) / 18.0);
            stage.ball(ball, Style::Filled, if ball.is_driven() { INK } else { colour });
        }
    }

    fn controls(&mut self, ui: &mut Ui, column: &mut Rect, _: &mut World) -> Result<Then, Error> {
        let changed = count_slider(ui, "Hundreds", column, &mut self.hundreds, 10);
        ui.reading("Enemies", column, grouped(100 * usize::from(self.hundreds)));
        ui.reading("Biting", column, self.biting);
        ui.note(column, "Each enemy's velocity is set straight at the player in every step. The world keeps them apart.");
        Ok(Then::reset_if(changed))
    }

    fn tool(&self) -> Tool {
        Tool::Nothing
    }

    fn score(&self) -> usize {
        self.biting
    }
}
