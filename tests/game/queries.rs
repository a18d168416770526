//! Every query against brute force, in `f64` geometry that shares nothing with the library's.

use carom::{AnyWorld, Body, Party, Piece, Region, Vec2, Wall, World};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

/// Answers that are within this of a boundary may go either way.
const EDGE: f64 = 1e-3;

type Point = Vec2<f64>;

fn wide(point: impl Into<Vec2>) -> Point {
    let point = point.into();
    Vec2::new(point.x.into(), point.y.into())
}

fn to_segment(point: Point, start: Point, end: Point) -> f64 {
    let along = (point - start).dot(end - start) / start.distance_squared(end).max(1e-30);
    point.distance(start.lerp(end, along.clamp(0.0, 1.0)))
}

fn to_piece(point: Point, piece: Piece) -> f64 {
    match piece {
        Piece::Segment { start, end } => to_segment(point, wide(start), wide(end)),
        Piece::Arc { centre, radius, start, sweep } => {
            let (offset, [radius, start, sweep]) =
                (point - wide(centre), [radius, start, sweep].map(f64::from));
            let to_end = |angle: f64| offset.distance(Vec2::from_angle(angle) * radius);
            if (offset.to_angle() - start).rem_euclid(std::f64::consts::TAU) <= sweep {
                (offset.length() - radius).abs()
            } else {
                to_end(start).min(to_end(start + sweep))
            }
        }
    }
}

/// The distance from a point to the surface of each ball and wall that `wanted` picks by its tag.
fn clearance(world: &AnyWorld, point: Point, wanted: impl Fn(u64) -> bool) -> f64 {
    let balls = world.bodies().filter(|ball| wanted(ball.tag()));
    let balls = balls.map(|ball| point.distance(wide(ball.position)) - f64::from(ball.radius()));
    let walls = world.walls().filter(|wall| wanted(wall.tag())).flat_map(|wall| {
        let half = f64::from(wall.thickness()) / 2.0;
        wall.pieces().map(move |piece| to_piece(point, piece) - half)
    });
    balls.chain(walls).fold(f64::INFINITY, f64::min)
}

/// The least `distance` of any point of a piece, from samples that close in on each dip.
fn least_along(piece: Piece, distance: &dyn Fn(Point) -> f64) -> f64 {
    let at = |share: f64| match piece {
        Piece::Segment { start, end } => distance(wide(start).lerp(wide(end), share)),
        Piece::Arc { centre, radius, start, sweep } => {
            let angle = f64::from(start) + f64::from(sweep) * share;
            distance(wide(centre) + Vec2::from_angle(angle) * f64::from(radius))
        }
    };
    let least_in = |stretch: u8| {
        let (mut low, mut high) = (f64::from(stretch) / 64.0, f64::from(stretch + 1) / 64.0);
        for _ in 0..50 {
            let third = (high - low) / 3.0;
            if at(low + third) < at(high - third) { high -= third } else { low += third }
        }
        at(low)
    };
    (0..64).map(least_in).fold(f64::INFINITY, f64::min)
}

fn point() -> impl Strategy<Value = [f32; 2]> {
    [-20.0..20.0_f32, -20.0..20.0_f32]
}

fn wall() -> impl Strategy<Value = Wall> {
    let shape = prop_oneof![
        (point(), point()).prop_map(|(start, end)| Wall::segment(start, end)),
        (point(), 1.0..9.0_f32).prop_map(|([x, y], side)| Wall::rect([x, y], [x + side, y + 3.0])),
        (point(), 0.5..9.0_f32).prop_map(|(centre, radius)| Wall::ring(centre, radius)),
        (point(), 0.5..9.0_f32, -4.0..4.0_f32, 0.1..6.0_f32)
            .prop_map(|(centre, radius, start, sweep)| Wall::arc(centre, radius, start, sweep)),
    ];
    let maybe = |most: f32| prop_oneof![Just(0.0), 0.0..most];
    (shape, maybe(1.0), maybe(9.0), maybe(9.0)).prop_map(|(wall, thickness, spin, speed)| {
        wall.with_thickness(thickness).with_spin(spin).with_velocity([speed, 0.0])
    })
}

/// A world that may have been stepped, and may have been edited since. Each thing has its own tag.
fn world() -> impl Strategy<Value = World> {
    let radius = prop_oneof![20 => 0.05..0.8_f32, 1 => 1.0..5.0_f32];
    let ball = (point(), radius, point()).prop_map(|(p, r, v)| Body::new(p, r).with_velocity(v));
    let edits = vec((0..150_usize, point()), 0..4);
    (vec(ball, 1..150), vec(wall(), 0..6), 0..3_u32, edits).prop_map(
        |(balls, walls, steps, edits)| {
            let mut world = World::new();
            let ids: Vec<_> = balls.into_iter().map(|ball| world.add(ball).unwrap()).collect();
            let walls: Vec<_> =
                walls.into_iter().map(|wall| world.add_wall(wall).unwrap()).collect();
            ids.iter().zip(0..).for_each(|(&id, tag)| world.set_tag(id, tag).unwrap());
            walls.iter().zip(1000..).for_each(|(&id, tag)| world.set_tag(id, tag).unwrap());
            world.add_sensor(Region::circle([0.0, 0.0], 5.0)).unwrap();
            run(&mut world, steps);
            for (pick, place) in edits {
                // A ball that is picked twice may be gone, which changes nothing.
                let id = ids[pick % ids.len()];
                match (pick % 3, walls.get(pick % 5)) {
                    (0, _) => drop(world.remove(id)),
                    (1, Some(&id)) => world.update_wall(id, |w| w.position = place.into()).unwrap(),
                    _ => drop(world.update(id, |ball| ball.position = place.into())),
                }
            }
            world
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded::seeded(256))]

    #[test]
    fn the_ball_at_a_point_is_the_nearest_that_covers_it(
        world in world(), points in vec(point(), 30),
    ) {
        for point in points {
            let away = |ball: &Body| wide(point).distance(wide(ball.position));
            let found = world.body_at(point);
            prop_assert!(found.is_none_or(|ball| away(&ball) <= f64::from(ball.radius()) + EDGE));
            for ball in world.bodies().filter(|ball| away(ball) < f64::from(ball.radius()) - EDGE) {
                prop_assert!(found.is_some_and(|found| away(&found) <= away(&ball) + EDGE));
            }
        }
    }

    #[test]
    fn a_region_gives_each_ball_that_touches_it_in_order(
        world in world(), a in point(), b in point(), size in 0.1..30.0_f32,
    ) {
        let corner = [a[0] + size, a[1] + size / 2.0];
        let regions: [(Region, &dyn Fn(Point) -> f64); 3] = [
            (Region::circle(a, size), &|p| p.distance(wide(a)) - f64::from(size)),
            (Region::line(a, b), &|p| to_segment(p, wide(a), wide(b))),
            (Region::rect(a, corner), &|p| p.distance(p.max(wide(a)).min(wide(corner)))),
        ];
        for (region, distance) in regions {
            let found: Vec<_> = world.bodies_in(region).map(|ball| ball.id()).collect();
            prop_assert!(found.is_sorted_by(|a, b| a.index() < b.index()));
            for ball in world.bodies() {
                let gap = distance(wide(ball.position)) - f64::from(ball.radius());
                prop_assert!(gap.abs() < EDGE || found.contains(&ball.id()) == (gap < 0.0));
            }
        }
    }

    #[test]
    fn a_region_gives_each_wall_that_touches_it_in_order(
        world in world(), a in point(), b in point(), size in 0.1..30.0_f32,
    ) {
        let corner = [a[0] + size, a[1] + size / 2.0];
        let regions: [(Region, &dyn Fn(Point) -> f64); 4] = [
            (Region::circle(a, size), &|p| p.distance(wide(a)) - f64::from(size)),
            (Region::line(a, b), &|p| to_segment(p, wide(a), wide(b))),
            (Region::rect(a, corner), &|p| p.distance(p.max(wide(a)).min(wide(corner)))),
            (Region::rect([a[0], -1e30], [1e30, 1e30]), &|p| f64::from(a[0]) - p.x),
        ];
        for (region, distance) in regions {
            let found: Vec<_> = world.walls_in(region).map(|wall| wall.id()).collect();
            prop_assert!(found.is_sorted_by(|a, b| a.index() < b.index()));
            for wall in world.walls() {
                let gaps = wall.pieces().map(|piece| least_along(piece, distance));
                let gap = gaps.fold(f64::INFINITY, f64::min) - f64::from(wall.thickness()) / 2.0;
                let is_found = found.contains(&wall.id());
                prop_assert!(if is_found { gap < EDGE } else { gap > 1e-7 }, "{gap} {wall:?}");
            }
        }
    }

    #[test]
    fn a_cast_stops_at_the_first_thing_on_its_way(
        world in world(), from in point(), to in point(),
        radius in prop_oneof![Just(0.0), 0.01..2.0_f32], skipped in 2..9_u64,
    ) {
        let reach = f64::from(radius);
        let clear_at_start =
            |tag| clearance(&world, wide(from), |other| other == tag) > reach + EDGE;
        let tags = world.bodies().map(|ball| ball.tag()).chain(world.walls().map(|w| w.tag()));
        let tags: Vec<_> = tags.filter(|&tag| tag % skipped != 0 && clear_at_start(tag)).collect();
        let wanted = |tag| tags.binary_search(&tag).is_ok();
        let filter = |party: Party| wanted(party.tag);
        let hit = world.cast_circle(from, to, radius, filter).unwrap();
        if radius == 0.0 {
            prop_assert_eq!(world.cast_ray(from, to, filter).unwrap(), hit);
        }

        // Going on by the clearance can't pass anything, however thin.
        let way = wide(to) - wide(from);
        let (length, heading) = (way.length(), way.normalize_or_zero());
        let (mut gone, stop) = (0.0, hit.map_or(1.0, |hit| f64::from(hit.fraction)) * length);
        let place = |gone: f64| wide(from) + heading * gone;
        while gone < stop {
            let room = clearance(&world, place(gone), wanted) - reach;
            prop_assert!(room > -EDGE, "it went into something");
            if room < 1e-9 {
                prop_assert!(stop - gone < 0.05, "it went {} too far", stop - gone);
                break;
            }
            gone += room;
        }
        if let Some(hit) = hit {
            let to_it = |point| clearance(&world, point, |tag| tag == hit.other.tag);
            prop_assert!(wanted(hit.other.tag) && wide(hit.position).distance(place(stop)) < EDGE);
            prop_assert!((to_it(place(stop)) - reach).abs() < EDGE);
            prop_assert!(to_it(wide(hit.point)).abs() < EDGE);
            prop_assert!(wide(hit.normal).dot(heading) >= -EDGE);
            // Backing off along the normal is the quickest way from it, unless there is a corner.
            let backed = to_it(place(stop) - wide(hit.normal) * 0.01) - reach;
            prop_assert!(backed > 0.009 || hit.other.wall().is_some(), "{backed}");
        }
    }
}

in_both_storages! {
    fn a_region_gives_many_walls_once_each_and_the_solids_that_hold_it(world) {
        let at = |n: u8| Vec2::new(f32::from(n % 10 * 7 % 10), f32::from(n / 10)) * 3.0;
        let bricks: Vec<_> = (0..60)
            .map(|n| Wall::rect(at(n), at(n) + Vec2::splat(2.0)))
            .map(|brick| world.add_wall(brick.with_solid_inside()).unwrap())
            .collect();
        world.add_box([-5.0, -5.0], [50.0, 50.0]).unwrap();
        world.add_sensor(Region::circle([1.0, 1.0], 9.0)).unwrap();
        for _ in 0..2 {
            let found = |region| world.walls_in(region).map(|wall| wall.id()).collect::<Vec<_>>();
            assert_eq!(found(Region::rect([-1.0, -1.0], [40.0, 11.5])), bricks[..40]);
            assert_eq!(found(Region::circle([9.0, 9.0], 3.0e-3)), [bricks[39]]);
            assert_eq!(found(Region::circle([1.0, 1.0], 0.5)), [bricks[0]]);
            assert!(found(Region::line([2.5, -1.0], [2.5, 40.0])).is_empty());
            run(world, 1);
        }
    }

    fn a_ball_is_at_rest_on_the_floor_and_not_at_the_top_of_its_flight(world) {
        add_floor(world);
        world.set_sleeping(false);
        let lying = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        let thrown = world.add(ball([5.0, 900.0], 0.5)).unwrap();
        run(world, 90);
        world.update(thrown, |ball| ball.velocity = Vec2::ZERO).unwrap();
        let rests = |world: &AnyWorld, id| world.body(id).unwrap().is_at_rest();
        assert!(rests(world, lying) && !rests(world, thrown) && !world.is_at_rest());
        world.apply_impulse(lying, [1.0, 0.0]).unwrap();
        assert!(!rests(world, lying));
    }

    fn a_ray_gives_the_normal_of_a_thin_wall_from_either_side(world) {
        world.add_wall(Wall::segment([-3.0, -4.0], [3.0, 4.0])).unwrap();
        world.add_wall(Wall::ring([20.0, 0.0], 5.0)).unwrap();
        let rays = [
            ([-9.0, 1.0], [9.0, 1.0], [0.8, -0.6]),
            ([9.0, 1.0], [-9.0, 1.0], [-0.8, 0.6]),
            ([9.0, 3.0], [30.0, 3.0], [0.8, -0.6]),
            ([20.0, 3.0], [30.0, 3.0], [0.8, 0.6]),
        ];
        for (from, to, normal) in rays {
            let hit = world.cast_ray(from, to, |_| true).unwrap().unwrap();
            assert_near(hit.normal.distance(normal), 0.0, 1e-3);
        }
    }

    fn a_ray_cannot_slip_through_a_corner(world) {
        world.add_box([-1.3, -0.7], [2.9, 1.1]).unwrap();
        for step in 0..100_u8 {
            let from = Vec2::new(f32::from(step) * 0.03 - 1.0, 0.1);
            let hit = world.cast_ray(from, from.lerp([2.9, 1.1], 3.0), |_| true).unwrap();
            assert_near(hit.unwrap().point.distance([2.9, 1.1]), 0.0, 1e-3);
        }
    }

    fn a_cast_passes_a_one_way_wall_as_a_ball_would(world) {
        world.add_wall(Wall::segment([2.0, -1.0], [2.0, 1.0]).with_one_way([1.0, 0.0])).unwrap();
        for radius in [0.0, 0.5] {
            assert_eq!(world.cast_circle([0.0, 0.0], [4.0, 0.0], radius, |_| true), Ok(None));
            let back = world.cast_circle([4.0, 0.0], [0.0, 0.0], radius, |_| true).unwrap();
            assert_near(back.unwrap().position.x, 2.0 + radius, 1e-4);
        }
    }

    fn a_cast_that_a_one_way_ring_lets_in_meets_its_far_side(world) {
        world.add_wall(Wall::ring([0.0, 0.0], 5.0).with_one_way([0.0, 1.0])).unwrap();
        let hit = world.cast_ray([-9.0, -3.0], [9.0, -3.0], |_| true).unwrap();
        assert_near(hit.unwrap().point.x, 4.0, 1e-3);
    }

    fn a_cast_leaves_what_it_starts_in_but_goes_no_deeper(world) {
        world.add(ball([0.0, 0.0], 1.0)).unwrap();
        assert_eq!(world.cast_circle([1.2, 0.0], [5.0, 0.0], 0.5, |_| true), Ok(None));
        let deeper = world.cast_circle([1.2, 0.0], [-5.0, 0.0], 0.5, |_| true).unwrap();
        assert_eq!(deeper.unwrap().fraction, 0.0);
    }

    fn a_long_ray_is_as_thin_as_a_short_one(world) {
        world.add_wall(Wall::segment([5.0, -1.0], [5.0, 1.0])).unwrap();
        for far in [10.0, 1e5, 1e9] {
            let hit = world.cast_ray([0.0, 0.0], [far, 0.0], |_| true).unwrap();
            assert_near(hit.unwrap().point.x, 5.0, 1e-4);
            assert_eq!(world.cast_ray([0.0, 1.001], [far, 1.001], |_| true), Ok(None));
        }
    }
}
