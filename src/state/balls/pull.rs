//! What draws one ball along, besides its contacts.

use super::Flags;
use super::rules::RuleSlot;
use crate::state::range::clamp_both;
use crate::{Body, Scalar, Vec2};

/// What the game has put on a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pull<T> {
    Force(Vec2<T>),
    /// A free ball is drawn there. For a driven one it is the target of an [errand](crate::state::errand).
    HeldAt(Vec2<T>),
}

/// A [`Pull`], a gravity scale and steering. The pull's tag is the ball's [`HELD`](Flags::HELD) flag, because a
/// word for it in every ball would not fit a microcontroller's RAM.
#[derive(Clone, Copy, Debug)]
pub(super) struct OwnPull<T> {
    payload: Vec2<T>,
    gravity_scale: T,
    /// What the game has added to its velocity since the last step. Within a step, what is left of that. A held ball
    /// has none, and keeps its pointer's [stride](crate::state::Pace) here.
    steering: Vec2<T>,
}

impl<T: Scalar> OwnPull<T> {
    pub const BLANK: Self =
        Self { payload: Vec2::ZERO, gravity_scale: T::ZERO, steering: Vec2::ZERO };
    pub const PLAIN: Self = Self { gravity_scale: T::ONE, ..Self::BLANK };

    /// Also sets the ball's flags to match. A held ball is not steered.
    pub fn set(&mut self, pull: Pull<T>, gravity_scale: T, flags: &mut Flags) {
        let (Pull::Force(payload) | Pull::HeldAt(payload)) = pull;
        (self.payload, self.gravity_scale) = (payload, gravity_scale);
        let held = matches!(pull, Pull::HeldAt(_));
        if held != flags.has(Flags::HELD) {
            self.steering = Vec2::ZERO;
        }
        flags.set(Flags::HELD, held);
        self.set_steering(self.steering, flags);
    }

    pub fn set_steering(&mut self, steering: Vec2<T>, flags: &mut Flags) {
        if !flags.has(Flags::HELD) {
            self.steering = steering;
        }
        let steered = self.steering(*flags) != Vec2::ZERO;
        flags.set(
            Flags::FORCED,
            steered || (self.payload, self.gravity_scale) != (Vec2::ZERO, T::ONE),
        );
        flags.set(Flags::UNSETTLED, steered || flags.has(Flags::UNSETTLED));
    }

    #[inline]
    pub fn steering(&self, flags: Flags) -> Vec2<T> {
        if flags.has(Flags::HELD) { Vec2::ZERO } else { self.steering }
    }

    pub fn stride(&self, flags: Flags) -> Vec2<T> {
        if flags.has(Flags::HELD) { self.steering } else { Vec2::ZERO }
    }

    pub fn set_stride(&mut self, stride: Vec2<T>, flags: Flags) {
        if flags.has(Flags::HELD) {
            self.steering = stride;
        }
    }

    #[inline]
    pub fn pull(&self, flags: Flags) -> Pull<T> {
        if flags.has(Flags::HELD) { Pull::HeldAt(self.payload) } else { Pull::Force(self.payload) }
    }

    pub fn gravity_scale(&self) -> T {
        self.gravity_scale
    }

    /// The acceleration that gravity, its own force and the field give a ball: none if it is held or driven.
    #[inline]
    pub fn acceleration(
        &self,
        body: &Body<T>,
        flags: Flags,
        gravity: Vec2<T>,
        rules: Option<&RuleSlot<T>>,
    ) -> Vec2<T> {
        if flags.has(Flags::HELD) || body.is_driven() {
            return Vec2::ZERO;
        }
        let limit = Vec2::splat(T::WORLD_RANGE.1);
        let pull = match flags.has(Flags::FORCED) {
            true => {
                (gravity * self.gravity_scale + self.payload / body.mass).min(limit).max(-limit)
            }
            false => gravity,
        };
        match rules.and_then(RuleSlot::get).filter(|rules| rules.field != Vec2::ZERO) {
            Some(rules) => clamp_both(pull + rules.field),
            None => pull,
        }
    }
}
