//! A *spatial hash* of balls by their centres, which takes one in or out in constant time.
//!
//! Balls of like size share a level, and those in one bucket of a level are a doubly linked *chain*.

use alloc::vec::Vec;

use crate::geometry::{Disc, noise};
use crate::state::{BallIx, Balls, clone_by_field, extend};
use crate::{Scalar, Vec2};

/// A level takes radii up to this many times larger or smaller than its first. More crowds its cells; less makes
/// more levels to search.
const SPREAD: f64 = 1.75;
/// A cell's side, in that first radius. Smaller has a search read more chains, and larger makes them longer.
const CELL_RADII: f64 = 4.0;
/// A level's buckets grow by this factor when it has a ball for each. Less files every ball anew more often.
const GROWTH: usize = 4;
/// How far round the buckets each row of cells starts from the last: the golden ratio of 2³², which spreads them.
const ROW_TURN: u32 = 0x9e37_79b9;

/// A ball, or the end of a chain, in half the room of an `Option`.
#[derive(Clone, Copy, Debug)]
struct Link(u32);

impl Link {
    const END: Self = Self(u32::MAX);

    #[inline]
    fn ball(self) -> Option<BallIx> {
        (self.0 != Self::END.0).then_some(BallIx::new(self.0))
    }

    /// Leads to `ball` instead, and gives what it was.
    #[inline]
    fn replace(&mut self, ball: BallIx) -> Self {
        core::mem::replace(self, Self(ball.number()))
    }
}

/// What leads to a ball in its chain.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Before {
    /// It is in no chain.
    Nothing,
    Bucket {
        level: u16,
        bucket: u32,
    },
    Ball {
        level: u16,
        ball: BallIx,
    },
}

#[derive(Clone, Copy, Debug)]
struct Node {
    before: Before,
    next: Link,
}

impl Node {
    const LOOSE: Self = Self { before: Before::Nothing, next: Link::END };
}

#[derive(Debug)]
struct Level<T> {
    /// The first ball of each bucket. There are none, or a power of two.
    firsts: Vec<Link>,
    count: usize,
    first_radius: T,
    largest_radius: T,
    cells_per_length: T,
}

impl<T: Clone> Clone for Level<T> {
    clone_by_field!(firsts count first_radius largest_radius cells_per_length);
}

#[derive(Debug)]
pub(super) struct Chains<T> {
    /// One for each ball's slot, or none until they are needed.
    nodes: Vec<Node>,
    /// An empty level waits to be used again, for any size.
    levels: Vec<Level<T>>,
}

impl<T> Chains<T> {
    pub const EMPTY: Self = Self { nodes: Vec::new(), levels: Vec::new() };

    #[inline]
    pub fn has(&self, ball: BallIx) -> bool {
        self.nodes.get(ball.slot()).is_some_and(|node| node.before != Before::Nothing)
    }

    /// Takes every ball out, in no fixed order.
    pub fn drain(&mut self, mut visit: impl FnMut(BallIx)) {
        for level in &mut self.levels {
            for mut next in level.firsts.drain(..) {
                while let Some(ball) = next.ball() {
                    next = core::mem::replace(&mut self.nodes[ball.slot()], Node::LOOSE).next;
                    visit(ball);
                }
            }
            level.count = 0;
        }
    }
}

impl<T: Clone> Clone for Chains<T> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), levels: self.levels.clone() }
    }
}

impl<T: Clone> Chains<T> {
    /// Makes empty chains a copy of `source`, unless that would allocate.
    pub fn try_copy(&mut self, source: &Self) -> bool {
        let has_room =
            |(own, other): (&Level<T>, &Level<T>)| own.firsts.capacity() >= other.firsts.len();
        let fits = self.nodes.capacity() >= source.nodes.len()
            && self.levels.len() >= source.levels.len()
            && self.levels.iter().zip(&source.levels).all(has_room);
        if fits {
            self.nodes.clone_from(&source.nodes);
            self.levels
                .iter_mut()
                .zip(&source.levels)
                .for_each(|(own, other)| own.clone_from(other));
        }
        fits
    }
}

impl<T: Scalar> Chains<T> {
    /// Files a ball where it is now, and nowhere else. False if memory ran out.
    #[inline]
    pub fn file(&mut self, balls: Balls<'_, T>, ball: BallIx) -> bool {
        if self.nodes.len() <= ball.slot()
            && !extend(&mut self.nodes, balls.capacity(), Node::LOOSE)
        {
            return false;
        }
        self.unlink(ball);
        let radius = balls[ball].body().radius;
        let found = self.levels.iter().position(|level| level.takes(radius));
        let Some(number) = found.or_else(|| self.open_level(radius)) else { return false };
        let (level, nodes) = (&mut self.levels[number], &mut *self.nodes);
        let has_room = level.count < level.firsts.len() || level.grow(number as u16, nodes, balls);
        if has_room {
            level.largest_radius = level.largest_radius.at_least(radius);
            level.link(number as u16, nodes, ball, balls[ball].body().position);
        }
        has_room
    }

    #[inline]
    fn unlink(&mut self, ball: BallIx) {
        let Node { before, next } = core::mem::replace(&mut self.nodes[ball.slot()], Node::LOOSE);
        let (level, link) = match before {
            Before::Nothing => return,
            Before::Ball { level, ball } => (level, &mut self.nodes[ball.slot()].next),
            Before::Bucket { level, bucket } => {
                (level, &mut self.levels[usize::from(level)].firsts[bucket as usize])
            }
        };
        *link = next;
        self.levels[usize::from(level)].count -= 1;
        next.ball().into_iter().for_each(|next| self.nodes[next.slot()].before = before);
    }

    #[cold]
    fn open_level(&mut self, radius: T) -> Option<usize> {
        let cells_per_length = T::ONE / (radius * T::of(CELL_RADII));
        let (first_radius, largest_radius) = (radius, radius);
        let new =
            |firsts| Level { firsts, count: 0, first_radius, largest_radius, cells_per_length };
        if let Some(number) = self.levels.iter().position(|level| level.count == 0) {
            self.levels[number] = new(core::mem::take(&mut self.levels[number].firsts));
            return Some(number);
        }
        self.levels.try_reserve(1).ok()?;
        self.levels.push(new(Vec::new()));
        Some(self.levels.len() - 1)
    }

    /// Visits, once each, the live balls that touch `disc` to within rounding.
    pub fn search(&self, balls: Balls<'_, T>, disc: Disc<T>, visit: &mut dyn FnMut(BallIx)) {
        for level in self.levels.iter().filter(|level| level.count > 0) {
            let margin = noise(disc.centre, disc.radius + level.largest_radius) * T::of(4.0);
            let disc = Disc { radius: disc.radius + margin + T::underflow(), ..disc };
            let mut search_chain = |mut next: Link, cell: Option<[u32; 2]>| {
                while let Some(ball) = next.ball() {
                    let body = balls[ball].body();
                    // Two cells of one search may share a bucket.
                    if Disc::of(body).touches(disc)
                        && cell.is_none_or(|cell| cell == level.cell(body.position))
                        && balls[ball].is_alive()
                    {
                        visit(ball);
                    }
                    next = self.nodes[ball.slot()].next;
                }
            };
            let Some(([left, top], [columns, rows])) = level.cells_near(disc) else {
                level.firsts.iter().for_each(|&first| search_chain(first, None));
                continue;
            };
            for y in (0..rows).map(|row| top.wrapping_add(row)) {
                for x in (0..columns).map(|column| left.wrapping_add(column)) {
                    search_chain(level.firsts[level.bucket([x, y])], Some([x, y]));
                }
            }
        }
    }

    pub fn validate(&self, balls: Balls<'_, T>) {
        for (number, level) in (0..).zip(&self.levels) {
            let mut count = 0;
            for (bucket, &first) in (0..).zip(&level.firsts) {
                let mut before = Before::Bucket { level: number, bucket };
                for ball in
                    core::iter::successors(first.ball(), |ball| self.nodes[ball.slot()].next.ball())
                {
                    assert_eq!(self.nodes[ball.slot()].before, before, "a chain is broken");
                    (before, count) = (Before::Ball { level: number, ball }, count + 1);
                    let Disc { centre, radius } = Disc::of(balls[ball].body());
                    let is_here = level.bucket(level.cell(centre)) == bucket as usize
                        && radius <= level.largest_radius;
                    assert!(is_here || !balls[ball].is_alive(), "a ball is in the wrong chain");
                }
            }
            assert_eq!(count, level.count, "a level's count is wrong");
        }
        let linked = self.nodes.iter().filter(|node| node.before != Before::Nothing).count();
        assert_eq!(linked, self.levels.iter().map(|level| level.count).sum(), "a chain is lost");
    }
}

impl<T: Scalar> Level<T> {
    #[inline]
    fn takes(&self, radius: T) -> bool {
        let (first, spread) = (self.first_radius, T::of(SPREAD));
        self.count > 0 && radius <= first * spread && first <= radius * spread
    }

    #[inline]
    fn cell(&self, place: Vec2<T>) -> [u32; 2] {
        let scaled = place * self.cells_per_length;
        [scaled.x.interval(), scaled.y.interval()]
    }

    #[inline]
    fn bucket(&self, [x, y]: [u32; 2]) -> usize {
        let row = (u64::from(y.wrapping_mul(ROW_TURN)) * self.firsts.len() as u64) >> 32;
        (row as u32).wrapping_add(x) as usize & (self.firsts.len() - 1)
    }

    /// The first of the cells that may hold a ball which touches `disc`, and how many there are each way. `None` if
    /// it is quicker to read every bucket.
    #[inline]
    fn cells_near(&self, disc: Disc<T>) -> Option<([u32; 2], [u32; 2])> {
        let reach = disc.radius + self.largest_radius;
        // Far outside the range, the number of a cell wraps or overflows.
        let limit = T::WORLD_RANGE.1 * T::of(4.0);
        let span = (reach * self.cells_per_length).to_count().saturating_add(1);
        if !(disc.centre.taxicab() + reach < limit && span < 1 << 15) {
            return None;
        }
        let [low, high] = [-reach, reach].map(|way| self.cell(disc.centre + Vec2::splat(way)));
        let counts = [0, 1].map(|axis| high[axis].wrapping_sub(low[axis]).saturating_add(1));
        (u64::from(counts[0]) * u64::from(counts[1]) < self.firsts.len() as u64)
            .then_some((low, counts))
    }

    #[inline]
    fn link(&mut self, level: u16, nodes: &mut [Node], ball: BallIx, centre: Vec2<T>) {
        let bucket = self.bucket(self.cell(centre));
        let next = self.firsts[bucket].replace(ball);
        nodes[ball.slot()] = Node { before: Before::Bucket { level, bucket: bucket as u32 }, next };
        next.ball()
            .into_iter()
            .for_each(|next| nodes[next.slot()].before = Before::Ball { level, ball });
        self.count += 1;
    }

    /// Files its live balls again, in more buckets. False if memory ran out.
    #[cold]
    fn grow(&mut self, level: u16, nodes: &mut [Node], balls: Balls<'_, T>) -> bool {
        let (old, mut all) = (self.firsts.len(), Link::END);
        if !extend(&mut self.firsts, (old * GROWTH).max(1), Link::END) {
            return false;
        }
        for first in &mut self.firsts[..old] {
            while let Some(ball) = first.ball() {
                *first = core::mem::replace(&mut nodes[ball.slot()].next, all.replace(ball));
            }
        }
        self.count = 0;
        while let Some(ball) = all.ball() {
            all = core::mem::replace(&mut nodes[ball.slot()], Node::LOOSE).next;
            if balls[ball].is_alive() {
                self.link(level, nodes, ball, balls[ball].body().position);
            }
        }
        true
    }
}
