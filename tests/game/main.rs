//! What a game needs around the step, tried as a game would use it.

#[macro_use]
#[path = "../scenes/every_scalar.rs"]
mod every_scalar;
#[macro_use]
mod support;
#[path = "../scenes/mod.rs"]
mod scenes;
#[path = "../scenes/seeded.rs"]
mod seeded;

mod any_calls;
mod belts;
mod calls;
mod clock;
mod contacts;
mod edited_queries;
mod edits;
mod hold;
mod many_edits;
mod move_to;
mod one_way;
mod preview;
mod queries;
mod rollback;
mod seams;
mod sensors;
mod snapshots;
mod solids;
mod stage;
mod table;
mod update_all;
mod walls;
