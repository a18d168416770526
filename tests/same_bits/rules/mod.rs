//! Small scenes that between them run every rule of the step and every kind of edit.
//!
//! They assert nothing about the physics, which other tests do, so they outlive a change to it. Keep
//! them short: an emulated Cortex-M0 has to play them all.

mod dice;
mod drivers;
mod edits;
mod impacts;
mod limits;
mod random;
mod resting;
mod say;
mod stage;
mod walls;

use carom::{AnyWorld, ArrayWorld, Error};

use crate::scene::Bits;
use stage::Stage;

/// Has room for everything, so that it must agree with a world on the heap.
type Roomy<T> = ArrayWorld<T, 56, 20, 96, 10, 1024>;
/// Runs out of pairs and events.
type Cramped<T> = ArrayWorld<T, 12, 6, 16, 1, 3>;

type Outcome = Result<(), Error>;

pub struct Scene<T: 'static> {
    pub name: &'static str,
    play: fn(&mut Stage<'_, T>) -> Outcome,
    is_cramped: bool,
}

/// Every scene, in the order of `hashes.txt`.
pub fn scenes<T: Bits>() -> impl Iterator<Item = Scene<T>> {
    macro_rules! named {
        ($is_cramped:literal: $($file:ident::$scene:ident),* $(,)?) => {
            [$(Scene { name: stringify!($scene), play: $file::$scene, is_cramped: $is_cramped }),*]
        };
    }
    let roomy = named![false:
        impacts::elastic_gas,
        impacts::cradle,
        impacts::symmetric_break,
        impacts::largest_group,
        impacts::table_friction,
        impacts::drag_and_forces,
        impacts::sensors,
        resting::sleep_and_waking,
        resting::heavy_on_light,
        resting::rolling_resistance,
        resting::cave,
        resting::overlapping_spawns,
        resting::crowds,
        resting::steered_crowd,
        walls::one_way,
        walls::one_way_joints,
        walls::kicks,
        walls::seams,
        walls::dips,
        walls::rings,
        walls::drums,
        walls::turning_arcs,
        walls::solid_outsides,
        walls::solid_insides,
        walls::many_pieces,
        drivers::flippers,
        drivers::lift,
        drivers::crushers,
        drivers::slow_press,
        drivers::driven_balls,
        drivers::hold,
        say::hooks,
        say::own_rules,
        say::belts_and_errands,
        edits::removals,
        edits::reshaping,
        edits::layers,
        limits::spent_budget,
        limits::too_many_stops,
        limits::out_of_range,
        limits::uneven_steps,
        random::random_worlds,
        random::random_calls,
    ];
    let cramped = named![true: limits::full_buffers, random::random_calls_without_room];
    roomy.into_iter().chain(cramped)
}

impl<T: Bits> Scene<T> {
    /// Its hash, or why it has none.
    #[inline(never)] // or the worlds of all three scalars share one frame, and overflow the stack
    pub fn hash(&self) -> Result<u64, &'static str> {
        if self.is_cramped {
            return self.hash_in(&mut Cramped::<T>::new());
        }
        let hash = self.hash_in(&mut Roomy::<T>::new())?;
        #[cfg(feature = "alloc")]
        if self.hash_in(&mut carom::World::<T>::new())? != hash {
            return Err("World differs from ArrayWorld");
        }
        Ok(hash)
    }

    fn hash_in(&self, world: &mut AnyWorld<T>) -> Result<u64, &'static str> {
        let mut stage = Stage::new(world);
        (self.play)(&mut stage).map_err(|_| "a call was refused")?;
        Ok(stage.hash())
    }
}
