//! Union-find.

/// Disjoint sets of numbers, each named by its least member.
pub struct Partition {
    parents: Vec<u32>,
}

impl Partition {
    /// Each number below `count` on its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds the next number, on its own, and returns it.
    #[inline]
    pub fn add(&mut self) -> u32 {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() as u32 - 1
    }

    /// The least member of the set of `member`.
    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Unites two sets. False if they were one already.
    #[inline]
    pub fn join(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.find(one), self.find(other));
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }
}
