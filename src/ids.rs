//! Names for the things in a world.

/// The most balls, walls or wall pieces in one world. An index has to fit in three bytes, which
/// keeps an event to one cache line.
pub(crate) const MAX_SLOTS: u32 = 1 << 24;

macro_rules! compare_as_ids {
    ($left:ty, $right:ty) => {
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                Id::from(*self) == Id::from(*other)
            }
        }

        impl PartialEq<$left> for $right {
            fn eq(&self, other: &$left) -> bool {
                other == self
            }
        }
    };
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $variant:ident) => {
        $(#[$doc])*
        ///
        /// It goes stale when that is removed, and never names anything else in the same world. Going
        /// back to a snapshot takes back the ids given out since, and the world gives them out again.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name {
            pub(crate) index: u32,
            pub(crate) generation: u32,
        }

        impl $name {
            /// A small number for indexing your own arrays. It is reused after a removal.
            #[must_use]
            pub fn index(self) -> usize {
                self.index as usize
            }

            /// The id as one number, for keeping it where only a number fits.
            #[must_use]
            pub const fn to_bits(self) -> u64 {
                (self.generation as u64) << 32 | self.index as u64
            }

            /// The id that gave these [bits](Self::to_bits). Any number is allowed: a world takes
            /// one that names nothing for a stale id.
            #[must_use]
            pub const fn from_bits(bits: u64) -> Self {
                Self { index: bits as u32, generation: (bits >> 32) as u32 }
            }
        }

        impl From<$name> for Id {
            fn from(id: $name) -> Self {
                Self::$variant(id)
            }
        }

        compare_as_ids!($name, Id);
        compare_as_ids!($name, Party);
    };
}

id!(
    /// The name of a ball in a world.
    BodyId,
    Body
);
id!(
    /// The name of a wall in a world.
    WallId,
    Wall
);
id!(
    /// The name of a sensor in a world.
    SensorId,
    Sensor
);

/// The name of anything in a world. Each kind of id converts to one, and compares equal to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Id {
    /// A ball.
    Body(BodyId),
    /// A wall.
    Wall(WallId),
    /// A sensor.
    Sensor(SensorId),
}

impl Id {
    pub(crate) fn index(self) -> u32 {
        match self {
            Self::Body(id) => id.index,
            Self::Wall(id) => id.index,
            Self::Sensor(id) => id.index,
        }
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Body,
    Wall,
    Sensor,
}

/// One side of an event or a query's answer. It converts to its [`Id`], and compares and hashes as
/// that does. It carries the tag because the id may be stale by the time it is read.
///
/// ```
/// # use carom::{Body, Event, World};
/// # let mut world = World::<f32>::new();
/// let cushions = world.add_box([0.0, 0.0], [4.0, 4.0])?;
/// let cue = world.add(Body::new([2.0, 2.0], 0.5).with_velocity([2.0, 0.0]))?;
/// world.set_tag(cue, 7)?;
/// world.step(1.0)?;
/// let Event::Hit(hit) = world.events()[0] else { panic!("no hit") };
/// assert!(hit.a == cue && hit.a.tag == 7 && hit.b.wall() == Some(cushions));
/// # Ok::<(), carom::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Party {
    /// What [`set_tag`](crate::WorldOf::set_tag) gave it; otherwise zero.
    pub tag: u64,
    generation: u32,
    index: [u8; 3],
    kind: Kind,
}

impl Party {
    pub(crate) const BLANK: Self = Self { tag: 0, generation: 0, index: [0; 3], kind: Kind::Body };

    #[inline]
    pub(crate) fn new(id: impl Into<Id>, tag: u64) -> Self {
        let (kind, index, generation) = match id.into() {
            Id::Body(id) => (Kind::Body, id.index, id.generation),
            Id::Wall(id) => (Kind::Wall, id.index, id.generation),
            Id::Sensor(id) => (Kind::Sensor, id.index, id.generation),
        };
        let [low, middle, high, _] = index.to_le_bytes();
        Self { tag, generation, index: [low, middle, high], kind }
    }

    /// Its id, of whichever kind.
    #[must_use]
    pub fn id(&self) -> Id {
        let [low, middle, high] = self.index;
        let (index, generation) = (u32::from_le_bytes([low, middle, high, 0]), self.generation);
        match self.kind {
            Kind::Body => Id::Body(BodyId { index, generation }),
            Kind::Wall => Id::Wall(WallId { index, generation }),
            Kind::Sensor => Id::Sensor(SensorId { index, generation }),
        }
    }

    /// Its id, if it is a ball.
    #[must_use]
    pub fn body(&self) -> Option<BodyId> {
        if let Id::Body(id) = self.id() { Some(id) } else { None }
    }

    /// Its id, if it is a wall.
    #[must_use]
    pub fn wall(&self) -> Option<WallId> {
        if let Id::Wall(id) = self.id() { Some(id) } else { None }
    }

    /// Its id, if it is a sensor.
    #[must_use]
    pub fn sensor(&self) -> Option<SensorId> {
        if let Id::Sensor(id) = self.id() { Some(id) } else { None }
    }
}

impl From<Party> for Id {
    fn from(party: Party) -> Self {
        party.id()
    }
}

impl PartialEq for Party {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Party {}

compare_as_ids!(Id, Party);

impl core::hash::Hash for Party {
    fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
        self.id().hash(hasher);
    }
}

impl core::fmt::Debug for Party {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Party").field("id", &self.id()).field("tag", &self.tag).finish()
    }
}
