//! Bodies and walls through serde.

use std::fmt::Debug;

use carom::{Body, OwnedWall, Wall};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, from_value, json, to_value};

#[track_caller]
fn assert_round_trip<V: Serialize + DeserializeOwned + PartialEq + Debug>(value: V) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<V>(&text).unwrap(), value);
    let mut buffer = [0; 256];
    let bytes = postcard::to_slice(&value, &mut buffer).unwrap();
    assert_eq!(postcard::from_bytes::<V>(bytes).unwrap(), value);
}

#[track_caller]
fn assert_refused<V: DeserializeOwned + Debug>(mut file: Value, key: &str, bad: Value, why: &str) {
    file[key] = bad;
    let message = from_value::<V>(file).unwrap_err().to_string();
    assert!(message.starts_with(why), "{message}");
}

fn body_file() -> Value {
    json!({
        "position": {"x": 1.0, "y": 2.0}, "velocity": {"x": 3.0, "y": 4.0},
        "angle": 0.0, "spin": 5.0, "radius": 0.5, "mass": 6.0, "driven": false,
        "restitution": 0.75, "friction": 0.25,
    })
}

fn wall_file() -> Value {
    json!({
        "shape": {"Segment": {"start": {"x": 0.0, "y": 0.0}, "end": {"x": 2.0, "y": 0.0}}},
        "pivot": {"x": 1.0, "y": 0.0}, "position": {"x": 1.0, "y": 0.0},
        "velocity": {"x": 0.0, "y": 0.0}, "angle": 0.0, "spin": 0.0,
        "thickness": 0.5, "restitution": 1.0, "friction": 0.0, "kick": 2.0,
        "one_way": null, "angle_limits": null, "solid_outside": false,
    })
}

#[test]
fn the_formats_stay_as_they_are() {
    let body = Body::new([1.0, 2.0], 0.5_f32).with_velocity([3.0, 4.0]).with_spin(5.0);
    let body = body.with_mass(6.0).with_restitution(0.75).with_friction(0.25);
    assert_eq!(to_value(body).unwrap(), body_file());
    let floats = |all: &[f32]| all.iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<_>>();
    let bytes = [floats(&[1., 2., 3., 4., 0., 5., 0.5, 6.]), vec![0], floats(&[0.75, 0.25])];
    assert_eq!(postcard::from_bytes(&bytes.concat()), Ok(body));

    let wall = Wall::segment([0.0, 0.0], [2.0, 0.0_f32]).with_thickness(0.5).with_kick(2.0);
    assert_eq!(to_value(wall).unwrap(), wall_file());
    let numbers = floats(&[0., 0., 2., 0., 1., 0., 1., 0., 0., 0., 0., 0., 0.5, 1., 0., 2.]);
    assert_eq!(postcard::from_bytes(&[vec![0], numbers, vec![0; 3]].concat()), Ok(wall));
}

#[test]
fn bodies_and_walls_come_back_bit_for_bit() {
    assert_round_trip(Body::new([0.1, 0.2], 0.3_f32).with_spin(0.7).with_friction(0.1));
    assert_round_trip(Body::driven([0.1, 0.2], 0.3_f64).with_velocity([1.0, 2.0]));
    assert_round_trip(Wall::rect([0.1, 0.2], [3.0, 4.0_f32]).with_solid_outside());
    assert_round_trip(Wall::ring([0.1, 0.2], 3.0_f32).with_solid_outside().with_thickness(0.1));
    assert_round_trip(Wall::polyline([[0.0, 0.0], [1.0, 0.5], [2.0, 0.0_f64]]).to_owned_wall());
    for slope in 0..100 {
        let arc = Wall::arc([0.1, 0.2], 3.0, 1.0, -2.0).with_one_way([7.0, slope as f32]);
        let mut flipper = arc.with_spin(3.0).with_angle_limits(-0.5, 0.5);
        flipper.advance(0.1);
        assert_round_trip(flipper.with_pivot([1.0, 1.0]));
    }
}

#[test]
fn a_conveyor_is_a_shape_round_the_shape_that_it_would_have_had() {
    let plain = Wall::segment([0.0, 0.0], [2.0, 0.0_f32]).with_thickness(0.5).with_kick(2.0);
    let conveyor = |speed, shape| json!({"Conveyor": {"surface_speed": speed, "shape": shape}});
    let (belt, mut file) = (plain.with_surface_speed(-3.0), wall_file());
    file["shape"] = conveyor(-3.0, file["shape"].take());
    assert_eq!(to_value(belt).unwrap(), file);
    let bytes = |wall: Wall| postcard::to_allocvec(&wall).unwrap();
    assert_eq!(bytes(belt), [&[7][..], &(-3_f32).to_le_bytes(), &bytes(plain)].concat());
    assert_eq!(bytes(belt.with_surface_speed(0.0)), bytes(plain));

    assert_round_trip(Wall::ring([0.1, 0.2], 3.0_f32).with_solid_inside().with_surface_speed(0.1));
    assert_round_trip(
        Wall::polyline([[0.0, 0.0], [1.0, 0.5]]).with_surface_speed(2.0).to_owned_wall(),
    );
    let refuse = |shape, why| assert_refused::<Wall>(wall_file(), "shape", shape, why);
    refuse(conveyor(1e300, wall_file()["shape"].take()), "surface_speed is inf,");
    file["shape"] = conveyor(1.0, file["shape"].take());
    assert!(from_value::<Wall>(file).is_err(), "a conveyor holds another");
}

#[test]
fn a_bad_body_is_refused() {
    let refuse = |key, bad, why| assert_refused::<Body>(body_file(), key, bad, why);
    refuse("radius", json!(0), "radius is 0,");
    refuse("mass", json!(0), "mass is 0,");
    refuse("mass", json!(-1), "mass is -1,");
    refuse("driven", json!(true), "mass is 6,");
    refuse("restitution", json!(1.5), "restitution is 1.5,");
    refuse("friction", json!(-1), "friction is -1,");
    refuse("velocity", json!([0, 1e300]), "velocity.y is inf,");
    refuse("colour", json!("red"), "unknown field `colour`");
    assert!(postcard::from_bytes::<Body>(&[&[0xff; 32][..], &[0; 9]].concat()).is_err());
}

#[test]
fn a_bad_wall_is_refused() {
    let refuse = |key, bad, why| assert_refused::<Wall>(wall_file(), key, bad, why);
    refuse("shape", json!({"Rect": {"min": [0, 0], "max": [1, -1]}}), "max.y is -1,");
    refuse("pivot", json!([1e300, 0]), "pivot.x is inf,");
    refuse("spin", json!(1e300), "spin is inf,");
    refuse("thickness", json!(-1), "thickness is -1,");
    refuse("restitution", json!(2), "restitution is 2,");
    refuse("kick", json!(-1), "kick is -1,");
    refuse("one_way", json!([0, 1e300]), "one_way.y is inf,");
    refuse("angle_limits", json!([1, 0]), "max is 0,");
    let (short, why) = (json!({"Polyline": {"points": [[0, 0]]}}), "the number of points is 1,");
    assert_refused::<OwnedWall>(wall_file(), "shape", short, why);
}

#[test]
fn a_polyline_is_written_the_same_however_its_points_are_kept() {
    let funnel = Wall::polyline([[0.0, 0.0], [1.0, 0.5_f32]]);
    let points = json!([{"x": 0.0, "y": 0.0}, {"x": 1.0, "y": 0.5}]);
    assert_eq!(to_value(funnel).unwrap()["shape"], json!({"Polyline": {"points": points}}));
    let bytes = postcard::to_allocvec(&funnel).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(funnel.to_owned_wall()));
}

#[test]
fn a_polyline_never_loses_its_points_in_silence() {
    let (mut world, funnel) = (carom::World::new(), Wall::polyline([[0.0, 0.0], [1.0, 0.5_f32]]));
    let id = world.add_wall(funnel).unwrap();
    let error = to_value(*world.wall(id).unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("the number of points is 0"), "{error}");
    let shape = to_value(funnel).unwrap()["shape"].take();
    assert_refused::<Wall>(wall_file(), "shape", shape, "a polyline can be loaded only");
    assert_refused::<Wall>(wall_file(), "solid_outside", json!(true), "only a rectangle");
}
