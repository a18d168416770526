//! The optional features.

macro_rules! test_approx {
    ($($feature:literal $approx:ident $name:ident,)*) => {$(
        #[test]
        #[cfg(feature = $feature)]
        fn $name() {
            use $approx::{assert_abs_diff_ne, assert_relative_eq, assert_ulps_eq};
            use carom::{Body, Vec2, contact};

            assert_ulps_eq!(Vec2::new(0.1 + 0.2, 1.0), Vec2::new(0.3, 1.0));
            let (a, b) = (Body::new([0.0, 0.0], 1.0), Body::new([1.0, 0.0], 1.0));
            assert_relative_eq!(a, a.with_spin(1e-4), epsilon = 1e-3);
            for other in [b, a.with_spin(0.1), a.with_mass(3.0), a.with_friction(0.1)] {
                assert_abs_diff_ne!(a, other, epsilon = 1e-3);
            }
            let touch = |speed| contact(&a.with_velocity([speed, 0.0]), &b).unwrap();
            assert_relative_eq!(touch(1.0), touch(1.0001), max_relative = 1e-3);
            assert_abs_diff_ne!(touch(1.0), touch(1.1), epsilon = 1e-3);
            #[cfg(feature = "fixed")]
            {
                let step = |steps| Vec2::splat(carom::Fixed::from_bits(steps));
                assert_ulps_eq!(step(0), step(4));
                assert_abs_diff_ne!(step(0), step(2));
            }
        }
    )*};
}

test_approx! {
    "approx-05" approx_05 approx_05_compares_every_field,
    "approx-07" approx approx_07_compares_every_field,
}

macro_rules! test_glam {
    ($($feature:literal $glam:ident $name:ident,)*) => {$(
        #[test]
        #[cfg(feature = $feature)]
        fn $name() {
            let (narrow, wide) = ($glam::vec2(1.0, 2.0), $glam::dvec2(0.1, 0.2));
            let (single, double) = (carom::Body::new(narrow, 1.0), carom::Body::new(wide, 1.0));
            assert_eq!(single.position.to_array(), [1.0_f32, 2.0]);
            assert_eq!(double.position.to_array(), [0.1_f64, 0.2]);
            assert_eq!((single.position.into(), double.position.into()), (narrow, wide));
        }
    )*};
}

test_glam! {
    "glam-027" glam_027 glam_027_converts_both_ways,
    "glam-032" glam_032 glam_032_converts_both_ways,
    "glam-033" glam_033 glam_033_converts_both_ways,
    "glam-034" glam glam_034_converts_both_ways,
}

#[test]
#[cfg(feature = "mint-05")]
fn mint_converts_both_ways() {
    let (point, vector) = (mint::Point2 { x: 1.0, y: 2.0 }, mint::Vector2 { x: 3.0, y: 4.0 });
    let body = carom::Body::new(point, 1.0).with_velocity(vector);
    assert_eq!((body.position.to_array(), body.velocity.to_array()), ([1.0, 2.0], [3.0, 4.0]));
    assert_eq!((body.position.into(), body.velocity.into()), (point, vector));
}

#[cfg(feature = "serde")]
mod saved {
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
    fn assert_refused<V: DeserializeOwned + Debug>(
        mut file: Value,
        key: &str,
        bad: Value,
        why: &str,
    ) {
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
        let (short, why) =
            (json!({"Polyline": {"points": [[0, 0]]}}), "the number of points is 1,");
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
        let (mut world, funnel) =
            (carom::World::new(), Wall::polyline([[0.0, 0.0], [1.0, 0.5_f32]]));
        let id = world.add_wall(funnel).unwrap();
        let error = to_value(*world.wall(id).unwrap()).unwrap_err();
        assert!(error.to_string().starts_with("the number of points is 0"), "{error}");
        let shape = to_value(funnel).unwrap()["shape"].take();
        assert_refused::<Wall>(wall_file(), "shape", shape, "a polyline can be loaded only");
        assert_refused::<Wall>(wall_file(), "solid_outside", json!(true), "only a rectangle");
    }
}
