//! Tables for the values of one function, whose size does not depend on the rest of the module.
//!
//! The reader gives a function's blocks and instructions neighbouring handles, so an array serves for those. What a
//! pass adds gets a handle at the module's end, and goes in a hash table with the arguments and constants.

use rustc_hash::FxHashMap;

use super::{Function, Module, Value};

/// The array may have this many slots for each value, and as many as 16 values would bring before there is one.
const SLOTS_PER_VALUE: usize = 64;

const ABSENT: u32 = u32::MAX;

/// Gives values the numbers from 0 up.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbering {
    /// The bits of the value that has the array's first slot.
    start: u32,
    near: Vec<u32>,
    far: FxHashMap<Value, u32>,
    count: u32,
}

impl Numbering {
    /// Forgets every number, and expects the values that come just after `first`.
    pub fn restart(&mut self, first: Option<Value>) {
        self.near.clear();
        (self.start, self.far, self.count) = (first.map_or(0, Value::bits), FxHashMap::default(), 0);
    }

    #[inline]
    pub fn get(&self, value: Value) -> Option<u32> {
        match self.near.get(value.bits().wrapping_sub(self.start) as usize) {
            Some(&number) if number != ABSENT => Some(number),
            _ if self.far.is_empty() => None,
            _ => self.far.get(&value).copied(),
        }
    }

    /// For a value that has no number yet.
    pub fn add(&mut self, value: Value) -> u32 {
        let (slot, number) = (value.bits().wrapping_sub(self.start) as usize, self.count);
        if slot / SLOTS_PER_VALUE < number as usize + 16 {
            if slot >= self.near.len() {
                self.near.resize(slot + 16, ABSENT);
            }
            self.near[slot] = number;
        } else {
            self.far.insert(value, number);
        }
        self.count += 1;
        number
    }
}

#[derive(Clone, Debug)]
pub struct LocalMap<V> {
    keys: Numbering,
    values: Vec<V>,
}

impl<V> LocalMap<V> {
    /// Any value can be a key, but the function's instructions are the quickest.
    pub fn for_insts(module: &Module, function: Function) -> Self {
        Self::after(module.function_insts(function).next().map(Value::from))
    }

    /// Those with handles just after `first` are the quickest keys.
    pub fn after(first: Option<Value>) -> Self {
        let mut keys = Numbering::default();
        keys.restart(first);
        Self { keys, values: Vec::new() }
    }

    #[inline]
    pub fn get(&self, key: impl Into<Value>) -> Option<&V> {
        self.keys.get(key.into()).map(|number| &self.values[number as usize])
    }

    pub fn get_mut(&mut self, key: impl Into<Value>) -> Option<&mut V> {
        self.keys.get(key.into()).map(|number| &mut self.values[number as usize])
    }

    #[inline]
    pub fn contains(&self, key: impl Into<Value>) -> bool {
        self.keys.get(key.into()).is_some()
    }

    /// Says whether the key is new.
    pub fn insert(&mut self, key: impl Into<Value>, value: V) -> bool {
        let key = key.into();
        let Some(old) = self.get_mut(key) else {
            self.keys.add(key);
            self.values.push(value);
            return true;
        };
        *old = value;
        false
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn values_mut(&mut self) -> &mut [V] {
        &mut self.values
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ir::{Handle, Inst};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_a_hash_table_and_stays_small(
            indices in proptest::collection::vec(prop_oneof![0..100_usize, 0..4000_usize, 0..1_usize << 28], 0..100),
        ) {
            let (mut map, mut model) = (LocalMap::after(Some(Inst::from_index(50).into())), FxHashMap::default());
            for (turn, &index) in indices.iter().enumerate() {
                prop_assert_eq!(map.insert(Inst::from_index(index), turn), model.insert(index, turn).is_none());
            }
            for index in indices.iter().flat_map(|&index| [index, index + 1]) {
                prop_assert_eq!(map.get(Inst::from_index(index)), model.get(&index));
            }
            prop_assert!(map.keys.near.len() <= SLOTS_PER_VALUE * (model.len() + 17));
        }
    }
}
