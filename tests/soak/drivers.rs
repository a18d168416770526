//! The most work that the drivers can have done in one step.
//!
//! A surface that gives a ball an impulse does work of at most that impulse times its own speed. So a
//! driver that is still, or that no ball is near, does none.

use carom::{AnyWorld, Body, BodyId, Event, Hit, Id, Party, Scalar, StepReport, Touch};

use crate::contacts::{gap, touches};
use crate::random_worlds::plan::{Point, TICK, widen};
use crate::random_worlds::totals::Totals;

/// The hardest that the pointer accelerates a held ball, in radii a tick squared.
const POINTER_PULL: f64 = 4.0;
/// A longer step is cut into parts.
const LONGEST_PART: f64 = 1.25 * TICK;
/// Contacts act across a small gap. This many radii is well beyond it.
const CONTACT_RANGE: f64 = 0.25;

/// A wall or a driven ball, as it was before the step. A stall or a stop only slows it.
struct Driver {
    id: Id,
    pivot: Point,
    angle: f64,
    speed: f64,
    spin: f64,
    belt: f64,
    friction: f64,
    kick: f64,
}

impl Driver {
    /// The fastest that its surface can have moved at a point, within `dt`.
    fn speed_at(&self, point: Point, dt: f64) -> f64 {
        self.speed + self.belt + self.spin * (point.distance(self.pivot) + self.speed * dt)
    }

    /// The work of an impulse along the normal, and of all the friction that it allows.
    fn work(&self, impulse: f64, point: Point, ball_friction: f64, dt: f64) -> f64 {
        let whole = self.friction.max(ball_friction).hypot(1.0);
        impulse * (whole * self.speed_at(point, dt) + self.kick / 2.0)
    }

    /// The same, with the speeds that it had on average. They are less if it stalled.
    fn as_it_went<T: Scalar>(&self, world: &AnyWorld<T>, dt: f64) -> Self {
        let (pivot, angle) = match self.id {
            Id::Wall(id) => world.wall(id).map(|wall| (wall.position, wall.angle)),
            Id::Body(id) => world.body(id).map(|ball| (ball.position, ball.angle)),
            _ => None,
        }
        .expect("drivers stay in the world");
        let speed = self.speed.min(widen(pivot).distance(self.pivot) / dt);
        Self { speed, spin: self.spin.min((angle.as_f64() - self.angle).abs() / dt), ..*self }
    }
}

/// A world just before a step.
pub struct Before<T> {
    drivers: Vec<Driver>,
    balls: Vec<(BodyId, Body<T>)>,
    touches: Vec<(Body<T>, Touch<T>)>,
    totals: Totals,
    dt: f64,
}

impl<T: Scalar> Before<T> {
    pub fn new(world: &AnyWorld<T>, totals: Totals, dt: f64) -> Self {
        let walls = world.walls().map(|wall| Driver {
            id: wall.id().into(),
            pivot: widen(wall.position),
            angle: wall.angle.as_f64(),
            speed: widen(wall.velocity).length(),
            spin: wall.spin.as_f64().abs(),
            belt: wall.surface_speed().as_f64().abs(),
            friction: wall.friction().as_f64(),
            kick: wall.kick().as_f64(),
        });
        let driven = world.bodies().filter(|ball| ball.is_driven()).map(|ball| Driver {
            id: ball.id().into(),
            pivot: widen(ball.position),
            angle: ball.angle.as_f64(),
            speed: widen(ball.velocity).length(),
            spin: ball.spin.as_f64().abs(),
            belt: 0.0,
            friction: ball.friction().as_f64(),
            kick: 0.0,
        });
        let drivers =
            walls.chain(driven).filter(|it| it.speed + it.spin + it.belt + it.kick > 0.0).collect();
        let free = world.bodies().filter(|ball| !ball.is_driven());
        let balls = free.map(|ball| (ball.id(), *ball)).collect();
        Self { drivers, balls, touches: touches(world).collect(), totals, dt }
    }

    /// The bound, given the world after the step.
    pub fn most_work(&self, world: &AnyWorld<T>, report: StepReport) -> f64 {
        let (first, last) = (&self.touches, &touches(world).collect::<Vec<_>>());
        self.by_hits(world)
            + self.by_contacts(world, first).max(self.by_contacts(world, last))
            + self.unreported(world, report.dropped_hits)
            + self.by_pointer(world)
    }

    fn driver(&self, party: Party) -> Option<&Driver> {
        self.drivers.iter().find(|driver| driver.id == party)
    }

    fn by_hits(&self, world: &AnyWorld<T>) -> f64 {
        let work = |event: &Event<T>| {
            let Event::Hit(Hit { a, b, contact, .. }) = *event else { return None };
            let friction = world.body(a.body()?)?.friction().as_f64();
            Some(self.driver(b)?.work(
                contact.impulse.as_f64(),
                widen(contact.point),
                friction,
                self.dt,
            ))
        };
        world.events().iter().filter_map(work).sum()
    }

    /// By lasting contacts, as if the forces at one end of the step had acted all through it.
    fn by_contacts(&self, world: &AnyWorld<T>, touches: &[(Body<T>, Touch<T>)]) -> f64 {
        let work = |(ball, touch): &(Body<T>, Touch<T>)| {
            let driver = self.driver(touch.other)?.as_it_went(world, self.dt);
            let impulse = touch.force.as_f64() * self.dt;
            Some(driver.work(impulse, widen(touch.point), ball.friction().as_f64(), self.dt))
        };
        touches.iter().filter_map(work).sum()
    }

    /// A shove that is over before the step is, and the skimming of a bend, show in no event and no
    /// force. Together they get what one elastic bounce of all the balls would add: twice the speed of
    /// the fastest surface in reach. So does each hit that there was no room to report.
    fn unreported(&self, world: &AnyWorld<T>, dropped_hits: u32) -> f64 {
        let (dt, gravity) = (self.dt, widen(world.gravity()).length());
        let (mut fastest, mut kick) = (0.0_f64, 0.0_f64);
        for (id, before) in &self.balls {
            let ball = world.body(*id).expect("balls stay in the world");
            let (centre, radius) = (widen(ball.position), ball.radius().as_f64());
            let travel = travel(before, &ball, dt) + gravity * dt * dt;
            for driver in &self.drivers {
                let speed = driver.speed_at(centre, dt) + driver.spin * radius;
                let reach = travel + speed * dt + radius * CONTACT_RANGE;
                if dropped_hits > 0 || gap(world, &ball, driver.id) <= reach {
                    (fastest, kick) = (fastest.max(speed), kick.max(driver.kick));
                }
            }
        }
        let Totals { mass, kinetic, .. } = self.totals;
        let gain = 2.0 * fastest + f64::from(dropped_hits) * (2.0 * fastest + kick);
        let pace = (2.0 * kinetic / mass).sqrt() + gravity * dt;
        mass * (gain * (pace + gain / 2.0) + gravity * fastest * dt)
    }

    /// The pointer's force over the held ball's path. It carries the ball's weight too.
    fn by_pointer(&self, world: &AnyWorld<T>) -> f64 {
        let hits = || world.events().iter().filter(|event| matches!(event, Event::Hit(_)));
        let was_hit = |id: BodyId| hits().any(|hit| hit.partner_of(id).is_some());
        let work = |(id, before): &(BodyId, Body<T>)| {
            let ball = world.body(*id).filter(|ball| ball.is_held())?;
            let pull = POINTER_PULL * ball.radius().as_f64() / (TICK * TICK);
            let force = ball.mass().as_f64() * (pull + widen(world.gravity()).length());
            // A ball is hit on its chord, up to this far from the path on which it gained its speed.
            let detour =
                if was_hit(*id) { pull * self.dt.min(LONGEST_PART).powi(2) / 8.0 } else { 0.0 };
            Some(force * (travel(before, &ball, self.dt) + detour))
        };
        self.balls.iter().filter_map(work).sum()
    }
}

/// How far a ball went in a step, judged by its two ends.
fn travel<T: Scalar>(before: &Body<T>, after: &Body<T>, dt: f64) -> f64 {
    let speed = widen(before.velocity).length().max(widen(after.velocity).length());
    widen(before.position).distance(widen(after.position)).max(speed * dt)
}
