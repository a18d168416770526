//! Three hundred enemies chase a player round an arena, in pixels. They close in, and never merge.

use carom::{Body, Error, Region, Vec2, Wall, World};

const DT: f32 = 1.0 / 60.0;
const RADIUS: f32 = 10.0;
const CHASING_SPEED: f32 = 80.0;
const MIDDLE: Vec2 = Vec2::new(600.0, 400.0);

fn main() -> Result<(), Error> {
    let mut world = World::<f32>::new();
    world.add_box([0.0, 0.0], [1200.0, 800.0])?;
    world.add_wall(Wall::ring([400.0, 250.0], 40.0).with_solid_inside())?;
    let player = world.add(Body::driven(MIDDLE + Vec2::new(100.0, 0.0), 16.0))?;
    for n in 0..300_u16 {
        let place = [30.0 + 38.0 * f32::from(n % 30), 20.0 + 18.0 * f32::from(n / 30 % 5 * 2)];
        let place = if n < 150 { place } else { [place[0], 800.0 - place[1]] };
        world.add(Body::new(place, RADIUS).with_restitution(0.0))?;
    }

    let (mut deepest, mut bites) = (0.0_f32, 0);
    for frame in 0..1200_u16 {
        let (sin, cos) = (f32::from(frame) * DT * 0.4).sin_cos();
        let target = MIDDLE + Vec2::new(cos, sin) * 100.0;
        world.move_to(player, target)?;
        world.update_all(|id, enemy| {
            if id != player {
                enemy.velocity = (target - enemy.position).normalize_or_zero() * CHASING_SPEED;
            }
        })?;
        assert!(world.step(DT)?.is_clean());

        bites += world.contacts(player).count();
        for enemy in world.bodies() {
            let near = world.bodies_in(Region::circle(enemy.position, enemy.radius()));
            for other in near.filter(|other| other.id() != enemy.id()) {
                let apart = enemy.position.distance(other.position);
                deepest = deepest.max(enemy.radius() + other.radius() - apart);
            }
        }
    }

    let place = world.body(player).unwrap().position;
    let close = world.bodies_in(Region::circle(place, 250.0)).count() - 1;
    println!(
        "{close} have closed in, with {bites} bites; the deepest overlap was {deepest:.1} pixels"
    );
    assert!(close > 280 && bites > 1000 && deepest < RADIUS / 2.0);
    Ok(())
}
