//! One step of a world. `docs/step.md` has a picture, a glossary and the limits.
//!
//! Pairs that are *resting* go to a contact solver. Then every ball moves along a straight *chord*,
//! and everything else is an *impact*, found at its exact time and handled in time order. One
//! principle divides the two: a pair absorbs any approach up to its limit, and anything faster is
//! an impact.
//!
//! `run` calls the phases. Each is lent only the stores that it needs, and none imports another.
//! `footing` borrows their rules to look ahead for one ball.

mod footing;
mod run;

// The phases.
mod admit;
mod anticipate;
mod contacts;
mod field;
mod finish;
mod impacts;
mod launch;
mod overlap;
mod sleep;
mod solver;

// What phases share.
mod absorb;
mod crowd;
mod islands;
mod limits;
mod part;
mod row;
mod scene;
mod shortlist;
mod stiffness;
mod stillness;
mod tuning;
mod visits;

pub(crate) use footing::Footing;
pub(crate) use limits::keep_to_limits;
pub(crate) use part::{MOST_TICKS, Part};
pub(crate) use run::step;
pub(crate) use scene::{Manifold, Scene, seams, waivers};
pub(crate) use stillness::{ball_is_at_rest, is_at_rest};
