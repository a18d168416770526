//! The files of version 1, which every later release must read. They are never written again.

use carom::{Body, Event, Fixed, Layers, Piece, Region, Scalar, Vec2, Wall, World};
use serde::de::DeserializeOwned;

use crate::support::*;

pub const JSON: &str = include_str!("version_1.json");
pub const POSTCARD: &[u8] = include_bytes!("version_1.postcard");

/// A world with something in every part of the format. Tags name its things.
pub fn scene() -> World {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    world.set_drag(0.01).unwrap();
    world.set_table_friction(0.02).unwrap();
    world.set_rolling_resistance(0.03).unwrap();
    world.set_impact_budget(500).unwrap();
    let room = Wall::rect([0.0, 0.0], [20.0, 10.0]).with_restitution(0.0).with_friction(0.4);
    let room = world.add_wall(room.with_solid_outside()).unwrap();
    let gone = world.add_wall(Wall::segment([0.0, 9.0], [1.0, 9.0])).unwrap();
    let flipper = Wall::segment([15.0, 7.0], [17.0, 7.0]).with_pivot([15.0, 7.0]).with_spin(0.25);
    world.add_wall(flipper.with_angle_limits(-0.5, 0.5).with_thickness(0.2)).unwrap();
    world.add_wall(Wall::arc([10.0, 8.0], 1.0, 0.0, 3.0).with_kick(2.0)).unwrap();
    let gate = Wall::polyline([[1.0, 8.0], [2.0, 7.0], [3.0, 8.0]]);
    world.add_wall(gate.with_one_way([0.0, 1.0])).unwrap();
    world.add_sensor(Region::rect([1.0, 0.0], [5.0, 0.5])).unwrap();
    world.add_sensor(Region::circle([18.0, 1.0], 0.5)).unwrap();
    world.add_sensor(Region::line([12.3, 0.0], [12.3, 2.0])).unwrap();

    let places = [[2.0, 0.5], [4.0, 0.5], [2.0, 1.5], [7.0, 5.0], [12.0, 4.0]];
    let ids = places.map(|place| world.add(ball(place, 0.5).with_restitution(0.1)).unwrap());
    let [_, removed, _, held, floating] = ids;
    world.add(Body::driven([16.0, 3.0], 0.25).with_velocity([0.5, 0.0])).unwrap();
    ids.into_iter().zip(1..).for_each(|(id, tag)| world.set_tag(id, tag).unwrap());
    world.set_tag(room, 100).unwrap();
    world.hold(held, [7.0, 6.0]).unwrap();
    world.set_gravity_scale(floating, 0.5).unwrap();
    world.set_force(floating, [0.0, 5.0]).unwrap();
    world.set_layers(floating, Layers::new(2, 3)).unwrap();
    run(&mut world, 89);

    world.add(ball([12.0, 0.55], 0.5).with_velocity([0.0, -6.0])).unwrap();
    run(&mut world, 1);
    world.remove(removed).unwrap();
    world.remove_wall(gone).unwrap();
    world
}

/// A ball on the floor of a box. Only the numbers are written differently in another scalar.
pub fn small_scene<T: Scalar>() -> World<T> {
    let (mut world, point) = (World::new(), |x, y| [T::of(x), T::of(y)]);
    world.set_gravity(point(0.0, -10.0)).unwrap();
    world.add_box(point(0.0, 0.0), point(4.0, 4.0)).unwrap();
    let ball = Body::new(point(1.25, 0.5), T::of(0.5)).with_mass(T::of(3.0));
    world.add(ball.with_restitution(T::ZERO)).unwrap();
    world.step(T::of(0.375)).unwrap();
    world
}

pub fn assert_holds_the_small_scene<T: Scalar + DeserializeOwned>(json: &str, postcard: &[u8]) {
    let worlds: [World<T>; 2] =
        [serde_json::from_str(json).unwrap(), postcard::from_bytes(postcard).unwrap()];
    for world in worlds {
        let ball = world.bodies().next().unwrap();
        assert_eq!((ball.position.x, ball.mass()), (T::of(1.25), T::of(3.0)));
        assert_near(world.contacts(ball.id()).next().unwrap().force.as_f64() as f32, 30.0, 0.3);
    }
}

#[test]
fn the_files_of_the_other_scalars_load() {
    assert_holds_the_small_scene::<f64>(
        include_str!("version_1_f64.json"),
        include_bytes!("version_1_f64.postcard"),
    );
    assert_holds_the_small_scene::<Fixed>(
        include_str!("version_1_fixed.json"),
        include_bytes!("version_1_fixed.postcard"),
    );
}

#[test]
fn both_files_hold_the_scene_and_it_plays_on() {
    let mut world: World = serde_json::from_str(JSON).unwrap();
    assert_eq!(describe(&postcard::from_bytes::<Roomy>(POSTCARD).unwrap()), describe(&world));

    let slowing = (world.drag(), world.table_friction(), world.rolling_resistance());
    assert_eq!((world.gravity(), slowing), (Vec2::new(0.0, -10.0), (0.01, 0.02, 0.03)));
    assert_eq!((world.impact_budget(), world.tick(), world.sleeping()), (500, DT, true));
    let balls: Vec<_> = world.bodies().collect();
    let [lower, upper, held, floating, driven, _] = balls[..] else { panic!("{balls:?}") };
    assert!(balls.iter().map(|ball| ball.tag()).eq([1, 3, 4, 5, 0, 0]));
    assert!(lower.is_asleep() && upper.is_asleep() && held.is_held() && driven.is_driven());
    assert_eq!((floating.force().y, floating.gravity_scale()), (5.0, 0.5));
    assert_eq!(floating.layers(), Layers::new(2, 3));
    assert_near(world.contacts(lower.id()).map(|touch| touch.force).sum(), 30.0, 0.3);
    let [upper, held, floating] = [upper, held, floating].map(|ball| ball.id());

    let walls: Vec<_> = world.walls().collect();
    assert!(walls.iter().map(|wall| wall.pieces().count()).eq([4, 1, 1, 2]));
    assert_eq!((walls[0].tag(), walls[1].thickness(), walls[2].kick()), (100, 0.2, 2.0));
    let (start, end) = (Vec2::new(2.0, 7.0), Vec2::new(3.0, 8.0));
    assert_eq!(walls[3].pieces().last(), Some(Piece::Segment { start, end }));
    assert_eq!(world.sensors().nth(1).unwrap().1, Region::circle([18.0, 1.0], 0.5));
    let flipper = walls[1].id();

    assert!(matches!(world.events(), [Event::Entered(_), Event::Hit(hit)] if hit.b.tag == 100));
    let ends = run(&mut world, 1).into_iter().filter(|event| event.meeting().a.tag == 2);
    assert!(matches!(ends.collect::<Vec<_>>()[..], [Event::Exited(_), Event::Ended(_)]));
    let next = world.add(ball([9.0, 3.0], 0.5)).unwrap();
    assert_eq!(serde_json::json!(next), serde_json::json!({ "index": 1, "generation": 1 }));

    run(&mut world, 120);
    assert_eq!(world.wall(flipper).unwrap().angle, 0.5);
    for (id, place) in [(upper, [2.0, 1.5]), (held, [7.0, 6.0]), (floating, [12.0, 4.0])] {
        assert_near(get(&world, id).position.distance(place), 0.0, 0.01);
    }
    assert_near(get(&world, next).position.y, 0.5, 0.01);
}
