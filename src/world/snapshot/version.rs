//! The version of a snapshot. It is the tag of an enum round everything else, so it is read first
//! even if a tool has sorted or shuffled the fields.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

pub(super) const ENUM: &str = "Snapshot";
/// The tags of versions 1 and up. Binary formats write the place in this list.
pub(super) const TAGS: [&str; 2] = ["version_1", "version_2"];

/// The version that a snapshot claims, which may be newer than any in [`TAGS`].
pub(super) struct Version(pub u64);

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Tag)
    }
}

struct Tag;

impl Visitor<'_> for Tag {
    type Value = Version;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot's version, such as \"version_1\"")
    }

    fn visit_u64<E: Error>(self, place: u64) -> Result<Version, E> {
        Ok(Version(place.saturating_add(1)))
    }

    fn visit_str<E: Error>(self, tag: &str) -> Result<Version, E> {
        let number = tag.strip_prefix("version_").and_then(|number| number.parse().ok());
        number.map(Version).ok_or_else(|| E::invalid_value(Unexpected::Str(tag), &self))
    }

    fn visit_bytes<E: Error>(self, tag: &[u8]) -> Result<Version, E> {
        self.visit_str(str::from_utf8(tag).map_err(E::custom)?)
    }
}
