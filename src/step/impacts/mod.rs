//! The event-driven phase: it finds every impact and every crossing of a sensor along the balls' chords,
//! and handles them in time order.
//!
//! | Files | Job |
//! |---|---|
//! | `event_loop`, `fetch` | Takes what is due from the queue, and has the balls that it changed predicted again |
//! | `schedule`, `links`, `predict`, `predict_wall` | Fill the queue, and change nothing else |
//! | `single`, `plain`, `skim`, `chords` | One impact |
//! | `ties`, `group` | Simultaneous impacts that share balls |
//! | `round`, `budget`, `say` | What every impact does: stop the balls, pay, ask the game, and leave a record |

mod budget;
mod chords;
mod event_loop;
#[cfg(feature = "alloc")]
mod fetch;
mod group;
#[cfg(feature = "alloc")]
mod links;
mod plain;
mod predict;
mod predict_wall;
mod round;
mod say;
mod schedule;
mod single;
mod skim;
mod ties;

pub(super) use budget::Budget;
pub(super) use event_loop::Impacts;
