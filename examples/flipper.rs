//! Catch a falling pinball with a flipper, and send it into a bumper.

use carom::{ArrayWorld, Body, Error, Region, Wall};

const FLIP: f32 = 20.0;

fn main() -> Result<(), Error> {
    // One ball, and no heap.
    let mut world = ArrayWorld::<f32, 1>::new();
    world.set_gravity([0.0, -10.0])?;
    let arm = Wall::segment([0.0, 0.0], [2.0, -0.8]).with_thickness(0.2).with_restitution(0.2);
    let flipper = world.add_wall(arm.with_pivot([0.0, 0.0]).with_angle_limits(0.0, 0.8))?;
    let bumper = world.add_wall(Wall::ring([3.0, 6.0], 1.0).with_kick(5.0))?;
    let drain = world.add_sensor(Region::line([-9.0, -3.0], [9.0, -3.0]))?;
    let ball = world.add(Body::new([0.4, 1.0], 0.2))?;

    for _ in 0..600 {
        // The button only sets the spin. The flipper stops at its limits by itself.
        let pressed = world.body(ball).unwrap().position.x > 1.4;
        world.update_wall(flipper, |flipper| flipper.spin = if pressed { FLIP } else { -FLIP })?;
        world.step(1.0 / 60.0)?;

        for other in world.events().iter().filter_map(|event| event.partner_of(ball)) {
            assert!(other != drain, "the flipper missed");
            if other == bumper {
                assert_eq!(world.wall(flipper).unwrap().angle, 0.8);
                println!("off the bumper at {:.1}", world.body(ball).unwrap().velocity.length());
                return Ok(());
            }
        }
    }
    panic!("the ball never reached the bumper");
}
