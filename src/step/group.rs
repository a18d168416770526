//! Simultaneous impacts that share balls. One at a time, their outcome would be lopsided.
//!
//! Each gets the impulse it would have alone, and all are scaled by the one factor that gives the
//! group the energy that its restitutions call for.

use super::Step;
use super::schedule::path_box;
use super::site::Site;
use crate::impulse::{Split, friction, rub, slip};
use crate::state::{Flags, Other, Role};
use crate::{Body, Contact, Scalar, Vec2};

/// The most impacts in a group; the rest follow in the next round. They are kept on the stack.
const LARGEST_GROUP: usize = 64;
/// A factor above this means that the impulses all but cancel, as in a vice.
const LARGEST_FACTOR: f64 = 64.0;

#[derive(Clone, Copy)]
struct Link<T> {
    a: u32,
    b: Other,
    /// The change of relative velocity along the normal, and then along the tangent.
    change: T,
}

struct Group<T> {
    links: [Link<T>; LARGEST_GROUP],
    count: usize,
}

impl<T: Scalar> Step<'_, T> {
    /// Handles the impact of `a` and `b` with all that are tied to it. False if there are none.
    #[inline(never)]
    pub(super) fn impact_group(&mut self, a: u32, b: Other, now: T) -> bool {
        let mut group = Group { links: [Link { a, b, change: T::ZERO }; LARGEST_GROUP], count: 1 };
        if !self.is_plain(a, b, now) {
            return false;
        }
        self.gather(&mut group, now);
        let links = &mut group.links[..group.count];
        if links.len() == 1 {
            return false;
        }
        for link in links.iter_mut() {
            let site = self.oracle().site(link.a, link.b, now);
            link.change =
                site.approach() * (T::ONE + site.a.material.against(site.b.material).restitution);
        }
        let Some(factor) = self
            .factor(links, now, Direction::Normal)
            .filter(|&factor| factor < T::of(LARGEST_FACTOR))
        else {
            return false;
        };

        for link in links.iter_mut() {
            link.change *= factor;
            let (site, free) =
                (self.oracle().site(link.a, link.b, now), self.oracle().free_ball(link.b));
            for ball in [Some(link.a), free].into_iter().flatten() {
                self.arrive(ball, now);
            }
            let impulse = link.change * Split::by_mass(site.a.mass, site.b.mass).mass;
            self.remember(link.a, link.b, &site, Contact { impulse, ..site.contact() }, now);
        }
        self.apply(links, now, Direction::Normal, T::ONE);

        for link in links.iter_mut() {
            let site = self.oracle().site(link.a, link.b, now);
            let grip = site.a.material.against(site.b.material).friction * link.change;
            link.change = friction(&site.a, &site.b, &site.line, grip);
        }
        if let Some(factor) = self.factor(links, now, Direction::Tangent) {
            self.apply(links, now, Direction::Tangent, factor.at_most(T::ONE));
        }
        for link in links.iter() {
            self.charge(link.a, self.oracle().free_ball(link.b), now);
        }
        true
    }

    /// Whether an impact is an ordinary approach, with nothing about it that needs its own handling.
    fn is_plain(&self, a: u32, b: Other, now: T) -> bool {
        let (oracle, site) = (self.oracle(), self.oracle().site(a, b, now));
        let squeezed = oracle.view.balls[a as usize].flags.squeezes() > 0;
        site.may_rest()
            && site.approach() > site.speed_noise()
            && site.line.gap
                <= site.radius * T::of(super::classify::NEAR) + site.noise * T::of(16.0)
            && !oracle.flags_of(a, b).has(Flags::STRUCK | Flags::FROZEN | Flags::HELD)
            && !(squeezed && site.b.is_driven())
    }

    /// Adds the impacts that are due now for each ball of the group, in an order that no cache decides.
    fn gather(&self, group: &mut Group<T>, now: T) {
        let (oracle, end) = (self.oracle(), self.part.dt);
        let mut next = 0;
        while next < 2 * group.count {
            let link = group.links[next / 2];
            let member = if next % 2 == 0 { Some(link.a) } else { oracle.free_ball(link.b) };
            let seen = |ball: u32| {
                group.links[..next / 2]
                    .iter()
                    .any(|link| link.a == ball || link.b == Other::ball(ball))
            };
            let member = member.filter(|&ball| !seen(ball));
            next += 1;
            let Some(ball) = member else { continue };

            let known = group.count;
            let mut consider = |other: Other| {
                let (a, b) =
                    other.as_ball().map_or((ball, other), |other| oracle.view.ordered(ball, other));
                let due = |time: T| oracle.is_simultaneous(a, b, time, now);
                let new = !group.links[..known].iter().any(|link| (link.a, link.b) == (a, b));
                if new && oracle.impact_time(a, b, now).is_some_and(due) && self.is_plain(a, b, now)
                {
                    let place = known
                        + group.links[known..group.count]
                            .iter()
                            .filter(|link| (link.a, link.b) < (a, b))
                            .count();
                    if place < LARGEST_GROUP {
                        group.count = LARGEST_GROUP.min(group.count + 1);
                        group.links.copy_within(place..group.count - 1, place + 1);
                        group.links[place] = Link { a, b, change: T::ZERO };
                    }
                }
            };
            let path = &oracle.view.balls[ball as usize];
            oracle.view.balls_near(path.bounds(end), &mut |other| {
                if other != ball {
                    consider(Other::ball(other));
                }
            });
            oracle.view.pieces_near(&path_box(path, end), &mut |piece| {
                if oracle.view.fixture_of(piece).role == Role::Wall {
                    consider(Other::piece(piece));
                }
            });
        }
        self.drop_seam_twins(group, now);
    }

    /// A ball that lands on a seam meets two pieces at one point, which is one impact.
    fn drop_seam_twins(&self, group: &mut Group<T>, now: T) {
        let mut kept = 0;
        for index in 0..group.count {
            let link = group.links[index];
            let normal = |link: &Link<T>| self.oracle().site(link.a, link.b, now).line.normal;
            let twin = |other: &Link<T>| {
                other.a == link.a
                    && other.b.as_piece().is_some()
                    && (normal(other) - normal(&link)).taxicab() < T::of(0.01)
            };
            if link.b.as_ball().is_some() || !group.links[..kept].iter().any(twin) {
                group.links[kept] = link;
                kept += 1;
            }
        }
        group.count = kept;
    }

    /// Sums in the balls' nodes what all the links' changes would do to them, and gives the factor
    /// by which each change has to be scaled for the links to get, on the whole, what they ask for.
    fn factor(&mut self, links: &[Link<T>], now: T, direction: Direction) -> Option<T> {
        let mut heaviest = T::ZERO;
        for link in links {
            for ball in [Some(link.a), link.b.as_ball()].into_iter().flatten() {
                self.state.nodes[ball as usize].motion = [T::ZERO; 3];
            }
        }
        for link in links {
            let (mut site, split) = self.changes_so_far(link, now);
            heaviest = heaviest.at_least(split.mass);
            direction.push(&mut site, &split, link.change);
            for (ball, body) in [(Some(link.a), site.a), (link.b.as_ball(), site.b)] {
                if let Some(ball) = ball {
                    self.state.nodes[ball as usize].motion =
                        [body.velocity.x, body.velocity.y, body.spin];
                }
            }
        }
        let (mut asked, mut given) = (T::ZERO, T::ZERO);
        for link in links {
            let (changes, split) = self.changes_so_far(link, now);
            let weight = split.mass / heaviest * link.change;
            let (wanted, got) = match direction {
                Direction::Normal => (link.change, -changes.approach()),
                Direction::Tangent => {
                    let site = self.oracle().site(link.a, link.b, now);
                    (
                        slip(&site.a, &site.b, &site.line),
                        -slip(&changes.a, &changes.b, &changes.line),
                    )
                }
            };
            asked += weight * wanted;
            given += weight * got;
        }
        (given > T::ZERO).then(|| asked / given).filter(|factor| factor.is_finite())
    }

    /// A link's site, with the changes summed in the nodes in place of the balls' motion.
    fn changes_so_far(&self, link: &Link<T>, now: T) -> (Site<T>, Split<T>) {
        let mut site = self.oracle().site(link.a, link.b, now);
        for (ball, body) in [(Some(link.a), &mut site.a), (link.b.as_ball(), &mut site.b)] {
            let [x, y, spin] =
                ball.map_or([T::ZERO; 3], |ball| self.state.nodes[ball as usize].motion);
            (body.velocity, body.spin) = (Vec2::new(x, y), spin);
        }
        (site, Split::by_mass(site.a.mass, site.b.mass))
    }

    fn apply(&mut self, links: &[Link<T>], now: T, direction: Direction, factor: T) {
        for link in links {
            let mut site = self.oracle().site(link.a, link.b, now);
            let (split, change) = (Split::by_mass(site.a.mass, site.b.mass), link.change * factor);
            direction.push(&mut site, &split, change);
            let balls: [(Option<u32>, Body<T>); 2] =
                [(Some(link.a), site.a), (self.oracle().free_ball(link.b), site.b)];
            for (ball, body) in balls {
                if let Some(ball) = ball {
                    self.redirect(ball, &body, now);
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Normal,
    Tangent,
}

impl Direction {
    fn push<T: Scalar>(self, site: &mut Site<T>, split: &Split<T>, change: T) {
        match self {
            Self::Normal => {
                split.part(&mut site.a.velocity, &mut site.b.velocity, site.line.normal * change)
            }
            Self::Tangent => rub(&mut site.a, &mut site.b, split, &site.line, change),
        }
    }
}
