//! What a world's contacts come to, in `f64`.

use carom::{AnyWorld, Body, Id, Scalar, Touch};

use crate::random_worlds::plan::widen;
use crate::random_worlds::sides::distance;

/// Each free ball with each of its lasting contacts.
pub fn touches<T: Scalar>(world: &AnyWorld<T>) -> impl Iterator<Item = (Body<T>, Touch<T>)> {
    let free = world.bodies().filter(|ball| !ball.is_driven());
    free.flat_map(|ball| world.contacts(ball.id()).map(move |touch| (*ball, touch)))
}

/// The distance from a ball's surface to a wall or another ball. It is negative if they overlap.
pub fn gap<T: Scalar>(world: &AnyWorld<T>, ball: &Body<T>, other: Id) -> f64 {
    let centre = widen(ball.position);
    let from_centre = match other {
        Id::Wall(id) => {
            world.wall(id).map(|wall| distance(wall.pieces(), wall.thickness(), centre))
        }
        Id::Body(id) => world
            .body(id)
            .map(|other| centre.distance(widen(other.position)) - other.radius().as_f64()),
        _ => None,
    };
    from_centre.expect("it is a ball or a wall in this world") - ball.radius().as_f64()
}

/// The energy in the contacts' springs, which they may give back: half of force times overlap.
pub fn stored_energy<T: Scalar>(world: &AnyWorld<T>) -> f64 {
    let energy = |(ball, touch): (Body<T>, Touch<T>)| {
        let other = touch.other.body().and_then(|id| world.body(id));
        let times_listed = if other.is_some_and(|other| !other.is_driven()) { 2.0 } else { 1.0 };
        let overlap = (-gap(world, &ball, touch.other.id())).max(0.0);
        touch.force.as_f64() * overlap / 2.0 / times_listed
    };
    touches(world).map(energy).sum()
}
