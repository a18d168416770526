//! Bad values get an error that names them, and change nothing.

use std::fmt::Debug;

use carom::correction::{separate, separate_softly};
use carom::{Body, Error, Wall, one_d, two_d};
use carom::{bounce, contact, resolve_collision, resolve_wall};
use carom::{time_of_impact, try_resolve_collision};

use crate::ball;

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

type Setter<S> = fn(&mut S, f32) -> Result<(), Error>;

#[track_caller]
fn assert_names(result: Result<impl Debug, Error>, field: &str, value: f32) {
    let message = result.unwrap_err().to_string();
    let rest = message.strip_prefix(&format!("{field} is ")).expect(&message);
    let shown: f32 = rest.split(',').next().unwrap().parse().expect(&message);
    assert!(shown == value || (shown.is_nan() && value.is_nan()), "{message}");
}

#[track_caller]
fn assert_refuses<S: Copy + Debug + PartialEq>(
    before: S,
    field: &str,
    set: Setter<S>,
    bad: &[f32],
) {
    for &value in bad.iter().chain(&NOT_FINITE) {
        let mut after = before;
        assert_names(set(&mut after, value), field, value);
        assert_eq!(after, before);
    }
}

/// Compares as text, in which NaN equals itself.
#[track_caller]
fn assert_untouched<S: Debug>(after: S, before: S) {
    assert_eq!(format!("{after:?}"), format!("{before:?}"));
}

#[test]
fn a_body_refuses_bad_settings() {
    let body = Body::new([0.0, 0.0], 1.0);
    assert_refuses(body, "radius", Body::set_radius, &[0.0, -1.0, 1e-30, 1e30]);
    assert_refuses(body, "radius", Body::resize, &[0.0, -1.0, 1e30]);
    assert_refuses(body, "mass", Body::set_mass, &[0.0, -1.0, 1e-30, 1e30]);
    assert_refuses(body, "density", Body::set_density, &[0.0, -1.0, 1e30]);
    assert_refuses(body, "restitution", Body::set_restitution, &[-0.1, 1.1]);
    assert_refuses(body, "friction", Body::set_friction, &[-0.1]);
    assert_refuses((), "radius", |(), r| Body::try_new([0.0; 2], r).map(drop), &[0.0, -1.0]);
    assert_refuses((), "position.y", |(), y| Body::try_driven([0.0, y], 1.0).map(drop), &[]);
}

#[test]
fn a_wall_refuses_bad_settings() {
    let wall = Wall::segment([0.0, 0.0], [1.0, 0.0]);
    assert_refuses(wall, "thickness", Wall::set_thickness, &[-1.0]);
    assert_refuses(wall, "kick", Wall::set_kick, &[-1.0]);
    assert_refuses(wall, "restitution", Wall::set_restitution, &[-0.1, 1.1]);
    assert_refuses(wall, "pivot.x", |wall, x| wall.set_pivot([x, 0.0]), &[]);
    assert_refuses(wall, "surface_speed", |wall, speed| wall.set_surface_speed(speed), &[]);
    assert_refuses(wall, "direction.y", |wall, y| wall.set_one_way([0.0, y]), &[]);
    assert_refuses(wall, "max", |wall, max| wall.set_angle_limits(0.0, max), &[-1.0]);
}

#[test]
fn a_bad_outline_is_refused() {
    const O: [f32; 2] = [0.0; 2];
    assert_refuses((), "end.x", |(), x| Wall::try_segment(O, [x, 0.0]).map(drop), &[]);
    assert_refuses((), "max.y", |(), y| Wall::try_rect(O, [1.0, y]).map(drop), &[0.0, -1.0]);
    assert_refuses((), "radius", |(), r| Wall::try_ring(O, r).map(drop), &[0.0, -1.0]);
    assert_refuses((), "sweep", |(), s| Wall::try_arc(O, 1.0, 0.0, s).map(drop), &[0.0, 7.0, -7.0]);
    assert_refuses((), "point.y", |(), y| Wall::try_polyline([O, [0.0, y]]).map(drop), &[]);
    assert_names(Wall::try_polyline([O]), "the number of points", 1.0);
}

#[test]
fn the_formulas_refuse_bad_arguments() {
    let pair = [ball([0.0, 0.0], 1.0, [1.0, 0.0]), ball([1.0, 0.0], 1.0, [0.0; 2])];
    assert_refuses(pair, "slop", |[a, b], s| separate_softly(a, b, s, 1.0).map(drop), &[-1.0]);
    assert_refuses(pair, "fraction", |[a, b], f| separate_softly(a, b, 0.0, f).map(drop), &[1.5]);
    fn on_a_line(m2: f32, v2: f32, restitution: f32) -> Result<(), Error> {
        one_d::with_restitution(1.0, 1.0, m2, v2, restitution).map(drop)
    }
    assert_refuses((), "m2", |(), m| on_a_line(m, 0.0, 1.0), &[-1.0]);
    assert_refuses((), "v2", |(), v| on_a_line(1.0, v, 1.0), &[]);
    assert_refuses((), "restitution", |(), e| on_a_line(1.0, 0.0, e), &[-0.1, 1.1]);
}

#[test]
#[should_panic(expected = "restitution is 1.5, but must be from 0 to 1")]
fn a_builder_panics_with_the_errors_words() {
    let _ = Body::new([0.0, 0.0], 1.0).with_restitution(1.5);
}

#[test]
fn a_huge_or_tiny_value_is_shown_briefly() {
    for (radius, shown) in [(1e30_f32, "radius is 1e30,"), (1e-30, "radius is 1e-30,")] {
        let message = Body::try_new([0.0, 0.0], radius).unwrap_err().to_string();
        assert!(message.starts_with(shown), "{message}");
    }
}

#[test]
fn a_value_that_is_not_finite_never_spreads() {
    type Field = fn(&mut Body) -> &mut f32;
    let fields: [(&str, Field); 6] = [
        ("position.x", |body| &mut body.position.x),
        ("position.y", |body| &mut body.position.y),
        ("velocity.x", |body| &mut body.velocity.x),
        ("velocity.y", |body| &mut body.velocity.y),
        ("angle", |body| &mut body.angle),
        ("spin", |body| &mut body.spin),
    ];
    let room = Wall::rect([0.0, 0.0], [9.0, 9.0]).with_solid_outside();
    let others =
        [ball([1.0, 0.0], 1.0, [0.0; 2]), Body::driven([1.0, 0.0], 1.0).with_friction(0.5)];
    for (name, field) in fields {
        for (value, good) in NOT_FINITE.into_iter().flat_map(|v| others.map(|good| (v, good))) {
            let mut bad = ball([0.0, 0.0], 1.0, [1.0, 0.0]);
            *field(&mut bad) = value;
            for before in [[bad, good], [good, bad]] {
                let [mut a, mut b] = before;
                assert_names(try_resolve_collision(&mut a, &mut b), name, value);
                for resolve in [resolve_collision, bounce, separate] {
                    assert_eq!(resolve(&mut a, &mut b), None, "{name} is {value}");
                }
                assert_eq!((contact(&a, &b), time_of_impact(&a, &b)), (None, None));
                assert_untouched([a, b], before);
            }
            if name.contains('.') {
                assert_eq!([two_d::compact(&bad, &good), two_d::by_angle(&bad, &good)], [None; 2]);
                assert_eq!(two_d::decompose(&bad, &good), None);
            }
            let mut after = bad;
            assert_eq!(resolve_wall(&mut after, &room), None);
            assert_untouched(after, bad);
        }
    }
}

#[test]
fn a_wall_that_is_not_finite_is_ignored() {
    let mut wall = Wall::segment([-1.0, 0.0], [1.0, 0.0]);
    wall.spin = f32::NAN;
    assert_names(wall.validate(), "spin", f32::NAN);
    crate::walls::assert_miss(&wall, ball([0.0, 0.1], 0.5, [0.0, -1.0]));
}

#[test]
fn a_collision_that_would_overflow_is_refused() {
    for (v1, v2) in [(3e38, 0.0), (3e38, -3e38)] {
        let mallet = Body::driven([0.0, 0.0], 1.0).with_velocity([v1, 0.0]);
        let before = [mallet, ball([1.5, 0.0], 1.0, [v2, 0.0])];
        let [mut a, mut b] = before;
        assert_eq!(resolve_collision(&mut a, &mut b), None, "{v1} into {v2}");
        assert!(try_resolve_collision(&mut a, &mut b).is_err(), "{v1} into {v2}");
        assert_eq!([a, b], before);
    }
}
