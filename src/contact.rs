//! Where and how two things touch.

use crate::{Body, Scalar, Vec2};

/// Two things that touch: `a`, and `b` or a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<T = f32> {
    /// Where they touch. Between overlapping balls it divides the line of centres as their radii do.
    pub point: Vec2<T>,
    /// The unit vector from `a` to `b`. For coincident centres it is +x.
    pub normal: Vec2<T>,
    /// How far they overlapped; zero at an exact touch.
    pub depth: T,
    /// How fast they were approaching along the normal; negative if they were parting.
    pub speed: T,
    /// The momentum passed along the normal. It is above zero for a new hit, and otherwise zero.
    pub impulse: T,
}

/// How two balls touch, without changing them; `impulse` is zero.
///
/// `None` if they are apart, both are driven, or a field of either is not finite.
///
/// ```
/// use carom::{Body, Vec2, contact};
///
/// let touch = contact(&Body::new([0.0, 0.0], 1.0), &Body::new([1.5, 0.0], 1.0)).unwrap();
/// assert_eq!((touch.normal, touch.depth), (Vec2::X, 0.5));
/// ```
#[must_use]
#[inline]
pub fn contact<T: Scalar>(a: &Body<T>, b: &Body<T>) -> Option<Contact<T>> {
    if !touching(a, b) || (a.is_driven() && b.is_driven()) || !(a.is_finite() & b.is_finite()) {
        return None;
    }
    Some(Line::between(a, b, Vec2::X).contact(a, b))
}

/// Whether two balls touch or overlap. False if a position is NaN.
#[inline]
pub(crate) fn touching<T: Scalar>(a: &Body<T>, b: &Body<T>) -> bool {
    let reach = a.radius + b.radius;
    a.position.distance_squared(b.position) <= reach * reach
}

/// The line along which two things push each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<T> {
    pub normal: Vec2<T>,
    /// Parallel to the normal, but spared the root. A root near 1 rounds down more often than up,
    /// and impulses along the normal itself would slowly heat an elastic gas.
    pub axis: Vec2<T>,
    /// The space between the surfaces; negative where they overlap.
    pub gap: T,
    /// The distance from each centre to the contact point, in that ball's radii.
    pub lever: T,
    /// How fast a conveyor belt on the far side runs along `normal.perp()`. Only friction sees it.
    pub belt: T,
}

impl<T: Scalar> Line<T> {
    /// The line of centres, or `fallback` if they coincide.
    #[inline]
    pub fn between(a: &Body<T>, b: &Body<T>, fallback: Vec2<T>) -> Self {
        Self::shallow(a, b).unwrap_or_else(|| {
            let (offset, reach) = (b.position - a.position, a.radius + b.radius);
            let (normal, distance) = offset.direction_and_length().unwrap_or((fallback, T::ZERO));
            // A short offset would lose its precision when squared, so it is no use as the axis.
            Self {
                normal,
                axis: normal,
                gap: distance - reach,
                lever: distance / reach,
                belt: T::ZERO,
            }
        })
    }

    /// The line of centres, if they are more than half as far apart as at a touch.
    #[inline]
    pub fn shallow(a: &Body<T>, b: &Body<T>) -> Option<Self> {
        let (offset, reach) = (b.position - a.position, a.radius + b.radius);
        let (normal, distance) = offset.direction_and_length()?;
        // Where rounding is absolute, as in fixed point, only a length near 1 divides precisely.
        let axis = if T::ZERO.rounding() > T::ZERO { normal } else { offset };
        let (gap, lever) = (distance - reach, distance / reach);
        (distance + distance > reach).then_some(Self { normal, axis, gap, lever, belt: T::ZERO })
    }

    /// The line from a ball to a wall.
    #[inline]
    pub fn to_wall(normal: Vec2<T>, gap: T, belt: T) -> Self {
        Self { normal, axis: normal, gap, lever: T::ONE, belt }
    }

    #[inline]
    pub fn contact(&self, a: &Body<T>, b: &Body<T>) -> Contact<T> {
        Contact {
            point: a.position + self.normal * (a.radius * self.lever),
            normal: self.normal,
            depth: T::ZERO.at_least(-self.gap),
            speed: (a.velocity - b.velocity).dot(self.normal),
            impulse: T::ZERO,
        }
    }
}

/// The direction in which the balls numbered `i` and `j` part if their centres coincide. It varies
/// with the numbers so that a heap spawned at one point spreads out and doesn't form a row.
pub(crate) fn parting_direction<T: Scalar>(i: u32, j: u32) -> Vec2<T> {
    let hash = i.wrapping_mul(0x9e37_79b9).wrapping_add(j).wrapping_mul(0x85eb_ca6b);
    let coordinate = |bits: u32| T::from_count(bits & 0xff) - T::of(127.5);
    Vec2::new(coordinate(hash >> 24), coordinate(hash >> 16)).try_normalize().unwrap_or(Vec2::X)
}
