//! Reading a list with nowhere to collect it.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::records::Field;
use super::refusal::Refusal;

/// Hands each item of a list to `take` as soon as it has been read.
pub(super) fn each<'de, D: Deserializer<'de>, X: Deserialize<'de>>(
    input: D,
    field: Field,
    take: impl FnMut(X) -> Result<(), Refusal>,
) -> Result<(), D::Error> {
    input.deserialize_seq(Each { name: field.name(), take, item: PhantomData })
}

struct Each<F, X> {
    name: &'static str,
    take: F,
    item: PhantomData<X>,
}

impl<'de, X: Deserialize<'de>, F: FnMut(X) -> Result<(), Refusal>> Visitor<'de> for Each<F, X> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0_usize;
        while let Some(item) = items.next_element()? {
            (self.take)(item)
                .map_err(|why| A::Error::custom(format_args!("{}[{index}]: {why}", self.name)))?;
            index += 1;
        }
        Ok(())
    }
}
