//! The phase that takes in the game's edits: it finds room for what was added or moved, and gives
//! pairs to what was put touching. Other pairs come from impacts, `anticipate`, seams and sensors.

mod balls;
mod fixtures;
mod spread;

pub(super) use balls::Admit;
pub(super) use fixtures::admit_fixtures;
