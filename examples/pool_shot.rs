//! Aim a pool shot with the preview, play it, and pocket the ball.

use carom::{Body, Error, Event, Region, Vec2, Wall, World};

// Metres and seconds.
const TABLE: [f32; 2] = [2.54, 1.27];
const RADIUS: f32 = 0.0286;

fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.set_table_friction(0.3)?;
    world.add_wall(Wall::rect([0.0, 0.0], TABLE).with_restitution(0.8))?;
    for x in [0.0, TABLE[0] / 2.0, TABLE[0]] {
        for y in [0.0, TABLE[1]] {
            world.add_sensor(Region::circle([x, y], 0.04))?;
        }
    }
    let (cue_spot, red_spot) = (Vec2::new(0.6, 0.7), Vec2::new(1.9, 0.9));
    let cue = world.add(Body::new(cue_spot, RADIUS).with_restitution(0.95))?;
    let red = world.add(Body::new(red_spot, RADIUS))?;

    // Aim at where the cue ball would touch the red on its side away from the pocket.
    let to_pocket = (Vec2::from(TABLE) - red_spot).normalize_or_zero();
    let shot = (red_spot - to_pocket * (2.0 * RADIUS) - cue_spot).normalize_or_zero() * 1.5;
    let preview = world.preview(cue, shot, 10.0)?.expect("the shot hits something");
    println!("the red will leave at {:?} after {:.2} s", preview.other_velocity, preview.time);
    assert!(preview.other == red);

    world.update(cue, |cue| cue.velocity = shot)?;
    let (mut first_hit, mut pocketed) = (None, Vec::new());
    while !world.is_at_rest() {
        world.step(1.0 / 60.0)?;
        while let Some(event) = world.pop_event() {
            match event {
                Event::Hit(hit) => first_hit = first_hit.or(Some(hit)),
                Event::Entered(pocket) => pocketed.extend(pocket.a.body()),
                _ => {}
            }
        }
        world.retain(|ball| !pocketed.contains(&ball.id()));
    }

    let first_hit = first_hit.expect("the preview promised a hit");
    assert!(first_hit.contact.point.distance(preview.contact.point) < 1e-4);
    assert_eq!(pocketed, [red]);
    println!("potted; the cue ball stopped at {:?}", world.body(cue).unwrap().position);
    Ok(())
}
