//! Every public call on a world, as a value that proptest can draw and shrink.

use carom::{
    AnyWorld, Body, BodyId, Error, Hit, Hooks, Id, Layers, Party, Region, Response, Scalar,
    SensorId, Vec2, Wall, WallId,
};
use proptest::prelude::*;

type Point = [f64; 2];

/// A number picks one of the ids given out so far, stale or not, or one of several like calls.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Step { dt: f64, times: u8, say: Option<Say> },
    Rule { thing: usize, rule: u8, value: f64 },
    PopEvent,
    Add { place: Point, velocity: Point, radius: f64, kind: u8 },
    AddWall { shape: u8, a: Point, b: Point, restitution: f64 },
    AddSensor { shape: u8, a: Point, b: Point },
    Remove(usize),
    RetainLeftOf(f64),
    EditAll { right_of: f64, edit: u8, value: Point },
    Edit { ball: usize, edit: u8, value: Point },
    EditWall { wall: usize, edit: u8, value: Point },
    MoveTo { thing: usize, target: Point },
    SetSensor { sensor: usize, shape: u8, a: Point, b: Point },
    Label { thing: usize, tag: u64, on: u32, mask: u32 },
    Configure { setting: u8, value: Point },
    Query { ball: usize, a: Point, b: Point, size: f64 },
}

/// Hooks whose answers depend only on what they are asked, so that two worlds get the same.
#[derive(Clone, Copy, Debug)]
pub struct Say {
    answers: u8,
    leave: Point,
    spring: f64,
}

impl<T: Scalar> Hooks<T> for Say {
    fn on_hit(&mut self, hit: &Hit<T>) -> Response<T> {
        match (self.answers, hit.contact.point.x > T::ZERO) {
            (1, _) | (2, true) | (3, false) => Response::Pass,
            (3 | 4, _) => Response::Leave(vector(self.leave)),
            _ => Response::Bounce,
        }
    }

    fn field(&mut self, _: Party, position: Vec2<T>) -> Vec2<T> {
        vector(position.to_array().map(|x| -x.as_f64() * self.spring))
    }
}

/// One number in `rarity` is bad, or at the edge of what is allowed.
pub fn call(rarity: u32) -> impl Strategy<Value = Call> {
    let odd = [f64::NAN, f64::INFINITY, -1.0, 0.0, -0.0, 1e-40, 2e-6, 9e3, 1e9, -1e9, 3e38];
    let number = move |usual: std::ops::Range<f64>| {
        let round = usual.clone().prop_map(f64::ceil);
        prop_oneof![rarity * 3 => usual, rarity => round, 4 => prop::sample::select(odd.to_vec())]
    };
    let point = || [number(-4.0..4.0), number(-4.0..4.0)];
    let (pick, dt) = (|| 0..64_usize, prop_oneof![4 => Just(1.0 / 60.0), 1 => number(0.0..0.05)]);
    let say = (0..6_u8, point(), number(-4.0..4.0)).prop_map(|(answers, leave, spring)| Say {
        answers,
        leave,
        spring,
    });
    use Call::*;
    prop_oneof![
        10 => (dt, 1..50_u8, prop::option::weighted(0.3, say))
            .prop_map(|(dt, times, say)| Step { dt, times: if dt > 0.1 { 1 } else { times }, say }),
        5 => (pick(), 0..7_u8, number(0.0..4.0))
            .prop_map(|(thing, rule, value)| Rule { thing, rule, value }),
        1 => Just(PopEvent),
        10 => (point(), point(), number(0.2..1.2), 0..8_u8)
            .prop_map(|(place, velocity, radius, kind)| Add { place, velocity, radius, kind }),
        3 => (0..8_u8, point(), point(), number(0.0..1.0))
            .prop_map(|(shape, a, b, restitution)| AddWall { shape, a, b, restitution }),
        2 => (0..3_u8, point(), point()).prop_map(|(shape, a, b)| AddSensor { shape, a, b }),
        3 => pick().prop_map(Remove),
        1 => number(2.0..9.0).prop_map(RetainLeftOf),
        1 => (number(-4.0..4.0), 0..3_u8, point())
            .prop_map(|(right_of, edit, value)| EditAll { right_of, edit, value }),
        6 => (pick(), 0..14_u8, point()).prop_map(|(ball, edit, value)| Edit { ball, edit, value }),
        4 => (pick(), 0..14_u8, point())
            .prop_map(|(wall, edit, value)| EditWall { wall, edit, value }),
        5 => (pick(), point()).prop_map(|(thing, target)| MoveTo { thing, target }),
        1 => (pick(), 0..3_u8, point(), point())
            .prop_map(|(sensor, shape, a, b)| SetSensor { sensor, shape, a, b }),
        2 => (pick(), any::<u64>(), 0..4_u32, 0..4_u32)
            .prop_map(|(thing, tag, on, mask)| Label { thing, tag, on, mask }),
        3 => (0..9_u8, point()).prop_map(|(setting, value)| Configure { setting, value }),
        2 => (pick(), point(), point(), number(0.0..2.0))
            .prop_map(|(ball, a, b, size)| Query { ball, a, b, size }),
    ]
}

/// A ball is dragged for some frames and thrown, which single calls would hardly ever add up to.
pub fn throw() -> impl Strategy<Value = Vec<Call>> {
    (0..64_usize, -0.3..0.3_f64, 2..7_u8, 1..4_u8).prop_map(|(ball, stride, frames, times)| {
        let frame = |frame| {
            let hold = Call::Edit { ball, edit: 12, value: [stride * f64::from(frame), 1.0] };
            [hold, Call::Step { dt: 1.0 / 60.0, times, say: None }]
        };
        (0..frames)
            .flat_map(frame)
            .chain([Call::Edit { ball, edit: 13, value: [0.0; 2] }])
            .collect()
    })
}

/// Every id that a world has given out.
#[derive(Clone, Default)]
pub struct Ids {
    balls: Vec<BodyId>,
    walls: Vec<WallId>,
    sensors: Vec<SensorId>,
    all: Vec<Id>,
}

fn pick<X: Copy>(ids: &[X], number: usize) -> Result<X, Error> {
    ids.get(number % ids.len().max(1)).copied().ok_or(Error::StaleId)
}

fn keep<X: Copy + Into<Id>>(id: X, own: &mut Vec<X>, all: &mut Vec<Id>) -> String {
    assert!(!all.contains(&id.into()), "an id was given out twice");
    own.push(id);
    all.push(id.into());
    format!("{:?}", id.into())
}

fn vector<T: Scalar>(point: Point) -> Vec2<T> {
    point.map(T::of).into()
}

fn region<T: Scalar>(shape: u8, a: Point, b: Point) -> Result<Region<T>, Error> {
    match shape {
        0 => Region::try_circle(vector(a), T::of(b[0].abs())),
        1 => Region::try_rect(vector(a).min(vector(b)), vector(a).max(vector(b))),
        _ => Region::try_line(vector(a), vector(b)),
    }
}

impl Call {
    /// Makes the call, once, and gives its answer in words.
    pub fn make<T: Scalar>(self, world: &mut AnyWorld<T>, ids: &mut Ids) -> Result<String, Error> {
        let done = |()| String::new();
        match self {
            Self::Step { dt, say, .. } => match say {
                None => world.step(T::of(dt)),
                Some(mut say) => world.step_with(T::of(dt), &mut say),
            }
            .map(|report| format!("{report:?}")),
            Self::Rule { thing, rule, value } => {
                let (ball, on, value) = (pick(&ids.balls, thing), value < 3.0, T::of(value));
                match rule {
                    0 => world.set_max_speed(ball?, value),
                    1 => world.set_max_speed(ball?, None),
                    2 => world.set_drag_scale(ball?, value),
                    3 => world.set_table_friction_scale(ball?, value),
                    4 => world.set_spin_locked(ball?, on),
                    _ => world.set_material_wins(pick(&ids.all, thing)?, on),
                }
                .map(done)
            }
            Self::PopEvent => Ok(format!("{:?}", world.pop_event())),
            Self::Add { place, velocity, radius, kind } => {
                let new = if kind == 7 { Body::try_driven } else { Body::try_new };
                let mut body = new(vector(place), T::of(radius))?;
                body.velocity = if kind % 3 == 0 { Vec2::ZERO } else { vector(velocity) };
                body.set_restitution(T::of([0.0, 0.3, 0.0, 1.0][usize::from(kind % 4)]))?;
                body.set_friction(T::of(if kind < 5 { 0.4 } else { 0.0 }))?;
                Ok(keep(world.add(body)?, &mut ids.balls, &mut ids.all))
            }
            Self::AddWall { shape, a, b, restitution } => {
                let id = add_wall(world, shape, vector(a), vector(b), T::of(restitution))?;
                Ok(keep(id, &mut ids.walls, &mut ids.all))
            }
            Self::AddSensor { shape, a, b } => {
                Ok(keep(world.add_sensor(region(shape, a, b)?)?, &mut ids.sensors, &mut ids.all))
            }
            Self::Remove(thing) => match pick(&ids.all, thing)? {
                Id::Body(id) => world.remove(id).map(|body| format!("{body:?}")),
                Id::Wall(id) => world.remove_wall(id).map(|wall| format!("{wall:?}")),
                Id::Sensor(id) => world.remove_sensor(id).map(|region| format!("{region:?}")),
                _ => unreachable!(),
            }
            .ok_or(Error::StaleId),
            Self::RetainLeftOf(x) => {
                world.retain(|ball| ball.position.x.as_f64() < x);
                Ok(world.body_count().to_string())
            }
            Self::EditAll { right_of, edit, value } => {
                let value = vector::<T>(value);
                let change = |_, ball: &mut Body<T>| match edit {
                    _ if ball.position.x.as_f64() <= right_of => {}
                    0 => ball.position += value,
                    1 => ball.velocity += value * ball.position.x,
                    _ => _ = ball.set_restitution(size(value, 0.25)),
                };
                world.update_all(change).map(done)
            }
            Self::Edit { ball, edit, value } => {
                edit_ball(world, pick(&ids.balls, ball)?, edit, vector(value)).map(done)
            }
            Self::EditWall { wall, edit, value } => {
                edit_wall(world, pick(&ids.walls, wall)?, edit, vector(value)).map(done)
            }
            Self::MoveTo { thing, target } => {
                // Most things are free balls, which refuse.
                let may_go = |id: &Id| !matches!(*id, Id::Body(id) if world.body(id).is_some_and(|ball| !ball.is_driven()));
                let things: Vec<_> =
                    ids.all.iter().copied().filter(|id| thing < 8 || may_go(id)).collect();
                world.move_to(pick(&things, thing)?, vector(target)).map(done)
            }
            Self::SetSensor { sensor, shape, a, b } => {
                world.set_sensor(pick(&ids.sensors, sensor)?, region(shape, a, b)?).map(done)
            }
            Self::Label { thing, tag, on, mask } => {
                let id = pick(&ids.all, thing)?;
                world.set_tag(id, tag).and(world.set_layers(id, Layers::new(on, mask))).map(done)
            }
            Self::Configure { setting, value } => {
                configure(world, setting, vector(value)).map(done)
            }
            Self::Query { ball, a, b, size } => {
                let inside = region(ball as u8 % 3, a, b).map(|region| {
                    let walls: Vec<_> = world.walls_in(region).map(|wall| wall.id()).collect();
                    (world.bodies_in(region).collect::<Vec<_>>(), walls)
                });
                let (a, b, size) = (vector::<T>(a), vector::<T>(b), T::of(size));
                let casts =
                    (world.cast_ray(a, b, |_| true), world.cast_circle(a, b, size, |_| true));
                let preview = pick(&ids.balls, ball).and_then(|id| world.preview(id, b, size));
                let mut say = Say { answers: 0, leave: [0.0; 2], spring: a.x.as_f64() };
                let bent =
                    pick(&ids.balls, ball).and_then(|id| world.preview_with(id, b, size, &mut say));
                Ok(format!("{:?} {inside:?} {casts:?} {preview:?} {bent:?}", world.body_at(a)))
            }
        }
    }
}

fn add_wall<T: Scalar>(
    world: &mut AnyWorld<T>,
    shape: u8,
    a: Vec2<T>,
    b: Vec2<T>,
    restitution: T,
) -> Result<WallId, Error> {
    let (zero, room) = (Vec2::ZERO, Vec2::splat(T::of(5.0)));
    let mut wall = match shape {
        0 => Wall::try_rect(-room, room)?,
        1 => Wall::try_rect(a - room, b + room)?.with_solid_outside(),
        2 => Wall::try_ring(a, b.length())?,
        3 => Wall::try_ring(zero, b.length())?.with_solid_outside(),
        4 => Wall::try_arc(a, b.length(), b.x, b.y)?,
        5 => Wall::try_segment(a, b)?,
        6 => return world.add_wall(Wall::try_polyline([a, b, zero, -b, a])?),
        _ => return world.add_box(a.min(b), a.max(b)),
    };
    wall.set_restitution(restitution)?;
    // About one in four is a belt from the start, or few balls would ever lie on one.
    if a.x > T::of(2.0) {
        wall.set_surface_speed(a.y)?;
    }
    world.add_wall(wall)
}

fn size<T: Scalar>(value: Vec2<T>, share: f64) -> T {
    T::of(value.x.as_f64().abs() * share)
}

fn edit_ball<T: Scalar>(
    world: &mut AnyWorld<T>,
    id: BodyId,
    edit: u8,
    value: Vec2<T>,
) -> Result<(), Error> {
    match edit {
        0 => world.update(id, |ball| ball.position = value),
        1 => world.update(id, |ball| ball.velocity = value),
        2 => world.update(id, |ball| (ball.angle, ball.spin) = (value.x, value.y)),
        3 => world.try_update(id, |ball| ball.resize(size(value, 0.5))),
        4 => world.try_update(id, |ball| ball.set_radius(size(value, 0.5))),
        5 => world.try_update(id, |ball| ball.set_mass(value.x * value.x)),
        6 => world.try_update(id, |ball| ball.set_friction(value.x)),
        7 => world.update(id, |ball| *ball = Body::driven(ball.position, ball.radius())),
        8 => world.apply_impulse(id, value),
        9 => world.apply_impulse_at(id, value, value.perp()),
        10 => world.set_force(id, value),
        11 => world.set_gravity_scale(id, value.x),
        12 => world.hold(id, value),
        _ => world.release(id),
    }
}

fn edit_wall<T: Scalar>(
    world: &mut AnyWorld<T>,
    id: WallId,
    edit: u8,
    value: Vec2<T>,
) -> Result<(), Error> {
    match edit {
        0 => world.update_wall(id, |wall| wall.position = value),
        1 => world.update_wall(id, |wall| wall.velocity = value),
        2 => world.update_wall(id, |wall| wall.angle = value.x),
        3 => world.update_wall(id, |wall| wall.spin = value.x),
        4 => world.update_wall(id, |wall| (wall.velocity, wall.spin) = (Vec2::ZERO, T::ZERO)),
        _ => world.try_update_wall(id, |wall| match edit {
            5 => wall.set_thickness(size(value, 0.2)),
            6 => wall.set_kick(value.x),
            7 => wall.set_one_way(value),
            8 => wall.set_pivot(value),
            9 => wall.set_angle_limits(value.x, value.y),
            10 => wall.set_friction(value.x),
            11 | 12 => wall.set_surface_speed(value.x),
            _ => Wall::try_segment(value, value.perp()).map(|segment| *wall = segment),
        }),
    }
}

fn configure<T: Scalar>(world: &mut AnyWorld<T>, setting: u8, value: Vec2<T>) -> Result<(), Error> {
    match setting {
        0 => world.set_drag(value.x),
        1 => world.set_table_friction(value.x),
        2 => world.set_rolling_resistance(size(value, 0.3)),
        3 => world.set_impact_budget((value.x.as_f64() * 1e3 / 4.0) as u32 & 0xf000_03ff),
        4 => world.set_tick(size(value, 0.01)),
        5 => {
            world.set_sleeping(value.x > T::ZERO);
            Ok(())
        }
        _ => world.set_gravity(value * T::of(3.0)),
    }
}
