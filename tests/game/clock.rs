//! Frames of any length.

use carom::{Event, FixedStep, Piece, Wall, World};

use crate::support::*;

#[test]
fn any_frame_rate_gives_the_same_steps_and_events() {
    let mut start = World::new();
    add_pile(&mut start, 10);
    for frames in [[0.004, 0.007, 0.0], [0.05, 0.001, 0.033]] {
        let (mut world, mut clock) = (start.clone(), FixedStep::new(DT));
        let (mut events, mut steps, mut time) = (Vec::<Event>::new(), 0, 0.0);
        for elapsed in frames.into_iter().cycle().take(300) {
            let read = |world: &mut World| {
                events.extend(world.events());
                steps += 1;
            };
            clock.advance(&mut world, elapsed, read).unwrap();
            time += elapsed;
        }
        assert_near((steps as f32 + clock.alpha()) * DT, time, 1e-3);
        let mut plain = start.clone();
        assert!(events.len() > 10);
        assert_eq!(events, run(&mut plain, steps));
        assert_eq!(describe(&world), describe(&plain));
    }
}

in_both_storages! {
    fn a_long_pause_costs_a_few_steps_and_leaves_no_backlog(world) {
        let (mut clock, mut steps) = (FixedStep::new(DT).with_max_steps(3), 0);
        for elapsed in [0.01, 3600.0, 0.0, 0.0] {
            clock.advance(world, elapsed, |_| steps += 1).unwrap();
        }
        assert_eq!(steps, 3);
        for bad in [-1.0, f32::NAN, f32::INFINITY] {
            let before = clock;
            assert!(clock.advance(world, bad, |_| panic!()).is_err());
            assert_eq!(clock, before);
        }
    }

    fn a_failure_after_a_step_leaves_the_other_steps_due(world) {
        let (mut clock, mut steps) = (FixedStep::new(DT), 0);
        let failed = clock.try_advance(world, 3.5 * DT, |_| Err(carom::Error::StaleId));
        assert_eq!((failed, clock.alpha()), (Err(carom::Error::StaleId), 1.0));
        clock.advance(world, 0.0, |_| steps += 1).unwrap();
        assert_eq!(steps, 2);
        assert_near(clock.alpha(), 0.5, 1e-5);
    }

    fn a_pause_runs_exactly_the_most_steps_whatever_the_rounding(world) {
        for (rate, most) in (20..250_u8).flat_map(|rate| (1..9).map(move |most| (rate, most))) {
            let mut clock = FixedStep::new(1.0 / f32::from(rate)).with_max_steps(most);
            let mut steps = 0;
            clock.advance(world, 10.0, |_| steps += 1).unwrap();
            assert_eq!(steps, most, "at {rate} a second");
        }
    }

    fn interpolation_draws_steady_motion_one_step_late(world) {
        let id = world.add(ball([0.0, 0.0], 0.5).with_velocity([6.0, 0.0]).with_spin(2.0)).unwrap();
        let paddle = Wall::segment([0.0, 5.0], [1.0, 5.0]).with_velocity([3.0, 0.0]);
        let paddle = world.add_wall(paddle).unwrap();
        let mut clock = FixedStep::new(DT);
        clock.advance(world, DT, |_| {}).unwrap();
        for frame in 1..100_u8 {
            clock.advance(world, 0.007, |_| {}).unwrap();
            let time = 0.007 * f32::from(frame);
            let drawn = world.body(id).unwrap().interpolated(clock.alpha());
            assert_near(drawn.position.x, 6.0 * time, 1e-4);
            assert_near(drawn.angle, 2.0 * time, 1e-4);
            let piece = world.wall(paddle).unwrap().interpolated_pieces(clock.alpha()).next();
            let Some(Piece::Segment { start, .. }) = piece else { panic!() };
            assert_near(start.x, 3.0 * time, 1e-4);
        }
    }
}
