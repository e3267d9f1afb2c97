//! The positions that a search has seen, packed end to end and numbered in order of arrival.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Every state is a slice of the same length.
pub struct States<T> {
    width: usize,
    packed: Vec<T>,
    /// Each state's number, with the part of its hash that spares most comparisons and all rehashing.
    numbers: HashTable<(u32, u32)>,
}

impl<T: Copy + Eq + Hash> States<T> {
    pub fn new(width: usize) -> Self {
        Self { width, packed: Vec::new(), numbers: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[T] {
        &self.packed[number * self.width..][..self.width]
    }

    /// The state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &[T]) -> (usize, bool) {
        let hash = FxBuildHasher.hash_one(state) as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let same = |&(number, known): &(u32, u32)| known == hash && self.get(number as usize) == state;
        if let Some(&(number, _)) = self.numbers.find(spread(hash), same) {
            return (number as usize, false);
        }
        let number = self.len();
        self.packed.extend_from_slice(state);
        self.numbers.insert_unique(spread(hash), (number as u32, hash), |&(_, hash)| spread(hash));
        (number, true)
    }
}

/// The steps that lead to state `last` from state 0, given each state's parent and the step from it.
pub fn trace<S: Copy>(mut last: usize, link: impl Fn(usize) -> (usize, S)) -> Vec<S> {
    let mut steps = Vec::new();
    while last != 0 {
        let (parent, step) = link(last);
        steps.push(step);
        last = parent;
    }
    steps.reverse();
    steps
}
