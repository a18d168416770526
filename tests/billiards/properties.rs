//! What holds of every shot. `BILLIARDS_SHOTS` sets how many of each kind are played.

use carom::billiards::{Ball, Cushion, Event, Stroke, Table};
use carom::{Scalar, Vec2};

use crate::layouts::{RADIUS, SIZE, rack, scattered};
use crate::scenes::Random;
use crate::support::*;

/// The least speed at which an impact parts, in m/s.
const PARTING: f64 = 0.005;

/// A generator for each shot, with its seed.
fn seeds() -> impl Iterator<Item = (u64, Random)> {
    let shots = std::env::var("BILLIARDS_SHOTS").map_or(40, |shots| shots.parse().unwrap());
    (0..shots).map(|seed| (seed, Random::new(seed)))
}

/// Either furnished table. One in four has very lossy balls and cushions.
fn any_table<T: Scalar>(seed: u64) -> Table<T> {
    let mut table = if seed.is_multiple_of(2) { pool() } else { carom() };
    if seed % 8 >= 6 {
        let mut physics = table.physics();
        (physics.ball_restitution, physics.cushion_restitution) = (T::of(0.3), T::of(0.3));
        table.set_physics(physics).unwrap();
    }
    table
}

fn aimed<T: Scalar>(random: &mut Random, aim: f64, spread: f64) -> Stroke<T> {
    let mut stroke = any_stroke(random);
    stroke.aim = T::of(aim + random.between(-spread, spread));
    stroke
}

fn distance_to<T: Scalar>(cushion: Cushion<T>, point: Vec2<f64>) -> f64 {
    let (start, end) = (wide(cushion.start), wide(cushion.end));
    let along = (point - start).dot(end - start) / start.distance_squared(end).max(1e-30);
    start.lerp(end, along.clamp(0.0, 1.0)).distance(point) - cushion.radius.as_f64()
}

fn deepest_overlap<T: Scalar>(table: &Table<T>) -> f64 {
    let places: Vec<_> = table.balls().map(|(_, ball)| wide(ball.position)).collect();
    let mut deepest = 0_f64;
    for (index, &place) in places.iter().enumerate() {
        let balls = places[..index].iter().map(|other| other.distance(place) - RADIUS);
        let cushions = table.cushions().map(|cushion| distance_to(cushion, place));
        deepest = balls.chain(cushions).fold(deepest, |deepest, gap| deepest.max(RADIUS - gap));
    }
    deepest
}

/// Plays a shot to rest, and checks the table at every event and twenty times a second.
fn assert_lawful<T: Scalar>(mut table: Table<T>, seed: u64) {
    // Twice the depth at which touching becomes an impact, and in `f32` some rounding.
    let deepest = if size_of::<T>() == 4 { 3e-6 } else { 2e-9 };
    let (mut balls, mut before) = (table.balls().count(), energy(&table));
    while !table.is_at_rest() {
        let event = table.next_event(table.time() + T::of(0.05));
        let at = || format!("shot {seed} at {} s, after {event:?}", table.time());
        assert_ne!(event, Some(Event::Halted), "{}", at());
        let depth = deepest_overlap(&table);
        assert!(depth < deepest, "an overlap of {depth:e} in {}", at());

        balls -= usize::from(matches!(event, Some(Event::Pocketed { .. })));
        assert_eq!(table.balls().count(), balls, "{}", at());
        for (_, ball) in table.balls() {
            let place = wide(ball.position);
            let outside = place.distance(place.max(Vec2::ZERO).min(SIZE));
            assert!(outside < RADIUS, "a ball escaped in {}", at());
            // Wherever a ball gets to in a pocket's mouth counts as on the table.
            assert!(
                outside == 0.0 || table.clone().set_physics(table.physics()).is_ok(),
                "{}",
                at()
            );
        }

        // A ball that is made to leave a cushion at the parting speed gains the most.
        let allowed = if event.is_some() { 0.5 * PARTING * PARTING } else { 0.0 };
        let gain = energy(&table) - before;
        assert!(
            gain <= allowed + before * 8.0 * T::EPSILON.as_f64(),
            "{gain:e} gained in {}",
            at()
        );
        before += gain;
    }
    assert_eq!(energy(&table), 0.0);
}

fn shots_among_scattered_balls_are_lawful<T: Scalar>() {
    for (seed, mut random) in seeds() {
        let mut table = with_balls(any_table::<T>(seed), &scattered(22, &mut random));
        table.strike(0, any_stroke(&mut random)).unwrap();
        assert_lawful(table, seed);
    }
}

fn breaks_of_touching_racks_are_lawful<T: Scalar>() {
    for (seed, mut random) in seeds() {
        let gap = [0.0, 0.0, 1e-7, 1e-4, 1e-3][seed as usize % 5];
        let mut table = with_balls(any_table::<T>(seed), &rack(gap));
        table.strike(0, aimed(&mut random, 0.0, 0.03)).unwrap();
        assert_lawful(table, seed);
    }
}

fn rows_pushed_along_and_into_a_cushion_are_lawful<T: Scalar>() {
    for (seed, mut random) in seeds() {
        let step = |ball| f64::from(ball) * 2.0 * RADIUS;
        let along: Vec<_> = (0..5).map(|ball| Vec2::new(0.4 + step(ball), RADIUS)).collect();
        let into: Vec<_> = (0..4).map(|ball| Vec2::new(RADIUS + step(3 - ball), 0.6)).collect();
        let spread = if seed % 3 == 0 { 0.0 } else { 0.4 };
        for (row, aim) in [(along, 0.0), (into, std::f64::consts::PI)] {
            let mut table = with_balls(any_table::<T>(seed), &row);
            table.strike(0, aimed(&mut random, aim, spread)).unwrap();
            assert_lawful(table, seed);
        }
    }
}

fn balls_that_spin_in_a_corner_are_lawful<T: Scalar>() {
    for (seed, mut random) in seeds() {
        let mut table = any_table::<T>(2 * seed + 1);
        for (ball, [x, y]) in [[1.0, 1.0], [3.0, 1.0], [1.0, 3.0], [3.0, 3.0]].iter().enumerate() {
            let spin = [(); 3].map(|()| random.between(-3.0, 3.0));
            table.place(ball, moving([x * RADIUS, y * RADIUS], [0.0; 2], spin)).unwrap();
        }
        assert_lawful(table, seed);
    }
}

fn shots_into_the_jaws_are_lawful<T: Scalar>() {
    for (seed, mut random) in seeds() {
        for pocket in pool::<T>().pockets() {
            let place = scattered(1, &mut random)[0];
            let way = wide(pocket.centre) - place;
            let mut table = with_balls(pool::<T>(), &[place]);
            table.strike(0, aimed(&mut random, way.to_angle(), 0.1 / way.length())).unwrap();
            assert_lawful(table, seed);
        }
    }
}

/// The mirror is the x axis, in which rounding is symmetric too.
fn a_mirrored_shot_has_the_mirrored_outcome<T: Scalar>() {
    for (seed, mut random) in seeds() {
        let places = if seed % 2 == 0 { rack(0.0) } else { scattered(16, &mut random) };
        let stroke = aimed::<T>(&mut random, 0.0, 0.03);
        let [(events, ends), (mirrored_events, mirrored_ends)] = [T::ONE, -T::ONE].map(|side| {
            let flip = |point: Vec2<T>| Vec2::new(point.x, point.y * side);
            let mut table = open::<T>();
            for Cushion { start, end, radius, .. } in pool::<T>().cushions() {
                match start == end {
                    true => table.add_jaw(flip(start), radius).unwrap(),
                    false => table.add_cushion(flip(start), flip(end)).unwrap(),
                }
            }
            for pocket in pool::<T>().pockets() {
                table.add_pocket(flip(pocket.centre), pocket.radius).unwrap();
            }
            for (ball, &place) in places.iter().enumerate() {
                table.place(ball, Ball::at(flip(v(place)))).unwrap();
            }
            let mut stroke = stroke;
            (stroke.aim, stroke.tip.x) = (stroke.aim * side, stroke.tip.x * side);
            table.strike(0, stroke).unwrap();
            let events = play(&mut table).len();
            (events, table.balls().map(|(n, ball)| (n, flip(ball.position))).collect::<Vec<_>>())
        });
        assert_eq!((events, ends), (mirrored_events, mirrored_ends), "shot {seed}");
    }
}

fn sampling_changes_no_bit_of_a_shot<T: Scalar>() {
    for (seed, mut random) in seeds() {
        let places = if seed % 2 == 0 { rack(0.0) } else { scattered(16, &mut random) };
        let mut table = with_balls(pool::<T>(), &places);
        table.strike(0, aimed(&mut random, 0.0, 0.03)).unwrap();
        let (mut sampled, mut events) = (table.clone(), Vec::new());
        while !sampled.is_at_rest() {
            let until = sampled.time() + T::of(random.between(0.0, 0.03));
            events.extend(std::iter::from_fn(|| sampled.next_event(until)));
            assert!(sampled.time() == until || sampled.is_at_rest());
        }
        assert_eq!((events, seen(&sampled)), (play(&mut table), seen(&table)), "shot {seed}");
    }
}

fn a_row_wedged_between_two_cushions_is_halted<T: Scalar>() {
    let mut table = open::<T>();
    for x in [0.0, 6.0 * RADIUS] {
        table.add_cushion(v([x, -1.0]), v([x, 1.0])).unwrap();
    }
    let mut table = with_balls(table, &[1.0, 3.0, 5.0].map(|x| Vec2::new(x * RADIUS, 0.0)));
    for _ in 0..2 {
        table.strike(0, Stroke::new(T::ONE, T::ZERO)).unwrap();
        let events = play(&mut table);
        assert_eq!((events.len(), events.last()), (20_001, Some(&Event::Halted)));
        assert!(table.is_at_rest() && energy(&table) == 0.0 && deepest_overlap(&table) < 3e-6);
    }
}

fn the_ends_of_every_range_give_a_finite_shot_that_ends<T: Scalar>() {
    for (seed, mut random) in seeds() {
        let mut either = |low, high| T::of(if random.unit() < 0.5 { low } else { high });
        let mut table = if seed % 2 == 0 { open::<T>() } else { pool() };
        let mut physics = table.physics();
        (physics.radius, physics.gravity) = (either(0.001, RADIUS), either(0.1, 100.0));
        physics.sliding_friction = either(0.001, 10.0);
        physics.rolling_friction = either(0.0001, 1.0);
        physics.spin_deceleration = either(0.01, 1e4);
        physics.ball_restitution = either(0.0, 1.0);
        physics.ball_friction_scale = either(0.0, 10.0);
        physics.cushion_restitution = either(0.0, 1.0);
        physics.cushion_friction = either(0.0, 10.0);
        (physics.nose_height, physics.cue_mass) = (either(1.0, 1.5), either(0.1, 100.0));
        table.set_physics(physics).unwrap();
        let mut table = with_balls(table, &rack(2.0 * (physics.radius.as_f64() - RADIUS))[..4]);
        let stroke = Stroke::new(either(1e-30, 50.0), T::ZERO).with_tip(v([0.0, -0.5]));
        table.strike(0, stroke.with_elevation(either(0.0, 1.57))).unwrap();

        assert!(play(&mut table).len() <= 20_001 && table.is_at_rest(), "shot {seed}");
        for (_, ball, orientation) in seen(&table).1 {
            assert!(ball.position.is_finite(), "shot {seed}");
            assert_near(orientation.iter().map(|part| part.as_f64().powi(2)).sum(), 1.0, 1e-5);
        }
    }
}

in_both_floats!(
    shots_among_scattered_balls_are_lawful,
    breaks_of_touching_racks_are_lawful,
    rows_pushed_along_and_into_a_cushion_are_lawful,
    balls_that_spin_in_a_corner_are_lawful,
    shots_into_the_jaws_are_lawful,
    a_mirrored_shot_has_the_mirrored_outcome,
    sampling_changes_no_bit_of_a_shot,
    a_row_wedged_between_two_cushions_is_halted,
    the_ends_of_every_range_give_a_finite_shot_that_ends,
);
