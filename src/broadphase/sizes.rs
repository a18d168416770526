//! Dividing discs into levels by size.

use super::level::Level;
use crate::Scalar;

/// More levels make the layout larger; fewer crowd the cells when radii vary a thousandfold.
pub(super) const MOST_LEVELS: usize = 8;

/// The smallest radius in a band over the largest. A level is made of whole bands. Nearer 1 costs
/// more passes over the radii; nearer 0 lets a few large discs widen the cells of all the rest.
const BAND: f64 = 0.625;

/// How many extra tests a level may spend for each disc it has, to take in a band of smaller ones.
/// Larger crowds its cells; smaller makes more levels, which all have to search each other.
const CROWDING: u32 = 12;

/// The discs below some radius.
#[derive(Clone, Copy)]
struct Smaller<T> {
    count: u32,
    largest: T,
}

/// Fills in the levels, largest discs first, and returns how many there are. The radii lie between
/// `smallest` and `largest`.
pub(super) fn divide<T: Scalar>(
    radii: &[T],
    (smallest, largest): (T, T),
    levels: &mut [Level<T>; MOST_LEVELS],
) -> usize {
    let total = radii.len() as u32;
    let mut crowding = CROWDING;
    'attempt: loop {
        let mut rest = Smaller { count: total, largest };
        let (mut used, mut count, mut radius) = (0, 0u32, largest);
        loop {
            let limit = rest.largest * T::of(BAND);
            let below = if smallest < limit { survey(radii, limit) } else { Smaller::NONE };
            let band = rest.count - below.count;
            let extra_tests = band.saturating_mul(area_ratio(radius, rest.largest).min(band));
            if rest.count == 0 || (count > 0 && extra_tests > crowding.saturating_mul(count)) {
                let Some(level) = levels.get_mut(used) else {
                    crowding = crowding.saturating_mul(4);
                    continue 'attempt;
                };
                *level = Level::new(total - rest.count - count, count, radius);
                (used, count, radius) = (used + 1, 0, rest.largest);
            }
            if rest.count == 0 {
                return used;
            }
            (count, rest) = (count + band, below);
        }
    }
}

impl<T: Scalar> Smaller<T> {
    const NONE: Self = Self { count: 0, largest: T::ZERO };
}

fn area_ratio<T: Scalar>(large: T, small: T) -> u32 {
    let ratio = large / (small + T::underflow());
    (ratio * ratio).to_count()
}

fn survey<T: Scalar>(radii: &[T], limit: T) -> Smaller<T> {
    let mut below = Smaller::<T>::NONE;
    for &radius in radii {
        let is_below = radius < limit;
        below.count += u32::from(is_below);
        below.largest = below.largest.at_least(if is_below { radius } else { T::ZERO });
    }
    below
}
