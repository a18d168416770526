//! carom in Bevy. Copy this file into your game.
//!
//! Bevy has a `World`, an `Event` and a `Fixed` too. Import Bevy's, and write carom's as `carom::World`.

use bevy_app::prelude::*;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_time::prelude::*;
use bevy_transform::prelude::*;
use carom::{Body, BodyId, Party};
use glam::{Quat, Vec2};

pub struct CaromPlugin;

impl Plugin for CaromPlugin {
    fn build(&self, app: &mut App) {
        let after_the_steps = RunFixedMainLoopSystems::AfterFixedMainLoop;
        app.init_resource::<Physics>()
            .add_message::<Hit>()
            // Your own systems in `FixedUpdate` come before each step.
            .add_systems(FixedPostUpdate, (add_balls, step).chain())
            .add_systems(RunFixedMainLoop, place_balls.in_set(after_the_steps));
    }
}

/// The walls, the settings and the state of every ball.
#[derive(Resource, Default)]
pub struct Physics(pub carom::World);

/// Spawn this to make a ball. In the next step it gives way to a [`Ball`].
#[derive(Component)]
#[require(Transform)]
pub struct NewBall(pub Body);

/// A ball in [`Physics`], which leaves that when the entity is despawned or this is removed.
#[derive(Component)]
#[component(immutable, on_discard = remove_ball)]
pub struct Ball(BodyId);

impl Ball {
    pub fn id(&self) -> BodyId {
        self.0
    }
}

/// An impact. By the time that it is read, either entity may have been despawned.
#[derive(Message)]
pub struct Hit {
    pub ball: Entity,
    /// `None` for a wall, unless you have tagged that with [`Entity::to_bits`].
    pub other: Option<Entity>,
    pub point: Vec2,
    pub speed: f32,
}

fn add_balls(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    new: Query<(Entity, &NewBall)>,
) -> Result {
    for (entity, NewBall(body)) in &new {
        // First, so that a ball that is refused gives its error only once.
        commands.entity(entity).remove::<NewBall>();
        let id = physics.0.add(*body)?;
        physics.0.set_tag(id, entity.to_bits())?;
        commands.entity(entity).insert(Ball(id));
    }
    Ok(())
}

fn remove_ball(mut world: DeferredWorld, context: HookContext) {
    if let Some(id) = world.get::<Ball>(context.entity).map(Ball::id) {
        world.resource_mut::<Physics>().0.remove(id);
    }
}

fn step(
    mut physics: ResMut<Physics>,
    time: Res<Time<Fixed>>,
    mut hits: MessageWriter<Hit>,
) -> Result {
    physics.0.step(time.delta_secs())?;
    // No entity has the bits 0, which is the tag of anything that has not been given one.
    let entity = |party: Party| Entity::try_from_bits(party.tag);
    hits.write_batch(physics.0.events().iter().filter_map(|event| {
        let carom::Event::Hit(hit) = event else { return None };
        let (point, speed) = (hit.contact.point.into(), hit.contact.speed);
        Some(Hit { ball: entity(hit.a)?, other: entity(hit.b), point, speed })
    }));
    Ok(())
}

/// Draws each ball part of the way through the last step, so that it moves smoothly at any frame rate.
fn place_balls(
    physics: Res<Physics>,
    time: Res<Time<Fixed>>,
    mut balls: Query<(&Ball, &mut Transform)>,
) {
    for (ball, mut transform) in &mut balls {
        let Some(body) = physics.0.body(ball.id()) else { continue };
        let body = body.interpolated(time.overstep_fraction());
        transform.translation = Vec2::from(body.position).extend(transform.translation.z);
        transform.rotation = Quat::from_rotation_z(body.angle);
    }
}
