//! Disjoint sets.

/// Numbers in groups that can be joined. The leader of a group is its least member.
pub(super) struct Groups {
    parents: Vec<u32>,
}

impl Groups {
    /// The numbers below `count`, each alone.
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds the next number, alone, and returns it.
    pub(super) fn add(&mut self) -> usize {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() - 1
    }

    pub(super) fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.parents[one.max(other)] = one.min(other) as u32;
    }
}
