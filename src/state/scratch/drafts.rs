//! A new body for every ball, kept until all of them are known to be good.
//!
//! A body is ten numbers, and the scratch has eight for each ball. The ball's own path keeps the other two.

use super::NumberScratch;
use crate::material::Material;
use crate::state::{BallIx, BallsMut};
use crate::{Body, Error, Scalar, Vec2};

/// Has `draft` give each live ball a new body, and keeps them all or none. Every one must then be [taken](take_draft).
pub(crate) fn draft_all<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    scratch: &mut NumberScratch<'_, T>,
    mut draft: impl FnMut(&BallsMut<'_, T>, BallIx) -> Result<Body<T>, Error>,
) -> Result<(), Error> {
    let unfinished = Unfinished(balls);
    for ball in unfinished.0.read().slots() {
        if unfinished.0[ball].is_alive() {
            let Body { position, velocity, angle, spin, radius, mass, material } =
                draft(unfinished.0, ball)?;
            let Material { restitution, friction } = material;
            scratch.numbers[ball.slot()] =
                [[position.x, position.y, velocity.x, velocity.y], [angle, spin, radius, mass]];
            unfinished.0.path(ball).swap_spare([restitution, friction]);
        }
    }
    core::mem::forget(unfinished);
    Ok(())
}

pub(crate) fn take_draft<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    scratch: &NumberScratch<'_, T>,
    ball: BallIx,
) -> Body<T> {
    let [[x, y, across, down], [angle, spin, radius, mass]] = scratch.numbers[ball.slot()];
    let [restitution, friction] = balls.path(ball).swap_spare([T::ZERO; 2]);
    let (position, velocity) = (Vec2::new(x, y), Vec2::new(across, down));
    let material = Material { restitution, friction };
    Body { position, velocity, angle, spin, radius, mass, material }
}

/// Drops the drafts after an error, or a panic in the game's code.
struct Unfinished<'a, 'b, T: Scalar>(&'a mut BallsMut<'b, T>);

impl<T: Scalar> Drop for Unfinished<'_, '_, T> {
    fn drop(&mut self) {
        self.0.read().slots().for_each(|ball| _ = self.0.path(ball).swap_spare([T::ZERO; 2]));
    }
}
