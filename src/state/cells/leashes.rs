//! Keeping the grid from one part to the next. Only a heap has room for what that takes.
//!
//! Each ball is filed under a disc with room to spare, its *leash*, and each two leashes that touch are linked.
//! While every ball stays within its leash, the links are all the pairs that can meet, and the grid needn't be
//! sorted or searched.

use alloc::vec::Vec;

use super::links::{LinkTable, Links};
use crate::Scalar;
use crate::broadphase::{Cells as Grid, CellsRef as GridRef};
use crate::geometry::Disc;
use crate::scalar::simd::{Lane, WIDTH, Wide, lanes_of, with_lanes};
use crate::state::{Ball, BallIx, Balls, Discs, clone_by_field, extend};

/// With fewer balls, sorting them in every part is as quick.
const FEWEST_BALLS: u32 = 48;
/// A leash has room for this many parts at the mean speed. More gives more links to test in each part;
/// less has the grid sorted more often.
const PARTS_OF_SLACK: f64 = 5.0;
/// The least room in a leash, in radii, so that a pile can shift a little.
const LEAST_SLACK: f64 = 0.1;
/// The most room. Balls that would need more on average get no leashes.
const MOST_SLACK: f64 = 1.5;
/// A leash is centred up to this many parts ahead of its ball.
const LEAD: f64 = 2.0;
/// About this many balls give the mean speed.
const SAMPLES: usize = 64;
/// The grid is sorted afresh once one ball in this many has had its leash renewed. With more that is too
/// often; with fewer, renewals cost more than the sorting that they save.
const BALLS_FOR_A_RENEWAL: usize = 8;

#[derive(Debug)]
pub(crate) struct Leashes {
    /// Whether the grid's discs are leashes, and all linked.
    tied: bool,
    links: LinkTable,
    /// A bit for each of the grid's slots whose ball was last found outside its leash.
    escaped: Vec<u8>,
    /// The room that the mean speed asks for. An `f64` holds either float exactly.
    slack: f64,
    renewals_left: usize,
    /// The grid had to be sorted for another reason since the last part. It may again, so leashes would be wasted.
    disturbed: bool,
}

impl Clone for Leashes {
    clone_by_field!(tied links escaped slack renewals_left disturbed);
}

impl Leashes {
    pub const NONE: Self = Self {
        tied: false,
        links: LinkTable::EMPTY,
        escaped: Vec::new(),
        slack: 0.0,
        renewals_left: 0,
        disturbed: false,
    };

    /// Notes that the grid has been given other discs.
    pub(super) fn untie(&mut self) {
        self.tied = false;
    }

    pub(super) fn disturb(&mut self) {
        self.disturbed = true;
    }

    pub(super) fn links(&mut self, pairs: usize) -> Links<'_> {
        self.links.links(pairs)
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, ball: BallIx) -> Option<&[BallIx]> {
        self.links.neighbours(ball).filter(|_| self.tied)
    }

    /// Sees that a ball's leash holds its path until `end`. With `false`, the grid has yet to be told.
    #[inline(always)]
    pub(super) fn keep<T: Scalar>(
        &mut self,
        grid: &mut Grid<'_, T>,
        index: BallIx,
        ball: &Ball<T>,
        end: T,
    ) -> bool {
        let numbers = |Disc { centre, radius }: Disc<T>| [centre.x, centre.y, radius];
        let leash = || grid.as_ref().disc(index.number());
        self.tied = self.tied
            && (leash().is_some_and(|leash| holds(numbers(leash), numbers(ball.swept_disc(end))))
                || self.renew(grid, index, ball, end));
        self.tied
    }

    /// Sees that each of `discs` is within its leash. False if that wouldn't pay: then the grid has to be rebuilt.
    #[inline(never)]
    pub(super) fn keep_all<T: Scalar>(
        &mut self,
        grid: &mut Grid<'_, T>,
        balls: Balls<'_, T>,
        discs: &mut Discs<'_, T>,
        dt: T,
    ) -> bool {
        if core::mem::take(&mut self.disturbed) || !T::IS_FLOAT || balls.live() < FEWEST_BALLS {
            return false;
        }
        let few_escaped =
            self.tied && self.find_escaped(grid.as_ref(), discs) * 2 <= self.renewals_left;
        self.tied = (few_escaped && self.renew_escaped(grid, balls, dt))
            || self.tie_all(grid, balls, discs, dt);
        self.tied
    }

    /// Gives how many there are.
    #[inline(never)]
    fn find_escaped<T: Scalar>(&mut self, grid: GridRef<'_, T>, discs: &Discs<'_, T>) -> usize {
        with_lanes!(lanes => {
            let (mut groups, mut count) = (self.escaped.iter_mut(), 0);
            grid.for_each_group(#[inline(always)] |ids, [x, y, radius]| {
                let leash = [Wide::new(lanes, x), Wide::new(lanes, y), Wide::new(lanes, radius)];
                let [x, y, radius, _] = Wide::gather(lanes, &ids, |&id| discs.numbers(BallIx::new(id)));
                let bits = leash[2].is_positive() & radius.is_positive() & !holds(leash, [x, y, radius]);
                groups.next().into_iter().for_each(|escaped| *escaped = bits);
                count += bits.count_ones() as usize;
            });
            count
        })
    }

    #[inline(never)]
    fn renew_escaped<T: Scalar>(
        &mut self,
        grid: &mut Grid<'_, T>,
        balls: Balls<'_, T>,
        dt: T,
    ) -> bool {
        (0..self.escaped.len()).all(|group| {
            lanes_of(self.escaped[group]).all(|lane| {
                let ball = BallIx::new(grid.as_ref().id_in(group * WIDTH + lane));
                // The disc of a slot that has been given up was never noted.
                !balls[ball].is_alive() || self.renew(grid, ball, &balls[ball], dt)
            })
        })
    }

    /// Gives a ball a new leash. False if it can't.
    #[inline(never)]
    fn renew<T: Scalar>(
        &mut self,
        grid: &mut Grid<'_, T>,
        index: BallIx,
        ball: &Ball<T>,
        end: T,
    ) -> bool {
        let leash = leash_of(ball, ball.swept_disc(end), T::of(self.slack), end);
        let mut linked = self.renewals_left > 0 && grid.update(index.number(), leash);
        if linked {
            self.renewals_left -= 1;
            grid.as_ref().query(leash, |other| {
                linked &= other == index.number() || self.links.add(index, BallIx::new(other));
            });
        }
        linked
    }

    #[inline(never)]
    fn tie_all<T: Scalar>(
        &mut self,
        grid: &mut Grid<'_, T>,
        balls: Balls<'_, T>,
        discs: &mut Discs<'_, T>,
        dt: T,
    ) -> bool {
        let (records, [paths, mut leashes]) = (balls.records(), discs.split());
        let Some(slack) = slack_for(records, dt) else { return false };
        for (index, ball) in balls.slots().zip(records) {
            leashes.set(index, ball, leash_of(ball, paths.get(index), slack, dt));
        }
        grid.rebuild(records.len(), |ball| Some(leashes.get(BallIx::new(ball))));
        (self.slack, self.renewals_left) = (slack.as_f64(), records.len() / BALLS_FOR_A_RENEWAL);
        self.escaped.clear();
        extend(&mut self.escaped, grid.as_ref().filed().div_ceil(WIDTH), 0)
            && self.links.refill(records.len(), |link| {
                grid.as_ref().pairs(|i, j| link.push(BallIx::new(i), BallIx::new(j)))
            })
    }

    pub(super) fn validate<T: Scalar>(&self, grid: GridRef<'_, T>, ball: BallIx) {
        if self.tied {
            let leash = grid.disc(ball.number()).expect("every ball has a leash");
            grid.query(leash, |other| {
                if other != ball.number() {
                    self.links.validate(ball, BallIx::new(other));
                }
            });
        }
    }
}

/// Whether the first disc holds the second. Each is an x, a y and a radius.
#[inline(always)]
fn holds<L: Lane>([x, y, radius]: [L; 3], inner: [L; 3]) -> L::Mask {
    let (dx, dy, room) = (inner[0] - x, inner[1] - y, radius - inner[2]);
    room.is_positive() & (dx * dx + dy * dy).is_at_most(room * room)
}

#[inline(always)]
fn leash_of<T: Scalar>(ball: &Ball<T>, path: Disc<T>, slack: T, end: T) -> Disc<T> {
    let radius = ball.body().radius;
    let slack = slack.at_most(radius * T::of(MOST_SLACK)).at_least(radius * T::of(LEAST_SLACK));
    let (lead, half) = (ball.chord() * (end * T::of(LEAD)), slack * T::of(0.5));
    // The rounding of the centre is within what the path's disc allows for.
    let centre = path.centre + lead * (half / lead.taxicab().at_least(half));
    Disc { centre, radius: (radius + slack).at_least(path.radius + half) }
}

/// The room that leashes need, unless the balls are too fast for them.
fn slack_for<T: Scalar>(balls: &[Ball<T>], dt: T) -> Option<T> {
    let (mut speed, mut radii, mut count) = (T::ZERO, T::ZERO, T::ZERO);
    for ball in balls.iter().step_by((balls.len() / SAMPLES) | 1).filter(|ball| ball.is_alive()) {
        speed += ball.chord().length();
        radii += ball.body().radius;
        count += T::ONE;
    }
    let slack = speed * dt * T::of(PARTS_OF_SLACK);
    (slack < radii * T::of(MOST_SLACK)).then(|| slack / count)
}
