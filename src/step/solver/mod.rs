//! The phase that replaces the free flight of resting balls by what their contacts allow: substeps of
//! stiff, heavily damped springs, warm started from last time's forces.

mod alone;
mod batches;
mod rolling;
mod rows;
mod shifting;
mod solve;
mod substeps;
mod terms;

pub(super) use alone::solve_alone;
pub(super) use solve::Solver;
