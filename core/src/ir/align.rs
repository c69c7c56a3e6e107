//! Alignments.

/// A power of two, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    pub const ONE: Self = Self(0);
    /// The largest that the IR can spell.
    pub const MAX: Self = Self(32);

    pub fn new(bytes: u64) -> Option<Self> {
        bytes.is_power_of_two().then(|| Self(bytes.trailing_zeros() as u8))
    }

    /// The smallest alignment of at least `bytes`.
    pub const fn at_least(bytes: u64) -> Self {
        let bits = u64::BITS - bytes.saturating_sub(1).leading_zeros();
        Self(if bits > 63 { 63 } else { bits as u8 })
    }

    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    /// Saturates, so that an absurd size never turns into a small one.
    pub fn round_up(self, offset: u64) -> u64 {
        offset.checked_next_multiple_of(self.bytes()).unwrap_or(u64::MAX)
    }

    /// What is still known of an address with this alignment once `offset` is added.
    pub fn at_offset(self, offset: u64) -> Self {
        Self(self.0.min(offset.trailing_zeros() as u8))
    }
}
