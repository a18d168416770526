//! The world itself, and its step. Each other file of this folder adds the methods for one subject.

use super::Storage;
use super::checks::check_dt;
use super::storage::Capacity;
use crate::error::{Error, not_negative};
use crate::state::{Core, Lookups, Nearby, State, View};
use crate::{Event, Hooks, Scalar, StepReport, step};

/// Whether every step and edit is followed by a check of all that must hold.
const VALIDATES: bool = cfg!(all(feature = "validate", debug_assertions));

/// A world of balls and walls, in whichever [`Storage`]. Its methods are documented here; make one
/// as a [`World`], which grows on the heap, or an [`ArrayWorld`], which needs none.
///
/// One [`step`](Self::step) finds every impact at its exact time, at any speed, and holds piles
/// still. There is no unit of length, no up and nothing to tune. A clone is a snapshot: it continues
/// bit for bit like the original.
///
/// | To | Use |
/// |---|---|
/// | Add, change and remove balls | [`add`](Self::add), [`update`](Self::update), [`update_all`](Self::update_all), [`remove`](Self::remove), [`retain`](Self::retain) |
/// | Read them | [`body`](Self::body), [`bodies`](Self::bodies), [`contacts`](Self::contacts), [`is_at_rest`](Self::is_at_rest) |
/// | Push and drag them | [`apply_impulse`](Self::apply_impulse), [`set_force`](Self::set_force), [`hold`](Self::hold), [`move_to`](Self::move_to) |
/// | Build the table | [`add_wall`](Self::add_wall), [`add_box`](Self::add_box), [`update_wall`](Self::update_wall), [`add_sensor`](Self::add_sensor) |
/// | Set what acts on every ball | [`set_gravity`](Self::set_gravity), [`set_drag`](Self::set_drag), [`set_table_friction`](Self::set_table_friction), [`set_rolling_resistance`](Self::set_rolling_resistance) |
/// | Make an exception of one | [`set_max_speed`](Self::set_max_speed), [`set_drag_scale`](Self::set_drag_scale), [`set_table_friction_scale`](Self::set_table_friction_scale), [`set_spin_locked`](Self::set_spin_locked), [`set_material_wins`](Self::set_material_wins) |
/// | Run it and see what happened | [`step`](Self::step), [`step_with`](Self::step_with), [`events`](Self::events), [`pop_event`](Self::pop_event) |
/// | Label things, and choose what meets what | [`set_tag`](Self::set_tag), [`set_layers`](Self::set_layers) |
/// | Pick and aim | [`body_at`](Self::body_at), [`bodies_in`](Self::bodies_in), [`walls_in`](Self::walls_in), [`cast_ray`](Self::cast_ray), [`cast_circle`](Self::cast_circle), [`preview`](Self::preview) |
///
/// ```
/// use carom::{Body, Event, World};
///
/// let mut world = World::<f32>::new();
/// world.add_box([0.0, 0.0], [10.0, 10.0])?;
/// let cue = world.add(Body::new([2.0, 5.0], 0.5).with_velocity([3.0, 0.0]))?;
/// world.add(Body::new([8.0, 5.0], 0.5))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
///     for event in world.events() {
///         if let Event::Hit(hit) = event {
///             println!("{} at {}", hit.contact.impulse, hit.time);
///         }
///     }
/// }
/// assert!(world.body(cue).unwrap().velocity.length() < 1e-6);
/// # Ok::<(), carom::Error>(())
/// ```
///
/// [`ArrayWorld`]: crate::ArrayWorld
#[cfg_attr(feature = "alloc", doc = "[`World`]: crate::World")]
#[cfg_attr(not(feature = "alloc"), doc = "[`World`]: crate#features")]
pub struct WorldOf<T, S: ?Sized> {
    pub(super) core: Core<T>,
    pub(super) storage: S,
}

/// A world in any storage, for functions that shouldn't care which. A reference to a
/// [`World`] or an [`ArrayWorld`] coerces to one.
///
/// ```
/// use carom::{AnyWorld, ArrayWorld, Body, Error, World};
///
/// fn serve(world: &mut AnyWorld) -> Result<(), Error> {
///     world.add(Body::new([0.0, 0.0], 0.5)).map(drop)
/// }
/// serve(&mut World::new())?;
/// serve(&mut ArrayWorld::<f32, 4>::new())?;
/// # Ok::<(), Error>(())
/// ```
///
/// [`ArrayWorld`]: crate::ArrayWorld
#[cfg_attr(feature = "alloc", doc = "[`World`]: crate::World")]
#[cfg_attr(not(feature = "alloc"), doc = "[`World`]: crate#features")]
pub type AnyWorld<T = f32> = WorldOf<T, dyn Storage<T>>;

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// Advances the world by `dt` seconds, and replaces its [events](Self::events).
    ///
    /// Steps may be uneven, and a long one is cut into parts. The work is bounded whatever the
    /// scene; the report says if anything had to be given up for that.
    ///
    /// # Errors
    /// If `dt` is negative, not finite, or more than 4,096 [ticks](Self::set_tick) (68 seconds).
    pub fn step(&mut self, dt: T) -> Result<StepReport, Error> {
        self.run(dt, None)
    }

    /// A [`step`](Self::step) in which the game has a say in each impact, and may add a field. See [`Hooks`].
    ///
    /// # Errors
    /// As for `step`, or if the heap has no room for the balls' fields.
    pub fn step_with(&mut self, dt: T, hooks: &mut dyn Hooks<T>) -> Result<StepReport, Error> {
        let balls = self.view().balls.used() as usize;
        self.storage.reserve(&mut self.core, Capacity::Rules, balls)?;
        self.run(dt, Some(hooks))
    }

    #[inline(always)]
    fn run(&mut self, dt: T, hooks: Option<&mut dyn Hooks<T>>) -> Result<StepReport, Error> {
        check_dt("dt", not_negative("dt", dt)?, self.core.settings.tick())?;
        if dt > T::ZERO {
            self.core.last_dt = dt;
            self.core.pace.note_step(dt, self.core.settings.tick());
        }
        let (mut state, mut lookups) = self.state_and_lookups();
        if dt > T::ZERO {
            lookups.begin_step(&mut state);
        }
        let report = step::step(&mut state, dt, hooks);
        if VALIDATES {
            state.validate();
            lookups.validate(&state);
        }
        Ok(report)
    }

    /// What the last step saw, in time order, less any that have been [popped](Self::pop_event).
    #[must_use]
    pub fn events(&self) -> &[Event<T>] {
        self.core.events.unread(self.storage.events())
    }

    /// Takes the earliest of the last step's events. Unlike [`events`](Self::events) this doesn't
    /// borrow the world, so a game can add and remove things as it reads.
    pub fn pop_event(&mut self) -> Option<Event<T>> {
        self.core.events.pop(self.storage.events())
    }

    /// Whether nothing moves or is about to: the end of a pool shot. It works with sleeping off too.
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        step::is_at_rest(&self.view())
    }

    /// Makes a change between steps.
    #[inline]
    pub(super) fn edit<R>(&mut self, change: impl FnOnce(&mut State<'_, T>) -> R) -> R {
        self.edit_with_lookups(|state, _| change(state))
    }

    /// The same for a change that may move something.
    #[inline]
    pub(super) fn edit_with_lookups<R>(
        &mut self,
        change: impl FnOnce(&mut State<'_, T>, &mut Lookups<'_, T>) -> R,
    ) -> R {
        let (mut state, mut lookups) = self.state_and_lookups();
        let result = change(&mut state, &mut lookups);
        if VALIDATES && state.is_small() {
            state.validate();
            lookups.validate(&state);
        }
        result
    }

    #[inline(always)]
    fn state_and_lookups(&mut self) -> (State<'_, T>, Lookups<'_, T>) {
        if cfg!(feature = "alloc") {
            self.storage.state_and_lookups(&mut self.core)
        } else {
            // A microcontroller keeps to one copy of the code that lends the stores.
            (self.state(), Lookups::none())
        }
    }

    /// For what leaves the world unfinished, as loading does. Anything else is an [`edit`](Self::edit).
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn state(&mut self) -> State<'_, T> {
        self.storage.state(&mut self.core)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn view(&self) -> View<'_, T> {
        self.storage.view(&self.core)
    }

    pub(super) fn nearby(&self) -> Nearby<'_, T> {
        self.storage.nearby(&self.core)
    }
}

impl<T: Scalar, S: Clone> Clone for WorldOf<T, S> {
    fn clone(&self) -> Self {
        Self { core: self.core, storage: self.storage.clone() }
    }

    /// Allocates nothing if this world has ever been as large as `source`.
    fn clone_from(&mut self, source: &Self) {
        self.core = source.core;
        self.storage.clone_from(&source.storage);
    }
}

impl<T: Scalar, S: Storage<T> + ?Sized> core::fmt::Debug for WorldOf<T, S> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let view = self.view();
        f.debug_struct("World")
            .field("bodies", &view.balls.live())
            .field("walls", &view.fixtures.iter().filter_map(|(_, f)| f.as_wall()).count())
            .field("gravity", &view.settings.gravity)
            .finish_non_exhaustive()
    }
}
