//! The contact manifold: how a ball and something else stand to each other at one instant.

use crate::contact::{Line, parting_direction};
use crate::geometry::noise;
use crate::impulse::{rub, slip, speed_noise, strike};
use crate::scalar::simd::Lane;
use crate::split::Split;
use crate::state::{BallIx, PlacedWall, Settings};
use crate::step::part::Part;
use crate::step::tuning::{MOST_WALL_NOISE, SIMULTANEOUS, SKIM, SLOW, TOO_FAR, VISIBLE_OVERLAP};
use crate::wall::{Feature, Spot};
use crate::{Body, Contact, Piece, Scalar, Vec2};

/// A wall that curves this many radii into a ball's path in a tick outruns the solver: the chord would cut
/// the bend by a quarter of that. With less, a ball that swings in a bowl changes to skimming and back, and
/// loses height each time.
const SKIMMING_SAG: f64 = 0.5;
/// So does one round which the ball goes more than this many radians in a tick.
const SKIMMING_ARC: f64 = 0.5;
/// A wall that turns more than this many radians in a tick outruns the solver's substeps.
const SKIMMING_TURN: f64 = 0.2;
/// A ball that all but fills a ring is taken to have this many radii of room, so that its bend is finite.
const LEAST_ROOM: f64 = 0.01;

/// The speed below which two things count as slow, given the smaller radius and the larger acceleration.
#[inline(always)]
pub(crate) fn slow_speed<T: Scalar, L: Lane<Number = T>>(radius: L, pull: T, part: &Part<T>) -> L {
    radius.scaled(part.per_tick).times(SLOW) + radius.spread(T::of(2.0) * pull * part.tick)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Manifold<T> {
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
    /// In a concave wall, the radius of the circle that the ball's centre goes round; otherwise zero.
    pub room: T,
    /// The bend is too much for the solver, so the ball skims the wall in small impacts instead.
    pub skims: bool,
    pub kick: T,
    pub one_way: bool,
    /// The ball is coming through a one-way wall at the end of this piece.
    pub slips_by: bool,
    /// False on the open side of a one-way wall.
    pub blocks: bool,
    /// Whether each is a free ball that can't turn.
    pub locked: [bool; 2],
    /// `b` is a driver that comes faster than the ball may go.
    pub outruns: bool,
    /// The larger of their free balls'.
    pub drag_scale: T,
}

impl<T: Scalar> Manifold<T> {
    /// That of two balls, but for its `chord_approach`. Their slots part centres that coincide.
    #[inline(always)]
    pub fn of_balls(a: Body<T>, b: Body<T>, slots: [BallIx; 2]) -> Self {
        let deep =
            || Line::between(&a, &b, parting_direction(slots[0].number(), slots[1].number()));
        Self {
            a,
            b,
            line: Line::shallow(&a, &b).unwrap_or_else(deep),
            chord_approach: T::ZERO,
            radius: a.radius.at_most(b.radius),
            noise: noise(a.position, a.radius + b.radius),
            feature: Feature::Convex,
            bend: T::ZERO,
            room: T::ZERO,
            skims: false,
            kick: T::ZERO,
            one_way: false,
            slips_by: false,
            blocks: true,
            locked: [false; 2],
            outruns: false,
            drag_scale: T::ONE,
        }
    }

    /// That of a ball on this chord and one of a wall's pieces.
    #[inline(always)]
    pub fn of_wall(
        body: Body<T>,
        chord: Vec2<T>,
        placed: &PlacedWall<T>,
        own: Piece<T>,
        time: T,
        tick: T,
    ) -> Self {
        let (wall, pose) = (placed.wall(), placed.pose_at(time));
        let piece = pose.place_piece(own);
        let nearest = piece.nearest(body.position);
        let (normal, reach) = (nearest.normal, body.radius + wall.half_thickness);
        let surface = placed.surface(nearest.point - normal * wall.half_thickness, time);

        let (room, curving, size) = match piece {
            Piece::Arc { centre, radius, .. } if nearest.feature == Feature::Concave => {
                let along = normal.perp_dot(chord - placed.velocity());
                let room = (radius - reach).at_least(body.radius * T::of(LEAST_ROOM));
                (room, along * along / room, centre.taxicab() + radius)
            }
            Piece::Arc { centre, radius, .. } => (T::ZERO, T::ZERO, centre.taxicab() + radius),
            Piece::Segment { start, .. } => (T::ZERO, T::ZERO, start.taxicab()),
        };
        let spin = placed.outline_spin().abs();
        let turning = if spin > T::ZERO {
            let arm = body.position.distance(pose.position);
            spin * (spin * arm + T::of(2.0) * (chord - surface.velocity).length())
        } else {
            T::ZERO
        };
        let most_curving = (body.radius * T::of(2.0 * SKIMMING_SAG))
            .at_most(room * T::of(SKIMMING_ARC * SKIMMING_ARC));
        let wall_noise = noise(Vec2::ZERO, size).at_most(body.radius * T::of(MOST_WALL_NOISE));
        let belt = piece.belt_at(placed.surface_speed(), surface.position, normal);
        Self {
            a: body,
            b: surface,
            line: Line::to_wall(normal, nearest.distance - reach, belt),
            chord_approach: (chord - surface.velocity).dot(normal),
            radius: body.radius,
            noise: noise(body.position, reach) + wall_noise,
            feature: nearest.feature,
            bend: curving + turning,
            room,
            skims: curving * tick * tick > most_curving || spin * tick > T::of(SKIMMING_TURN),
            kick: wall.kick,
            one_way: wall.passage != Vec2::ZERO,
            slips_by: wall.lets_past_end(&pose, &piece, &nearest, chord - surface.velocity),
            blocks: wall.blocks(&pose, normal),
            locked: [false; 2],
            outruns: false,
            drag_scale: T::ONE,
        }
    }

    /// How fast the true velocities approach.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn approach(&self) -> T {
        (self.a.velocity - self.b.velocity).dot(self.line.normal)
    }

    /// The approach that rounding alone can account for.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn speed_noise(&self) -> T {
        speed_noise(self.a.velocity, self.b.velocity)
    }

    /// The speed below which the two count as slow, given what accelerates each.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn slow(&self, pulls: [Vec2<T>; 2], part: &Part<T>) -> T {
        slow_speed(self.radius, pulls[0].taxicab().at_least(pulls[1].taxicab()), part)
    }

    #[inline]
    pub fn overlaps_visibly(&self) -> bool {
        self.line.gap < -(self.radius * T::of(VISIBLE_OVERLAP)).at_least(self.noise)
    }

    /// Whether the ball, if the two have no pair, is on its way through a one-way wall.
    #[inline]
    pub fn is_passing(&self) -> bool {
        self.one_way && (self.slips_by || self.overlaps_visibly())
    }

    /// Whether a ball that has been put here is taken to be passing. Nothing says how it came, so as in
    /// `resolve_wall` it has to be on its way out.
    #[inline]
    pub fn is_emerging(&self) -> bool {
        self.slips_by || (self.one_way && self.approach() < -self.speed_noise())
    }

    /// Whether a ball that has been put here is at the wall or the ball, on a side that stops it.
    #[inline]
    pub fn is_against(&self) -> bool {
        self.line.gap <= self.noise && self.blocks
    }

    #[inline]
    pub fn spot(&self) -> Spot<T> {
        let Line { normal, gap, .. } = self.line;
        Spot { point: self.b.position, normal, gap, feature: self.feature }
    }

    /// Whether `b` is a running belt that has a grip on the ball.
    #[inline(always)]
    pub fn is_conveyed(&self) -> bool {
        self.line.belt != T::ZERO && self.a.material.against(self.b.material).friction > T::ZERO
    }

    /// Whether they may come to rest, rather than always having impacts.
    #[inline(always)]
    pub fn may_rest(&self) -> bool {
        !(self.skims | self.outruns) && self.kick == T::ZERO
    }

    /// Whether the approach is no more than the bend alone makes within a tick, which comes of going along a
    /// curve on a straight chord.
    #[inline]
    pub fn follows_bend(&self, tick: T) -> bool {
        self.room > T::ZERO && self.may_rest() && self.approach() < self.bend * tick
    }

    /// Whether their materials, or the air or the table, take energy.
    #[inline(always)]
    pub fn is_lossy(&self, settings: &Settings<T>) -> bool {
        let material = self.a.material.against(self.b.material);
        material.restitution < T::ONE || material.friction > T::ZERO || settings.resists()
    }

    /// The change of relative velocity in an impact at this speed.
    #[inline]
    pub fn rebound(&self, speed: T) -> T {
        speed * (T::ONE + self.a.material.against(self.b.material).restitution)
    }

    /// How fast a ball must leave a bending wall to stay clear of it for a while.
    #[inline]
    pub fn clearing_speed(&self) -> T {
        if self.bend > T::ZERO {
            let height = (self.radius * T::of(SKIM)).at_least(self.noise);
            (self.bend * (height + height)).sqrt()
        } else {
            T::ZERO
        }
    }

    /// The widest gap at which the two count as meeting, in an impact that was predicted for `time`.
    #[inline]
    pub fn reach(&self, time: T) -> T {
        let late = self.chord_approach.abs() * time.rounding() * T::of(8.0);
        self.radius * T::of(TOO_FAR) + self.noise * T::of(2.0 * SIMULTANEOUS) + late
    }

    /// Whether they rub, and one of them can't turn.
    #[inline]
    pub fn scrapes(&self) -> bool {
        self.locked != [false; 2] && self.a.material.against(self.b.material).friction > T::ZERO
    }

    /// Gives `a` and `b`, which start as its own, an impact at this speed, and gives the impulse.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn strike(&self, a: &mut Body<T>, b: &mut Body<T>, split: &Split<T>, speed: T) -> T {
        if self.scrapes() {
            self.scrape(a, b, split, speed)
        } else {
            strike(a, b, split, &self.line, speed, self.kick)
        }
    }

    /// A ball that can't turn gives way to friction with its centre alone.
    #[cold]
    fn scrape(&self, a: &mut Body<T>, b: &mut Body<T>, split: &Split<T>, speed: T) -> T {
        let material = a.material.against(b.material);
        (a.material.friction, b.material.friction) = (T::ZERO, T::ZERO);
        let impulse = Self { locked: [false; 2], ..*self }.strike(a, b, split, speed);
        let grip = material.friction * (speed * (T::ONE + material.restitution) + self.kick);
        let share =
            |side: usize| if self.locked[side] { T::ZERO } else { [split.a, split.b][side] };
        let give = T::ONE + T::of(2.0) * self.line.lever * self.line.lever * (share(0) + share(1));
        let (change, spins) =
            ((slip(a, b, &self.line) / give).at_most(grip).at_least(-grip), [a.spin, b.spin]);
        rub(a, b, split, &self.line, change);
        for side in (0..2).filter(|&side| self.locked[side]) {
            [&mut *a, &mut *b][side].spin = spins[side];
        }
        impulse
    }

    /// A hit's `contact`, with the impulse that sends the ball off an immovable at this `velocity`.
    pub fn felt(&self, contact: Contact<T>, velocity: Vec2<T>) -> Contact<T> {
        let change = (self.a.velocity - velocity).dot(self.line.normal);
        let is_known = self.b.is_driven() && change.at_most(contact.impulse) > T::ZERO;
        Contact {
            impulse: if is_known { change * self.a.mass } else { contact.impulse },
            ..contact
        }
    }

    #[inline]
    pub fn contact(&self) -> Contact<T> {
        self.line.contact(&self.a, &self.b)
    }
}
