//! A game's say in the step: hooks, one ball's own rules, belts and errands.

use carom::{Body, Hit, Hooks, Party, Response, Scalar, Vec2};

use super::Outcome;
use super::stage::{Stage, dull, elastic, segment, v};
use crate::scene::Bits;

const PASSES: u64 = 1;
const AIMS: u64 = 2;

struct Game;

impl<T: Scalar> Hooks<T> for Game {
    fn on_hit(&mut self, hit: &Hit<T>) -> Response<T> {
        match hit.b.tag {
            PASSES => Response::Pass,
            AIMS => Response::Leave(Vec2::new(hit.contact.point.x, T::of(-9.0))),
            _ => Response::Bounce,
        }
    }

    fn field(&mut self, _: Party, position: Vec2<T>) -> Vec2<T> {
        Vec2::new(position.x * T::of(-3.0), T::ZERO)
    }
}

pub fn hooks<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.room(3.0, 5.0)?;
    for (y, tag) in [(2.5, PASSES), (4.0, AIMS)] {
        let wall = stage.add_wall(segment([-3.0, y], [3.0, y]))?;
        stage.set_tag(wall, tag)?;
    }
    stage.add(elastic(1.0, 1.5, 0.3).with_velocity(v(2.0, 12.0)))?;
    stage.add(dull(-2.0, 0.5, 0.5))?;
    stage.add(dull(0.0, 0.5, 0.5))?;
    (0..50).try_for_each(|_| stage.advance_with(1.0 / 60.0, Some(&mut Game)))?;
    stage.run(3)
}

pub fn own_rules<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    let room = stage.room(4.0, 5.0)?;
    stage.set_drag(T::of(0.5))?;
    stage.set_table_friction(T::ONE)?;
    let limited = stage.add(elastic(-3.0, 2.0, 0.5))?;
    stage.add(elastic(-2.9, 3.5, 0.5).with_velocity(v(0.0, -12.0)))?;
    let locked = stage.add(dull(0.0, 0.5, 0.5).with_velocity(v(3.0, 0.0)))?;
    let winner = stage.add(elastic(2.0, 0.5, 0.5))?;
    stage.set_max_speed(limited, T::of(2.0))?;
    stage.set_drag_scale(limited, T::of(3.0))?;
    stage.set_spin_locked(locked, true)?;
    stage.set_table_friction_scale(locked, T::ZERO)?;
    stage.set_material_wins(winner, true)?;
    stage.run(30)?;
    stage.set_material_wins(room, true)?;
    stage.run(20)
}

pub fn belts_and_errands<T: Bits>(stage: &mut Stage<'_, T>) -> Outcome {
    stage.set_gravity(v(0.0, -10.0))?;
    let belt = segment([-4.0, 0.0], [4.0, 0.0]).with_friction(T::ONE);
    let belt = stage.add_wall(belt.with_surface_speed(T::of(2.0)))?;
    let mallet = stage.add(Body::driven(v(2.0, 0.6), T::of(0.5)))?;
    stage.add(dull(-2.0, 0.5, 0.5))?;
    stage.add(dull(0.5, 0.7, 0.5))?;
    for (x, y) in [(1.9, 0.01), (1.7, 0.03), (1.2, -0.02)] {
        stage.run(8)?;
        stage.move_to(mallet, v(x, 0.6))?;
        stage.move_to(belt, v(0.0, y))?;
    }
    stage.run(8)
}
