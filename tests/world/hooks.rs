//! A game's say in the step.

use std::f64::consts::TAU;

use carom::{Body, BodyId, Event, Hit, Hooks, Id, Party, Response, Scalar, Vec2, Wall};

use crate::rig::*;
use crate::scenes::{gas, pile};

in_both_floats!(
    hooks_that_only_bounce_change_no_bit_and_hear_every_hit,
    a_fireball_is_asked_once_about_each_brick,
    a_brick_that_one_ball_has_broken_lets_the_next_through,
    balls_that_have_passed_meet_again_once_they_have_parted,
    passing_ends_a_contact_with_the_rest_of_the_wall,
    one_of_two_simultaneous_hits_can_pass,
    a_ball_leaves_a_paddle_as_it_is_told,
    a_bad_answer_keeps_the_ball_in_its_box,
    an_orbit_keeps_its_radius_for_a_hundred_turns,
    a_spring_keeps_its_energy,
    a_pile_sleeps_in_a_field_until_that_changes,
    a_preview_follows_the_field,
);

/// The length of a metre and the steps in a second.
pub const SETTINGS: [(f64, f64); 3] = [(1.0, 30.0), (50.0, 60.0), (1.0, 144.0)];

/// Answers by a function, and keeps what it was asked.
struct Judge<T, F>(F, Vec<Hit<T>>);

impl<T: Scalar, F: FnMut(&Hit<T>) -> Response<T>> Hooks<T> for Judge<T, F> {
    fn on_hit(&mut self, hit: &Hit<T>) -> Response<T> {
        self.1.push(*hit);
        self.0(hit)
    }
}

fn judge<T, F: FnMut(&Hit<T>) -> Response<T>>(answer: F) -> Judge<T, F> {
    Judge(answer, Vec::new())
}

struct Field<F>(F);

impl<T: Scalar, F: FnMut(Vec2<f64>) -> Vec2<f64>> Hooks<T> for Field<F> {
    fn field(&mut self, _: Party, position: Vec2<T>) -> Vec2<T> {
        self.0(wide(position)).to_array().map(T::of).into()
    }
}

/// Plays on with hooks, and gives all the events.
fn play<T: Scalar>(
    rig: &mut Rig<T>,
    hooks: &mut dyn Hooks<T>,
    seconds: f64,
    rate: f64,
) -> Vec<Event<T>> {
    let mut events = Vec::new();
    for _ in 0..(seconds * rate).round() as usize {
        rig.report += rig.world.step_with(T::of(1.0 / rate), hooks).unwrap();
        events.extend(rig.world.events());
    }
    events
}

fn brick<T: Scalar>(left: f64, right: f64, half_height: f64) -> Wall<T> {
    Wall::rect(v::<T>(left, -half_height), v(right, half_height)).with_solid_inside()
}

/// A ball at the origin's left, and two that it meets at one instant.
fn double_hit<T: Scalar>() -> (Rig<T>, [BodyId; 3]) {
    let mut rig = Rig::new();
    let cue = rig.add(ball([-2.0, 0.0], 0.5, [4.0, 0.0]));
    let [upper, lower] = [0.6, -0.6].map(|y| rig.add(ball([0.0, y], 0.5, [0.0, 0.0])));
    (rig, [cue, upper, lower])
}

fn hooks_that_only_bounce_change_no_bit_and_hear_every_hit<T: Scalar>() {
    let scenes: [fn() -> Rig<T>; 3] =
        [|| Rig::of(&gas(150)), || Rig::of(&pile(100)), || double_hit().0];
    for scene in scenes {
        let (mut plain, mut hooked, mut total) = (scene(), scene(), 0);
        for _ in 0..120 {
            let mut hooks = judge(|_| Response::Bounce);
            plain.step();
            assert_eq!(play(&mut hooked, &mut hooks, DT, 1.0 / DT), plain.world.events());
            assert!(
                plain.world.bodies().map(|ball| *ball).eq(hooked.world.bodies().map(|ball| *ball))
            );
            assert!(hooks.1.iter().eq(plain.hits()) && hooks.1.is_sorted_by_key(|hit| hit.time));
            total += hooks.1.len();
        }
        assert!(total >= 2);
    }
}

fn a_fireball_is_asked_once_about_each_brick<T: Scalar>() {
    for (unit, rate) in SETTINGS {
        // Bricks larger and smaller than the ball, met in the middle and along an edge.
        for (width, y, speed) in
            [(3.0, 0.0, 8.0), (0.4, 0.0, 8.0), (3.0, 1.2, 8.0), (3.0, 0.3, 900.0)]
        {
            let mut rig = Rig::<T>::new();
            let edge = |n: u8| (2.0 + width * f64::from(n)) * unit;
            let bricks: Vec<Id> =
                (0..5).map(|n| rig.wall(brick(edge(n), edge(n + 1), unit)).into()).collect();
            let id = rig.add(ball([0.0, y * unit], 0.5 * unit, [speed * unit, 0.0]));
            let mut hooks = judge(|_| Response::Pass);
            let events = play(&mut rig, &mut hooks, 3.0, rate);
            assert_eq!(
                hooks.1.iter().map(|hit| hit.b.id()).collect::<Vec<_>>(),
                bricks,
                "{width} {y} {rate}"
            );
            assert_eq!((events, rig.velocity(id)), (vec![], Vec2::new(speed * unit, 0.0)));
            assert_close(rig.position(id), [3.0 * speed * unit, y * unit], 1e-4 * speed * unit);
            assert!(rig.report.is_clean());
        }
    }
}

fn a_brick_that_one_ball_has_broken_lets_the_next_through<T: Scalar>() {
    for lag in [0.0, 0.01] {
        let mut rig = Rig::<T>::new();
        rig.wall(brick(2.0, 3.0, 2.0));
        let first = rig.add(ball([0.0, 1.0], 0.5, [7.0, 0.0]));
        let second = rig.add(ball([-lag, -1.0], 0.5, [7.0, 0.0]));
        let mut broken = false;
        let mut hooks = judge(|_| {
            if std::mem::replace(&mut broken, true) { Response::Pass } else { Response::Bounce }
        });
        play(&mut rig, &mut hooks, 1.0, 60.0);
        assert_eq!([first, second].map(|id| rig.velocity(id).x), [-7.0, 7.0]);
    }
}

fn balls_that_have_passed_meet_again_once_they_have_parted<T: Scalar>() {
    // At the higher speed it is all within one step.
    for speed in [4.0, 400.0] {
        let mut rig = Rig::<T>::new();
        rig.wall(segment([4.0, -1.0], [4.0, 1.0]));
        let (cue, red) = (
            rig.add(ball([0.0, 0.0], 0.5, [speed, 0.0])),
            rig.add(ball([2.0, 0.0], 0.5, [0.0; 2])),
        );
        let mut first = true;
        let mut hooks =
            judge(|_| if std::mem::take(&mut first) { Response::Pass } else { Response::Bounce });
        play(&mut rig, &mut hooks, 8.0 / speed, 60.0);
        assert_eq!(hooks.1.len(), 3);
        assert_close(rig.position(cue), [3.0, 0.0], 1e-4);
        assert_close(rig.velocity(red), [-speed, 0.0], 1e-4);
    }
}

fn passing_ends_a_contact_with_the_rest_of_the_wall<T: Scalar>() {
    let mut rig = Rig::<T>::under_gravity();
    rig.wall(Wall::rect(v::<T>(-3.0, 0.0), v(3.0, 9.0)).with_solid_outside());
    let id = rig.add(lossy(ball([0.0, 0.5], 0.5, [3.0, 0.0]), 0.0, 0.0));
    let mut hooks =
        judge(
            |hit| if hit.contact.normal.x > T::of(0.5) { Response::Pass } else { Response::Bounce },
        );
    let events = play(&mut rig, &mut hooks, 2.0, 60.0);
    assert!(matches!(events[..], [Event::Began(_), Event::Ended(_)]), "{events:?}");
    assert!(rig.position(id).x > 5.9 && rig.position(id).y < -5.0 && hooks.1.len() == 1);
}

fn one_of_two_simultaneous_hits_can_pass<T: Scalar>() {
    let (mut rig, [cue, upper, lower]) = double_hit::<T>();
    let mut hooks = judge(|hit| if hit.b == upper { Response::Pass } else { Response::Bounce });
    play(&mut rig, &mut hooks, 2.0, 60.0);
    assert_eq!((hooks.1.len(), rig.velocity(upper)), (2, Vec2::ZERO));
    // The line of centres is (0.8, −0.6).
    assert_close(rig.velocity(lower), [2.56, -1.92], 1e-4);
    assert_close(rig.velocity(cue), [1.44, 1.92], 1e-4);
}

fn a_ball_leaves_a_paddle_as_it_is_told<T: Scalar>() {
    let paddles: [fn(&mut Rig<T>); 3] = [
        |rig| _ = rig.wall(segment([-2.0, 0.0], [2.0, 0.0])),
        |rig| _ = rig.add(Body::driven(v::<T>(0.0, -1.0), T::ONE)),
        |rig| [-2.0, 2.0].into_iter().for_each(|x| _ = rig.wall(segment([0.0, 0.0], [x, 0.0]))),
    ];
    for (paddle, told) in paddles.into_iter().flat_map(|paddle| [(paddle, 4.0), (paddle, -4.0)]) {
        let mut rig = Rig::<T>::new();
        paddle(&mut rig);
        let id = rig.add(ball([0.0, 1.5], 0.5, [0.0, -2.0]));
        let events = play(&mut rig, &mut judge(|_| Response::Leave(v(3.0, told))), 1.0, 30.0);
        assert_close(rig.velocity(id), [3.0, 4.0], 1e-5);
        assert_close(rig.position(id), [1.5, 2.5], 1e-4);
        let [Event::Hit(hit)] = events[..] else { panic!("{events:?}") };
        assert_near(hit.contact.impulse.as_f64(), 6.0, 1e-5);
    }
}

fn a_bad_answer_keeps_the_ball_in_its_box<T: Scalar>() {
    struct Bad<T>(Vec2<T>);
    impl<T: Scalar> Hooks<T> for Bad<T> {
        fn on_hit(&mut self, hit: &Hit<T>) -> Response<T> {
            Response::Leave(hit.contact.normal * self.0.x)
        }

        fn field(&mut self, _: Party, _: Vec2<T>) -> Vec2<T> {
            Vec2::splat(self.0.y)
        }
    }
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    for (speed, pull) in
        [(nan, 0.0), (infinity, 0.0), (5.0, nan), (5.0, 1e300), (0.0, 9.0), (5.0, 0.0), (1e6, 0.0)]
    {
        let mut rig = Rig::<T>::new();
        rig.wall(Wall::rect(v::<T>(0.0, 0.0), v(4.0, 4.0)));
        let ids = [1.0, 3.0].map(|x| rig.add(ball([x, 2.0], 0.5, [7.0, 3.0 * x])));
        play(&mut rig, &mut Bad(v(speed, pull)), 0.5, 60.0);
        let is_inside = |id| rig.position(id).to_array().iter().all(|x| (0.25..3.75).contains(x));
        assert!(ids.into_iter().all(is_inside), "{speed} {pull}");
        assert_eq!(rig.report.out_of_range, !(speed + pull).is_finite() || pull > 1e200);
    }
}

fn an_orbit_keeps_its_radius_for_a_hundred_turns<T: Scalar>() {
    for (unit, rate) in SETTINGS {
        let (mut rig, radius, period) = (Rig::<T>::new(), 4.0 * unit, 3.0);
        let speed = TAU * radius / period;
        let id = rig.add(ball([radius, 0.0], 0.2 * unit, [0.0, speed]));
        let mut planet =
            Field(|at: Vec2<f64>| at * (-speed * speed * radius / at.length().powi(3)));
        for _ in 0..(100.0 * period * 6.0) as usize {
            play(&mut rig, &mut planet, 1.0 / 6.0, rate);
            assert_near(rig.position(id).length(), radius, 0.005 * radius);
        }
    }
}

fn a_spring_keeps_its_energy<T: Scalar>() {
    for (unit, rate) in SETTINGS {
        let mut rig = Rig::<T>::new();
        let id = rig.add(ball([unit, 0.0], 0.5 * unit, [0.0; 2]));
        for _ in 0..600 {
            play(&mut rig, &mut Field(|at: Vec2<f64>| at * -9.0), 1.0 / 6.0, rate);
            let energy =
                9.0 * rig.position(id).length_squared() + rig.velocity(id).length_squared();
            assert_near(energy / (9.0 * unit * unit), 1.0, 0.005);
        }
    }
}

fn a_pile_sleeps_in_a_field_until_that_changes<T: Scalar>() {
    let mut rig = Rig::<T>::of(&pile(60));
    rig.world.set_sleeping(true);
    rig.world.set_gravity(Vec2::ZERO).unwrap();
    rig.world.set_rolling_resistance(T::of(0.05)).unwrap();
    let down = |at: Vec2<f64>| Vec2::new(0.0, -G - 0.1 * at.y);
    play(&mut rig, &mut Field(down), 15.0, 60.0);
    assert!(rig.all_asleep() && rig.overlap().1 < 0.05 && rig.report.is_clean());

    let mut unhooked = Rig { world: rig.world.clone(), ..Rig::new() };
    unhooked.world.set_gravity(v(0.0, G)).unwrap();
    unhooked.run(1.0);
    play(&mut rig, &mut Field(|_| Vec2::new(0.0, G)), 1.0, 60.0);
    for rig in [rig, unhooked] {
        assert!(rig.bodies().iter().all(|ball| (ball.velocity.y - G).abs() < 0.5));
    }
}

fn a_preview_follows_the_field<T: Scalar>() {
    let mut rig = Rig::<T>::new();
    rig.wall(segment([-9.0, 0.0], [-1.0, 0.0]));
    let id = rig.add(ball([4.0, 0.0], 0.2, [0.0, 4.0]));
    let mut planet = Field(|at: Vec2<f64>| at * (-64.0 / at.length().powi(3)));
    let shot =
        rig.world.preview_with(id, v::<T>(0.0, 4.0), T::of(4.0), &mut planet).unwrap().unwrap();
    assert_eq!(rig.world.preview(id, v::<T>(0.0, 4.0), T::of(4.0)), Ok(None));
    let [Event::Hit(hit)] = play(&mut rig, &mut planet, 4.0, 60.0)[..] else { panic!() };
    assert_close(wide(shot.contact.point), wide(hit.contact.point).to_array(), 1e-3);
    assert_near(hit.contact.point.x.as_f64(), -4.0, 0.01);
}
