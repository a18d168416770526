//! Questions about the present part. Nothing here changes anything.

mod manifold;
mod query;
pub(super) mod seams;

pub(crate) use manifold::Manifold;
pub(crate) use query::Scene;
