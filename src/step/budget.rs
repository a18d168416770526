//! Keeping the work bounded: balls that run out of impacts freeze, and drivers that would crush a
//! ball stall.

use super::Step;
use super::site::Site;
use crate::state::{Flags, NONE, Other};
use crate::{Scalar, Vec2};

/// The impacts that each ball may have in a part before it draws on the budget. Fewer would freeze
/// balls in an ordinary collapse; more lets a jammed pile take longer before it gives up.
const ALLOWANCE: u32 = 32;
/// A ball that drivers have knocked back this often in a part has nowhere to go.
const TRAPPED: u32 = 12;
/// So has one that comes back more than twice, at this many times the driver's speed. Each bounce in a
/// closing gap adds speed, and a higher limit would shoot the ball out.
const PUMPED: f64 = 8.0;
/// A ball that comes back with less than this share of its last speed is settling, not trapped. More
/// misses one that is being shot out of a wedge; less stalls a lift that a pile lands on.
const STEADY: f64 = 0.9;
/// A ball is also trapped if it keeps bouncing this many radii deep in a driver. Far from the origin
/// its tiny moves are lost to rounding, and at 1 the driver would be past its centre.
const SUNK: f64 = 0.6;

impl<T: Scalar> Step<'_, T> {
    /// Charges an impact to whichever ball has had fewer, so that a large ball among small ones isn't
    /// the one to run out. If neither can pay and the budget is spent, both freeze.
    #[inline]
    pub(super) fn charge(&mut self, a: u32, b: Option<u32>, now: T) {
        let used = |ball: u32| {
            let flags = self.state.balls[ball as usize].flags;
            if flags.has(Flags::FROZEN) { ALLOWANCE } else { flags.impacts() }
        };
        let payer = b.filter(|&b| used(b) < used(a)).unwrap_or(a);
        if used(payer) < ALLOWANCE {
            self.state.balls[payer as usize].flags.count_impact();
        } else if self.spare_impacts > 0 {
            self.spare_impacts -= 1;
        } else {
            self.state.core.report.budget_exhausted = true;
            [Some(a), b].into_iter().flatten().for_each(|ball| self.freeze(ball, now));
        }
    }

    /// Stops a ball where it is for the rest of the part. It still takes impulses.
    #[cold]
    fn freeze(&mut self, index: u32, now: T) {
        self.charge_for_lift(index, -self.state.balls[index as usize].chord, now);
        let ball = &mut self.state.balls[index as usize];
        let skipped_fall = ball.acceleration.dot(ball.chord) * (self.part.dt - now);
        ball.body.velocity = ball.velocity_at(self.part.dt);
        (ball.chord, ball.acceleration) = (Vec2::ZERO, Vec2::ZERO);
        ball.flags.add(Flags::FROZEN);
        self.add_debt(index, skipped_fall);
    }

    /// Whether the immovable `b` has to stop for the ball that it is hitting.
    pub(super) fn is_crushed(&mut self, a: u32, b: Other, site: &Site<T>) -> bool {
        let moving = b.as_piece().map_or(site.b.velocity != Vec2::ZERO, |piece| {
            self.state.view().fixture_of(piece).is_moving()
        });
        let (closing, approach) = (-site.b.velocity.dot(site.line.normal), site.approach());
        if closing > site.speed_noise() && approach >= closing * T::of(0.9) {
            let last = self.state.view().find_pair(a, b).and_then(|(_, pair)| pair.last_hit());
            let flags = &mut self.state.balls[a as usize].flags;
            // Balls that land on a driver also come back again and again, but more slowly each time.
            flags.count_squeeze(last.is_none_or(|last| approach >= last * T::of(STEADY)));
            if flags.squeezes() > TRAPPED
                || (flags.squeezes() > 2 && approach > closing * T::of(PUMPED))
            {
                return true;
            }
        }
        let flags = self.state.balls[a as usize].flags;
        let sinking = flags.impacts() > TRAPPED && site.line.gap < -site.radius * T::of(SUNK);
        moving && (flags.has(Flags::FROZEN) || sinking)
    }

    /// Stops a driven ball or a wall for the rest of the step.
    #[cold]
    pub(super) fn stall(&mut self, driver: Other, now: T) {
        self.state.core.report.stalled = true;
        let in_round = self.round.is_some();
        if let Some(index) = driver.as_ball() {
            let ball = &mut self.state.balls[index as usize];
            ball.advance(&mut self.state.tracks[index as usize], now);
            ball.chord = Vec2::ZERO;
            ball.flags.add(Flags::STALLED);
            if in_round {
                self.arrive(index, now);
            }
            return;
        }
        let index = self.state.pieces[driver.index() as usize].fixture;
        let fixture = &mut self.state.fixtures[index as usize];
        fixture.advance(now);
        fixture.stalled = true;
        // Balls that were following the wall will now run into it.
        let mut piece = if in_round { fixture.first_piece } else { NONE };
        while piece != NONE {
            self.scheduler(now).check_balls_near(piece, |flags| !flags.has(Flags::IN_ROUND));
            piece = self.state.pieces[piece as usize].next;
        }
    }
}
