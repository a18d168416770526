//! Where balls stand on a nine-foot table. The benchmark uses these too.

use carom::Vec2;

use crate::scenes::Random;

pub const SIZE: [f64; 2] = [2.54, 1.27];
pub const RADIUS: f64 = 0.028_575;

/// A cue ball on the head spot, and a triangle of fifteen that are `gap` apart.
pub fn rack(gap: f64) -> Vec<Vec2<f64>> {
    let (spacing, middle) = (2.0 * RADIUS + gap, SIZE[1] / 2.0);
    let mut places = vec![Vec2::new(SIZE[0] / 4.0, middle)];
    for row in 0..5 {
        let x = SIZE[0] * 0.75 + f64::from(row) * spacing * 0.75_f64.sqrt();
        let y = |seat| middle + f64::from(2 * seat - row) * spacing / 2.0;
        places.extend((0..=row).map(|seat| Vec2::new(x, y(seat))));
    }
    places
}

/// Places anywhere on the table, clear of each other and of the pockets.
pub fn scattered(count: usize, random: &mut Random) -> Vec<Vec2<f64>> {
    let mut places: Vec<Vec2<f64>> = Vec::new();
    while places.len() < count {
        let place = Vec2::from(SIZE.map(|side| random.between(0.04, side - 0.04)));
        if places.iter().all(|other| other.distance(place) > 2.0 * RADIUS) {
            places.push(place);
        }
    }
    places
}
