//! Momentum, angular momentum and energy across one collision.

use carom::{Body, conserved, resolve_collision};

use crate::draw::{Tested, any_pair, bounced, check, elastic_pair, hit_by, smooth_pair};
use crate::measure::*;

in_every_scalar!(
    momentum_is_kept_for_every_material,
    angular_momentum_is_kept_by_bounce,
    energy_is_kept_when_elastic_and_smooth,
    a_smooth_hit_loses_the_textbook_energy,
    energy_never_rises,
    balls_part_at_the_restitution_times_their_approach,
    the_impulse_is_the_momentum_passed_along_the_normal,
    friction_stops_the_sliding_or_reaches_coulombs_limit,
    a_driven_body_keeps_its_course,
    a_second_call_gives_no_new_impulse,
    the_crates_totals_are_the_textbook_ones,
);

fn restitution<T: Tested>([a, b]: [Body<T>; 2]) -> f64 {
    a.restitution().as_f64().min(b.restitution().as_f64())
}

fn reduced_mass<T: Tested>(pair: [Body<T>; 2]) -> f64 {
    1.0 / sum(&pair, |disc| 1.0 / disc.mass)
}

fn momentum_is_kept_for_every_material<T: Tested>() {
    check(any_pair::<T>(), |before| {
        let (after, _) = hit_by(resolve_collision, before);
        let tolerance = momentum_tolerance(&[before, after].concat());
        assert_close(momentum(&after), momentum(&before), tolerance);
    });
}

fn angular_momentum_is_kept_by_bounce<T: Tested>() {
    check(any_pair::<T>(), |before| {
        let after = bounced(before);
        let tolerance = angular_tolerance(&[before, after].concat());
        assert_near(angular_momentum(&after), angular_momentum(&before), tolerance);
    });
}

fn energy_is_kept_when_elastic_and_smooth<T: Tested>() {
    check(elastic_pair::<T>(), |before| {
        let (after, _) = hit_by(resolve_collision, before);
        assert_near(energy(&after), energy(&before), energy_tolerance(&before));
    });
}

fn a_smooth_hit_loses_the_textbook_energy<T: Tested>() {
    check(smooth_pair::<T>(), |before| {
        let (after, _) = hit_by(resolve_collision, before);
        let (e, w) = (restitution(before), approach(before));
        let loss = 0.5 * reduced_mass(before) * (1.0 - e * e) * w * w;
        assert_near(energy(&before) - energy(&after), loss, energy_tolerance(&before));
    });
}

fn energy_never_rises<T: Tested>() {
    check(any_pair::<T>(), |before| {
        let (after, _) = hit_by(resolve_collision, before);
        assert!(energy(&after) <= energy(&before) + energy_tolerance(&before));
    });
}

fn balls_part_at_the_restitution_times_their_approach<T: Tested>() {
    check(any_pair::<T>(), |before| {
        let expected = -restitution(before) * approach(before);
        assert_near(approach(bounced(before)), expected, speed_tolerance(&before));
    });
}

fn the_impulse_is_the_momentum_passed_along_the_normal<T: Tested>() {
    check(any_pair::<T>(), |before| {
        let (_, contact) = hit_by(resolve_collision, before);
        let (mass, tolerance) = (reduced_mass(before), speed_tolerance(&before));
        let expected = mass * (1.0 + restitution(before)) * approach(before);
        assert_near(contact.speed.as_f64(), approach(before), tolerance);
        let tolerance =
            mass * tolerance + crate::measure::tolerance::<T>(0.0, 1.0 + approach(before));
        assert_near(contact.impulse.as_f64(), expected, tolerance);
    });
}

fn friction_stops_the_sliding_or_reaches_coulombs_limit<T: Tested>() {
    check(any_pair::<T>(), |before| {
        let (after, tangent) = (bounced(before), normal(before).perp());
        let [a, b] = before.map(Disc::of);
        // Overlapping balls touch nearer to their centres than their rims are.
        let arm = a.centre.distance(b.centre) / (a.radius + b.radius);
        let sliding = |pair: [Body<T>; 2]| {
            let [a, b] = pair.map(Disc::of);
            (a.velocity - b.velocity).dot(tangent) + arm * (a.rim + b.rim)
        };
        // Per unit of reduced mass: the most that friction can push, and how much sliding that ends.
        let friction = before[0].friction().as_f64().max(before[1].friction().as_f64());
        let limit = friction * (1.0 + restitution(before)) * approach(before);
        let most = limit * (1.0 + 2.0 * arm * arm);
        let expected = sliding(before) - sliding(before).clamp(-most, most);
        assert_near(sliding(after), expected, speed_tolerance(&before) * (1.0 + friction));
    });
}

fn a_driven_body_keeps_its_course<T: Tested>() {
    check(smooth_pair::<T>(), |[ball, other]| {
        let mallet = Body::driven(other.position, other.radius()).with_velocity(other.velocity);
        let before = [ball, mallet];
        assert_eq!(hit_by(resolve_collision, before).0[1], mallet);
        assert_eq!(hit_by(resolve_collision, [mallet, ball]).0[0], mallet);
        let expected = -restitution(before) * approach(before);
        assert_near(approach(bounced(before)), expected, speed_tolerance(&before));
    });
}

fn a_second_call_gives_no_new_impulse<T: Tested>() {
    check(any_pair::<T>(), |[a, b]| {
        for pair in [[a, b], [a.with_restitution(T::ZERO), b]] {
            for after in [hit_by(resolve_collision, pair).0, bounced(pair)] {
                let [mut a, mut b] = after;
                let again = resolve_collision(&mut a, &mut b);
                assert!(again.is_none_or(|contact| contact.impulse == T::ZERO), "{again:?}");
                let motion = |body: Body<T>| (body.velocity, body.spin);
                assert_eq!([a, b].map(motion), after.map(motion));
            }
        }
    });
}

fn the_crates_totals_are_the_textbook_ones<T: Tested>() {
    check(any_pair::<T>(), |pair| {
        let peg = Body::driven(pair[0].position, T::ONE).with_velocity(pair[0].velocity);
        let all = [pair[0], peg, pair[1]];
        assert_close(wide(conserved::momentum(all)), momentum(&pair), momentum_tolerance(&pair));
        let (kinetic, angular) = (conserved::kinetic_energy(all), conserved::angular_momentum(all));
        assert_near(kinetic.as_f64(), energy(&pair), energy_tolerance(&pair));
        assert_near(angular.as_f64(), angular_momentum(&pair), angular_tolerance(&pair));
    });
}
