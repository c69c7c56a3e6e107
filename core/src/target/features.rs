//! Sets of features, and what `+name` and `-name` do to one.

use super::Arch;
use super::table::{self, Row};

const WORDS: usize = 5;

/// A bit for each row of one architecture's feature table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Features {
    arch: Arch,
    bits: [u64; WORDS],
}

fn feature_table(arch: Arch) -> &'static [Row] {
    if arch == Arch::R600 { table::R600_FEATURES } else { table::AMDGCN_FEATURES }
}

fn processor_table(arch: Arch) -> &'static [Row] {
    if arch == Arch::R600 { table::R600_PROCESSORS } else { table::AMDGCN_PROCESSORS }
}

fn position(rows: &[Row], name: &str) -> Option<usize> {
    rows.binary_search_by_key(&name, |row| row.0).ok()
}

/// What `llc -mcpu=help` lists as processors.
pub fn processor_names(arch: Arch) -> impl Iterator<Item = &'static str> {
    processor_table(arch).iter().map(|row| row.0)
}

/// What `llc -mattr=help` lists as features.
pub fn feature_names(arch: Arch) -> impl Iterator<Item = &'static str> {
    feature_table(arch).iter().map(|row| row.0)
}

pub(super) fn find_processor(arch: Arch, name: &str) -> Option<&'static Row> {
    position(processor_table(arch), name).map(|index| &processor_table(arch)[index])
}

pub(super) fn is_feature(arch: Arch, name: &str) -> bool {
    position(feature_table(arch), name).is_some()
}

/// The items of a list such as `+a,-b`: whether each is turned on, and its name.
pub(super) fn switches(list: &str) -> impl Iterator<Item = (bool, &str)> {
    let items = list.split(',').filter(|item| !item.is_empty());
    items.map(|item| (item.starts_with('+'), item.strip_prefix(['+', '-']).unwrap_or(item)))
}

impl Features {
    /// An unknown processor has none.
    pub fn of_processor(arch: Arch, name: &str) -> Self {
        let mut features = Self { arch, bits: [0; WORDS] };
        find_processor(arch, name).into_iter().flat_map(|row| row.1).for_each(|name| features.switch(true, name));
        features
    }

    pub fn has(&self, name: &str) -> bool {
        position(feature_table(self.arch), name).is_some_and(|index| self.has_bit(index))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        feature_names(self.arch).enumerate().filter(move |&(index, _)| self.has_bit(index)).map(|(_, name)| name)
    }

    /// Turns a feature on with all that it implies, or off with all that implies it.
    pub fn switch(&mut self, on: bool, name: &str) {
        let rows = feature_table(self.arch);
        let Some(index) = position(rows, name) else { return };
        let bit = 1 << (index % 64);
        if on {
            self.bits[index / 64] |= bit;
            rows[index].1.iter().for_each(|implied| self.switch(true, implied));
        } else {
            self.bits[index / 64] &= !bit;
            rows.iter().filter(|row| row.1.contains(&name)).for_each(|row| self.switch(false, row.0));
        }
    }

    pub fn apply(&mut self, list: &str) {
        switches(list).for_each(|(on, name)| self.switch(on, name));
    }

    fn has_bit(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 != 0
    }
}
