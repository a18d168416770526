//! Simultaneous impacts that share balls. One at a time, their outcome would be lopsided.
//!
//! Their impulses are found together, so that each pair parts as its restitution asks. The search
//! treats all alike and stops early; one factor on all the impulses then makes the energy exact.

use super::Step;
use super::row::Row;
use crate::impulse::{Split, friction, slip};
use crate::state::{Node, Other};
use crate::{Body, Contact, Scalar, Vec2};

/// The most impacts in a group; the rest follow in the next round. They are kept on the stack.
pub(super) const LARGEST_GROUP: usize = 64;
/// Passes of the search. Fewer sends too much of a break down the middle of the rack.
const PASSES: u32 = 16;
/// A factor above this means that the impulses all but cancel, as in a vice.
const LARGEST_FACTOR: f64 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct Link<T> {
    pub a: u32,
    pub b: Other,
    normal: [T; 2],
    shares: [T; 2],
    /// The change of relative velocity that it would have alone, and the one that it gets.
    wanted: T,
    change: T,
}

impl<T: Scalar> Link<T> {
    pub fn new(a: u32, b: Other) -> Self {
        Self { a, b, normal: [T::ZERO; 2], shares: [T::ZERO; 2], wanted: T::ZERO, change: T::ZERO }
    }

    fn row(&self) -> Row<T> {
        Row { normal: self.normal, shares: self.shares, separation: T::ZERO, impulse: [T::ZERO; 2] }
    }

    fn balls(&self) -> impl Iterator<Item = usize> + use<T> {
        core::iter::once(self.a).chain(self.b.as_ball()).map(|ball| ball as usize)
    }

    fn nodes(&self, nodes: &[Node<T>]) -> [Node<T>; 2] {
        [nodes[self.a as usize], self.b.as_ball().map_or(Node::BLANK, |b| nodes[b as usize])]
    }

    fn act(&self, nodes: &mut [Node<T>], direction: Direction, change: T) {
        let [mut a, mut b] = self.nodes(nodes).map(|node| node.motion());
        match direction {
            Direction::Normal => self.row().press(&mut a, &mut b, change),
            Direction::Tangent => self.row().rub(&mut a, &mut b, change),
        }
        self.balls().zip([a, b]).for_each(|(ball, motion)| nodes[ball].set_motion(motion));
    }
}

/// The links are borrowed: moved in, they would take their stack twice.
pub(super) struct Group<'a, T> {
    pub links: &'a mut [Link<T>; LARGEST_GROUP],
    pub count: usize,
}

#[derive(Clone, Copy)]
enum Direction {
    Normal,
    Tangent,
}

// The balls' nodes hold the sum of what the links do to them.
impl<T: Scalar> Step<'_, T> {
    /// Handles the impact of `a` and `b` with all that are tied to it. False if there are none.
    #[inline(never)]
    pub(super) fn impact_group(&mut self, a: u32, b: Other, now: T) -> bool {
        if !self.is_plain(a, b, now) {
            return false;
        }
        let mut group = Group { links: &mut [Link::new(a, b); LARGEST_GROUP], count: 1 };
        self.gather(&mut group, now);
        let links = &mut group.links[..group.count];
        let Some(factor) = (links.len() > 1).then(|| self.find_rebounds(links, now)).flatten()
        else {
            return false;
        };

        for link in links.iter_mut() {
            link.change *= factor;
            let (site, free) =
                (self.oracle().site(link.a, link.b, now), self.oracle().free_ball(link.b));
            [Some(link.a), free].into_iter().flatten().for_each(|ball| self.arrive(ball, now));
            let impulse = link.change * Split::by_mass(site.a.mass, site.b.mass).mass;
            self.remember(link.a, link.b, &site, Contact { impulse, ..site.contact() }, now);
        }
        self.apply_sums(links, factor, now);

        for link in links.iter_mut() {
            let site = self.oracle().site(link.a, link.b, now);
            let grip = site.a.material.against(site.b.material).friction * link.change;
            link.wanted = slip(&site.a, &site.b, &site.line);
            link.change = friction(&site.a, &site.b, &site.line, grip);
            link.act(self.state.nodes, Direction::Tangent, link.change);
        }
        let factor = self.factor(links, Direction::Tangent).unwrap_or(T::ZERO);
        self.apply_sums(links, factor.at_most(T::ONE), now);
        for link in links.iter() {
            self.charge(link.a, self.oracle().free_ball(link.b), now);
        }
        true
    }

    /// Finds each link's change along its normal, and the factor that all are to be scaled by.
    fn find_rebounds(&mut self, links: &mut [Link<T>], now: T) -> Option<T> {
        let mut restitution = T::ONE;
        for link in links.iter_mut() {
            let site = self.oracle().site(link.a, link.b, now);
            let split = Split::by_mass(site.a.mass, site.b.mass);
            let own = site.a.material.against(site.b.material).restitution;
            (link.normal, link.shares) = (site.line.normal.to_array(), [split.a, split.b]);
            link.wanted = site.approach() * (T::ONE + own);
            restitution = restitution.at_most(own);
            link.balls().for_each(|ball| self.state.nodes[ball] = Node::BLANK);
        }
        // A link may move a ball only by its share among that ball's links, which `shift.x` counts.
        let nodes = &mut *self.state.nodes;
        links
            .iter()
            .flat_map(Link::balls)
            .for_each(|ball| nodes[ball].set_shift(nodes[ball].shift() + Vec2::X));
        for _ in 0..PASSES {
            links
                .iter()
                .flat_map(Link::balls)
                .for_each(|ball| nodes[ball].set_before(nodes[ball].motion()));
            for link in links.iter_mut() {
                let [a, b] = link.nodes(nodes);
                let crowding = link.shares[0] * a.shift().x + link.shares[1] * b.shift().x;
                let lack = link.wanted - link.row().parting(&a.before(), &b.before());
                let more = (lack / crowding).at_least(-link.change);
                link.change += more;
                link.act(nodes, Direction::Normal, more);
            }
        }

        // Exact energy is not enough for dead balls: a link that got more than it wanted would part.
        let factor = self
            .factor(links, Direction::Normal)
            .filter(|&factor| factor < T::of(LARGEST_FACTOR))?;
        let gentlest =
            links.iter().filter(|link| link.change > T::ZERO).fold(factor, |gentlest, link| {
                let got = self.got(link, Direction::Normal);
                if got * gentlest > link.wanted { link.wanted / got } else { gentlest }
            });
        Some(factor - (factor - gentlest) * (T::ONE - restitution))
    }

    /// What all the links together do to one link's relative velocity.
    fn got(&self, link: &Link<T>, direction: Direction) -> T {
        let [a, b] = link.nodes(self.state.nodes).map(|node| node.motion());
        match direction {
            Direction::Normal => link.row().parting(&a, &b),
            Direction::Tangent => -link.row().slip(&a, &b),
        }
    }

    /// The factor on every change at which the links get, weighted by impulse, what they want.
    fn factor(&self, links: &[Link<T>], direction: Direction) -> Option<T> {
        let mass = |link: &Link<T>| self.state.balls[link.a as usize].body.mass * link.shares[0];
        let heaviest = links.iter().map(mass).fold(T::ZERO, T::at_least);
        let (mut wanted, mut got) = (T::ZERO, T::ZERO);
        for link in links {
            let weight = mass(link) / heaviest * link.change;
            wanted += weight * link.wanted;
            got += weight * self.got(link, direction);
        }
        (got > T::ZERO).then(|| wanted / got).filter(|factor| factor.is_finite())
    }

    /// Gives each ball `factor` times the sum in its node, and clears that.
    fn apply_sums(&mut self, links: &[Link<T>], factor: T, now: T) {
        for ball in links.iter().flat_map(Link::balls) {
            let [x, y, rim] = core::mem::replace(&mut self.state.nodes[ball], Node::BLANK).motion();
            let old = self.state.balls[ball].body;
            if !old.is_driven() {
                let velocity = old.velocity + Vec2::new(x, y) * factor;
                let new = Body { velocity, spin: old.spin + rim * factor / old.radius, ..old };
                self.redirect(ball as u32, &new, now);
            }
        }
    }
}
