//! Colliding circles in 2D, with no `std` and no heap needed.
//!
//! Keep a [`Body`] for each ball. In every frame, move the balls and resolve what touches:
//!
//! ```
//! use carom::{Body, Wall, resolve_collision, resolve_wall};
//!
//! let screen = Wall::rect([0.0, 0.0], [640.0, 480.0]).solid_outside();
//! let mut cue: Body = Body::new([100.0, 240.0], 10.0).with_velocity([300.0, 0.0]);
//! let mut red = Body::new([320.0, 240.0], 10.0);
//! for _ in 0..120 {
//!     for ball in [&mut cue, &mut red] {
//!         ball.advance(1.0 / 60.0);
//!         resolve_wall(ball, &screen);
//!     }
//!     resolve_collision(&mut cue, &mut red);
//! }
//! // The cue ball stopped dead, and the red one is on its way back from the edge.
//! assert_eq!((cue.velocity.x, red.velocity.x), (0.0, -300.0));
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Bounce two balls | [`resolve_collision`], or its parts: [`contact`], [`bounce`], [`correction`] |
//! | Bounce a ball off a [`Wall`] | [`resolve_wall`] |
//! | Know when two balls will touch | [`time_of_impact`] |
//! | Resolve a slice of balls, or find its touching pairs | [`resolve_all`], [`broadphase`] |
//! | Learn the formulas | [`one_d`], [`two_d`] |
//! | Test a game loop | [`conserved`] |
//!
//! # Conventions
//!
//! - Every type is generic over a [`Scalar`], which is `f32` unless named.
//! - Time is in seconds. There is no unit of length and no up: pixels with y down work as well as
//!   metres. Angles are in radians from +x towards +y.
//! - Where two materials meet, the smaller restitution and the larger friction count. New bodies
//!   and walls are elastic and smooth, so setting either side is enough.
//! - Constructors and `with_*` builders are for constants, and panic on a bad value. For values
//!   from outside the program, `try_*` and `set_*` give an [`Error`] that names it.
//! - A NaN or an infinity in one body's public fields never spreads to another.
//!
//! # Features
//!
//! No feature changes a result.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | `alloc`, and a faster square root |
//! | `alloc` | The types that grow on the heap |
//! | `fixed` | `Fixed`, a scalar that computes with integers alone |
//! | `serde` | Saving and loading, with or without a heap; a load checks its values |
//! | `mint-05` | Conversions between [`Vec2`] and mint's `Vector2` and `Point2` |
//! | `approx-07` | Approximate comparison of [`Vec2`], [`Body`] and [`Contact`] |

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod body;
mod error;
mod material;
mod motion;
mod scalar;
mod simd;
mod vec2;
mod wall;

pub mod broadphase;
pub mod conserved;
mod contact;
pub mod correction;
mod impulse;
pub mod one_d;
mod region;
mod resolve;
mod resolve_all;
mod sweep;
pub mod two_d;

mod state;
mod step;
mod world;

mod interop;

pub use body::Body;
pub use contact::{Contact, contact};
pub use error::Error;
pub use region::Region;
pub use resolve::{bounce, resolve_collision, resolve_wall, try_resolve_collision};
pub use resolve_all::resolve_all;
#[cfg(feature = "fixed")]
pub use scalar::Fixed;
pub use scalar::Scalar;
pub use state::{BodyId, Event, Hit, Id, Layers, Meeting, Party, SensorId, StepReport, WallId};
pub use sweep::time_of_impact;
pub use vec2::Vec2;
pub use wall::{Piece, Points, Wall};
pub use world::{
    AnyWorld, ArrayWorld, Arrays, BodyRef, CastHit, FixedStep, Preview, Storage, Touch, WallRef,
    WorldOf,
};
#[cfg(feature = "alloc")]
pub use world::{Heap, World};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../docs/games.md")]
struct Games;

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/snapshots.md")]
struct Snapshots;
