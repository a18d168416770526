//! How a ball and something else stand to each other at one instant.

use super::Part;
use crate::contact::{Line, parting_direction};
use crate::impulse::speed_noise;
use crate::state::{Flags, Other, View, noise};
use crate::wall::Feature;
use crate::{Body, Contact, Piece, Scalar, Vec2};

/// A pair with a gap of this many radii is forgotten. Less makes contacts in a pile flicker; more
/// gives the solver pairs that never touch.
pub(super) const NEAR: f64 = 0.05;
/// A slow pair that overlaps by this many radii goes to the solver to be eased apart, even if it is
/// lossless. Less would damp elastic scenes for the sake of overlaps that can't be seen.
pub(super) const EMBEDDED: f64 = 0.02;
/// A pair is *slow* below this many radii a tick, plus twice what gravity adds in a tick. No pair
/// earns a higher calm. Larger would swallow bounces that can be seen; smaller lets piles chatter.
const SLOW: f64 = 0.02;
/// How far, in radii, a ball that skims a curved wall strays from it between touches. Smaller takes
/// more impacts to go round; larger shows as hopping.
const SKIM: f64 = 0.002;
/// A wall that curves this many radii into a ball's path in a tick outruns the solver's substeps.
/// With less, a ball that swings in a bowl changes to skimming and back, and loses height each time.
const SWIFT_SAG: f64 = 0.03;
/// A wall that turns more than this many radians in a tick outruns the solver's substeps.
const SWIFT_TURN: f64 = 0.2;
/// The most, in radii, that the size of a wall may add to rounding noise.
const MOST_WALL_NOISE: f64 = 0.005;

/// Answers questions about the present part, and changes nothing.
#[derive(Clone, Copy)]
pub(crate) struct Oracle<'a, T> {
    pub view: View<'a, T>,
    pub part: &'a Part<T>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Site<T> {
    pub a: Body<T>,
    /// The other ball, or a stand-in for the nearest point of the wall's surface.
    pub b: Body<T>,
    pub line: Line<T>,
    /// How fast the chords approach.
    pub chord_approach: T,
    /// The smaller radius, which every length is measured against.
    pub radius: T,
    /// The gap that rounding alone can account for.
    pub noise: T,
    pub feature: Feature,
    /// How fast the wall curves or turns into the ball's path, as an acceleration.
    pub bend: T,
    /// The bend is too much for the solver, so the ball skims the wall in small impacts instead.
    pub swift: bool,
    pub kick: T,
    pub one_way: bool,
    /// The ball is coming through a one-way wall at the end of this piece.
    pub slips_by: bool,
    /// False on the open side of a one-way wall.
    pub blocks: bool,
}

/// The speed below which a pair counts as slow, given what accelerates each side.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn slow<T: Scalar>(site: &Site<T>, pulls: [Vec2<T>; 2], part: &Part<T>) -> T {
    let pull = pulls[0].taxicab().at_least(pulls[1].taxicab());
    site.radius * part.per_tick * T::of(SLOW) + T::of(2.0) * pull * part.tick
}

impl<T: Scalar> Site<T> {
    /// The site of two balls with these indices, but for its `chord_approach`.
    #[inline(always)]
    pub fn between(a: Body<T>, b: Body<T>, indices: (u32, u32)) -> Self {
        let deep = || Line::between(&a, &b, parting_direction(indices.0, indices.1));
        Self {
            a,
            b,
            line: Line::shallow(&a, &b).unwrap_or_else(deep),
            chord_approach: T::ZERO,
            radius: a.radius.at_most(b.radius),
            noise: noise(a.position, a.radius + b.radius),
            feature: Feature::Convex,
            bend: T::ZERO,
            swift: false,
            kick: T::ZERO,
            one_way: false,
            slips_by: false,
            blocks: true,
        }
    }

    /// How fast the true velocities approach.
    #[inline(always)]
    pub fn approach(&self) -> T {
        (self.a.velocity - self.b.velocity).dot(self.line.normal)
    }

    /// The approach that rounding alone can account for.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn speed_noise(&self) -> T {
        speed_noise(self.a.velocity, self.b.velocity)
    }

    #[inline]
    pub fn is_embedded(&self) -> bool {
        self.line.gap < -(self.radius * T::of(EMBEDDED)).at_least(self.noise)
    }

    /// Whether the ball, if the two have no pair, is on its way through a one-way wall.
    #[inline]
    pub fn is_passing(&self) -> bool {
        self.one_way && (self.slips_by || self.is_embedded())
    }

    /// Whether it may come to rest, rather than always having impacts.
    #[inline(always)]
    pub fn may_rest(&self) -> bool {
        !self.swift && self.kick == T::ZERO
    }

    #[inline(always)]
    pub fn is_lossy(&self) -> bool {
        let material = self.a.material.against(self.b.material);
        material.restitution < T::ONE || material.friction > T::ZERO
    }

    /// How fast a ball must leave a bending wall to stay clear of it for a while.
    #[inline]
    pub fn glance(&self) -> T {
        if self.bend > T::ZERO {
            let height = (self.radius * T::of(SKIM)).at_least(self.noise);
            (self.bend * (height + height)).sqrt()
        } else {
            T::ZERO
        }
    }

    #[inline]
    pub fn contact(&self) -> Contact<T> {
        self.line.contact(&self.a, &self.b)
    }
}

impl<T: Scalar> Oracle<'_, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn site(&self, a: u32, b: Other, time: T) -> Site<T> {
        let ball = &self.view.balls[a as usize];
        self.site_of(ball.at(time), ball.chord, a, b, time)
    }

    /// The site that ball `a` would have if it were `body`, moving along `chord`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn site_of(&self, body: Body<T>, chord: Vec2<T>, a: u32, b: Other, time: T) -> Site<T> {
        let Some(index) = b.as_ball() else { return self.wall_site(body, chord, b.index(), time) };
        let ball = &self.view.balls[index as usize];
        let site = Site::between(body, ball.at(time), (a, index));
        Site { chord_approach: (chord - ball.chord).dot(site.line.normal), ..site }
    }

    #[inline(never)]
    fn wall_site(&self, body: Body<T>, chord: Vec2<T>, piece: u32, time: T) -> Site<T> {
        let fixture = self.view.fixture_of(piece);
        let (wall, pose, tick) = (&fixture.wall, fixture.pose_at(time), self.part.tick);
        let piece = pose.place_piece(self.view.pieces[piece as usize].piece);
        let nearest = piece.nearest(body.position);
        let (normal, reach) = (nearest.normal, body.radius + wall.half_thickness);
        let surface = fixture.surface(nearest.point - normal * wall.half_thickness, time);

        let (curving, size) = match piece {
            Piece::Arc { centre, radius, .. } if nearest.feature == Feature::Concave => {
                let along = normal.perp_dot(chord - fixture.velocity());
                let room = (radius - reach).at_least(body.radius * T::of(0.01));
                (along * along / room, centre.taxicab() + radius)
            }
            Piece::Arc { centre, radius, .. } => (T::ZERO, centre.taxicab() + radius),
            Piece::Segment { start, .. } => (T::ZERO, start.taxicab()),
        };
        let spin = fixture.outline_spin().abs();
        let turning = if spin > T::ZERO {
            let arm = body.position.distance(pose.position);
            spin * (spin * arm + T::of(2.0) * (chord - surface.velocity).length())
        } else {
            T::ZERO
        };
        let wall_noise = noise(Vec2::ZERO, size).at_most(body.radius * T::of(MOST_WALL_NOISE));
        Site {
            a: body,
            b: surface,
            line: Line::to_wall(normal, nearest.distance - reach),
            chord_approach: (chord - surface.velocity).dot(normal),
            radius: body.radius,
            noise: noise(body.position, reach) + wall_noise,
            feature: nearest.feature,
            bend: curving + turning,
            swift: curving * tick * tick > body.radius * T::of(2.0 * SWIFT_SAG)
                || spin * tick > T::of(SWIFT_TURN),
            kick: wall.kick,
            one_way: wall.passage != Vec2::ZERO,
            slips_by: wall.lets_past_end(&pose, &piece, &nearest, chord - surface.velocity),
            blocks: wall.blocks(&pose, normal),
        }
    }

    /// The speed below which a pair counts as slow.
    #[inline]
    pub(super) fn slow(&self, a: u32, b: Other, site: &Site<T>) -> T {
        slow(
            site,
            [self.view.pull(a), b.as_ball().map_or(Vec2::ZERO, |b| self.view.pull(b))],
            self.part,
        )
    }

    /// `other`, if it is a ball that impacts can move.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn free_ball(&self, other: Other) -> Option<u32> {
        other.as_ball().filter(|&ball| !self.view.balls[ball as usize].body.is_driven())
    }

    /// The flags of `a`, and of `b` if that is a free ball.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn flags_of(&self, a: u32, b: Other) -> Flags {
        let flags = |ball: u32| self.view.balls[ball as usize].flags;
        flags(a) | self.free_ball(b).map_or(Flags::NONE, flags)
    }
}
