//! Walls: outlines that balls bounce off and can't move.

mod belt;
mod constructors;
mod definition;
mod exit;
mod inside;
mod one_way;
#[cfg(any(feature = "alloc", feature = "serde"))]
mod owned;
mod piece;
mod points;
mod pose;
mod seam;
mod shape;
mod solid;

pub use definition::Wall;
pub(crate) use exit::Exit;
pub(crate) use inside::{Location, is_closed, locate};
#[cfg(feature = "alloc")]
pub use owned::OwnedWall;
pub use piece::Piece;
pub(crate) use piece::{Feature, Nearest, Span, direction_of};
pub use points::Points;
pub(crate) use pose::Pose;
pub(crate) use seam::{ALIGNED, Spot};
pub(crate) use shape::{Shape, Solid};
