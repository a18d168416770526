//! Writing a list with nowhere to collect it, and reading a polyline's points.

use serde::de::Error as _;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Points, Vec2};

/// The items of an iterator that can be made twice: binary formats need the length first.
pub(crate) struct List<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0().count()))?;
        self.0().try_for_each(|item| list.serialize_element(&item))?;
        list.end()
    }
}

/// The points of a wall that can't keep any.
#[derive(Default)]
pub(super) struct NoRoom;

impl<T> Points<T> for NoRoom {
    fn point(&self, _: usize) -> Option<Vec2<T>> {
        None
    }
}

impl<'de> Deserialize<'de> for NoRoom {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(D::Error::custom("a polyline can be loaded only as an OwnedWall"))
    }
}

/// Points on the heap. serde's own reader for a `Vec` needs a feature that would put serde in the lock
/// file of every program with a `World`.
#[cfg(feature = "alloc")]
#[derive(Default)]
pub(super) struct Collected<T>(alloc::vec::Vec<Vec2<T>>);

#[cfg(feature = "alloc")]
impl<T: Copy> Points<T> for Collected<T> {
    fn point(&self, index: usize) -> Option<Vec2<T>> {
        self.0.point(index)
    }
}

#[cfg(feature = "alloc")]
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Collected<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(alloc::vec::Vec::new()))
    }
}

#[cfg(feature = "alloc")]
impl<'de, T: Deserialize<'de>> serde::de::Visitor<'de> for Collected<T> {
    type Value = Self;

    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("a list of points")
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(mut self, mut points: A) -> Result<Self, A::Error> {
        while let Some(point) = points.next_element()? {
            self.0.push(point);
        }
        Ok(self)
    }
}
