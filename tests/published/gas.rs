//! Experiments on a gas of hard discs of diameter 1, and what the literature expects of them.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use carom::{Body, Event, Hit, Scalar, Vec2, World};

use crate::scenes::Random;

/// Packing fractions and Z = PA/(NkT), from Kolafa and Rottner's (2006) equation of state.
pub const PRESSURES: [(f64, f64); 6] = [
    (0.1, 1.23614),
    (0.2, 1.57037),
    (0.3, 2.06326),
    (0.4, 2.82933),
    (0.5, 4.10636),
    (0.6, 6.45535),
];
pub const COOLING_RESTITUTION: f64 = 0.95;

const DT: f64 = 1.0 / 60.0;
const SPEED: f64 = 10.0;
/// Discs form layers along a wall, so the bulk starts this many diameters in.
const MARGIN: f64 = 6.0;
/// It fades in over this many.
const FADE: f64 = 4.0;
/// The collisions a disc that it takes to forget the starting lattice.
const WARM_UP: f64 = 30.0;

/// The published Z at any packing near the table's. Z(1 − packing)² is all but straight.
pub fn published_pressure(packing: f64) -> f64 {
    let below = ((packing * 10.0) as usize).clamp(1, 5) - 1;
    let [low, high] = [below, below + 1].map(|row| PRESSURES[row]);
    let [from, to] = [low, high].map(|(packing, z)| z * (1.0 - packing).powi(2));
    (from + (to - from) * (packing - low.0) / (high.0 - low.0)) / (1.0 - packing).powi(2)
}

/// Enskog's collisions a disc in the time that it takes to go a diameter at √(kT/m).
pub fn enskog_rate(packing: f64) -> f64 {
    4.0 / PI.sqrt() * (published_pressure(packing) - 1.0)
}

/// Haff's law: the share of the energy that is left after so many collisions a disc.
pub fn haff_energy(collisions: f64) -> f64 {
    (-(1.0 - COOLING_RESTITUTION.powi(2)) * collisions / 2.0).exp()
}

struct Gas<T: Scalar> {
    world: World<T>,
    side: f64,
    /// Twice the impacts so far, over the number of discs.
    collisions: f64,
}

impl<T: Scalar> Gas<T> {
    /// A square lattice of discs with one speed, which take the `masses` in turn.
    fn new(columns: usize, packing: f64, masses: [f64; 2]) -> Self {
        let (spacing, mut random) = ((FRAC_PI_4 / packing).sqrt(), Random::new(1));
        let (side, mut world) = (spacing * columns as f64, World::new());
        world.add_box(Vec2::ZERO, Vec2::splat(T::of(side))).unwrap();
        for index in 0..columns * columns {
            let place = [index % columns, index / columns].map(|n| (n as f64 + 0.5) * spacing);
            let velocity = Vec2::from_angle(T::of(random.between(0.0, TAU))) * T::of(SPEED);
            let disc = Body::new(place.map(T::of), T::of(0.5)).with_velocity(velocity);
            world.add(disc.with_mass(T::of(masses[index % 2]))).unwrap();
        }
        Self { world, side, collisions: 0.0 }
    }

    fn step(&mut self) {
        let report = self.world.step(T::of(DT)).unwrap();
        assert!(report.is_clean(), "{report:?}");
        self.collisions += 2.0 * f64::from(report.impacts) / self.world.body_count() as f64;
    }

    fn warm_up(&mut self) {
        while self.collisions < WARM_UP {
            self.step();
        }
        self.collisions = 0.0;
    }

    /// The mean over the discs of a function of mass and squared speed.
    fn mean(&self, of: impl Fn(f64, f64) -> f64) -> f64 {
        let term =
            |disc: &Body<T>| of(disc.mass().as_f64(), disc.velocity.length_squared().as_f64());
        self.world.bodies().map(|disc| term(&disc)).sum::<f64>() / self.world.body_count() as f64
    }

    /// The mean kinetic energy of a disc.
    fn temperature(&self) -> f64 {
        self.mean(|mass, squared| mass * squared / 2.0)
    }

    /// How much a point counts as in the bulk. A sharp edge would favour or slight a whole layer.
    fn bulk_weight(&self, point: Vec2<T>) -> f64 {
        let depth = |x: T| x.as_f64().min(self.side - x.as_f64()) - MARGIN;
        point.to_array().map(|x| (0.5 + depth(x) / FADE).clamp(0.0, 1.0)).iter().product()
    }
}

/// What was measured away from the walls.
#[derive(Clone, Copy, Debug)]
pub struct Bulk {
    pub packing: f64,
    /// Z, by the virial theorem, from the impulses of the hits.
    pub pressure: f64,
    /// In the units of [`enskog_rate`].
    pub rate: f64,
}

/// Measures an elastic gas for so many collisions a disc, and tells `progress` the share done.
pub fn bulk<T: Scalar>(
    columns: usize,
    packing: f64,
    collisions: f64,
    mut progress: impl FnMut(f64),
) -> Bulk {
    let mut gas = Gas::<T>::new(columns, packing, [1.0; 2]);
    gas.warm_up();
    let (mut time, mut disc_time, mut hits, mut virial) = (0.0, 0.0, 0.0, 0.0);
    while gas.collisions < collisions {
        gas.step();
        time += DT;
        disc_time +=
            DT * gas.world.bodies().map(|disc| gas.bulk_weight(disc.position)).sum::<f64>();
        for event in gas.world.events() {
            if let Event::Hit(Hit { contact, .. }) = event {
                let weight = gas.bulk_weight(contact.point);
                hits += weight;
                virial += weight * contact.impulse.as_f64();
            }
        }
        progress(gas.collisions / collisions);
    }
    Bulk {
        packing: disc_time / time * FRAC_PI_4 / (gas.side - 2.0 * MARGIN).powi(2),
        pressure: 1.0 + virial / (2.0 * disc_time * gas.temperature()),
        rate: 2.0 * hits / disc_time / gas.temperature().sqrt(),
    }
}

/// The collisions a disc and the share of the energy left, after each step of a lossy gas.
///
/// A hit on a wall takes as much energy on average as one between discs, so both count.
pub fn cooling<T: Scalar>(columns: usize, collisions: f64) -> Vec<(f64, f64)> {
    let mut gas = Gas::<T>::new(columns, 0.1, [1.0; 2]);
    gas.warm_up();
    for id in gas.world.bodies().map(|disc| disc.id()).collect::<Vec<_>>() {
        let restitution = T::of(COOLING_RESTITUTION);
        gas.world.try_update(id, |disc| disc.set_restitution(restitution)).unwrap();
    }
    let (start, mut curve) = (gas.temperature(), vec![(0.0, 1.0)]);
    while gas.collisions < collisions {
        gas.step();
        curve.push((gas.collisions, gas.temperature() / start));
    }
    curve
}

/// A mixture on its way to equilibrium.
#[derive(Clone, Copy, Debug)]
pub struct Mixture {
    pub collisions: f64,
    /// ⟨v⁴⟩/⟨v²⟩² of the light discs: 1 at the start, and 2 for Maxwell's distribution.
    pub moments: f64,
    /// The heavy discs' mean energy over the light ones'.
    pub energies: f64,
}

/// The state before each step of a gas in which every other disc is four times as heavy.
pub fn mixing<T: Scalar>(columns: usize, collisions: f64) -> Vec<Mixture> {
    let (mut gas, mut states) = (Gas::<T>::new(columns, 0.2, [1.0, 4.0]), Vec::new());
    while gas.collisions < collisions {
        let moment = |wanted: f64, power: i32| {
            gas.mean(|mass, squared| if mass == wanted { squared.powi(power) } else { 0.0 })
                / gas.mean(|mass, _| f64::from(mass == wanted))
        };
        states.push(Mixture {
            collisions: gas.collisions,
            moments: moment(1.0, 2) / moment(1.0, 1).powi(2),
            energies: 4.0 * moment(4.0, 1) / moment(1.0, 1),
        });
        gas.step();
    }
    states
}

/// The means of `moments` and of `energies` once the start is forgotten.
pub fn equilibrium(states: &[Mixture]) -> (f64, f64) {
    let late = || states.iter().filter(|state| state.collisions > WARM_UP);
    let mean = |of: fn(&Mixture) -> f64| late().map(of).sum::<f64>() / late().count() as f64;
    (mean(|state| state.moments), mean(|state| state.energies))
}
