//! Simultaneous impacts that share balls. One at a time, their outcome would be lopsided.
//!
//! Their impulses are found together, so that each pair parts as its restitution asks. The search is
//! Jacobi's iteration with mass splitting, which treats all alike. It stops early, and one factor on all
//! the impulses then makes the energy exact.

use super::round::Round;
use super::say::{Say, ask};
use super::ties;
use crate::impulse::{friction, slip};
use crate::split::Split;
use crate::state::{BallIx, Nearby, PairKey, Sums};
use crate::step::row::Row;
use crate::step::scene::Scene;
use crate::{Body, Contact, Scalar, Vec2};

/// The most impacts in a group; the rest follow in the next round. They are kept on the stack.
const LARGEST_GROUP: usize = 64;
/// Passes of the search. Fewer sends too much of a break down the middle of the rack.
const PASSES: u32 = 16;
/// A factor above this means that the impulses all but cancel, as in a vice.
const LARGEST_FACTOR: f64 = 64.0;

/// Handles an impact with all that are tied to it. False if there are none.
#[inline(never)]
pub(super) fn impact<T: Scalar>(
    round: &mut Round<'_, T>,
    nearby: Nearby<'_, T>,
    sums: &mut Sums<'_, T>,
    key: PairKey,
    now: T,
) -> bool {
    let scene = round.scene();
    if !ties::is_plain(&scene, key, now) {
        return false;
    }
    let mut keys = [key; LARGEST_GROUP];
    let count = ties::collect(&scene, nearby, &mut keys, now);
    count > 1 && impact_together(round, &mut keys[..count], sums, now)
}

/// Not inlined, so that a search and a group don't take their stack at once.
#[inline(never)]
fn impact_together<T: Scalar>(
    round: &mut Round<'_, T>,
    keys: &mut [PairKey],
    sums: &mut Sums<'_, T>,
    now: T,
) -> bool {
    let impacts = &mut [Impact::BLANK; LARGEST_GROUP];
    let Some(mut factor) = Group { keys, impacts, sums }.find_rebounds(&round.scene(), now) else {
        return false;
    };
    let count = if round.hooks.is_some() {
        ask_about_each(round, keys, impacts, factor, now)
    } else {
        keys.len()
    };
    let mut group = Group { keys: &keys[..count], impacts, sums };
    if count < keys.len() {
        let Some(new) = group.find_rebounds(&round.scene(), now) else { return true };
        factor = new;
    }
    let keys = group.keys;
    for (&key, impact) in keys.iter().zip(&mut *group.impacts) {
        impact.change *= factor;
        let (touch, free) = (round.manifold(key, now), round.balls.read().free(key.b));
        [Some(key.a), free].into_iter().flatten().for_each(|ball| round.arrive(ball, now));
        let impulse = impact.change * Split::by_mass(touch.a.mass, touch.b.mass).mass;
        round.record(key, &touch, Contact { impulse, ..touch.contact() }, now);
    }
    group.apply(round, factor, now);

    let factor = group.find_friction(&round.scene(), now);
    group.apply(round, factor, now);
    for key in keys {
        round.charge(key.a, round.balls.read().free(key.b));
    }
    true
}

/// Asks the hooks about each impact, and does at once those that are not to bounce. Moves the rest to the front,
/// and gives how many they are.
#[inline(never)]
fn ask_about_each<T: Scalar>(
    round: &mut Round<'_, T>,
    keys: &mut [PairKey],
    impacts: &[Impact<T>],
    factor: T,
    now: T,
) -> usize {
    let mut kept = 0;
    for (place, impact) in impacts.iter().enumerate().take(keys.len()) {
        let (key, touch) = (keys[place], round.manifold(keys[place], now));
        let impulse = impact.change * factor * Split::by_mass(touch.a.mass, touch.b.mass).mass;
        let contact = Contact { impulse, ..touch.contact() };
        let say = ask(round, key, &touch, contact, now);
        if say == Say::Bounce {
            keys[kept] = key;
            kept += 1;
            continue;
        }
        let free = round.balls.read().free(key.b);
        [Some(key.a), free].into_iter().flatten().for_each(|ball| round.arrive(ball, now));
        round.charge(key.a, free);
        if let Say::Leave(velocity) = say {
            round.redirect(key.a, &Body { velocity, ..touch.a }, now);
            round.record(key, &touch, touch.felt(contact, velocity), now);
        }
    }
    kept
}

#[derive(Clone, Copy)]
enum Direction {
    Normal,
    Tangent,
}

/// The numbers of one impact of a group.
#[derive(Clone, Copy)]
struct Impact<T> {
    normal: [T; 2],
    shares: [T; 2],
    /// The change of relative velocity that it would have alone, and the one that it gets.
    wanted: T,
    change: T,
}

impl<T: Scalar> Impact<T> {
    const BLANK: Self =
        Self { normal: [T::ZERO; 2], shares: [T::ZERO; 2], wanted: T::ZERO, change: T::ZERO };

    fn row(&self) -> Row<T> {
        let Self { normal, shares, .. } = *self;
        Row { normal, shares, turning: shares, separation: T::ZERO, impulse: [T::ZERO; 2] }
    }

    /// Adds a change of relative velocity to the sums of its balls.
    fn act(&self, key: PairKey, sums: &mut Sums<'_, T>, direction: Direction, change: T) {
        let [mut a, mut b] = both(key, |ball| sums.get(ball));
        match direction {
            Direction::Normal => self.row().press(&mut a, &mut b, change),
            Direction::Tangent => self.row().rub(&mut a, &mut b, change),
        }
        key.balls().zip([a, b]).for_each(|(ball, sum)| sums.set(ball, sum));
    }

    /// What all the impacts together do to its relative velocity.
    fn got(&self, key: PairKey, sums: &Sums<'_, T>, direction: Direction) -> T {
        let [a, b] = both(key, |ball| sums.get(ball));
        match direction {
            Direction::Normal => self.row().parting(&a, &b),
            Direction::Tangent => -self.row().slip(&a, &b),
        }
    }
}

/// A value for each side, which is zero for a wall.
fn both<X: Default>(key: PairKey, of: impl Fn(BallIx) -> X) -> [X; 2] {
    [of(key.a), key.b.as_ball().map(&of).unwrap_or_default()]
}

struct Group<'a, 's, T> {
    keys: &'a [PairKey],
    /// One for each key. They are borrowed: moved in, they would take their stack twice.
    impacts: &'a mut [Impact<T>],
    sums: &'a mut Sums<'s, T>,
}

impl<T: Scalar> Group<'_, '_, T> {
    /// Finds each impact's change along its normal, and the factor that all are to be scaled by.
    fn find_rebounds(&mut self, scene: &Scene<'_, T>, now: T) -> Option<T> {
        let (keys, mut restitution) = (self.keys, T::ONE);
        let balls = || keys.iter().flat_map(|key| key.balls());
        for (&key, impact) in keys.iter().zip(&mut *self.impacts) {
            let touch = scene.manifold(key, now);
            let split = Split::by_mass(touch.a.mass, touch.b.mass);
            let own = touch.a.material.against(touch.b.material).restitution;
            (impact.normal, impact.shares) = (touch.line.normal.to_array(), [split.a, split.b]);
            impact.wanted = touch.rebound(touch.approach());
            restitution = restitution.at_most(own);
            key.balls().for_each(|ball| self.sums.clear(ball));
        }
        // Mass splitting: an impact may move a ball only by its share among that ball's impacts.
        balls().for_each(|ball| self.sums.count_impact(ball));
        for _ in 0..PASSES {
            balls().for_each(|ball| self.sums.note(ball));
            for (&key, impact) in keys.iter().zip(&mut *self.impacts) {
                let ([a, b], counts) = (
                    both(key, |ball| self.sums.noted(ball)),
                    both(key, |ball| self.sums.impacts(ball)),
                );
                let crowding = impact.shares[0] * counts[0] + impact.shares[1] * counts[1];
                let lack = impact.wanted - impact.row().parting(&a, &b);
                let more = (lack / crowding).at_least(-impact.change);
                impact.change += more;
                impact.act(key, self.sums, Direction::Normal, more);
            }
        }

        // Exact energy is not enough for dead balls: a pair that got more than it wanted would part.
        let factor = self
            .factor(scene, Direction::Normal)
            .filter(|&factor| factor < T::of(LARGEST_FACTOR))?;
        let pushing = keys.iter().zip(&*self.impacts).filter(|(_, impact)| impact.change > T::ZERO);
        let gentlest = pushing.fold(factor, |gentlest, (&key, impact)| {
            let got = impact.got(key, self.sums, Direction::Normal);
            if got * gentlest > impact.wanted { impact.wanted / got } else { gentlest }
        });
        Some(factor - (factor - gentlest) * (T::ONE - restitution))
    }

    /// The same along the tangents, once the rebounds have been applied.
    fn find_friction(&mut self, scene: &Scene<'_, T>, now: T) -> T {
        for (&key, impact) in self.keys.iter().zip(&mut *self.impacts) {
            let touch = scene.manifold(key, now);
            let grip = touch.a.material.against(touch.b.material).friction * impact.change;
            impact.wanted = slip(&touch.a, &touch.b, &touch.line);
            impact.change = friction(&touch.a, &touch.b, &touch.line, grip);
            impact.act(key, self.sums, Direction::Tangent, impact.change);
        }
        self.factor(scene, Direction::Tangent).unwrap_or(T::ZERO).at_most(T::ONE)
    }

    /// The factor on every change at which the impacts get, weighted by impulse, what they want.
    fn factor(&self, scene: &Scene<'_, T>, direction: Direction) -> Option<T> {
        let all = || self.keys.iter().zip(&*self.impacts);
        let mass = |(key, impact): (&PairKey, &Impact<T>)| {
            scene.balls[key.a].body().mass * impact.shares[0]
        };
        let heaviest = all().map(mass).fold(T::ZERO, T::at_least);
        let (mut wanted, mut got) = (T::ZERO, T::ZERO);
        for (key, impact) in all() {
            let weight = mass((key, impact)) / heaviest * impact.change;
            wanted += weight * impact.wanted;
            got += weight * impact.got(*key, self.sums, direction);
        }
        (got > T::ZERO).then(|| wanted / got).filter(|factor| factor.is_finite())
    }

    /// Gives each ball `factor` times its sum, and clears that.
    fn apply(&mut self, round: &mut Round<'_, T>, factor: T, now: T) {
        for ball in self.keys.iter().flat_map(|key| key.balls()) {
            let ([x, y, rim], old) = (self.sums.get(ball), *round.balls[ball].body());
            self.sums.clear(ball);
            if !old.is_driven() {
                let velocity = old.velocity + Vec2::new(x, y) * factor;
                round.redirect(
                    ball,
                    &Body { velocity, spin: old.spin + rim * factor / old.radius, ..old },
                    now,
                );
            }
        }
    }
}
