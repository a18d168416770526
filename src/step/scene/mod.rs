//! Questions about the present part. Nothing here changes anything.

mod manifold;
mod query;
pub(crate) mod seams;
pub(crate) mod waivers;

pub(crate) use manifold::{Manifold, slow_speed};
pub(crate) use query::Scene;
