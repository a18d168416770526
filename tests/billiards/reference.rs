//! Shots whose outcomes were computed with pooltool 0.6.0, with the constants of the default physics.
//!
//! Its models were `FrictionalInelastic` with `AlciatoreBallBallFriction`, `Han2005Linear` and
//! `InstantaneousPoint`, with its spacer at 1e-8. It limits the friction between balls by μ·e·c, where
//! Coulomb's law gives μ·(1 + e)·c/2, so its μ was scaled to make the two agree.

use carom::Scalar;
use carom::billiards::{Event, Stroke, Table};

use crate::layouts::{RADIUS, SIZE};
use crate::support::{assert_near, carom, for_ever, moving, open, run_to, v, velocity, wide};
use Impact::{Balls, Cushion, Pocket};

/// In metres, seconds and metres a second.
const TOLERANCE: f64 = 1e-4;

/// A velocity, and then the speed of the surface about x, y and z.
type Motion = [f64; 5];

#[derive(Debug, PartialEq)]
enum Impact {
    Balls(usize, usize),
    Cushion(usize),
    Pocket(usize),
}

struct Shot {
    places: &'static [[f64; 2]],
    /// Speed, aim and elevation in degrees, and the tip.
    stroke: Option<[f64; 5]>,
    /// Of ball 0, as it is placed or as the stroke must leave it.
    launch: Motion,
    /// Its time, and the motion of each ball in it afterwards.
    first_impact: Option<(f64, &'static [Motion])>,
    impacts: &'static [Impact],
    /// Where each ball stops, or is pocketed.
    ends: &'static [[f64; 2]],
    /// When the last ball stops travelling.
    stops: f64,
}

impl Shot {
    fn check<T: Scalar>(&self, mut table: Table<T>) {
        self.start(&mut table);
        assert_motion(&table, 0, self.launch);
        self.check_stopping_time(table.clone());

        let (mut impacts, mut ends) = (Vec::new(), Vec::new());
        while let Some(event) = table.next_event(for_ever()) {
            if impacts.is_empty() {
                let (time, motions) = self.first_impact.expect("nothing should be hit");
                assert_near(table.time().as_f64(), time, TOLERANCE);
                (0..).zip(motions).for_each(|(ball, &motion)| assert_motion(&table, ball, motion));
            }
            impacts.push(match event {
                Event::Hit { a, b, .. } => Balls(a, b),
                Event::Cushion { ball, .. } => Cushion(ball),
                Event::Pocketed { ball, position, .. } => {
                    ends.push((ball, position));
                    Pocket(ball)
                }
                other => panic!("{other:?}"),
            });
        }
        assert_eq!(impacts, self.impacts);
        ends.extend(table.balls().map(|(number, ball)| (number, ball.position)));
        assert_eq!(ends.len(), self.ends.len());
        for (ball, end) in ends {
            assert_near(wide(end).x, self.ends[ball][0], TOLERANCE);
            assert_near(wide(end).y, self.ends[ball][1], TOLERANCE);
        }
    }

    fn start<T: Scalar>(&self, table: &mut Table<T>) {
        for (ball, &place) in self.places.iter().enumerate() {
            table.place(ball, moving(place, [0.0; 2], [0.0; 3])).unwrap();
        }
        if let Some([speed, aim, elevation, right, up]) = self.stroke {
            let stroke = Stroke::new(T::of(speed), T::of(aim.to_radians()));
            let stroke = stroke.with_elevation(T::of(elevation.to_radians()));
            table.strike(0, stroke.with_tip(v([right, up]))).unwrap();
        } else {
            let [x, y, spin @ ..] = self.launch;
            table.place(0, moving(self.places[0], [x, y], spin)).unwrap();
        }
    }

    fn check_stopping_time<T: Scalar>(&self, mut table: Table<T>) {
        let mut travels_at = |time| {
            run_to(&mut table, time);
            table.balls().any(|(ball, _)| velocity(&table, ball).length() > 0.0)
        };
        assert!(travels_at(self.stops - TOLERANCE) && !travels_at(self.stops + TOLERANCE));
    }
}

#[track_caller]
fn assert_motion<T: Scalar>(table: &Table<T>, ball: usize, expected: Motion) {
    let spin = table.ball(ball).unwrap().spin.map(|spin| spin.as_f64() * RADIUS);
    for (got, expected) in velocity(table, ball).to_array().into_iter().chain(spin).zip(expected) {
        assert_near(got, expected, TOLERANCE);
    }
}

fn with_one_pocket<T: Scalar>() -> Table<T> {
    let mut table = carom();
    table.add_pocket(v(SIZE), T::of(0.07)).unwrap();
    table
}

fn stun_to_rest<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0]],
        stroke: None,
        launch: [1.0, 0.0, 0.0, 0.0, 0.0],
        first_impact: None,
        impacts: &[],
        ends: &[[2.7252, 0.0]],
        stops: 7.4268,
    };
    shot.check(open::<T>());
}

fn curve<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0]],
        stroke: None,
        launch: [1.0, 0.0, 1.5, -1.0, 0.5],
        first_impact: None,
        impacts: &[],
        ends: &[[1.584, -1.4019]],
        stops: 6.5424,
    };
    shot.check(open::<T>());
}

fn follow<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0], [0.3, 0.0]],
        stroke: None,
        launch: [1.0, 0.0, 0.0, 1.0, 0.0],
        first_impact: Some((
            0.2458,
            &[[0.0244, 0.0, 0.0, 0.8634, 0.0], [0.9515, 0.0, 0.0, -0.1125, 0.0]],
        )),
        impacts: &[Balls(0, 1)],
        ends: &[[0.616, 0.0], [2.5607, 0.0]],
        stops: 7.001,
    };
    shot.check(open::<T>());
}

fn draw<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0], [0.3, 0.002]],
        stroke: None,
        launch: [2.0, 0.0, 0.0, -2.0, 0.0],
        first_impact: Some((
            0.1297,
            &[
                [0.0456, -0.0569, -0.0051, -1.2177, 0.0066],
                [1.6999, 0.0569, -0.0051, 0.1462, 0.0066],
            ],
        )),
        impacts: &[Balls(0, 1)],
        ends: &[[-0.2926, -0.0723], [8.6793, 0.2829]],
        stops: 13.1663,
    };
    shot.check(open::<T>());
}

fn stun_on_a_half_ball<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0], [0.149, 0.028575]],
        stroke: None,
        launch: [2.0, 0.0, 0.0, -0.25, 0.0],
        first_impact: Some((
            0.051,
            &[[0.4718, -0.7349, 0.0, 0.0003, 0.194], [1.4281, 0.7349, 0.0, 0.0, 0.194]],
        )),
        impacts: &[Balls(0, 1)],
        ends: &[[1.2227, -1.7492], [6.3996, 3.2451]],
        stops: 11.979,
    };
    shot.check(open::<T>());
}

fn rolling_into_a_half_ball<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0], [0.3, 0.028575]],
        stroke: None,
        launch: [1.0, 0.0, 0.0, 1.0, 0.0],
        first_impact: Some((
            0.2537,
            &[[0.2523, -0.3948, 0.0422, 0.902, 0.0487], [0.7228, 0.3948, 0.0422, -0.0731, 0.0487]],
        )),
        impacts: &[Balls(0, 1)],
        ends: &[[1.4652, -0.8277], [1.8051, 0.8488]],
        stops: 6.137,
    };
    shot.check(open::<T>());
}

fn throw_by_a_cut<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0], [0.068, 0.01]],
        stroke: None,
        launch: [0.6, 0.0, 0.0, -0.1, 0.0],
        first_impact: Some((
            0.0202,
            &[[0.0283, -0.0803, -0.0001, -0.0005, 0.035], [0.532, 0.0803, -0.0001, 0.0003, 0.035]],
        )),
        impacts: &[Balls(0, 1)],
        ends: &[[0.0182, -0.0186], [0.8485, 0.1278]],
        stops: 4.0172,
    };
    shot.check(open::<T>());
}

fn throw_by_english<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0], [0.105, 0.0]],
        stroke: None,
        launch: [1.0, 0.0, 0.0, -0.25, 0.5],
        first_impact: Some((
            0.0503,
            &[[0.0225, -0.0648, 0.0, -0.0021, 0.3224], [0.8787, 0.0648, 0.0, 0.001, -0.1619]],
        )),
        impacts: &[Balls(0, 1)],
        ends: &[[0.0519, -0.0121], [2.2168, 0.1556]],
        stops: 6.5969,
    };
    shot.check(open::<T>());
}

fn plain_cushion<T: Scalar>() {
    let shot = Shot {
        places: &[[0.5, 0.3]],
        stroke: None,
        launch: [0.5, -0.5, 0.5, 0.5, 0.0],
        first_impact: Some((0.565, &[[0.3451, 0.3573, 0.1715, 0.3798, -0.2778]])),
        impacts: &[Cushion(0)],
        ends: &[[1.5412, 0.4818]],
        stops: 4.827,
    };
    shot.check(carom::<T>());
}

fn running_english<T: Scalar>() {
    let shot = Shot {
        places: &[[0.5, 0.3]],
        stroke: None,
        launch: [0.5, -0.5, 0.5, 0.5, -1.0],
        first_impact: Some((0.565, &[[0.5137, 0.3682, 0.0735, 0.4978, -0.6972]])),
        impacts: &[Cushion(0)],
        ends: &[[2.2672, 0.7436]],
        stops: 6.3757,
    };
    shot.check(carom::<T>());
}

fn swerve<T: Scalar>() {
    let shot = Shot {
        places: &[[0.0, 0.0]],
        stroke: Some([1.0, 0.0, 20.0, 0.4, -0.2]),
        launch: [1.0437, 0.0289, 0.38, -0.5556, 1.0441],
        first_impact: None,
        impacts: &[],
        ends: &[[1.9704, -0.273]],
        stops: 6.2885,
    };
    shot.check(open::<T>());
}

fn draw_with_left_english<T: Scalar>() {
    let shot = Shot {
        places: &[[0.6, 0.5], [1.1, 0.62]],
        stroke: Some([1.6, 11.0, 0.0, -0.3, -0.35]),
        launch: [1.7221, 0.2965, 0.2917, -1.5009, -1.3106],
        first_impact: Some((
            0.3279,
            &[[0.4902, -0.4289, 0.004, 0.0804, -1.1574], [0.599, 0.6099, 0.0011, -0.001, 0.0511]],
        )),
        impacts: &[Balls(0, 1), Cushion(1), Cushion(0)],
        ends: &[[2.0543, 0.1393], [2.1014, 1.0053]],
        stops: 5.2248,
    };
    shot.check(carom::<T>());
}

fn three_balls<T: Scalar>() {
    let shot = Shot {
        places: &[[0.5, 0.6], [1.2, 0.63], [1.7, 0.94]],
        stroke: None,
        launch: [1.5, 0.0, 0.0, 1.5, -0.5],
        first_impact: Some((
            0.4406,
            &[
                [0.4161, -0.6156, 0.0322, 1.4046, -0.3071],
                [1.0407, 0.6156, 0.0322, -0.0521, 0.0557],
            ],
        )),
        impacts: &[Balls(0, 1), Balls(1, 2), Cushion(0), Cushion(2), Cushion(0)],
        ends: &[[2.2559, 0.2931], [2.0442, 0.9244], [2.4177, 1.0407]],
        stops: 5.264,
    };
    shot.check(carom::<T>());
}

fn pot<T: Scalar>() {
    let shot = Shot {
        places: &[[1.2, 0.6], [2.0, 0.825]],
        stroke: None,
        launch: [1.2, 0.3, 0.0, 0.0, 0.0],
        first_impact: Some((
            0.8722,
            &[[0.2223, -0.2439, -0.1418, 0.7225, 0.0416], [0.5689, 0.4417, 0.056, -0.0688, 0.0416]],
        )),
        impacts: &[Balls(0, 1), Pocket(1), Cushion(0)],
        ends: &[[2.4523, 0.5496], [2.5002, 1.2124]],
        stops: 4.0206,
    };
    shot.check(with_one_pocket::<T>());
}

in_both_floats!(
    stun_to_rest,
    curve,
    follow,
    draw,
    stun_on_a_half_ball,
    rolling_into_a_half_ball,
    throw_by_a_cut,
    throw_by_english,
    plain_cushion,
    running_english,
    swerve,
    draw_with_left_english,
    three_balls,
    pot
);
