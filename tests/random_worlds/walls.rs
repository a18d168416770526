//! A random container, and random walls in it.

use std::f64::consts::{PI, TAU};

use carom::{Scalar, Vec2, Wall};

use super::plan::{Plan, Point, narrow};
use super::sides;
use crate::scenes::Random;

#[derive(Clone, Debug)]
pub enum Outline<T> {
    Plain(Wall<T>),
    Polyline(Wall<T, Vec<Vec2<T>>>),
}

/// What a wall has to keep on one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    /// Balls can go round it.
    None,
    /// With the others of this duty, it makes the closed outline that everything is in.
    Container,
    Closed,
    /// A segment right across the container.
    Divider,
    /// A divider that lets balls through to its left.
    Valve,
}

impl<T: Scalar> Plan<T> {
    pub fn add_walls(&mut self, random: &mut Random) {
        let (centre, size) = (self.centre, self.size);
        let at = |offset: Point| narrow::<T>(centre + offset);
        let turn = random.between(0.0, TAU);
        let corners = |count: usize, random: &mut Random| -> Vec<Vec2<T>> {
            let mut corner = |index: usize| {
                let way = Vec2::from_angle(turn + TAU * index as f64 / count as f64);
                at(way * (size / (PI / count as f64).cos() * random.pick(&[1.0, 1.0, 1.35])))
            };
            let first = corner(0);
            [vec![first], (1..count).map(corner).collect(), vec![first]].concat()
        };
        let shape = random.pick(&[0, 0, 1, 1, 2, 3, 4]);
        let outlines = match shape {
            0 => vec![Outline::Plain(Wall::rect(at(-Vec2::splat(size)), at(Vec2::splat(size))))],
            1 => vec![Outline::Plain(Wall::ring(at(Vec2::ZERO), T::of(size)))],
            2 => vec![Outline::Polyline(Wall::polyline(corners(random.pick(&[4, 7, 24]), random)))],
            3 => corners(5, random)
                .windows(2)
                .map(|ends| Outline::Plain(Wall::segment(ends[0], ends[1])))
                .collect(),
            // A stadium.
            _ => [1.0, -1.0]
                .into_iter()
                .flat_map(|side: f64| {
                    let end = Vec2::new(size * 0.5 * side, 0.0);
                    let rise = Vec2::new(0.0, size * side);
                    let start = T::of(-side * PI / 2.0);
                    [
                        Wall::arc(at(end), T::of(size), start, T::of(PI)),
                        Wall::segment(at(rise + end), at(rise - end)),
                    ]
                })
                .map(Outline::Plain)
                .collect(),
        };
        // Separate walls stall separately, so only a container of one piece stays closed as it moves.
        let moves = outlines.len() == 1 && random.chance(0.4);
        for outline in outlines {
            self.add_wall(outline, Duty::Container, moves, random);
        }

        for _ in 0..random.pick(&[0, 0, 1, 2, 3]) {
            let (spot, way) = (random.in_disc(size * 0.8), random.heading());
            let (length, sweep) = (size * random.power(-1.3, -0.2), random.between(0.3, 6.0));
            let across =
                Wall::segment(at(spot - way * (size * 4.0)), at(spot + way * (size * 4.0)));
            let half = Vec2::splat(length * 0.7);
            let (wall, duty) = random.pick(&[
                (Wall::segment(at(spot), at(spot + way * length)), Duty::None),
                (Wall::arc(at(spot), T::of(length), T::of(turn), T::of(sweep)), Duty::None),
                (Wall::ring(at(spot), T::of(length)), Duty::Closed),
                (Wall::rect(at(spot - half), at(spot + half)), Duty::Closed),
                (across, Duty::Divider),
                (across.with_one_way(narrow(way.perp())), Duty::Valve),
            ]);
            self.add_wall(Outline::Plain(wall), duty, random.chance(0.5), random);
        }
    }

    fn add_wall(&mut self, outline: Outline<T>, duty: Duty, moves: bool, random: &mut Random) {
        let [restitution, friction] = random.material(self.recipe.lossy);
        let thickness = self.unit * random.pick(&[0.0, 0.0, 0.01, 0.5]);
        let kick = if random.chance(0.1) { self.drive } else { 0.0 };
        let (slides, turns) = random.pick(&[(1.0, 0.0), (0.0, 1.0), (0.5, 0.5)]);
        let drive = if moves { self.drive } else { 0.0 };
        let velocity = random.heading() * (drive * slides);
        let spin = random.pick(&[-1.0, 1.0]) * drive * turns / self.size;
        let has_stops = random.chance(0.2);
        macro_rules! dressed {
            ($wall:expr) => {{
                let wall = $wall.with_restitution(restitution).with_friction(friction);
                let wall = wall.with_thickness(T::of(thickness)).with_kick(T::of(kick));
                let wall = wall.with_velocity(narrow(velocity)).with_spin(T::of(spin));
                if has_stops { wall.with_angle_limits(-T::ONE, T::ONE) } else { wall }
            }};
        }
        let outline = match outline {
            Outline::Plain(wall) => Outline::Plain(dressed!(wall)),
            Outline::Polyline(wall) => Outline::Polyline(dressed!(wall)),
        };
        self.walls.push((outline, duty));
    }

    pub fn distance_to_walls(&self, point: Point) -> f64 {
        let distance = |(outline, _): &(Outline<T>, Duty)| match outline {
            Outline::Plain(wall) => sides::distance(wall.pieces(), wall.thickness(), point),
            Outline::Polyline(wall) => sides::distance(wall.pieces(), wall.thickness(), point),
        };
        self.walls.iter().map(distance).fold(f64::INFINITY, f64::min)
    }
}
