//! Many short lists in two flat arrays.

use std::ops::{Index, Range};

/// A list of lists of numbers, built by pushing to the last. Holds fewer than 2^32 numbers in all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lists {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl Lists {
    pub fn with_capacity(lists: usize, entries: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, entries: Vec::with_capacity(entries) }
    }

    /// The neighbours of each of `count` nodes, in rising order, without repeats or the node itself.
    pub fn from_edges(count: usize, edges: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let arcs = edges.filter(|[one, other]| one != other).flat_map(|[one, other]| [(one, other), (other, one)]);
        let Self { mut starts, mut entries } = Self::grouped(count, arcs);
        let mut kept = 0;
        for list in 0..count {
            let range = starts[list] as usize..starts[list + 1] as usize;
            entries[range.clone()].sort_unstable();
            starts[list] = kept as u32;
            for at in range {
                if kept == starts[list] as usize || entries[kept - 1] != entries[at] {
                    entries[kept] = entries[at];
                    kept += 1;
                }
            }
        }
        starts[count] = kept as u32;
        entries.truncate(kept);
        Self { starts, entries }
    }

    /// `count` lists from pairs of a list and an entry. Each list keeps the order of its pairs.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        for at in 2..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut entries = vec![0; starts[count + 1] as usize];
        pairs.for_each(|(list, entry)| {
            let next = &mut starts[list as usize + 1];
            entries[*next as usize] = entry;
            *next += 1;
        });
        starts.pop();
        Self { starts, entries }
    }

    /// The number of lists.
    #[allow(clippy::len_without_is_empty, reason = "no caller asks whether there are none")]
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The entries of all lists, one list after the other.
    #[inline]
    pub fn entries(&self) -> &[u32] {
        &self.entries
    }

    /// Where `list` lies in [`Self::entries`].
    #[inline]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.entries.extend(list);
        self.starts
            .push(u32::try_from(self.entries.len()).expect("models this large are refused before they are built"));
    }

    /// The entries of `lists`, one list after the other.
    #[inline]
    pub fn joined(&self, lists: Range<usize>) -> &[u32] {
        &self.entries[self.starts[lists.start] as usize..self.starts[lists.end] as usize]
    }

    /// Adds the lists of `other` at the end.
    pub fn append(&mut self, other: Self) {
        if self.len() == 0 {
            *self = other;
            return;
        }
        let offset = self.entries.len() as u32;
        self.entries.extend(other.entries);
        assert!(u32::try_from(self.entries.len()).is_ok(), "models this large are refused before they are built");
        self.starts.extend(other.starts[1..].iter().map(|start| start + offset));
    }

    /// The same lists with other entries. `replace` gives each entry's replacement, and whether to keep it.
    ///
    /// It goes through blocks of entries and not list by list, so that short lists cost no mispredicted branches.
    pub fn filter_map(&self, replace: impl Fn(u32) -> (u32, bool)) -> Self {
        const BLOCK: usize = 256;
        let (mut starts, mut entries) = (self.starts.clone(), Vec::new());
        let (mut list, mut kept, mut kept_before) = (0, [0; BLOCK], [0; BLOCK]);
        for (number, block) in self.entries.chunks(BLOCK).enumerate() {
            let mut count = 0;
            for (&entry, before) in block.iter().zip(&mut kept_before) {
                let keep;
                (kept[count % BLOCK], keep) = replace(entry);
                *before = (entries.len() + count) as u32;
                count += usize::from(keep);
            }
            while (starts[list] as usize) < number * BLOCK + block.len() {
                starts[list] = kept_before[starts[list] as usize % BLOCK];
                list += 1;
            }
            entries.extend(&kept[..count]);
        }
        starts[list..].fill(entries.len() as u32);
        Self { starts, entries }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.starts.windows(2).map(|ends| &self.entries[ends[0] as usize..ends[1] as usize])
    }

    /// For each number below `count`, the lists that hold it, in rising order.
    pub fn transposed(&self, count: usize) -> Self {
        Self::grouped(count, (0..self.len()).flat_map(|list| self[list].iter().map(move |&entry| (entry, list as u32))))
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: usize) -> &[u32] {
        &self.entries[self.range(list)]
    }
}
