//! The rule for crowds: where impacts would use up the relative motion within a tick anyway, the solver
//! takes the balls at any speed.
//!
//! A crowd that is pressed together fast has impacts without end, which is known as inelastic collapse.
//! Each impact *heats* its balls by the share of their relative energy that it takes, its *loss*. A ball
//! that gets hot enough is *crowded* until it cools, and meanwhile its lossy contacts don't bounce.
//! Lossless impacts give no heat, so a gas or a cradle is never a crowd.

mod claim;
mod heat;

pub use claim::{Claim, Encounter, claim};
pub use heat::{HOT, cool, has_company, is_rattle, is_steered_in, loss, loss_of};
