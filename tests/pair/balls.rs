//! Two balls.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use carom::{Body, Vec2, conserved, contact, resolve_collision, time_of_impact, two_d};

use crate::{assert_close, ball};

#[test]
fn twins_at_an_exact_touch_swap_their_normal_parts_exactly() {
    let mut a = ball([15.0, 15.0], 1.0, [10.0, 10.0]);
    let mut b = ball([17.0, 15.0], 1.0, [0.0, -10.0]);
    let expected = (Vec2::new(0.0, 10.0), Vec2::new(10.0, -10.0));
    assert_eq!(two_d::compact(&a, &b), Some(expected));
    assert_eq!(two_d::decompose(&a, &b).unwrap().new_velocities, expected);

    let hit = resolve_collision(&mut a, &mut b).unwrap();
    assert_eq!((a.velocity, b.velocity), expected);
    assert_eq!((hit.point, hit.normal), (Vec2::new(16.0, 15.0), Vec2::X));
    assert_eq!((hit.depth, hit.speed, hit.impulse), (0.0, 10.0, 10.0));
}

#[test]
fn balls_a_hair_apart_are_left_alone() {
    let before = [ball([0.0, 0.0], 1.0, [1.0, 0.0]), ball([2_f32.next_up(), 0.0], 1.0, [0.0; 2])];
    let [mut a, mut b] = before;
    assert_eq!(resolve_collision(&mut a, &mut b), None);
    assert_eq!([a, b], before);
}

#[test]
fn parting_balls_lose_their_overlap_and_keep_their_velocities() {
    let (mut a, mut b) = (ball([0.0, 0.0], 1.0, [-0.5, 0.0]), ball([1.9, 0.0], 1.0, [0.5, 0.0]));
    let touch = resolve_collision(&mut a, &mut b).unwrap();
    assert_eq!((touch.impulse, touch.speed), (0.0, -1.0));
    assert_eq!((a.velocity, b.velocity), (Vec2::new(-0.5, 0.0), Vec2::new(0.5, 0.0)));
    assert_close(a.position, [-0.05, 0.0]);
    assert_close(b.position, [1.95, 0.0]);
}

#[test]
fn a_glancing_hit_comes_on_time_and_parts_twins_at_a_right_angle() {
    let (mut a, mut b) = (ball([-5.0, 0.0], 1.0, [4.0, 0.0]), ball([0.0, 1.0], 1.0, [0.0; 2]));
    let time = time_of_impact(&a, &b).unwrap();
    assert_abs_diff_eq!(time, 0.816987, epsilon = 1e-6);
    a.advance(time);
    resolve_collision(&mut a, &mut b).unwrap();
    assert_close(a.velocity, [1.0, -1.732051]);
    assert_close(b.velocity, [3.0, 1.732051]);
}

#[test]
fn there_is_no_time_of_impact_without_an_approach() {
    let still = ball([0.0, 0.0], 1.0, [0.0; 2]);
    let time = |position, velocity| time_of_impact(&ball(position, 1.0, velocity), &still);
    assert_eq!(time([5.0, 0.0], [0.0, 0.0]), None);
    assert_eq!(time([5.0, 0.0], [1.0, 0.0]), None);
    assert_eq!(time([5.0, 2.1], [-1.0, 0.0]), None);
    assert_eq!(time([1.0, 0.0], [1.0, 0.0]), None);
    assert_eq!(time([1.0, 0.0], [-1.0, 0.0]), Some(0.0));
}

#[test]
fn a_small_ball_far_away_is_hit_or_missed_by_its_radius() {
    let bullet = ball([0.0, 0.0], 0.01, [1000.0, 0.0]);
    let time = |y| time_of_impact(&bullet, &ball([1e4, y], 0.01, [0.0; 2]));
    assert_relative_eq!(time(0.019).unwrap(), 10.0, max_relative = 1e-5);
    assert_eq!(time(0.021), None);
}

#[test]
fn coincident_centres_part_along_x_and_gain_no_speed() {
    let [mut a, mut b] = [ball([3.0, 4.0], 0.5, [0.0; 2]); 2];
    assert_eq!((two_d::compact(&a, &b), two_d::by_angle(&a, &b)), (None, None));
    assert_eq!(two_d::decompose(&a, &b), None);
    let touch = resolve_collision(&mut a, &mut b).unwrap();
    assert_eq!((touch.normal, touch.depth, touch.impulse), (Vec2::X, 1.0, 0.0));
    assert_eq!([a, b], [ball([2.5, 4.0], 0.5, [0.0; 2]), ball([3.5, 4.0], 0.5, [0.0; 2])]);
}

#[test]
fn ten_balls_at_one_point_spread_about_it_and_gain_no_speed() {
    let mut heap = [ball([3.0, 4.0], 0.5, [0.0; 2]); 10];
    let pairs = || (0..10).flat_map(|j| (0..j).map(move |i| [i, j]));
    for pair in (0..200).flat_map(|_| pairs()) {
        let [a, b] = heap.get_disjoint_mut(pair).unwrap();
        resolve_collision(a, b);
    }
    assert_eq!(conserved::kinetic_energy(heap), 0.0);
    assert_close(heap.iter().map(|ball| ball.position).sum::<Vec2>() / 10.0, [3.0, 4.0]);
    assert!(pairs().all(|[i, j]| heap[i].position.distance(heap[j].position) > 0.99));
}

#[test]
fn extreme_masses_and_speeds_far_from_the_origin_are_conserved() {
    for (mass, speed) in [(1e12, 1e-6), (1e12, 1e6), (1e-12, 1e-6), (1e-12, 1e6)] {
        let mut a = ball([1e5, 1e5], 1.0, [speed, 0.0]).with_mass(mass);
        let mut b = ball([1e5 + 1.5, 1e5 + 1.0], 1.0, [0.0; 2]);
        assert!(resolve_collision(&mut a, &mut b).unwrap().impulse > 0.0);
        assert_close(conserved::momentum([a, b]) / (mass * speed), [1.0, 0.0]);
        let energy = conserved::kinetic_energy([a, b]);
        assert_relative_eq!(energy / (mass * speed * speed), 0.5, max_relative = 1e-6);
    }
}

#[test]
fn a_mallet_drives_a_puck_and_ignores_a_peg() {
    let mut mallet = Body::driven([0.0, 0.0], 1.0).with_velocity([3.0, 0.0]);
    let mut puck = ball([1.5, 0.0], 0.5, [0.0; 2]).with_restitution(0.8);
    resolve_collision(&mut mallet, &mut puck).unwrap();
    assert_close(puck.velocity, [5.4, 0.0]);
    assert_eq!(mallet.velocity, Vec2::new(3.0, 0.0));

    let mut peg = Body::driven([1.5, 0.0], 1.0);
    assert_eq!((contact(&mallet, &peg), time_of_impact(&mallet, &peg)), (None, None));
    assert_eq!(resolve_collision(&mut mallet, &mut peg), None);
}

#[test]
fn a_spinning_ball_throws_its_twin_and_spins_it_backwards() {
    let mut a = ball([0.0, 0.0], 1.0, [4.0, 0.0]).with_spin(6.0).with_friction(1.0);
    let mut b = ball([2.0, 0.0], 1.0, [0.0; 2]);
    resolve_collision(&mut a, &mut b).unwrap();
    // A sideways impulse J ends 2·J of sliding by motion and 4·J by spin, so J = 1.
    assert_close(a.velocity, [0.0, -1.0]);
    assert_close(b.velocity, [4.0, 1.0]);
    assert_close(Vec2::new(a.spin, b.spin), [4.0, -2.0]);
}

#[test]
fn a_total_over_many_bodies_keeps_the_small_terms() {
    let (fast, slow) = (ball([0.0; 2], 1.0, [1e8, 0.0]), ball([0.0; 2], 1.0, [1.0, 0.0]));
    let all = std::iter::once(fast).chain(std::iter::repeat_n(slow, 1000));
    assert_eq!(conserved::momentum(all).x, 100_001_000.0);
}
