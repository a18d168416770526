//! Reading a snapshot's version and its fields, and handing each record to the loader.

use core::fmt;

use serde::de::{
    DeserializeSeed, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde::{Deserialize, Deserializer};

use super::list::each;
use super::load::Loader;
use super::records::{BallRecord, BallRecord2, Field, FixtureRecord, PairRecord, ScalarKind, Slot};
use super::refusal::{Refusal, ensure};
use super::version::{ENUM, TAGS, Version};
use crate::{AnyWorld, Scalar, Storage, WorldOf};

/// Reads what any storage wrote, if there is room for it. Input that is truncated, inconsistent, of
/// another scalar or from a newer release is an error.
///
/// This builds an [`ArrayWorld`](crate::ArrayWorld) on the stack. For a large one, use [`load`](Self::load).
impl<'de, T, S> Deserialize<'de> for WorldOf<T, S>
where
    T: Scalar + Deserialize<'de>,
    S: Storage<T> + 'static,
    Self: Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = Self::default();
        read(&mut world, deserializer)?;
        Ok(world)
    }

    fn deserialize_in_place<D: Deserializer<'de>>(
        deserializer: D,
        world: &mut Self,
    ) -> Result<(), D::Error> {
        world.load(deserializer)
    }
}

impl<T: Scalar, S: Storage<T> + 'static> WorldOf<T, S> {
    /// Replaces this world by a snapshot, in place. It takes a few kilobytes of stack however large the world
    /// is, so it suits an [`ArrayWorld`](crate::ArrayWorld) in a `static`. Needs the feature `serde`.
    ///
    /// ```
    /// use carom::{ArrayWorld, Body, World};
    /// use std::sync::Mutex;
    ///
    /// static WORLD: Mutex<ArrayWorld<f32, 1000>> = Mutex::new(ArrayWorld::new());
    ///
    /// let mut level = World::<f32>::new();
    /// let id = level.add(Body::new([1.0, 2.0], 0.5))?;
    /// let bytes = postcard::to_allocvec(&level)?;
    ///
    /// let mut world = WORLD.lock().unwrap();
    /// world.load(&mut postcard::Deserializer::from_bytes(&bytes))?;
    /// assert_eq!(world.body(id).unwrap().position.y, 2.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the input is truncated, inconsistent, too large for the storage, of another scalar or from a newer release.
    ///
    /// A world on the heap then stays as it was. An `ArrayWorld` has no room for both, so it stays only if the fault
    /// is in the version or the scalar, which are written first. Otherwise **it is left empty**, as a new one is. To
    /// lose nothing, load into a second `static` and then `clone_from` that; or save first, and load that again.
    pub fn load<'de, D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error>
    where
        T: Deserialize<'de>,
    {
        #[cfg(feature = "alloc")]
        if let Some(world) = (self as &mut dyn core::any::Any).downcast_mut::<crate::World<T>>() {
            return replace(world, deserializer);
        }
        read(self, deserializer)
    }
}

/// Apart from `load`, so that an array world's stack doesn't pay for a second world.
#[cfg(feature = "alloc")]
#[inline(never)]
fn replace<'de, T: Scalar + Deserialize<'de>, D: Deserializer<'de>>(
    world: &mut crate::World<T>,
    input: D,
) -> Result<(), D::Error> {
    *world = Deserialize::deserialize(input)?;
    Ok(())
}

fn read<'de, T: Scalar + Deserialize<'de>, D: Deserializer<'de>>(
    world: &mut AnyWorld<T>,
    input: D,
) -> Result<(), D::Error> {
    input.deserialize_enum(ENUM, &TAGS, Versioned(Loader::new(world)))
}

/// Reads the version, and then the world in that version's way.
struct Versioned<'w, T: Scalar>(Loader<'w, T>);

impl<'de, T: Scalar + Deserialize<'de>> Visitor<'de> for Versioned<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of a world")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, snapshot: A) -> Result<(), A::Error> {
        match snapshot.variant()? {
            (Version(version @ 1..=2), world) => {
                let names = &Field::NAMES[..Field::count_in(version)];
                world.struct_variant(names, Fields { loader: self.0, version })
            }
            (Version(other), _) => Err(A::Error::custom(Refusal::Version(other))),
        }
    }
}

struct Fields<'w, T: Scalar> {
    loader: Loader<'w, T>,
    version: u64,
}

impl<'de, T: Scalar + Deserialize<'de>> Visitor<'de> for Fields<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the fields of a world")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        for field in Field::ALL.into_iter().take(Field::count_in(self.version)) {
            let read = fields.next_element_seed(Section(&mut self, field))?;
            read.ok_or_else(|| A::Error::missing_field(field.name()))?;
        }
        self.loader.finish().map_err(A::Error::custom)
    }

    /// Takes the fields in any order, because tools that pass JSON on often sort them.
    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        let (mut seen, count) = ([false; Field::ALL.len()], Field::count_in(self.version));
        let seen = &mut seen[..count];
        while let Some(field) = fields.next_key::<Field>()? {
            let unknown = || A::Error::unknown_field(field.name(), &Field::NAMES[..count]);
            if core::mem::replace(seen.get_mut(field as usize).ok_or_else(unknown)?, true) {
                return Err(A::Error::duplicate_field(field.name()));
            }
            fields.next_value_seed(Section(&mut self, field))?;
        }
        match seen.iter().position(|seen| !seen) {
            Some(missing) => Err(A::Error::missing_field(Field::NAMES[missing])),
            None => self.loader.finish().map_err(A::Error::custom),
        }
    }
}

/// Reads one field of the snapshot into the world.
struct Section<'a, 'w, T: Scalar>(&'a mut Fields<'w, T>, Field);

impl<'de, T: Scalar + Deserialize<'de>> DeserializeSeed<'de> for Section<'_, '_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(Fields { loader, version }, field) = self;
        if !matches!(field, Field::Scalar) {
            loader.begin();
        }
        match field {
            Field::Scalar => one(input, |saved| match ScalarKind::of::<T>() {
                wanted if wanted == saved => Ok(()),
                wanted => Err(Refusal::Scalar { saved, wanted }),
            }),
            Field::Settings => one(input, |settings| loader.settings(settings)),
            Field::LastDt => one(input, |dt| loader.last_dt(dt)),
            Field::Balls if *version == 1 => {
                each(input, field, |slot| loader.ball::<BallRecord<T>>(slot))
            }
            Field::Balls => each(input, field, |slot| loader.ball::<BallRecord2<T>>(slot)),
            Field::Fixtures => each(input, field, |slot: Slot<FixtureRecord<T>>| {
                ensure(*version > 1 || slot.fits_version_1(), "version 1 had no such wall")?;
                loader.fixture(slot)
            }),
            Field::Pieces => each(input, field, |slot| loader.piece(slot)),
            Field::Pairs if *version == 1 => {
                each(input, field, |pair: PairRecord<T>| loader.pair(pair.into()))
            }
            Field::Pairs => each(input, field, |pair| loader.pair(pair)),
            Field::OwedEnds => each(input, field, |end| loader.owed_end(end)),
            Field::Events => each(input, field, |event| loader.event(event)),
            Field::Pace => one(input, |pace| loader.pace(pace)),
        }
    }
}

fn one<'de, D: Deserializer<'de>, X: Deserialize<'de>>(
    input: D,
    take: impl FnOnce(X) -> Result<(), Refusal>,
) -> Result<(), D::Error> {
    take(X::deserialize(input)?).map_err(D::Error::custom)
}
