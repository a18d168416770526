//! The 1D formulas, the three 2D forms and `bounce` all describe the same collision.

use carom::{Body, Vec2, one_d, two_d};

use crate::draw::{Tested, bounced, check, elastic_pair, smooth_pair};
use crate::measure::*;

in_every_scalar!(
    the_three_forms_agree_with_bounce,
    on_a_line_every_form_gives_the_textbook_answer,
    restitution_on_a_line_agrees_with_bounce,
    equal_masses_swap_velocities_exactly,
);

fn every_form<T: Tested>([a, b]: [Body<T>; 2]) -> [(Vec2<T>, Vec2<T>); 3] {
    let in_steps = two_d::decompose(&a, &b).map(|steps| steps.new_velocities);
    [two_d::compact(&a, &b), in_steps, two_d::by_angle(&a, &b)].map(Option::unwrap)
}

/// The same pair, turned to meet head on along x.
fn on_a_line<T: Tested>(pair: [Body<T>; 2]) -> [Body<T>; 2] {
    let along = |vector| narrow(Vec2::X * wide(vector).dot(normal(pair)));
    pair.map(|mut body| {
        (body.position, body.velocity) = (along(body.position), along(body.velocity));
        body
    })
}

fn the_three_forms_agree_with_bounce<T: Tested>() {
    check(elastic_pair::<T>(), |pair| {
        let [a, b] = bounced(pair);
        for (new_a, new_b) in every_form(pair) {
            assert_close(wide(new_a), wide(a.velocity), speed_tolerance(&pair));
            assert_close(wide(new_b), wide(b.velocity), speed_tolerance(&pair));
        }
    });
}

fn on_a_line_every_form_gives_the_textbook_answer<T: Tested>() {
    check(elastic_pair::<T>(), |pair| {
        let pair @ [a, b] = on_a_line(pair);
        let [(m1, v1), (m2, v2)] = pair.map(Disc::of).map(|disc| (disc.mass, disc.velocity.x));
        let first = ((m1 - m2) * v1 + 2.0 * m2 * v2) / (m1 + m2);
        let second = (2.0 * m1 * v1 + (m2 - m1) * v2) / (m1 + m2);

        let (new_a, new_b) = one_d::elastic(a.mass(), a.velocity.x, b.mass(), b.velocity.x);
        let in_one_d = (Vec2::X * new_a, Vec2::X * new_b);
        for (new_a, new_b) in every_form(pair).into_iter().chain([in_one_d]) {
            assert_close(wide(new_a), Vec2::X * first, speed_tolerance(&pair));
            assert_close(wide(new_b), Vec2::X * second, speed_tolerance(&pair));
        }
    });
}

fn restitution_on_a_line_agrees_with_bounce<T: Tested>() {
    check(smooth_pair::<T>(), |pair| {
        let pair @ [a, b] = on_a_line([pair[0], pair[1].with_restitution(T::ONE)]);
        let (v1, v2, e) = (a.velocity.x, b.velocity.x, a.restitution());
        let (v1, v2) = one_d::with_restitution(a.mass(), v1, b.mass(), v2, e).unwrap();
        for (found, body) in [v1, v2].into_iter().zip(bounced(pair)) {
            assert_near(found.as_f64(), body.velocity.x.as_f64(), speed_tolerance(&pair));
        }
    });
}

fn equal_masses_swap_velocities_exactly<T: Tested>() {
    check(elastic_pair::<T>(), |[a, b]| {
        let (mass, v1, v2) = (a.mass(), a.velocity.x, b.velocity.y);
        assert_eq!(one_d::elastic(mass, v1, mass, v2), (v2, v1));
    });
}
