//! Names for the things in a world.

/// The most balls, walls or wall pieces in one world. An index has to fit in three bytes, which
/// keeps an event to one cache line.
pub(crate) const MAX_SLOTS: u32 = 1 << 24;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $variant:ident) => {
        $(#[$doc])*
        ///
        /// It goes stale when that is removed, and never names anything else in the same world.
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
        }

        impl From<$name> for Id {
            fn from(id: $name) -> Self {
                Self::$variant(id)
            }
        }

        impl PartialEq<$name> for Id {
            fn eq(&self, id: &$name) -> bool {
                *self == Self::$variant(*id)
            }
        }

        impl PartialEq<$name> for Party {
            fn eq(&self, id: &$name) -> bool {
                self.id() == *id
            }
        }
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Body,
    Wall,
    Sensor,
}

/// One side of an event or a query's answer. It compares equal to its id: `hit.a == cue`.
///
/// It carries the tag because the id may be stale by the time it is read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

impl core::fmt::Debug for Party {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Party").field("id", &self.id()).field("tag", &self.tag).finish()
    }
}

/// What a ball meets: another ball, or a piece of a wall or sensor. Balls order before pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Other(pub u32);

impl Other {
    #[inline]
    pub const fn ball(index: u32) -> Self {
        Self(index)
    }

    #[inline]
    pub const fn piece(index: u32) -> Self {
        Self(index | MAX_SLOTS)
    }

    #[inline]
    pub fn as_ball(self) -> Option<u32> {
        (self.0 < MAX_SLOTS).then_some(self.0)
    }

    #[inline]
    pub fn as_piece(self) -> Option<u32> {
        self.0.checked_sub(MAX_SLOTS)
    }

    /// The index, of whichever kind.
    #[inline]
    pub fn index(self) -> u32 {
        self.0 % MAX_SLOTS
    }
}
