//! How a surface bounces and grips.

use crate::Scalar;
use crate::error::{Error, fraction, not_negative};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Material<T> {
    pub restitution: T,
    pub friction: T,
}

impl<T: Scalar> Material<T> {
    pub const ELASTIC: Self = Self { restitution: T::ONE, friction: T::ZERO };

    pub fn new(restitution: T, friction: T) -> Result<Self, Error> {
        Ok(Self {
            restitution: fraction("restitution", restitution)?,
            friction: not_negative("friction", friction)?,
        })
    }

    /// The lossier side wins, so setting either of two surfaces is enough.
    #[inline]
    pub fn against(self, other: Self) -> Self {
        Self {
            restitution: self.restitution.at_most(other.restitution),
            friction: self.friction.at_least(other.friction),
        }
    }
}

/// Gives a type with a `material` field its getters, setters and builders.
macro_rules! material_methods {
    () => {
        /// The share of the approach speed that an impact gives back: 1 is elastic, 0 is dead.
        /// Where two surfaces meet, the smaller value counts.
        #[must_use]
        pub fn restitution(&self) -> T {
            self.material.restitution
        }

        /// The coefficient of Coulomb friction. Where two surfaces meet, the larger value counts.
        #[must_use]
        pub fn friction(&self) -> T {
            self.material.friction
        }

        /// Sets the [restitution](Self::restitution).
        ///
        /// # Errors
        /// If it is not from 0 to 1.
        pub fn set_restitution(&mut self, restitution: T) -> Result<(), Error> {
            self.material = Material::new(restitution, self.material.friction)?;
            Ok(())
        }

        /// Sets the [friction](Self::friction).
        ///
        /// # Errors
        /// If it is negative or not finite.
        pub fn set_friction(&mut self, friction: T) -> Result<(), Error> {
            self.material = Material::new(self.material.restitution, friction)?;
            Ok(())
        }

        /// The same with another [restitution](Self::restitution).
        ///
        /// # Panics
        /// Where [`set_restitution`](Self::set_restitution) gives an error.
        #[must_use]
        #[track_caller]
        pub fn with_restitution(mut self, restitution: T) -> Self {
            or_panic(self.set_restitution(restitution));
            self
        }

        /// The same with another [friction](Self::friction).
        ///
        /// # Panics
        /// Where [`set_friction`](Self::set_friction) gives an error.
        #[must_use]
        #[track_caller]
        pub fn with_friction(mut self, friction: T) -> Self {
            or_panic(self.set_friction(friction));
            self
        }
    };
}
pub(crate) use material_methods;
