//! What a world takes: values within the range in which its arithmetic holds.

use crate::error::{Error, both, fraction, not_negative, require, xy};
use crate::geometry::Aabb;
use crate::state::{Rules, Settings};
use crate::step::MOST_TICKS;
use crate::{Body, Piece, Points, Region, Scalar, Wall};

/// Passes on a length, speed or acceleration that is within the range of a world.
pub(super) fn in_range<T: Scalar>(field: &'static str, value: T) -> Result<T, Error> {
    let expected = "finite and within the scalar's range for a world";
    require(field, value, value.abs() <= T::WORLD_RANGE.1, expected)
}

pub(super) fn check_dt<T: Scalar>(field: &'static str, dt: T, tick: T) -> Result<T, Error> {
    require(field, dt, dt <= tick * T::from_count(MOST_TICKS), "at most 4096 ticks")
}

pub(super) fn check_body<T: Scalar>(body: &Body<T>) -> Result<(), Error> {
    body.check_motion(in_range)?;
    let valid = body.radius >= T::WORLD_RANGE.0 && body.radius <= T::WORLD_RANGE.1;
    require("radius", body.radius, valid, "within the scalar's range for a world").map(drop)
}

pub(super) fn check_rules<T: Scalar>(rules: &Rules<T>) -> Result<(), Error> {
    let size = |field, value| in_range(field, not_negative(field, value)?);
    both(in_range, xy!("field"), rules.field)?;
    size("max speed", rules.max_speed.unwrap_or(T::ZERO))?;
    size("drag scale", rules.drag_scale)?;
    size("table friction scale", rules.table_friction_scale).map(drop)
}

pub(super) fn check_wall<T: Scalar, P: Points<T>>(wall: &Wall<T, P>) -> Result<(), Error> {
    wall.check_motion(in_range)?;
    both(in_range, xy!("pivot"), wall.pivot)?;
    in_range("thickness", wall.thickness())?;
    in_range("surface_speed", wall.surface_speed)?;
    in_range("kick", wall.kick).map(drop)
}

pub(super) fn check_region<T: Scalar>(region: &Region<T>) -> Result<(), Error> {
    in_range("diameter", region.radius() + region.radius())?;
    check_pieces(core::iter::once(region.spine())).map(drop)
}

/// Checks that pieces are within range, and counts them.
pub(super) fn check_pieces<T: Scalar>(
    mut pieces: impl Iterator<Item = Piece<T>>,
) -> Result<usize, Error> {
    pieces.try_fold(0, |count, piece| {
        let Aabb { min, max } = Aabb::of_piece(&piece);
        both(in_range, xy!("point"), min)?;
        both(in_range, xy!("point"), max).map(|_| count + 1)
    })
}

pub(super) fn check_settings<T: Scalar>(settings: &Settings<T>) -> Result<(), Error> {
    both(in_range, xy!("gravity"), settings.gravity)?;
    in_range("drag", not_negative("drag", settings.drag)?)?;
    in_range("table friction", not_negative("table friction", settings.table_friction)?)?;
    fraction("rolling resistance", settings.rolling_resistance)?;
    let tick = settings.tick();
    require("tick", tick, tick >= T::of(1e-4) && tick <= T::of(1e3), "from 0.0001 to 1000")?;
    match settings.budget() {
        0..=100_000_000 => Ok(()),
        impacts => Err(Error::Invalid {
            field: "impact budget",
            value: impacts.into(),
            expected: "at most 100000000",
        }),
    }
}
