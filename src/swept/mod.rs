//! Following balls along their paths in a game's own loop, so that no speed skips a hit.

mod creep;
pub(crate) mod pair;
mod untangle;
pub(crate) mod wall_impact;
pub(crate) mod walls;
