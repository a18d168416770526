//! An impact among three or more balls that touch or nearly do, as in a break.
//!
//! Real balls stay squeezed for long enough that such impacts overlap. Taken one pair at a time,
//! they send nearly all the energy to two balls of a rack, and favour whichever side is taken first.
//! So here the clock and the positions are held, and every link is a Hertz spring for that instant.

use super::ball::Motion;
use super::impact::{Contact, GRIP, Kick};
use super::limits::skin;
use super::list::List;
use super::physics::Physics;
use crate::{Scalar, Vec2};

/// Slower impacts, in m/s, are taken in pairs. Less, and the faint ones after a break cost much
/// time; more, and a soft shot into two balls leaves lopsided.
pub(super) const SLOWEST: f64 = 0.1;
/// About how long two balls stay squeezed. Gaps that close within it belong to the same impact.
const CONTACT_TIME: f64 = 200e-6;
/// The widest link, in radii. Below 0.82 no two links can cross, which bounds their number.
const WIDEST_GAP: f64 = 0.5;
/// A planar graph has fewer than three edges for each vertex.
pub(super) const LINKS_PER_BALL: usize = 3;
/// In seconds. Longer, and the springs gain energy; shorter, and a break costs more.
const STEP: f64 = 10e-6;
/// Whatever is still closing after this many steps is left to later impacts.
const MOST_STEPS: u32 = 400;
/// A ball's acceleration over its squeeze to the power of 1.5. It is estimated for pool balls.
const STIFFNESS: f64 = 3.2e9;
/// A ball's links all rub at once. With six, more than this share of a full grip would overshoot.
const GRIP_SHARE: f64 = 1.0 / 6.0;

/// Two balls that have hit each other, with `a < b`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hit<T> {
    pub a: usize,
    pub b: usize,
    pub speed: T,
}

/// Has room for a hit on every link of a cluster.
pub(super) type Hits<T, const BALLS: usize> = List<Hit<T>, BALLS, LINKS_PER_BALL>;

#[derive(Clone, Copy, Default)]
struct Link<T> {
    /// Its speed is the fastest that they have closed while squeezed.
    hit: Hit<T>,
    normal: Vec2<T>,
    /// Negative while there is a gap.
    squeeze: T,
    /// The step in which it was first squeezed, and the coefficient of friction then.
    onset: Option<(u32, T)>,
}

pub(super) struct Cluster<T, const BALLS: usize> {
    links: List<Link<T>, BALLS, LINKS_PER_BALL>,
    members: List<usize, BALLS>,
}

impl<T: Scalar, const BALLS: usize> Cluster<T, BALLS> {
    /// The balls that are linked to the two of `hit`, unless there are no others.
    pub fn gather(
        hit: Hit<T>,
        positions: &[Option<Vec2<T>>; BALLS],
        physics: &Physics<T>,
    ) -> Option<Self> {
        let widest = (hit.speed * T::of(CONTACT_TIME)).at_most(physics.radius * T::of(WIDEST_GAP));
        let reach = physics.diameter() + widest;
        let near = |ball: usize| {
            (0..BALLS).filter(move |&other| {
                let pair = positions[ball].zip(positions[other]).filter(|_| other != ball);
                pair.is_some_and(|(a, b)| a.distance_squared(b) < reach * reach)
            })
        };
        near(hit.a).chain(near(hit.b)).find(|&ball| ball != hit.a && ball != hit.b)?;

        let mut cluster = Self { links: List::new(), members: List::new() };
        cluster.link(hit.a, hit.b, positions, physics)?;
        let mut searched = 0;
        while let Some(&ball) = cluster.members.get(searched) {
            searched += 1;
            for other in near(ball) {
                let (a, b) = (ball.min(other), ball.max(other));
                if (a, b) != (hit.a, hit.b) && !cluster.members[..searched].contains(&other) {
                    cluster.link(a, b, positions, physics)?;
                }
            }
        }
        Some(cluster)
    }

    fn link(
        &mut self,
        a: usize,
        b: usize,
        positions: &[Option<Vec2<T>>; BALLS],
        physics: &Physics<T>,
    ) -> Option<()> {
        for ball in [a, b] {
            if !self.members.contains(&ball) {
                self.members.push(ball, "balls").ok()?;
            }
        }
        let (normal, distance) = (positions[b]? - positions[a]?).direction_and_length()?;
        let gap = distance - physics.diameter();
        // What rounding leaves must neither store energy nor favour a side.
        let squeeze = if gap > skin() { -gap } else { T::ZERO };
        let hit = Hit { a, b, speed: T::ZERO };
        self.links.push(Link { hit, normal, squeeze, onset: None }, "links").ok()
    }

    /// Plays the impact out, and gives a hit for each link that was squeezed, the earliest last.
    pub fn resolve(
        &mut self,
        balls: &mut [Motion<T>; BALLS],
        physics: &Physics<T>,
    ) -> Hits<T, BALLS> {
        let mut has_begun = false;
        for step in 0..MOST_STEPS {
            let is_squeezed = self.step(step, balls, physics);
            if has_begun && !is_squeezed {
                break;
            }
            has_begun |= is_squeezed;
        }
        // The first link stays first: the rules of a game ask which ball was hit first.
        let order = |link: &Link<T>| (link.onset.map(|(step, _)| step), link.hit.a, link.hit.b);
        self.links[1..].sort_unstable_by_key(order);
        self.links.iter().rev().filter(|link| link.onset.is_some()).map(|link| link.hit).collect()
    }

    /// Every link sees the same velocities, so their order favours none. False if none is squeezed.
    fn step(&mut self, step: u32, balls: &mut [Motion<T>; BALLS], physics: &Physics<T>) -> bool {
        let (before, mut is_squeezed) = (*balls, false);
        for link in self.links.iter_mut() {
            let Hit { a, b, .. } = link.hit;
            if let Some(kick) = link.advance(step, &before[a], &before[b], physics) {
                kick.apply(&mut balls[a]);
                kick.for_second_ball().apply(&mut balls[b]);
                is_squeezed = true;
            }
        }
        is_squeezed
    }
}

impl<T: Scalar> Link<T> {
    fn advance(
        &mut self,
        step: u32,
        a: &Motion<T>,
        b: &Motion<T>,
        physics: &Physics<T>,
    ) -> Option<Kick<T>> {
        let closing = (a.velocity - b.velocity).dot(self.normal);
        self.squeeze += closing * T::of(STEP);
        if self.squeeze <= T::ZERO {
            return None;
        }
        self.hit.speed = self.hit.speed.at_least(closing);
        let contact = Contact::of_balls(a, b, self.normal);
        let (_, friction) =
            *self.onset.get_or_insert_with(|| (step, contact.ball_friction(physics)));
        let mut push = T::of(STIFFNESS * STEP) * self.squeeze * self.squeeze.sqrt();
        if closing < T::ZERO {
            // The spring gives back this share of the energy that it took.
            push *= physics.ball_restitution * physics.ball_restitution;
        }
        Some(contact.kick(push, friction, T::of(0.5 * GRIP * GRIP_SHARE)))
    }
}
