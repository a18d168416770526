//! Drop fruit in a jar, and merge any two of a size that touch.

use carom::{Body, Error, Event, Meeting, Vec2, World};

/// A fruit's tag is its level, and each level has twice the area of the one before.
fn add_fruit(world: &mut World, position: Vec2, level: u64) -> Result<(), Error> {
    let radius = 0.4 * 2_f32.sqrt().powi(level as i32);
    let id = world.add(Body::new(position, radius).with_restitution(0.1).with_friction(0.3))?;
    world.set_tag(id, level)
}

fn step(world: &mut World) -> Result<(), Error> {
    world.step(1.0 / 60.0)?;
    while let Some(event) = world.pop_event() {
        if !matches!(event, Event::Hit(_) | Event::Began(_)) {
            continue;
        }
        let Meeting { a, b, .. } = event.meeting();
        // A wall is no body, and a fruit that has already merged in this step is gone.
        let fruit = [a, b].map(|party| world.body(party.body()?));
        let [Some(first), Some(second)] = fruit else { continue };
        if a.tag == b.tag {
            let middle = first.position.lerp(second.position, 0.5);
            for id in [first.id(), second.id()] {
                world.remove(id);
            }
            add_fruit(world, middle, a.tag + 1)?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0])?;
    world.set_rolling_resistance(0.05)?;
    world.add_box([0.0, 0.0], [4.0, 12.0])?;
    for drop in 0..32_u8 {
        add_fruit(&mut world, Vec2::new(1.0 + f32::from(drop % 5) * 0.5, 11.0), 0)?;
        (0..40).try_for_each(|_| step(&mut world))?;
    }
    (0..600).try_for_each(|_| step(&mut world))?;

    let levels: Vec<_> = world.bodies().map(|fruit| fruit.tag()).collect();
    println!("32 fruit became these levels: {levels:?}");
    assert_eq!(levels.iter().map(|level| 1 << level).sum::<u32>(), 32, "none merged twice");
    assert!(levels.len() < 16 && world.is_at_rest());
    Ok(())
}
