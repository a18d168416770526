//! A ball.

use core::f64::consts::PI;

use crate::error::{Error, both, finite, or_panic, positive, require, xy};
use crate::material::{Material, material_methods};
use crate::motion::motion_builders;
use crate::{Scalar, Vec2};

/// A ball: a uniform solid disc that moves and spins.
///
/// Its motion is in public fields. Its radius, mass and material are private and always valid.
///
/// ```
/// use carom::Body;
///
/// let mut ball: Body = Body::new([0.0, 0.0], 0.5).with_velocity([2.0, 0.0]).with_restitution(0.9);
/// ball.advance(0.5);
/// assert_eq!(ball.position.x, 1.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body<T = f32> {
    /// Where its centre is.
    pub position: Vec2<T>,
    /// Lengths a second.
    pub velocity: Vec2<T>,
    /// How far it has turned, in radians from +x towards +y. Only drawing needs it. A world
    /// takes the whole turns off it when it passes ±1,024.
    pub angle: T,
    /// Radians a second, from +x towards +y.
    pub spin: T,
    pub(crate) radius: T,
    /// Zero for a driven body: fixed point has no infinity.
    pub(crate) mass: T,
    pub(crate) material: Material<T>,
}

impl<T: Scalar> Body<T> {
    /// A driven point at the origin: what empty slots hold and stand-ins are made from.
    pub(crate) const BLANK: Self = Self {
        position: Vec2::ZERO,
        velocity: Vec2::ZERO,
        angle: T::ZERO,
        spin: T::ZERO,
        radius: T::ZERO,
        mass: T::ZERO,
        material: Material { restitution: T::ZERO, friction: T::ZERO },
    };

    /// A ball at rest, elastic and smooth, whose mass is its area.
    ///
    /// # Panics
    /// Where [`try_new`](Self::try_new) gives an error.
    #[must_use]
    #[track_caller]
    pub fn new(position: impl Into<Vec2<T>>, radius: T) -> Self {
        or_panic(Self::try_new(position, radius))
    }

    /// [`new`](Self::new) for values from outside the program.
    ///
    /// # Errors
    /// If the position is not finite, or the radius is not above zero or gives an area that is
    /// no valid [mass](Self::set_mass).
    pub fn try_new(position: impl Into<Vec2<T>>, radius: T) -> Result<Self, Error> {
        let mut body = Self::try_driven(position, radius)?;
        body.mass = area(body.radius);
        Ok(body)
    }

    /// A ball that contacts can't move, and that goes at whatever velocity it is given: a peg or a
    /// mallet. Two driven bodies ignore each other.
    ///
    /// ```
    /// use carom::{Body, resolve_collision};
    ///
    /// let mut mallet = Body::driven([0.0, 0.0], 1.0).with_velocity([3.0, 0.0]);
    /// let mut puck = Body::new([2.0, 0.0], 1.0);
    /// resolve_collision(&mut mallet, &mut puck);
    /// assert_eq!((mallet.velocity.x, puck.velocity.x), (3.0, 6.0));
    /// ```
    ///
    /// # Panics
    /// Where [`try_driven`](Self::try_driven) gives an error.
    #[must_use]
    #[track_caller]
    pub fn driven(position: impl Into<Vec2<T>>, radius: T) -> Self {
        or_panic(Self::try_driven(position, radius))
    }

    /// [`driven`](Self::driven) for values from outside the program.
    ///
    /// # Errors
    /// As for [`try_new`](Self::try_new).
    pub fn try_driven(position: impl Into<Vec2<T>>, radius: T) -> Result<Self, Error> {
        let position = both(finite, xy!("position"), position.into())?;
        let mut body = Self { position, material: Material::ELASTIC, ..Self::BLANK };
        body.set_radius(radius)?;
        Ok(body)
    }

    /// The radius.
    #[must_use]
    #[inline]
    pub fn radius(&self) -> T {
        self.radius
    }

    /// The mass. A driven body gives zero, because it counts nothing in any total.
    #[must_use]
    #[inline]
    pub fn mass(&self) -> T {
        self.mass
    }

    /// The moment of inertia, ½·m·r².
    #[must_use]
    pub fn inertia(&self) -> T {
        T::of(0.5) * self.mass * self.radius * self.radius
    }

    /// Whether it is [driven](Self::driven).
    #[must_use]
    #[inline]
    pub fn is_driven(&self) -> bool {
        self.mass == T::ZERO
    }

    /// Sets the radius. The mass stays as it is; [`resize`](Self::resize) makes it follow.
    ///
    /// # Errors
    /// As for [`try_new`](Self::try_new).
    pub fn set_radius(&mut self, radius: T) -> Result<(), Error> {
        positive("radius", radius)?;
        let expected = "one whose area is in the scalar's range of masses";
        self.radius = require("radius", radius, is_mass(area(radius)), expected)?;
        Ok(())
    }

    /// Sets the radius and keeps the density, so the mass follows the area.
    ///
    /// # Errors
    /// If the radius or the mass that follows is not valid.
    pub fn resize(&mut self, radius: T) -> Result<(), Error> {
        let mut resized = *self;
        resized.set_radius(radius)?;
        if !self.is_driven() {
            resized.set_density(self.mass / area(self.radius))?;
        }
        *self = resized;
        Ok(())
    }

    /// Sets the mass. A driven body becomes a free one.
    ///
    /// # Errors
    /// If it is not above zero, or is outside the scalar's [range](Scalar#ranges) of masses.
    pub fn set_mass(&mut self, mass: T) -> Result<(), Error> {
        positive("mass", mass)?;
        self.mass = require("mass", mass, is_mass(mass), "in the scalar's range of masses")?;
        Ok(())
    }

    /// Sets the mass to `density` times the area.
    ///
    /// # Errors
    /// If the density is not above zero, or gives no valid [mass](Self::set_mass).
    pub fn set_density(&mut self, density: T) -> Result<(), Error> {
        let mass = positive("density", density)? * area(self.radius);
        let expected = "one that gives a mass in the scalar's range";
        require("density", density, is_mass(mass), expected)?;
        self.mass = mass;
        Ok(())
    }

    /// The same with another mass.
    ///
    /// # Panics
    /// Where [`set_mass`](Self::set_mass) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_mass(mut self, mass: T) -> Self {
        or_panic(self.set_mass(mass));
        self
    }

    /// The same with a mass of `density` times its area.
    ///
    /// # Panics
    /// Where [`set_density`](Self::set_density) gives an error.
    #[must_use]
    #[track_caller]
    pub fn with_density(mut self, density: T) -> Self {
        or_panic(self.set_density(density));
        self
    }

    material_methods!();
    motion_builders!();

    /// The same once it has [advanced](Self::advance) for `time`.
    #[inline]
    pub(crate) fn after(mut self, time: T) -> Self {
        self.advance(time);
        self
    }

    /// Whether every public field is finite.
    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        self.position.is_finite()
            & self.velocity.is_finite()
            & self.angle.is_finite()
            & self.spin.is_finite()
    }
}

#[inline]
pub(crate) fn area<T: Scalar>(radius: T) -> T {
    T::of(PI) * radius * radius
}

#[inline]
pub(crate) fn is_mass<T: Scalar>(mass: T) -> bool {
    mass >= T::MASS_RANGE.0 && mass <= T::MASS_RANGE.1
}

impl<T> AsRef<Self> for Body<T> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<T> AsMut<Self> for Body<T> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}
