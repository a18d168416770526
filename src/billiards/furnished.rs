//! Tables that come with their cushions and pockets.

use core::f64::consts::FRAC_1_SQRT_2;

use super::furniture::Furniture;
use super::limits;
use super::physics::Physics;
use super::table::Table;
use crate::{Error, Scalar, Vec2};

/// How far a pocket's facings reach behind the noses, in metres. They end inside its circle, so
/// that no ball can get past it.
const CUSHION_WIDTH: f64 = 0.05;

/// The shape of a pocket, in metres.
struct Mouth {
    /// From where the pocket is on the edge of the playing area to where a nose and a facing meet.
    tip: f64,
    /// Between a nose and its facing, through the rubber.
    degrees: f64,
    /// Of the jaw that rounds that corner.
    jaw_radius: f64,
    /// How far the pocket's centre is behind the noses.
    setback: f64,
    radius: f64,
}

const CORNER: Mouth = Mouth {
    tip: 0.117 * FRAC_1_SQRT_2,
    degrees: 142.0,
    jaw_radius: 0.02,
    setback: 0.025,
    radius: 0.062,
};
const SIDE: Mouth =
    Mouth { tip: 0.13 / 2.0, degrees: 104.0, jaw_radius: 0.008, setback: 0.06, radius: 0.06 };

impl<T: Scalar> Table<T> {
    /// A pool table with the default [`Physics`] and no balls. Its noses are on the rectangle from
    /// (0, 0) to `size`, which is `[2.54, 1.27]` for a nine-foot table.
    ///
    /// The six pockets are numbered anticlockwise from the one at (0, 0). Their mouths are 117 mm wide
    /// at the corners and 130 mm in the long sides, with a jaw and a facing on either hand.
    ///
    /// # Errors
    ///
    /// If a side is not from 0.4 to 100 m, or `T` is not `f32` or `f64`.
    pub fn pool(size: impl Into<Vec2<T>>) -> Result<Self, Error> {
        let size = size.into();
        let mut table = Self::with_edge(size)?;
        let (furniture, has_long_x) = (&mut table.furniture, size.x >= size.y);
        for (side, (start, end)) in sides(size).into_iter().enumerate() {
            let along = (end - start).normalize();
            let outwards = -along.perp();
            CORNER.add_pocket(furniture, start, outwards - along)?;
            if (side % 2 == 0) == has_long_x {
                let middle = start.lerp(end, T::of(0.5));
                SIDE.add_pocket(furniture, middle, outwards)?;
                add_rail(furniture, (start, &CORNER), (middle, &SIDE))?;
                add_rail(furniture, (middle, &SIDE), (end, &CORNER))?;
            } else {
                add_rail(furniture, (start, &CORNER), (end, &CORNER))?;
            }
        }
        Ok(table)
    }

    /// A table with no pockets, the default [`Physics`] and no balls. Its noses are on the rectangle
    /// from (0, 0) to `size`, which is `[2.84, 1.42]` for a match table.
    ///
    /// The four cushions are numbered anticlockwise from the one along y = 0.
    ///
    /// # Errors
    ///
    /// If a side is not from 0.4 to 100 m, or `T` is not `f32` or `f64`.
    pub fn carom(size: impl Into<Vec2<T>>) -> Result<Self, Error> {
        let size = size.into();
        let mut table = Self::with_edge(size)?;
        for (start, end) in sides(size) {
            table.furniture.add_cushion(start, end)?;
        }
        Ok(table)
    }

    fn with_edge(size: Vec2<T>) -> Result<Self, Error> {
        let mut table = Self::new(Physics::default())?;
        table.furniture.size = Some(limits::size(size)?);
        Ok(table)
    }
}

/// The ends of each side, anticlockwise from the origin.
fn sides<T: Scalar>(size: Vec2<T>) -> [(Vec2<T>, Vec2<T>); 4] {
    let corners = [Vec2::ZERO, Vec2::new(size.x, T::ZERO), size, Vec2::new(T::ZERO, size.y)];
    core::array::from_fn(|side| (corners[side], corners[(side + 1) % 4]))
}

/// Adds the cushion between two pockets, going anticlockwise, with its jaws and facings.
fn add_rail<T: Scalar, const CUSHIONS: usize, const POCKETS: usize>(
    furniture: &mut Furniture<T, CUSHIONS, POCKETS>,
    (from, first): (Vec2<T>, &Mouth),
    (to, second): (Vec2<T>, &Mouth),
) -> Result<(), Error> {
    let along = (to - from).normalize();
    let outwards = -along.perp();
    let start = first.add_side(furniture, from, along, outwards)?;
    let end = second.add_side(furniture, to, -along, outwards)?;
    furniture.add_cushion(start, end)
}

impl Mouth {
    fn add_pocket<T: Scalar, const CUSHIONS: usize, const POCKETS: usize>(
        &self,
        furniture: &mut Furniture<T, CUSHIONS, POCKETS>,
        at: Vec2<T>,
        outwards: Vec2<T>,
    ) -> Result<(), Error> {
        furniture.add_pocket(at + outwards * T::of(self.setback), T::of(self.radius))
    }

    /// Adds the jaw and the facing that lie `along` from a pocket, and gives where the nose begins.
    fn add_side<T: Scalar, const CUSHIONS: usize, const POCKETS: usize>(
        &self,
        furniture: &mut Furniture<T, CUSHIONS, POCKETS>,
        at: Vec2<T>,
        along: Vec2<T>,
        outwards: Vec2<T>,
    ) -> Result<Vec2<T>, Error> {
        let (sin, cos) = T::of(self.degrees.to_radians()).sin_cos();
        let (tip, facing) = (at + along * T::of(self.tip), along * cos + outwards * sin);
        // The jaw touches the nose and the facing, each this far from the tip.
        let radius = T::of(self.jaw_radius);
        let rounded = radius * (T::ONE + cos) / sin;
        let nose = tip + along * rounded;
        furniture.add_jaw(nose + outwards * radius, radius)?;
        furniture
            .add_cushion(tip + facing * rounded, tip + facing * (T::of(CUSHION_WIDTH) / sin))?;
        Ok(nose)
    }
}
