//! Find the putt that gets past a windmill, over sand and across a slope, into the hole.

use carom::{ArrayWorld, Body, BodyId, Error, Event, Hooks, Party, Region, SensorId, Vec2, Wall};

const DT: f32 = 1.0 / 60.0;
const HOLE: Vec2 = Vec2::new(9.0, 0.7);
/// A ball that is any faster jumps the hole.
const DROPPING_SPEED: f32 = 1.0;

/// A part of the green that falls away to one side.
struct Slope;

impl Hooks for Slope {
    fn field(&mut self, _: Party, position: Vec2) -> Vec2 {
        if (6.0..8.0).contains(&position.x) { Vec2::new(0.0, -0.6) } else { Vec2::ZERO }
    }
}

#[derive(Clone)]
struct Course {
    world: ArrayWorld<f32, 1>,
    ball: BodyId,
    sand: SensorId,
}

#[derive(Debug, Default)]
struct Putt {
    is_holed: bool,
    met_sand: bool,
    met_windmill: bool,
}

impl Course {
    fn new() -> Result<Self, Error> {
        let mut world = ArrayWorld::new();
        world.set_table_friction(0.8)?;
        world.add_wall(Wall::rect([0.0, 0.0], [10.0, 2.0]).with_restitution(0.7))?;
        let sails = Wall::segment([3.0, 0.5], [3.0, 1.5]).with_thickness(0.1).with_restitution(0.5);
        let windmill = world.add_wall(sails.with_pivot([3.0, 1.0]).with_spin(2.0))?;
        world.set_tag(windmill, 1)?;
        let sand = world.add_sensor(Region::rect([4.5, 0.0], [5.0, 2.0]))?;
        let ball = world.add(Body::new([0.5, 1.0], 0.04))?;
        Ok(Self { world, ball, sand })
    }

    fn putt(mut self, angle: f32, speed: f32) -> Result<Putt, Error> {
        let (Self { world, ball, sand }, mut putt) = (&mut self, Putt::default());
        world.update(*ball, |ball| ball.velocity = Vec2::new(angle.cos(), angle.sin()) * speed)?;
        // The windmill never rests, so it is the ball that is asked.
        while !world.body(*ball).unwrap().is_at_rest() && !putt.is_holed {
            world.step_with(DT, &mut Slope)?;
            while let Some(event) = world.pop_event() {
                match event {
                    Event::Entered(meeting) if meeting.b == *sand => {
                        world.set_table_friction_scale(*ball, 6.0)?;
                        putt.met_sand = true;
                    }
                    Event::Exited(_) => world.set_table_friction_scale(*ball, 1.0)?,
                    Event::Hit(hit) => putt.met_windmill |= hit.b.tag == 1,
                    _ => {}
                }
            }
            let ball = world.body(*ball).unwrap();
            putt.is_holed =
                ball.position.distance(HOLE) < 0.1 && ball.velocity.length() < DROPPING_SPEED;
        }
        Ok(putt)
    }
}

fn main() -> Result<(), Error> {
    let (course, mut putts) = (Course::new()?, Vec::new());
    for degrees in -30..=30_i8 {
        for tenths in 35..55_u8 {
            let speed = f32::from(tenths) / 10.0;
            putts.push((
                degrees,
                speed,
                course.clone().putt(f32::from(degrees).to_radians(), speed)?,
            ));
        }
    }
    let (degrees, speed, winner) =
        putts.iter().find(|(.., putt)| putt.is_holed).expect("no putt drops");
    let stopped = putts.iter().filter(|(.., putt)| putt.met_windmill).count();
    println!(
        "in at {degrees}° and {speed} m/s; {stopped} of {} putts met the windmill",
        putts.len()
    );
    assert!(winner.met_sand && stopped > 0);
    Ok(())
}
