//! Cue sports: balls that slide, roll and spin on cloth, with follow, draw, english and throw.
//!
//! A [`Table`] takes no steps. Between impacts each ball's path is a formula, so the table goes
//! straight from one [`Event`] to the next, and any moment between two can be looked at without
//! changing the shot. It needs no heap, and computes in `f32` or `f64`.
//!
//! ```
//! use carom::billiards::{Ball, Event, Stroke, Table};
//!
//! let mut table = Table::<f64>::pool([2.54, 1.27])?;
//! table.place(0, Ball::at([1.27, 0.7]))?;
//! table.place(1, Ball::at([1.27, 0.4]))?;
//!
//! // Straight at a side pocket, with the tip low for draw.
//! table.strike(0, Stroke::new(1.5, -90_f64.to_radians()).with_tip([0.0, -0.45]))?;
//! assert!(matches!(table.next_event(f64::INFINITY), Some(Event::Hit { a: 0, b: 1, .. })));
//! assert!(matches!(table.next_event(f64::INFINITY), Some(Event::Pocketed { ball: 1, .. })));
//! while table.next_event(f64::INFINITY).is_some() {}
//!
//! // The cue ball came back past where it began.
//! assert!(table.ball(0).unwrap().position.y > 0.7 && table.ball(1).is_none());
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! Units are metres, seconds and radians. Seen from above, y is a quarter turn anticlockwise from x,
//! and z points up. On a screen whose y points down, flip y, or left and right change places.
//!
//! [`Ball`], [`Stroke`] and [`Physics`] are plain values whose builders never panic: the table checks
//! one when it is given it. The [manual](crate::manual::billiards) has recipes, the model and its limits.

mod ball;
mod cloth;
mod cluster;
mod cue;
mod cushion;
mod events;
mod furnished;
mod furniture;
mod impact;
mod limits;
mod list;
mod orientation;
mod physics;
mod roots;
#[cfg(feature = "serde")]
mod saving;
mod schedule;
mod table;
mod vec3;

pub use ball::Ball;
pub use cue::Stroke;
pub use cushion::Cushion;
pub use events::Event;
pub use furniture::Pocket;
pub use physics::Physics;
pub use table::Table;
