//! Picking a ball up with the pointer.

use carom::{Body, BodyId, Fixed, FixedStep, Scalar, Vec2, Wall, World};

use crate::scenes::Random;
use crate::support::*;

/// How a game turns frames into steps.
#[derive(Clone, Copy, Debug)]
enum Stepping {
    OnceAFrame,
    /// The same with frames that are up to 30% longer or shorter.
    Uneven,
    Fixed(f64),
    /// The same, with the pointer's place given again after each step.
    Repeating(f64),
}

/// Two pointers that each hold a ball, and mirror each other.
struct Drag<T> {
    world: World<T>,
    balls: [BodyId; 2],
    clock: FixedStep<T>,
    stepping: Stepping,
    random: Random,
    /// A ball's radius is half of this.
    unit: f64,
    pointer: f64,
}

impl<T: Scalar> Drag<T> {
    fn new(stepping: Stepping, unit: f64) -> Self {
        let mut world = World::new();
        let ball = |y: f64| Body::new([T::ZERO, T::of(y * unit)], T::of(0.5 * unit));
        let balls = [2.0, -2.0].map(|y| world.add(ball(y)).unwrap());
        let rate = if let Stepping::Fixed(rate) | Stepping::Repeating(rate) = stepping {
            rate
        } else {
            1.0
        };
        let clock = FixedStep::new(T::of(1.0 / rate)).with_max_steps(100);
        Self { world, balls, clock, stepping, random: Random::new(3), unit, pointer: 0.0 }
    }

    fn frame(&mut self, speed: f64, mut seconds: f64) {
        if let Stepping::Uneven = self.stepping {
            seconds *= self.random.between(0.7, 1.3);
        }
        self.pointer += speed * seconds;
        let (balls, place) = (self.balls, [self.pointer, 2.0].map(|x| T::of(x * self.unit)));
        let hold = |world: &mut World<T>| {
            world.hold(balls[0], place).and(world.hold(balls[1], -Vec2::from(place)))
        };
        let (world, seconds) = (&mut self.world, T::of(seconds));
        hold(world).unwrap();
        match self.stepping {
            Stepping::OnceAFrame | Stepping::Uneven => world.step(seconds),
            Stepping::Fixed(_) => self.clock.try_advance(world, seconds, |_| Ok(())),
            Stepping::Repeating(_) => self.clock.try_advance(world, seconds, hold),
        }
        .unwrap();
    }

    /// The speeds along their pointers' ways at which the balls would leave now.
    fn throws(&self) -> [f64; 2] {
        let mut world = self.world.clone();
        let [first, second] = self.balls.map(|id| {
            world.release(id).unwrap();
            world.body(id).unwrap().velocity.x.as_f64() / self.unit
        });
        [first, -second]
    }
}

fn throws_at_the_pointers_speed<T: Scalar>(unit: f64) {
    use Stepping::*;
    for stepping in [OnceAFrame, Uneven, Fixed(60.0), Fixed(120.0), Repeating(60.0)] {
        for rate in [15.0, 20.0, 24.0, 30.0, 40.0, 50.0, 59.0, 60.0, 61.0, 75.0, 144.0] {
            let mut drag = Drag::<T>::new(stepping, unit);
            for frame in 0..(rate * 2.5) as u32 {
                drag.frame(10.0, 1.0 / rate);
                if f64::from(frame) >= rate * 0.4 {
                    let throws = drag.throws();
                    let is_right = throws.iter().all(|speed| (speed - 10.0).abs() < 0.5);
                    assert!(is_right, "{throws:?} in frame {frame} at {rate} with {stepping:?}");
                }
            }
        }
    }
}

#[test]
fn a_throw_has_the_pointers_speed_at_any_rate_of_frames() {
    throws_at_the_pointers_speed::<f32>(1.0);
    throws_at_the_pointers_speed::<f32>(50.0);
    throws_at_the_pointers_speed::<f64>(1.0);
    throws_at_the_pointers_speed::<f64>(50.0);
    throws_at_the_pointers_speed::<Fixed>(1.0);
}

#[test]
fn a_pointer_that_stops_drops_the_ball_and_a_flick_after_that_throws_it() {
    for rate in [20.0, 30.0, 60.0, 144.0] {
        let mut drag = Drag::<f32>::new(Stepping::OnceAFrame, 1.0);
        let mut play = |speed: f64, seconds: f64| {
            (0..(rate * seconds) as u32).for_each(|_| drag.frame(speed, 1.0 / rate));
            drag.throws()[0]
        };
        play(10.0, 1.0);
        assert!(play(0.0, 0.25).abs() < 0.1, "at {rate}");
        assert!((play(-20.0, 0.16) + 20.0).abs() < 1.0, "at {rate}");
        assert!((play(10.0, 0.5) - 10.0).abs() < 0.5, "at {rate}");
    }
}

#[test]
fn a_ball_that_a_wall_holds_back_is_not_thrown() {
    let mut drag = Drag::<f32>::new(Stepping::OnceAFrame, 1.0);
    drag.world.add_wall(Wall::segment([3.0, 0.0], [3.0, 9.0])).unwrap();
    (0..30).for_each(|_| drag.frame(10.0, 0.05));
    let [blocked, free] = drag.throws();
    assert!(blocked.abs() < 0.1 && free > 9.5, "{blocked} and {free}");
}

#[test]
fn a_snapshot_keeps_the_pointers_speed() {
    let mut drag = Drag::<f32>::new(Stepping::Fixed(60.0), 1.0);
    (0..12).for_each(|_| drag.frame(10.0, 0.05));
    let expected = drag.throws();
    drag.world = postcard::from_bytes(&postcard::to_allocvec(&drag.world).unwrap()).unwrap();
    assert_eq!(drag.throws(), expected);
}

in_both_storages! {
    fn a_held_ball_hangs_at_the_pointer_and_falls_when_released(world) {
        add_floor(world);
        let id = world.add(ball([0.0, 0.5], 0.5)).unwrap();
        run(world, 90);
        world.hold(id, [3.0, 6.0]).unwrap();
        run(world, 60);
        assert!(get(world, id).position.distance([3.0, 6.0]) < 1e-3);
        world.release(id).unwrap();
        run(world, 60);
        assert!(get(world, id).position.distance([3.0, 1.0]) < 0.01);
    }

    fn a_moving_pointer_throws_at_its_own_speed(world) {
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        for step in 0..30_u8 {
            world.hold(id, [12.0 * DT * f32::from(step), 0.0]).unwrap();
            run(world, 1);
        }
        world.release(id).unwrap();
        run(world, 30);
        assert_near(get(world, id).velocity.x, 12.0, 0.12);
    }

    fn a_held_ball_cannot_be_pulled_through_a_wall(world) {
        world.add_wall(Wall::segment([5.0, -50.0], [5.0, 50.0])).unwrap();
        let id = world.add(ball([0.0, 0.0], 0.5)).unwrap();
        world.hold(id, [1e4, 0.0]).unwrap();
        for _ in 0..120 {
            run(world, 1);
            assert!(get(world, id).position.x < 4.55);
        }
        assert_near(get(world, id).position.x, 4.5, 0.05);
        assert!(get(world, id).velocity.length() < 0.1);
    }

    fn a_held_ball_shoves_a_row_along_the_floor(world) {
        add_floor(world);
        let ids = [0.0, 2.0, 3.0, 4.0].map(|x| world.add(ball([x, 0.5], 0.5)).unwrap());
        run(world, 90);
        world.hold(ids[0], [10.0, 0.5]).unwrap();
        run(world, 90);
        assert!(get(world, ids[0]).position.distance([10.0, 0.5]) < 0.01);
        assert!(ids[1..].iter().all(|&id| get(world, id).position.x > 10.9));
    }

    fn a_held_ball_that_is_forced_into_a_pile_pushes_none_out_of_its_box(world) {
        let ids = add_pile(world, 30);
        run(world, 120);
        for target in [[5.5, 0.5], [0.5, 0.5], [3.0, -20.0]] {
            world.hold(ids[27], target).unwrap();
            for _ in 0..120 {
                run(world, 1);
                let inside = |x: f32, y: f32| x > 0.25 && x < 5.75 && y > 0.25;
                assert!(world.bodies().all(|ball| inside(ball.position.x, ball.position.y)));
            }
        }
    }
}
