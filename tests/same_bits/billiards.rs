//! A few shots of pool in both floats, and one hash of all that happens in them.

use carom::billiards::{Ball, Event, Stroke, Table};
use carom::{Error, Vec2};

use crate::scene::{Bits, Hash};

/// The speed, the tip and the elevation of each stroke. The first is the break.
const STROKES: [[f64; 4]; 5] = [
    [6.0, 0.1, 0.2, 0.0],
    [3.0, -0.3, -0.35, 0.1],
    [4.0, 0.4, 0.0, 0.9],
    [5.0, 0.0, 0.45, 0.0],
    [7.0, -0.2, 0.1, 0.3],
];

pub fn hash() -> u64 {
    let mut hash = Hash::new();
    play::<f32>(&mut hash).and_then(|()| play::<f64>(&mut hash)).expect("the shots are valid");
    hash.0
}

fn v<T: Bits>(x: f64, y: f64) -> Vec2<T> {
    Vec2::new(T::of(x), T::of(y))
}

#[inline(never)] // or both tables share one frame of the stack
fn play<T: Bits>(hash: &mut Hash) -> Result<(), Error> {
    let mut table = Table::<T>::pool(v(2.54, 1.27))?;
    table.place(0, Ball::at(v(0.635, 0.6)))?;
    let seats = (0..5).flat_map(|row| (0..=row).map(move |seat| (row, 2 * seat - row)));
    for (number, (row, across)) in (1..).zip(seats) {
        let (x, y) = (1.905 + 0.0495 * f64::from(row), 0.635 + 0.02858 * f64::from(across));
        table.place(number, Ball::at(v(x, y)))?;
    }

    let mut counts = [0; 3];
    for [speed, right, up, elevation] in STROKES {
        // The lowest ball that is left is struck at the next.
        let [(struck, from), (_, to)] = [0, 1].map(|n| table.balls().nth(n).expect("two are left"));
        let stroke = Stroke::new(T::of(speed), (to.position - from.position).to_angle());
        table.strike(struck, stroke.with_tip(v(right, up)).with_elevation(T::of(elevation)))?;
        while !table.is_at_rest() {
            let (kind, ball, other, value) = match table.next_event(table.time() + T::ONE) {
                Some(Event::Hit { a, b, speed, .. }) => (0, a, b, speed),
                Some(Event::Cushion { ball, cushion, speed, .. }) => (1, ball, cushion, speed),
                Some(Event::Pocketed { ball, pocket, position, .. }) => {
                    (2, ball, pocket, position.x)
                }
                _ => {
                    hash_balls(&table, hash);
                    continue;
                }
            };
            counts[kind] += 1;
            [kind, ball, other].into_iter().for_each(|word| hash.word(word as u64));
            hash.scalars([table.time(), value]);
        }
    }
    assert!(counts[0] > 40 && counts[1] > 20 && counts[2] > 0, "too little happened: {counts:?}");
    Ok(())
}

fn hash_balls<T: Bits>(table: &Table<T>, hash: &mut Hash) {
    for (number, Ball { position, velocity, spin, .. }) in table.balls() {
        hash.scalars([position.x, position.y, velocity.x, velocity.y]);
        hash.scalars(spin);
        hash.scalars(table.orientation(number).expect("the ball is there"));
    }
}
