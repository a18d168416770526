//! A game with no window: a bullet goes along a row of balloons, and pops each one that it hits.

mod plugin;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use carom::Body;
use plugin::{Ball, CaromPlugin, Hit, NewBall, Physics};

/// Not a multiple of Bevy's 64 steps a second, so frames fall between steps.
const FRAME: f32 = 1.0 / 144.0;
const BALLOONS: u8 = 5;
const SPEED: f32 = 300.0;

#[derive(Component)]
struct Balloon;

#[derive(Component)]
struct Bullet;

#[derive(Resource, Default)]
struct Score {
    /// Where each balloon was hit.
    pops: Vec<f32>,
    /// The speed of each hit on a wall.
    ricochets: Vec<f32>,
}

fn set_up(mut commands: Commands, mut physics: ResMut<Physics>) -> Result {
    physics.0.add_box([0.0, 0.0], [800.0, 600.0])?;
    let bullet = Body::new([20.0, 300.0], 5.0).with_mass(1e6).with_velocity([SPEED, 0.0]);
    commands.spawn((Bullet, NewBall(bullet)));
    for n in 0..BALLOONS {
        let balloon = Body::new([200.0 + 100.0 * f32::from(n), 300.0], 20.0).with_mass(1.0);
        commands.spawn((Balloon, NewBall(balloon)));
    }
    Ok(())
}

fn pop(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    balloons: Query<(), With<Balloon>>,
    mut score: ResMut<Score>,
) {
    for hit in hits.read() {
        let Some(other) = hit.other else {
            score.ricochets.push(hit.speed);
            continue;
        };
        for balloon in [hit.ball, other].into_iter().filter(|&entity| balloons.contains(entity)) {
            commands.entity(balloon).try_despawn();
            score.pops.push(hit.point.x);
        }
    }
}

fn main() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, CaromPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(FRAME)))
        .init_resource::<Score>()
        .add_systems(Startup, set_up)
        .add_systems(Update, pop);

    let mut bullet = app.world_mut().query_filtered::<&Transform, With<Bullet>>();
    let drawn: Vec<f32> = (0..432)
        .map(|_| {
            app.update();
            bullet.single(app.world()).unwrap().translation.x
        })
        .collect();

    // Until the wall, it is drawn the same way further in every frame.
    let mut moves = drawn[10..360].windows(2).map(|pair| pair[1] - pair[0]);
    assert!(moves.all(|way| (way / (SPEED * FRAME) - 1.0).abs() < 0.01));

    let Score { pops, ricochets } = app.world().resource();
    println!("popped at {pops:?}, and met the wall at {ricochets:?}");
    assert!(pops.iter().map(|x| x.round()).eq([180.0, 280.0, 380.0, 480.0, 580.0]));
    assert!(ricochets.len() == 1 && (ricochets[0] - SPEED).abs() < 0.1);
    // The balloons have left both worlds.
    assert_eq!(app.world().resource::<Physics>().0.body_count(), 1);
    assert_eq!(app.world_mut().query::<&Ball>().iter(app.world()).count(), 1);
}
