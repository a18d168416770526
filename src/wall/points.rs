//! Where a polyline keeps its points.

use crate::Vec2;

/// A list of points for [`Wall::polyline`](crate::Wall::polyline): an array, a slice or a `Vec` of
/// anything that converts to a [`Vec2`], owned or borrowed.
///
/// Implement it for points that are kept or computed some other way. The list has to end, and an
/// index has to give the same point each time. Any method that is added later will have a default.
///
/// ```
/// use carom::{Points, Vec2, Wall};
///
/// struct Terrain(&'static [f32]);
///
/// impl Points for Terrain {
///     fn point(&self, index: usize) -> Option<Vec2> {
///         Some(Vec2::new(index as f32, *self.0.get(index)?))
///     }
/// }
/// assert_eq!(Wall::polyline(Terrain(&[0.0, 0.5, 0.2])).pieces().count(), 2);
/// ```
pub trait Points<T = f32> {
    /// The point at `index`, or `None` past the last one.
    fn point(&self, index: usize) -> Option<Vec2<T>>;
}

/// No points: what every wall but a polyline has.
impl<T> Points<T> for () {
    fn point(&self, _: usize) -> Option<Vec2<T>> {
        None
    }
}

impl<T, V: Copy + Into<Vec2<T>>> Points<T> for [V] {
    fn point(&self, index: usize) -> Option<Vec2<T>> {
        self.get(index).map(|&point| point.into())
    }
}

impl<T, V: Copy + Into<Vec2<T>>, const N: usize> Points<T> for [V; N] {
    fn point(&self, index: usize) -> Option<Vec2<T>> {
        self.as_slice().point(index)
    }
}

#[cfg(feature = "alloc")]
impl<T, V: Copy + Into<Vec2<T>>> Points<T> for alloc::vec::Vec<V> {
    fn point(&self, index: usize) -> Option<Vec2<T>> {
        self.as_slice().point(index)
    }
}

impl<T, P: Points<T> + ?Sized> Points<T> for &P {
    fn point(&self, index: usize) -> Option<Vec2<T>> {
        (**self).point(index)
    }
}
