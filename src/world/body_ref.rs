//! Reading a ball that is in a world.

use core::borrow::Borrow;
use core::ops::Deref;

use super::{Storage, WorldOf};
use crate::split::Split;
use crate::state::{Ball, BallIx, Details, Flags, PairFlags, Pull, Rules, View};
use crate::step::{Part, Scene, ball_is_at_rest};
use crate::{Body, BodyId, Layers, Party, Scalar, Vec2};

/// A read-only view of a ball in a world. It derefs to its [`Body`]; to change that, call
/// [`update`](WorldOf::update).
///
/// ```
/// # use carom::{Body, World};
/// # let mut world = World::<f32>::new();
/// world.add(Body::new([1.0, 2.0], 0.5))?;
/// for ball in world.bodies().filter(|ball| !ball.is_asleep()) {
///     println!("{:?} is at {:?}", ball.id(), ball.position);
/// }
/// # Ok::<(), carom::Error>(())
/// ```
///
/// An assignment, which would change only a copy, doesn't compile:
///
/// ```compile_fail
/// let mut world = carom::World::<f32>::new();
/// let id = world.add(carom::Body::new([0.0, 0.0], 1.0)).unwrap();
/// world.body(id).unwrap().velocity.x = 1.0;
/// ```
#[derive(Clone, Copy)]
pub struct BodyRef<'a, T = f32> {
    ball: &'a Ball<T>,
    details: &'a Details<T>,
    previous: &'a Vec2<T>,
    last_dt: &'a T,
    view: View<'a, T>,
    index: u32,
}

/// One of a ball's present, lasting [contacts](WorldOf::contacts).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch<T = f32> {
    /// The ball or wall that it touches.
    pub other: Party,
    /// Where they touch.
    pub point: Vec2<T>,
    /// The unit vector from the ball to the other.
    pub normal: Vec2<T>,
    /// How hard they press on each other.
    pub force: T,
}

impl<T: Scalar> BodyRef<'_, T> {
    /// Its id.
    #[must_use]
    pub fn id(&self) -> BodyId {
        BodyId { index: self.index, generation: self.details.generation() }
    }

    /// Its [tag](WorldOf::set_tag).
    #[must_use]
    pub fn tag(&self) -> u64 {
        self.details.tag()
    }

    /// Its [layers](WorldOf::set_layers).
    #[must_use]
    pub fn layers(&self) -> Layers {
        self.details.layers()
    }

    /// Its [gravity scale](WorldOf::set_gravity_scale).
    #[must_use]
    pub fn gravity_scale(&self) -> T {
        self.details.gravity_scale()
    }

    /// The [force](WorldOf::set_force) that the game has put on it.
    #[must_use]
    pub fn force(&self) -> Vec2<T> {
        if let Pull::Force(force) = self.details.pull(self.ball) { force } else { Vec2::ZERO }
    }

    /// Its [speed limit](WorldOf::set_max_speed), if it has one.
    #[must_use]
    pub fn max_speed(&self) -> Option<T> {
        self.rules().max_speed
    }

    /// Its [drag scale](WorldOf::set_drag_scale).
    #[must_use]
    pub fn drag_scale(&self) -> T {
        self.rules().drag_scale
    }

    /// Its [table friction scale](WorldOf::set_table_friction_scale).
    #[must_use]
    pub fn table_friction_scale(&self) -> T {
        self.rules().table_friction_scale
    }

    /// Whether its [spin is locked](WorldOf::set_spin_locked).
    #[must_use]
    pub fn is_spin_locked(&self) -> bool {
        self.rules().spin_locked
    }

    /// Whether its [material wins](WorldOf::set_material_wins).
    #[must_use]
    pub fn material_wins(&self) -> bool {
        self.rules().material_wins
    }

    fn rules(&self) -> Rules<T> {
        self.view.balls.rules(BallIx::new(self.index))
    }

    /// Whether it is [asleep](WorldOf::set_sleeping).
    #[must_use]
    pub fn is_asleep(&self) -> bool {
        self.ball.is(Flags::ASLEEP)
    }

    /// Whether it neither moves nor is about to, unless something hits it: [`WorldOf::is_at_rest`] for one ball. It
    /// works with sleeping off too. A ball that was just added or teleported takes a step to find out.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// world.set_table_friction(2.0)?;
    /// let slow = world.add(Body::new([0.0, 0.0], 0.5).with_velocity([1.0, 0.0]))?;
    /// let fast = world.add(Body::new([0.0, 5.0], 0.5).with_velocity([9.0, 0.0]))?;
    /// world.step(0.6)?;
    /// assert!(world.body(slow).unwrap().is_at_rest() && !world.body(fast).unwrap().is_at_rest());
    /// # Ok::<(), carom::Error>(())
    /// ```
    #[must_use]
    pub fn is_at_rest(&self) -> bool {
        ball_is_at_rest(&self.view, BallIx::new(self.index))
    }

    /// Whether it is [held](WorldOf::hold).
    #[must_use]
    pub fn is_held(&self) -> bool {
        self.ball.is(Flags::HELD) && !self.is_driven()
    }

    /// The ball as it should be drawn `alpha` of the way through the last step. See
    /// [`FixedStep`](crate::FixedStep).
    #[must_use]
    pub fn interpolated(&self, alpha: T) -> Body<T> {
        let (body, back) = (*self.ball.body(), T::ONE - alpha);
        let angle = body.angle - body.spin * *self.last_dt * back;
        Body { position: body.position.lerp(*self.previous, back), angle, ..body }
    }
}

impl<T> Deref for BodyRef<'_, T> {
    type Target = Body<T>;

    fn deref(&self) -> &Body<T> {
        self.ball.body()
    }
}

impl<T> Borrow<Body<T>> for BodyRef<'_, T> {
    fn borrow(&self) -> &Body<T> {
        self
    }
}

impl<T: Scalar> core::fmt::Debug for BodyRef<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("BodyRef")
            .field("id", &self.id())
            .field("body", &**self)
            .finish_non_exhaustive()
    }
}

impl<T: Scalar, S: Storage<T> + ?Sized> WorldOf<T, S> {
    /// A ball, unless the id is stale.
    #[must_use]
    pub fn body(&self, id: BodyId) -> Option<BodyRef<'_, T>> {
        self.body_in_slot(BallIx::new(id.index)).filter(|body| body.id() == id)
    }

    /// Every ball, in order of [index](BodyId::index).
    pub fn bodies(&self) -> impl DoubleEndedIterator<Item = BodyRef<'_, T>> + Clone {
        self.view().balls.slots().filter_map(|ball| self.body_in_slot(ball))
    }

    /// The number of balls.
    #[must_use]
    pub fn body_count(&self) -> usize {
        self.view().balls.live() as usize
    }

    /// What a ball is in lasting contact with, as of the last step. A wall comes once for each place
    /// where it is touched. A stale id has no contacts.
    ///
    /// ```
    /// # use carom::{Body, World};
    /// # let mut world = World::<f32>::new();
    /// world.set_gravity([0.0, -10.0])?;
    /// let floor = world.add_box([0.0, 0.0], [10.0, 10.0])?;
    /// let ball = world.add(Body::new([5.0, 0.5], 0.5).with_mass(2.0).with_restitution(0.0))?;
    /// world.step(0.4)?;
    /// let touch = world.contacts(ball).next().unwrap();
    /// assert!(touch.other == floor && (touch.force - 20.0).abs() < 0.2); // its weight
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn contacts(&self, id: BodyId) -> impl Iterator<Item = Touch<T>> {
        let (view, ball) = (self.view(), BallIx::new(id.index));
        let part = Part::new(T::ZERO, T::ZERO, view.settings.tick());
        let pairs = self.body(id).into_iter().flat_map(move |_| view.pairs.of(ball));
        pairs.filter_map(move |(_, pair)| {
            let key = pair.key();
            (pair.is(PairFlags::TOUCHING) && !view.is_sensor(key.b)).then(|| {
                let touch = Scene { view, part: &part }.manifold(key, T::ZERO);
                let (contact, mass) =
                    (touch.contact(), Split::by_mass(touch.a.mass, touch.b.mass).mass);
                let normal = if key.a == ball { contact.normal } else { -contact.normal };
                let other = view.party(key.partner(ball));
                Touch { other, point: contact.point, normal, force: pair.force[0] * mass }
            })
        })
    }

    #[inline]
    pub(super) fn body_in_slot(&self, slot: BallIx) -> Option<BodyRef<'_, T>> {
        let view @ View { balls, .. } = self.view();
        let (ball, details) = (balls.get(slot)?, balls.details(slot));
        let (previous, last_dt) = (self.storage.previous_position(slot), &self.core.last_dt);
        Some(BodyRef { ball, details, previous, last_dt, view, index: slot.number() })
    }
}
