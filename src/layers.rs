//! Which things meet which.

/// Which of 32 layers something is on, and which it meets. Two things meet only if each is on a
/// layer in the other's mask.
///
/// ```
/// use carom::Layers;
///
/// let ghost = Layers::new(0b10, 0b01);
/// assert!(ghost.meets(Layers::default()));
/// assert!(!ghost.meets(ghost));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Layers {
    /// A bit for each layer that it is on.
    pub on: u32,
    /// A bit for each layer that it meets.
    pub mask: u32,
}

impl Layers {
    /// On every layer and meeting every layer.
    pub const ALL: Self = Self::new(u32::MAX, u32::MAX);
    /// On no layer, and so meeting nothing.
    pub const NONE: Self = Self::new(0, 0);

    /// On the layers `on`, meeting the layers `mask`.
    #[must_use]
    pub const fn new(on: u32, mask: u32) -> Self {
        Self { on, mask }
    }

    /// Whether things with these two settings meet.
    #[must_use]
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.on & other.mask != 0 && other.on & self.mask != 0
    }
}

/// On the first layer, meeting every layer.
impl Default for Layers {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}
