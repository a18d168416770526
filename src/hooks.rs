//! A game's say in a step.

use crate::{Hit, Party, Scalar, Vec2};

/// What [`step_with`](crate::WorldOf::step_with) asks of a game. Both methods have defaults that change nothing.
///
/// ```
/// use carom::{Body, Hit, Hooks, Response, Wall, World};
///
/// /// A fireball burns through the bricks, which are tagged 1.
/// struct Fire(Vec<carom::Party>);
///
/// impl Hooks for Fire {
///     fn on_hit(&mut self, hit: &Hit) -> Response {
///         if hit.b.tag != 1 {
///             return Response::Bounce;
///         }
///         self.0.push(hit.b);
///         Response::Pass
///     }
/// }
///
/// let (mut world, mut fire) = (World::<f32>::new(), Fire(Vec::new()));
/// let brick = world.add_wall(Wall::rect([2.0, -1.0], [4.0, 1.0]).with_solid_inside())?;
/// world.set_tag(brick, 1)?;
/// let ball = world.add(Body::new([0.0, 0.0], 0.5).with_velocity([6.0, 0.0]))?;
/// world.step_with(1.0, &mut fire)?;
/// assert!(fire.0.len() == 1 && fire.0[0] == brick);
/// assert!((world.body(ball).unwrap().position.x - 6.0).abs() < 1e-4);
/// # Ok::<(), carom::Error>(())
/// ```
///
/// A world goes on bit for bit from a snapshot if the hooks give the same answers. After a hook has panicked, the
/// world is half way through its step: drop it, or overwrite it.
pub trait Hooks<T: Scalar = f32> {
    /// Called before each impact, in time order, with the hit that it will be if it bounces.
    ///
    /// Contacts that give no [`Hit`] are not asked about: balls that rest, that meet in a crowd, or that were put
    /// touching. Keep those apart with [`Layers`](crate::Layers).
    fn on_hit(&mut self, hit: &Hit<T>) -> Response<T> {
        let _ = hit;
        Response::Bounce
    }

    /// An acceleration on top of gravity that depends on place: a planet, a magnet, wind or a slope.
    ///
    /// It is asked at least once a step for each ball that is neither driven nor held, at the middle of its path,
    /// which keeps orbits closed. A sleeping ball wakes when its field changes. A value that is not finite or out
    /// of range counts as zero, and the report says [`out_of_range`](crate::StepReport::out_of_range).
    fn field(&mut self, ball: Party, position: Vec2<T>) -> Vec2<T> {
        let _ = (ball, position);
        Vec2::ZERO
    }
}

/// What is to come of a hit, from [`Hooks::on_hit`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Response<T = f32> {
    /// What the materials give.
    #[default]
    Bounce,
    /// No impact and no event. The two ignore each other until they have parted, and a ball has not parted from a
    /// wall while it is in its solid. Until then they take the room of a pair; with none left, they bounce.
    Pass,
    /// The ball `a` leaves a wall or a driven ball at this velocity. Off a free ball, it bounces.
    ///
    /// A velocity that doesn't get away from the surface is mirrored in it. One that is not finite or out of range
    /// gives a bounce, and the report says [`out_of_range`](crate::StepReport::out_of_range).
    Leave(Vec2<T>),
}
