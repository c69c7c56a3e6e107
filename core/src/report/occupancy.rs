//! A kernel's occupancy, and how far its LDS is from the steps above and below.

use super::{Occupancy, OccupancyLimit, OccupancyStep};
use crate::ir::{Function, Module};
use crate::target::Subtarget;

/// `size` must be within the processor's limit.
pub fn describe(module: &Module, kernel: Function, subtarget: &Subtarget, size: u64) -> Occupancy {
    let work_group_sizes = subtarget.work_group_sizes(module, kernel);
    let waves_at = |size| {
        let held = subtarget.waves_when_held_to(subtarget.wanted_waves(module, kernel, size).1);
        subtarget.occupancy(size, work_group_sizes).1.min(held)
    };
    let (waves, (worst, best)) = (waves_at(size), subtarget.occupancy(size, work_group_sizes));
    // Occupancy changes only where one more work-group fits. These are the largest sizes for 1, 2, 3... of them.
    let steps = (1..=subtarget.max_work_groups(1)).map(|groups| subtarget.lds_pool() / u64::from(groups));
    let next_step = (steps.clone().find(|&step| step < size && waves_at(step) > waves))
        .map(|step| OccupancyStep { waves: waves_at(step), bytes_to_save: size - step });
    let largest_alike = steps.rev().filter(|&step| step >= size).take_while(|&step| waves_at(step) >= waves).last();
    let limited_by = match next_step {
        Some(_) => OccupancyLimit::Lds,
        None if waves == subtarget.waves_when_held_to(subtarget.max_waves_per_simd()) => OccupancyLimit::Processor,
        None if waves < best => OccupancyLimit::WavesAttribute,
        None => OccupancyLimit::WorkGroupSize,
    };
    let spare_bytes = largest_alike.unwrap_or(size).min(subtarget.lds_limit) - size;
    Occupancy { waves, least_waves: worst.min(waves), work_group_sizes, limited_by, next_step, spare_bytes }
}
