//! Kept lists of near pairs, which are known as *Verlet lists*: a list of *links* between two balls, and the same
//! by ball.

use alloc::vec::Vec;

use crate::state::{BallIx, PairIx, clone_by_field, extend};

/// Past this many links for each ball, as in a heap that overlaps, none are kept.
const MOST_LINKS: usize = 5;
/// A refill leaves room for one more link for this many balls. With less room, the next refill comes too soon.
const BALLS_FOR_A_SPARE_LINK: usize = 8;
/// When the lists grow, they get this many times that room, so that a steady scene allocates once.
const GROWTH: usize = 3;
/// A small scene is less steady, so it gains room for a link a ball, up to this many.
const SMALL_SCENE: usize = 1024;
/// Hints are kept once one link in this many may have a pair. Before that they take longer than they save.
const LINKS_FOR_A_HINT: usize = 16;
/// In the start of a ball's neighbours: it has gained links since they were sorted.
const INCOMPLETE: u32 = 1 << 31;

#[derive(Debug)]
pub(super) struct LinkTable {
    /// The first `count` are in use, each with its lower ball first. Some may come twice.
    links: Vec<[BallIx; 2]>,
    count: usize,
    /// Where each link's pair was last found, if it has one.
    hints: Vec<Option<PairIx>>,
    /// Where each ball's run of `neighbours` starts, and where the last ends.
    starts: Vec<u32>,
    neighbours: Vec<BallIx>,
}

impl Clone for LinkTable {
    clone_by_field!(links count hints starts neighbours);
}

/// Every two balls whose paths may touch, and some more.
pub(crate) struct Links<'a> {
    pub balls: &'a [[BallIx; 2]],
    /// For the user to keep a guess at each link's pair in. Empty if few links have one.
    pub hints: &'a mut [Option<PairIx>],
}

/// Takes the links that a search finds. Those that it has no room for it only counts.
pub(super) struct Found<'a> {
    links: &'a mut [[BallIx; 2]],
    count: usize,
}

impl Found<'_> {
    #[inline(always)]
    pub fn push(&mut self, a: BallIx, b: BallIx) {
        if let Some(link) = self.links.get_mut(self.count) {
            *link = if a < b { [a, b] } else { [b, a] };
        }
        self.count += 1;
    }
}

impl LinkTable {
    pub const EMPTY: Self = Self {
        links: Vec::new(),
        count: 0,
        hints: Vec::new(),
        starts: Vec::new(),
        neighbours: Vec::new(),
    };

    pub fn links(&mut self, pairs: usize) -> Links<'_> {
        let hinted = pairs * LINKS_FOR_A_HINT > self.count
            && extend(&mut self.hints, self.links.len(), None);
        let hints = &mut self.hints[..if hinted { self.count } else { 0 }];
        Links { balls: &self.links[..self.count], hints }
    }

    /// All the balls that one is linked to, unless it has gained some lately.
    #[inline(always)]
    pub fn neighbours(&self, ball: BallIx) -> Option<&[BallIx]> {
        let &[start, end] = self.starts.get(ball.slot()..)?.first_chunk()?;
        self.neighbours.get(start as usize..(end & !INCOMPLETE) as usize)
    }

    /// Starts afresh for so many slots. `find` pushes all the links. False if there is no room for them.
    #[inline(always)]
    pub fn refill(&mut self, slots: usize, find: impl Fn(&mut Found<'_>)) -> bool {
        self.starts.clear();
        loop {
            let mut found = Found { links: &mut self.links, count: 0 };
            find(&mut found);
            self.count = found.count;
            let spare = slots / BALLS_FOR_A_SPARE_LINK + 1;
            let wanted = self.count + (GROWTH * spare).max(slots.min(SMALL_SCENE));
            if self.count + spare <= self.links.len() {
                return extend(&mut self.starts, slots + 1, 0) && self.sort_by_ball(spare);
            } else if self.count > slots * MOST_LINKS
                || !extend(&mut self.links, wanted, [BallIx::new(0); 2])
            {
                return false;
            }
        }
    }

    /// Links two balls after a refill, unless they were linked in that. False if there is no room.
    #[inline]
    pub fn add(&mut self, a: BallIx, b: BallIx) -> bool {
        let [start, end] = [0, 1].map(|next| (self.starts[a.slot() + next] & !INCOMPLETE) as usize);
        if self.neighbours[start..end].contains(&b) {
            return true;
        }
        self.starts[a.slot()] |= INCOMPLETE;
        self.starts[b.slot()] |= INCOMPLETE;
        let Some(link) = self.links.get_mut(self.count) else { return false };
        *link = [a.min(b), a.max(b)];
        self.count += 1;
        true
    }

    /// A counting sort. The last `spare` places of the links are not in use.
    #[inline(never)]
    fn sort_by_ball(&mut self, spare: usize) -> bool {
        if !extend(&mut self.neighbours, 2 * (self.links.len() - spare), BallIx::new(0)) {
            return false;
        }
        let (links, starts, neighbours) =
            (&self.links[..self.count], &mut *self.starts, &mut *self.neighbours);
        links.as_flattened().iter().for_each(|ball| starts[ball.slot()] += 1);
        let mut end = 0;
        for start in &mut *starts {
            end += *start;
            *start = end;
        }
        let mut put = |ball: BallIx, other: BallIx| {
            let start = &mut starts[ball.slot()];
            *start -= 1;
            neighbours[*start as usize] = other;
        };
        for &[a, b] in links {
            put(a, b);
            put(b, a);
        }
        true
    }

    /// Panics unless two balls are linked.
    pub fn validate(&self, a: BallIx, b: BallIx) {
        assert!(self.links[..self.count].contains(&[a.min(b), a.max(b)]), "a link is missing");
        assert!(self.neighbours(a).is_none_or(|all| all.contains(&b)), "a neighbour is missing");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refill(table: &mut LinkTable, slots: usize, links: &[[u32; 2]]) -> bool {
        table.refill(slots, |found| {
            links.iter().for_each(|&[a, b]| found.push(BallIx::new(a), BallIx::new(b)));
        })
    }

    fn neighbours(table: &LinkTable, ball: u32) -> Option<Vec<u32>> {
        let mut all: Vec<_> =
            table.neighbours(BallIx::new(ball))?.iter().map(|b| b.number()).collect();
        all.sort_unstable();
        Some(all)
    }

    #[test]
    fn a_ball_has_no_list_of_neighbours_once_it_lacks_one() {
        let mut table = LinkTable::EMPTY;
        assert!(refill(&mut table, 4, &[[2, 0], [0, 1]]));
        assert!(table.add(BallIx::new(1), BallIx::new(0)));
        assert_eq!(neighbours(&table, 0).unwrap(), [1, 2]);
        assert!(table.add(BallIx::new(3), BallIx::new(1)));
        assert_eq!([1, 3].map(|ball| neighbours(&table, ball)), [None, None]);
        assert_eq!(neighbours(&table, 0).unwrap(), [1, 2]);
        assert_eq!(
            table.links(0).balls,
            [[0, 2], [0, 1], [1, 3]].map(|link| link.map(BallIx::new))
        );
    }

    #[test]
    fn balls_that_all_overlap_get_no_links() {
        let all: Vec<_> = (0..20).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        let mut table = LinkTable::EMPTY;
        assert!(!refill(&mut table, 20, &all));
        assert!(refill(&mut table, 20, &all[..MOST_LINKS * 20]));
    }
}
