//! The balls of a world.

mod clearances;
mod details;
mod flags;
mod flight;
mod path;
mod pull;
mod row;
mod rules;
mod store;

pub(crate) use clearances::Clearances;
pub(crate) use details::Details;
pub(crate) use flags::{Flags, Mark};
pub(crate) use flight::{Course, Flight};
pub(crate) use path::{Ball, Path, SPARE_RADIUS};
pub(crate) use pull::Pull;
pub(crate) use row::{BallRow, PathRow};
pub(crate) use rules::Rules;
pub(crate) use store::*;
