//! LLVM's optimised struct layout: a greedy order of fields that needs little padding.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::ir::Align;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// An index into the fields that were given.
    pub field: usize,
    /// The bytes between the previous field and this one.
    pub padding: u64,
}

/// Orders fields of the given sizes and alignments. The next field is always the one that needs
/// the least padding; ties go to the more aligned, then the larger, then the earlier.
pub fn order_fields(fields: &[(u64, Align)]) -> Vec<Placed> {
    let mut worst_first: Vec<_> = (0..fields.len()).collect();
    worst_first.sort_unstable_by_key(|&field| (fields[field].0, Reverse(field)));
    let mut waiting = BTreeMap::<Align, Vec<usize>>::new();
    for field in worst_first {
        waiting.entry(fields[field].1).or_default().push(field);
    }
    let mut end = 0;
    let next = || {
        let candidates = waiting.iter_mut().filter(|(_, queue)| !queue.is_empty());
        let (align, queue) = candidates.min_by_key(|&(&align, _)| (align.round_up(end), Reverse(align)))?;
        let (field, start) = (queue.pop()?, align.round_up(end));
        let padding = start - std::mem::replace(&mut end, start.saturating_add(fields[field].0));
        Some(Placed { field, padding })
    };
    std::iter::from_fn(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(fields: &[(u64, u64)]) -> Vec<(usize, u64)> {
        let fields: Vec<_> = fields.iter().map(|&(size, align)| (size, Align::at_least(align))).collect();
        order_fields(&fields).iter().map(|placed| (placed.field, placed.padding)).collect()
    }

    #[test]
    fn ties_go_to_alignment_then_size_then_order() {
        assert_eq!(order(&[(4, 4), (8, 4), (8, 8), (4, 4)]), [(2, 0), (1, 0), (0, 0), (3, 0)]);
    }

    #[test]
    fn small_fields_fill_a_gap_before_padding_does() {
        assert_eq!(order(&[(9, 16), (9, 16), (1, 1), (2, 2)]), [(0, 0), (2, 0), (3, 0), (1, 4)]);
    }
}
