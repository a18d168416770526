//! The methods that bodies and walls share because both move.

/// Gives a type with public `velocity` and `spin` fields their builders.
macro_rules! motion_builders {
    () => {
        /// The same with another velocity.
        ///
        /// # Panics
        /// If it is not finite. For a value from outside, set the field and call
        /// [`validate`](Self::validate).
        #[must_use]
        #[track_caller]
        pub fn with_velocity(mut self, velocity: impl Into<Vec2<T>>) -> Self {
            self.velocity = or_panic(both(finite, xy!("velocity"), velocity.into()));
            self
        }

        /// The same with another spin, in radians a second from +x towards +y.
        ///
        /// # Panics
        /// If it is not finite. For a value from outside, set the field and call
        /// [`validate`](Self::validate).
        #[must_use]
        #[track_caller]
        pub fn with_spin(mut self, spin: T) -> Self {
            self.spin = or_panic(finite("spin", spin));
            self
        }

        /// Moves and turns it for `dt` seconds at its present velocity and spin.
        #[inline]
        pub fn advance(&mut self, dt: T) {
            self.position += self.velocity * dt;
            self.angle += self.spin * dt;
        }

        /// Checks the public fields. The private ones are always valid.
        ///
        /// # Errors
        /// Names the first field that is not finite.
        pub fn validate(&self) -> Result<(), Error> {
            self.check_motion(finite)
        }

        pub(crate) fn check_motion(&self, check: crate::error::Check<T>) -> Result<(), Error> {
            both(check, xy!("position"), self.position)?;
            both(check, xy!("velocity"), self.velocity)?;
            finite("angle", self.angle)?;
            check("spin", self.spin).map(drop)
        }
    };
}
pub(crate) use motion_builders;
