//! Switches for the techniques of a solver, so that tests can show that none changes an answer.

/// Which techniques a solver may use. Each solver numbers its own with an enum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Techniques(u64);

impl Techniques {
    pub(crate) const ALL: Self = Self(u64::MAX);

    #[cfg(test)]
    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    pub(crate) fn allow(self, technique: impl Into<u8>) -> bool {
        self.0 >> technique.into() & 1 == 1
    }
}
