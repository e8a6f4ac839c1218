//! Switches for the techniques of a solver, so that tests can show that none changes an answer.

/// Which techniques a solver may use. Each solver numbers its own with an enum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Techniques(u64);

impl Techniques {
    pub const ALL: Self = Self(u64::MAX);

    #[cfg(feature = "testing")]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub fn allow(self, technique: impl Into<u8>) -> bool {
        self.0 >> technique.into() & 1 == 1
    }
}
