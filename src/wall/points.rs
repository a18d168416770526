//! Where a polyline keeps its points.

use crate::Vec2;

/// A list of points for [`Wall::polyline`](crate::Wall::polyline): an array, a slice or a `Vec` of
/// anything that converts to a [`Vec2`], owned or borrowed.
pub trait Points<T> {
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
