//! What a world keeps for each wall and sensor.

use core::f64::consts::TAU;

use super::{Aabb, Id, Layers, NONE, Party, SensorId, WallId};
use crate::wall::{Pose, Shape};
use crate::{Body, Piece, Region, Scalar, Vec2, Wall};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Vacant,
    Wall,
    Sensor,
}

/// A wall or a sensor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture<T> {
    /// As it is at the start of the part. Its outline is in the world's pieces.
    pub wall: Wall<T>,
    pub tag: u64,
    pub layers: Layers,
    pub generation: u32,
    pub first_piece: u32,
    /// How many pairs its pieces are in.
    pub pairs: u32,
    /// Its position and angle before the last step.
    pub previous: (Vec2<T>, T),
    pub role: Role,
    /// Its pieces are in the mobile tree.
    pub mobile: bool,
    /// It was added or edited, and the balls near it don't know yet.
    pub fresh: bool,
    /// It stays put for the rest of the step.
    pub stalled: bool,
}

impl<T: Scalar> Fixture<T> {
    pub const BLANK: Self = Self {
        wall: Wall::BLANK,
        tag: 0,
        layers: Layers::NONE,
        generation: 0,
        first_piece: 0,
        pairs: 0,
        previous: (Vec2::ZERO, T::ZERO),
        role: Role::Vacant,
        mobile: false,
        fresh: false,
        stalled: false,
    };

    pub fn party(&self, index: u32) -> Party {
        let generation = self.generation;
        let id = match self.role {
            Role::Sensor => Id::Sensor(SensorId { index, generation }),
            _ => Id::Wall(WallId { index, generation }),
        };
        Party::new(id, self.tag)
    }

    pub fn as_sensor(&self) -> Option<Region<T>> {
        (self.role == Role::Sensor).then_some(Region { outline: self.wall })
    }

    /// The velocity it really has.
    #[inline]
    pub fn velocity(&self) -> Vec2<T> {
        if self.stalled { Vec2::ZERO } else { self.wall.velocity }
    }

    /// The spin it really has.
    #[inline]
    pub fn spin(&self) -> T {
        let stopped = self.stalled || self.angle_to_limit().is_some_and(|left| left <= T::ZERO);
        if stopped { T::ZERO } else { self.wall.spin }
    }

    /// How much further it may turn the way it is spinning, if it has limits.
    #[inline]
    pub fn angle_to_limit(&self) -> Option<T> {
        let (min, max) = self.wall.angle_limits?;
        Some(if self.wall.spin > T::ZERO { max - self.wall.angle } else { self.wall.angle - min })
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.velocity() != Vec2::ZERO || self.spin() != T::ZERO
    }

    /// Whether a step has nothing to do for it, so that it may be in the fixed tree. One that was
    /// edited in the mobile tree likely will be again.
    pub fn is_idle(&self) -> bool {
        let wall = &self.wall;
        let still = wall.velocity == Vec2::ZERO && wall.spin == T::ZERO && !self.stalled;
        still && self.previous == (wall.position, wall.angle) && !(self.fresh && self.mobile)
    }

    /// The spin of its outline. A ring that turns about its centre looks as if it stood still.
    #[inline]
    pub fn outline_spin(&self) -> T {
        match self.wall.shape {
            Shape::Single(Piece::Arc { centre, sweep, .. })
                if centre == self.wall.pivot && sweep >= T::of(TAU) =>
            {
                T::ZERO
            }
            _ => self.spin(),
        }
    }

    #[inline]
    pub fn pose_at(&self, time: T) -> Pose<T> {
        let position = self.wall.position + self.velocity() * time;
        Pose::new(self.wall.pivot, position, self.wall.angle + self.spin() * time)
    }

    /// A stand-in for its surface at `point`, for the impulse formulas.
    #[inline]
    pub fn surface(&self, point: Vec2<T>, time: T) -> Body<T> {
        let pivot = self.wall.position + self.velocity() * time;
        let velocity = self.velocity() + (point - pivot).perp() * self.spin();
        Body { position: point, velocity, material: self.wall.material, ..Body::BLANK }
    }

    /// False only if one of its pieces is sure to be outside `region`. The test is cheap.
    #[inline]
    pub fn may_reach(&self, own: &Piece<T>, region: &Aabb<T>) -> bool {
        let placed = self.wall.angle == T::ZERO && self.wall.position == self.wall.pivot;
        !placed || Aabb::of_piece(own).widened(self.wall.half_thickness).overlaps(region)
    }

    /// How far a point is from the surface of one of its pieces, or from the region of a sensor.
    pub fn distance(&self, own: Piece<T>, point: Vec2<T>) -> T {
        match self.as_sensor() {
            Some(sensor) => sensor.distance(point),
            None => {
                self.pose_at(T::ZERO).place_piece(own).nearest(point).distance
                    - self.wall.half_thickness
            }
        }
    }

    /// Moves it on by `time` seconds.
    pub fn advance(&mut self, time: T) {
        let (spin, left) = (self.spin(), self.angle_to_limit());
        // Adding zero would turn −0 into 0, and only in walls that have once moved.
        if self.velocity() != Vec2::ZERO {
            self.wall.position += self.velocity() * time;
        }
        if spin == T::ZERO {
            return;
        }
        self.wall.angle += spin * time;
        if let Some(((min, max), left)) = self.wall.angle_limits.zip(left) {
            if time >= left / spin.abs() {
                self.wall.angle = if spin > T::ZERO { max } else { min };
            }
        } else if self.wall.angle.abs() > T::of(TAU) {
            let wound = whole_turns(self.wall.angle);
            self.wall.angle -= wound;
            self.previous.1 -= wound;
        }
    }

    /// A box round everywhere that one of its pieces goes in the next `time` seconds.
    pub fn sweep(&self, own: Piece<T>, time: T) -> Aabb<T> {
        let bounds = Aabb::of_piece(&self.pose_at(T::ZERO).place_piece(own));
        let arm = (bounds.max - self.wall.position).max(self.wall.position - bounds.min).taxicab();
        let swing = arm * (self.outline_spin().abs() * time).at_most(T::of(2.0));
        let slide = self.velocity() * time;
        let swept = bounds.union(&Aabb { min: bounds.min + slide, max: bounds.max + slide });
        swept.widened(self.wall.half_thickness + swing + super::noise(self.wall.position, arm))
    }
}

/// The whole turns in an angle. Left in, they would take the precision that keeps turning smooth.
pub(crate) fn whole_turns<T: Scalar>(angle: T) -> T {
    let turns = T::from_count((angle.abs() / T::of(TAU)).to_count()) * T::of(TAU);
    if angle > T::ZERO { turns } else { -turns }
}

/// One piece of a fixture, in the fixture's own coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceSlot<T> {
    pub piece: Piece<T>,
    /// [`NONE`] while the slot is vacant.
    pub fixture: u32,
    pub next: u32,
    /// Its place in the trees, while they are planted.
    pub branch: u32,
}

impl<T: Scalar> PieceSlot<T> {
    pub const BLANK: Self = Self {
        piece: Piece::Segment { start: Vec2::ZERO, end: Vec2::ZERO },
        fixture: 0,
        next: 0,
        branch: 0,
    };

    pub fn is_vacant(&self) -> bool {
        self.fixture == NONE
    }
}

/// The pieces of a list, and their indices.
pub(crate) fn pieces_from<T>(
    pieces: &[PieceSlot<T>],
    first: u32,
) -> impl Iterator<Item = (u32, &PieceSlot<T>)> {
    let slot = move |index: u32| Some((index, pieces.get(index as usize)?));
    core::iter::successors(slot(first), move |(_, piece)| slot(piece.next))
}
