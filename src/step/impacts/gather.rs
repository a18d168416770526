//! Finding the impacts that are tied to one that is due.

use super::Step;
use super::group::{Group, LARGEST_GROUP, Link};
use super::schedule::path_box;
use super::site::NEAR;
use crate::Scalar;
use crate::state::{Flags, Other};

impl<T: Scalar> Step<'_, T> {
    /// Whether an impact is an ordinary approach, with nothing about it that needs its own handling.
    pub(super) fn is_plain(&self, a: u32, b: Other, now: T) -> bool {
        let (oracle, site) = (self.oracle(), self.oracle().site(a, b, now));
        let squeezed = oracle.view.balls[a as usize].flags.squeezes() > 0;
        site.may_rest()
            && site.approach() > site.speed_noise()
            && site.line.gap <= site.radius * T::of(NEAR) + site.noise * T::of(16.0)
            && !oracle.flags_of(a, b).has(Flags::STRUCK | Flags::FROZEN | Flags::HELD)
            && !(squeezed && site.b.is_driven())
    }

    /// Adds the impacts that are due now for each ball of the group, in an order that no cache decides.
    pub(super) fn gather(&self, group: &mut Group<'_, T>, now: T) {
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
                let (a, b) = oracle.view.ordered(ball, other);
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
                        group.links[place] = Link::new(a, b);
                    }
                }
            };
            let path = path_box(&oracle.view.balls[ball as usize], end);
            oracle.view.obstacles_near(ball, path.disc(), &mut consider);
        }
        self.drop_seam_twins(group, now);
    }

    /// A ball that lands on a seam or beside it meets two pieces of one surface, which is one impact.
    fn drop_seam_twins(&self, group: &mut Group<'_, T>, now: T) {
        let mut kept = 0;
        for index in 0..group.count {
            let link = group.links[index];
            let site = |link: &Link<T>| self.oracle().site(link.a, link.b, now);
            let twin = |other: &Link<T>| {
                other.a == link.a
                    && other.b.as_piece().is_some()
                    && site(&link).is_flush_with(&site(other))
            };
            if link.b.as_ball().is_some() || !group.links[..kept].iter().any(twin) {
                group.links[kept] = link;
                kept += 1;
            }
        }
        group.count = kept;
    }
}
