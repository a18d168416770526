//! Bodies and walls as plain records, which are checked on the way in.
//!
//! The records are file formats with no version, so the names and the order of their fields and
//! variants never change. A new property of a wall is a new last variant of its shape.
//!
//! Nothing is skipped or flattened, so formats that don't describe themselves can read them.

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lists::{List, NoRoom};
use crate::error::{Error, both, finite, require, xy};
use crate::material::Material;
use crate::wall::Shape;
use crate::{Body, Piece, Points, Scalar, Vec2, Wall};

/// How far from 1 the length of a one-way direction may be and still be read unchanged. Smaller,
/// and a saved direction would be normalised twice and lose its bits; larger, and it is no unit.
const UNIT_TOLERANCE: f64 = 1e-6;

/// A [`Body`] as it is written, not yet checked.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename = "Body", deny_unknown_fields)]
pub(crate) struct BodyRecord<T> {
    position: Vec2<T>,
    velocity: Vec2<T>,
    angle: T,
    spin: T,
    radius: T,
    mass: T,
    /// Spelled out, so that a mass of zero by mistake is an error and not an immovable ball.
    driven: bool,
    restitution: T,
    friction: T,
}

impl<T: Scalar> BodyRecord<T> {
    pub fn of(body: &Body<T>) -> Self {
        let Body { position, velocity, angle, spin, radius, mass, material } = *body;
        let (Material { restitution, friction }, driven) = (material, body.is_driven());
        Self { position, velocity, angle, spin, radius, mass, driven, restitution, friction }
    }

    pub fn check(self) -> Result<Body<T>, Error> {
        let Self { position, velocity, angle, spin, radius, mass, .. } = self;
        let material = Material::new(self.restitution, self.friction)?;
        let mut body =
            Body { velocity, angle, spin, material, ..Body::try_driven(position, radius)? };
        if self.driven {
            require("mass", mass, mass == T::ZERO, "zero for a driven body")?;
        } else {
            body.set_mass(mass)?;
        }
        body.validate().map(|()| body)
    }
}

/// A [`Wall`] as it is written, not yet checked. With `P = ()`, a polyline has only its settings,
/// as in a world, which keeps the points itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename = "Wall", deny_unknown_fields)]
pub(crate) struct WallRecord<T, P = ()> {
    shape: ShapeRecord<T, P, BeltRecord<T, P>>,
    pivot: Vec2<T>,
    position: Vec2<T>,
    velocity: Vec2<T>,
    angle: T,
    spin: T,
    thickness: T,
    restitution: T,
    friction: T,
    kick: T,
    one_way: Option<Vec2<T>>,
    angle_limits: Option<(T, T)>,
    solid_outside: bool,
}

/// `B` is what a conveyor holds. With no heap, a type can't hold itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename = "Shape", deny_unknown_fields)]
enum ShapeRecord<T, P, B> {
    Segment { start: Vec2<T>, end: Vec2<T> },
    Arc { centre: Vec2<T>, radius: T, start: T, sweep: T },
    Rect { min: Vec2<T>, max: Vec2<T> },
    Polyline { points: P },
    SolidRing { centre: Vec2<T>, radius: T, start: T, sweep: T },
    SolidRect { min: Vec2<T>, max: Vec2<T> },
    SolidPolyline { points: P },
    Conveyor(B),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename = "Conveyor", deny_unknown_fields)]
struct BeltRecord<T, P> {
    surface_speed: T,
    shape: ShapeRecord<T, P, NoBelt>,
}

/// A conveyor can't hold another.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum NoBelt {}

impl<T: Scalar, P, B> ShapeRecord<T, P, B> {
    /// The outline of `wall`, whatever its surface does.
    fn of<Q: Points<T>>(wall: &Wall<T, Q>, points: P) -> Self {
        let solid = wall.is_solid_inside();
        match wall.shape {
            Shape::Single(Piece::Arc { centre, radius, start, sweep }) if solid => {
                Self::SolidRing { centre, radius, start, sweep }
            }
            Shape::Rect { min, max } if solid => Self::SolidRect { min, max },
            Shape::Polyline if solid => Self::SolidPolyline { points },
            Shape::Single(Piece::Segment { start, end }) => Self::Segment { start, end },
            Shape::Single(Piece::Arc { centre, radius, start, sweep }) => {
                Self::Arc { centre, radius, start, sweep }
            }
            Shape::Rect { min, max } => Self::Rect { min, max },
            Shape::Polyline => Self::Polyline { points },
        }
    }
}

impl<T, P: Default, B> ShapeRecord<T, P, B> {
    /// The shape, its points and whether its inside is solid; or else the conveyor that has them.
    fn outline(self) -> Result<(Shape<T>, P, bool), B> {
        use ShapeRecord::*;
        let solid_inside =
            matches!(self, SolidRing { .. } | SolidRect { .. } | SolidPolyline { .. });
        let plain = |shape| Ok((shape, P::default(), solid_inside));
        match self {
            Segment { start, end } => plain(Shape::Single(Piece::Segment { start, end })),
            Arc { centre, radius, start, sweep } | SolidRing { centre, radius, start, sweep } => {
                plain(Shape::Single(Piece::Arc { centre, radius, start, sweep }))
            }
            Rect { min, max } | SolidRect { min, max } => plain(Shape::Rect { min, max }),
            Polyline { points } | SolidPolyline { points } => {
                Ok((Shape::Polyline, points, solid_inside))
            }
            Conveyor(belt) => Err(belt),
        }
    }
}

impl<T: Scalar, P> WallRecord<T, P> {
    /// The record of `wall`, with `points` in place of its own if it is a polyline.
    pub fn of<Q: Points<T>>(wall: &Wall<T, Q>, points: P) -> Self {
        let surface_speed = wall.surface_speed;
        Self {
            shape: if surface_speed == T::ZERO {
                ShapeRecord::of(wall, points)
            } else {
                let shape = ShapeRecord::of(wall, points);
                ShapeRecord::Conveyor(BeltRecord { surface_speed, shape })
            },
            pivot: wall.pivot,
            position: wall.position,
            velocity: wall.velocity,
            angle: wall.angle,
            spin: wall.spin,
            thickness: wall.thickness(),
            restitution: wall.restitution(),
            friction: wall.friction(),
            kick: wall.kick,
            one_way: Some(wall.passage).filter(|&passage| passage != Vec2::ZERO),
            angle_limits: wall.angle_limits(),
            solid_outside: wall.is_solid_outside(),
        }
    }

    /// Whether its shape is one of those that the first release wrote.
    pub fn has_first_shape(&self) -> bool {
        use ShapeRecord::*;
        matches!(self.shape, Segment { .. } | Arc { .. } | Rect { .. } | Polyline { .. })
    }
}

impl<T: Scalar, P: Points<T> + Default> WallRecord<T, P> {
    /// Checks every field but a polyline's points.
    pub fn check(self) -> Result<Wall<T, P>, Error> {
        let ((shape, points, solid_inside), surface_speed) = match self.shape.outline() {
            Ok(outline) => (outline, T::ZERO),
            Err(BeltRecord { surface_speed, shape }) => {
                let Ok(outline) = shape.outline();
                (outline, surface_speed)
            }
        };
        if shape != Shape::Polyline {
            shape.validate(&points)?;
        }
        let Self { position, velocity, angle, spin, .. } = self;
        let pivot = both(finite, xy!("pivot"), self.pivot)?;
        let material = Material::new(self.restitution, self.friction)?;
        let mut wall =
            Wall { position, velocity, angle, spin, shape, pivot, material, ..Wall::BLANK };
        wall.validate()?;
        wall.set_thickness(self.thickness)?;
        wall.set_kick(self.kick)?;
        wall.set_surface_speed(surface_speed)?;
        if let Some(direction) = self.one_way {
            wall.set_one_way(both(finite, xy!("one_way"), direction)?)?;
            if (direction.length() - T::ONE).abs() <= T::of(UNIT_TOLERANCE) {
                wall.passage = direction;
            }
        }
        if let Some((min, max)) = self.angle_limits {
            wall.set_angle_limits(min, max)?;
        }
        let mut wall = wall.with_points(points);
        wall.set_solid_outside(self.solid_outside)?;
        if solid_inside && self.solid_outside {
            return Err(Error::NoOutside);
        }
        wall.set_solid_inside(solid_inside).map(|()| wall)
    }
}

impl<T: Scalar + Serialize> Serialize for Body<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BodyRecord::of(self).serialize(serializer)
    }
}

/// Refuses what the constructors and setters refuse, in the same words.
impl<'de, T: Scalar + Deserialize<'de>> Deserialize<'de> for Body<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BodyRecord::deserialize(deserializer)?.check().map_err(D::Error::custom)
    }
}

/// A polyline's points are written as a list of [`Vec2`], however they are kept. One that has none,
/// such as a copy from a [`WallRef`](crate::WallRef), is an error.
impl<T: Scalar + Serialize, P: Points<T>> Serialize for Wall<T, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.shape.validate(&self.points).map_err(S::Error::custom)?;
        WallRecord::of(self, List(|| self.own_points())).serialize(serializer)
    }
}

/// Refuses what the constructors and setters refuse, in the same words. A polyline needs an
/// `OwnedWall`.
impl<'de, T: Scalar + Deserialize<'de>> Deserialize<'de> for Wall<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = WallRecord::<T, NoRoom>::deserialize(deserializer)?;
        record.check().map(|wall| wall.with_points(())).map_err(D::Error::custom)
    }
}

/// Reads walls of every shape, and refuses what the constructors and setters refuse.
#[cfg(feature = "alloc")]
impl<'de, T: Scalar + Deserialize<'de>> Deserialize<'de> for crate::OwnedWall<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = WallRecord::<T, super::lists::Collected<T>>::deserialize(deserializer)?;
        let whole =
            |wall: Wall<T, _>| wall.shape.validate(&wall.points).map(|_| wall.to_owned_wall());
        record.check().and_then(whole).map_err(D::Error::custom)
    }
}
