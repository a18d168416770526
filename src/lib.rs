//! Colliding circles in 2D, with no `std` and no heap needed.
//!
//! There are three levels, each built on the one before. Enter at the one that suits your game.
//!
//! # One pair at a time
//!
//! Keep a [`Body`] for each ball. In every frame, move the balls and resolve what touches:
//!
//! ```
//! use carom::{Body, Wall, resolve_collision, resolve_wall};
//!
//! let screen = Wall::rect([0.0, 0.0], [640.0, 480.0]).with_solid_outside();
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
//! A struct of your own can do the same through [`BallLike`]. For a ball that moves more than its
//! radius in a step, there are [`sweep_collision`] and [`sweep_walls`].
//!
//! # Your own slice of balls
//!
//! With hundreds of balls, testing every pair is too slow. [`resolve_all`] uses a grid from
//! [`broadphase`] to find and resolve those that touch, in a slice of bodies or of your own type.
//!
//! ```
//! use carom::{Body, broadphase::Grid, resolve_all};
//!
//! let mut balls: Vec<Body> = (0..500).map(|i| Body::new([3.0 * i as f32, 0.0], 1.0)).collect();
//! balls[0].velocity.x = 60.0;
//! let (mut grid, mut hits) = (Grid::new(), 0);
//! for _ in 0..10 {
//!     balls.iter_mut().for_each(|ball| ball.advance(1.0 / 60.0));
//!     resolve_all(&mut balls, &mut grid, |_, _, contact| hits += u32::from(contact.impulse > 0.0));
//! }
//! assert!(hits > 0 && balls[0].velocity.x == 0.0);
//! ```
//!
//! # A world that steps itself
//!
//! The first two levels take one pair at a time, so fast balls in a crowd skip hits and a pile shivers.
//! A [`World`] owns its balls and walls, finds every impact at its exact time, holds piles still, and
//! tells what happened as [`Event`]s. An [`ArrayWorld`] does the same with no heap. The methods of
//! both are on the page of [`WorldOf`].
//!
//! ```
//! use carom::{Body, Event, World};
//!
//! let mut world = World::<f32>::new();
//! world.add_box([0.0, 0.0], [10.0, 10.0])?;
//! let cue = world.add(Body::new([2.0, 5.0], 0.5).with_velocity([500.0, 0.0]))?;
//! let red = world.add(Body::new([8.0, 5.0], 0.5))?;
//! world.step(1.0 / 60.0)?;
//!
//! // The cue ball had 5 to go at a speed of 500.
//! let Event::Hit(hit) = world.events()[0] else { panic!("no hit") };
//! assert!(hit.a == cue && hit.b == red && (hit.time - 0.01).abs() < 1e-6);
//! # Ok::<(), carom::Error>(())
//! ```
//!
//! # Where to look
//!
//! The [`manual`] derives the formulas, and has a page each for games with and without a world.
//!
//! | To | Use |
//! |---|---|
//! | Bounce two balls | [`resolve_collision`], or its parts: [`contact`], [`bounce`], [`correction`] |
//! | Bounce a ball off a [`Wall`] | [`resolve_wall`] |
//! | Use a ball struct of your own | [`BallLike`] |
//! | Move a fast ball without skipping a hit | [`sweep_collision`], [`sweep_walls`] |
//! | Know when a ball will hit | [`time_of_impact`], [`time_of_wall_impact`] |
//! | Resolve a slice of balls, or find its touching pairs | [`resolve_all`], [`broadphase`] |
//! | Step a world at a fixed rate, and draw it smoothly | [`FixedStep`] |
//! | Make a pocket or a goal | [`Region`], [`add_sensor`](WorldOf::add_sensor) |
//! | Choose what meets what | [`Layers`] |
//! | Aim a shot | [`preview`](WorldOf::preview), [`cast_circle`](WorldOf::cast_circle) |
//! | Take a world of either kind | [`AnyWorld`] |
//! | Play pool, with follow, draw and english | [`billiards`] |
//! | Learn the formulas | [`one_d`], [`two_d`] |
//! | Test a game loop | [`conserved`] |
//!
//! # Conventions
//!
//! - Every type that holds a length is generic over a [`Scalar`]. `Body` as a type means `Body<f32>`,
//!   but bare literals infer `f64`, so name the type of your first value: `let ball: Body = ...`.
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
//! No feature changes a result. With none of them, carom depends on libm and num-traits alone.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | `alloc`, and a faster square root |
//! | `simd` (default) | Vector instructions, through `fearless_simd`; with `std` they are picked at run time |
//! | `alloc` | The types that grow on the heap: `World` and `broadphase::Grid` |
//! | `billiards` | The module `billiards`: a table for cue sports, with spin, cloth and a cue |
//! | `fixed` | `Fixed`, a scalar that computes with integers alone |
//! | `serde` | Saving and loading, with or without a heap; a load checks its values |
//! | `mint-05` | Conversions between [`Vec2`] and mint's `Vector2` and `Point2` |
//! | `glam-027`, `glam-032`, `glam-033`, `glam-034` | Conversions between [`Vec2`] and that version of glam's `Vec2` and `DVec2`; 0.27 needs `std` |
//! | `approx-05`, `approx-07` | Approximate comparison of [`Vec2`], [`Body`] and [`Contact`] |
//! | `validate` | With debug assertions only, a check of a world's invariants after each step, and after each edit of a small world. It panics on a fault; for tests and bug reports |
//!
#![cfg_attr(not(feature = "alloc"), doc = "[`World`]: #features")]
#![cfg_attr(not(feature = "billiards"), doc = "[`billiards`]: #features")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod body;
mod error;
mod material;
pub mod math;
mod motion;
mod scalar;
mod vec2;
mod wall;

mod ball_like;
pub mod broadphase;
pub mod conserved;
mod contact;
pub mod correction;
mod impulse;
pub mod one_d;
mod region;
mod resolve;
mod split;
mod swap;
mod sweep;
mod swept;
pub mod two_d;

mod event;
mod geometry;
mod hooks;
mod ids;
mod layers;
mod state;
mod step;
mod world;

#[cfg(feature = "billiards")]
pub mod billiards;

mod interop;

pub use ball_like::BallLike;
pub use body::Body;
pub use contact::{Contact, contact};
pub use error::Error;
pub use event::{Event, Hit, Meeting, StepReport};
pub use hooks::{Hooks, Response};
pub use ids::{BodyId, Id, Party, SensorId, WallId};
pub use layers::Layers;
pub use region::Region;
pub use resolve::all::resolve_all;
pub use resolve::pair::{bounce, resolve_collision, try_resolve_collision};
pub use resolve::wall::resolve_wall;
pub use scalar::Scalar;
#[cfg(feature = "fixed")]
pub use scalar::{Fixed, ParseFixedError};
pub use swept::pair::{sweep_collision, time_of_impact};
pub use swept::wall_impact::time_of_wall_impact;
pub use swept::walls::sweep_walls;
pub use vec2::Vec2;
#[cfg(feature = "alloc")]
pub use wall::OwnedWall;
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

#[cfg(any(doc, doctest))]
pub mod manual;

#[cfg(all(doctest, feature = "serde"))]
#[doc = include_str!("../docs/snapshots.md")]
struct Snapshots;
