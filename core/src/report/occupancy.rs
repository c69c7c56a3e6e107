//! A kernel's occupancy, and how far its LDS is from the steps above and below.

use rustc_hash::FxHashMap;

use super::{Occupancy, OccupancyLimit, OccupancyStep};
use crate::ir::{Function, Module};
use crate::target::{Subtarget, integer_pair};

/// All that a kernel's occupancy depends on, besides its LDS.
type Launch = (Subtarget, (u32, u32), Option<(u32, Option<u32>)>);

/// Occupancy changes only where one more work-group fits. For each way to launch a kernel, this holds the largest sizes
/// for 1, 2, 3... work-groups, each with its waves.
#[derive(Default)]
pub struct Steps(FxHashMap<Launch, Vec<(u64, u32)>>);

/// Waves per SIMD with `size` bytes of LDS.
pub fn waves(module: &Module, kernel: Function, subtarget: &Subtarget, size: u64) -> u32 {
    let held = subtarget.waves_when_held_to(subtarget.wanted_waves(module, kernel, size).1);
    subtarget.occupancy(size, subtarget.work_group_sizes(module, kernel)).1.min(held)
}

/// `size` must be within the processor's limit.
pub fn describe(module: &Module, kernel: Function, subtarget: &Subtarget, size: u64, known: &mut Steps) -> Occupancy {
    let work_group_sizes = subtarget.work_group_sizes(module, kernel);
    let launch = (*subtarget, work_group_sizes, integer_pair(module, kernel, "amdgpu-waves-per-eu"));
    let steps = known.0.entry(launch).or_insert_with(|| {
        let sizes = (1..=subtarget.max_work_groups(1)).map(|groups| subtarget.lds_pool() / u64::from(groups));
        sizes.map(|size| (size, waves(module, kernel, subtarget, size))).collect()
    });
    let (waves, (worst, best)) = (waves(module, kernel, subtarget, size), subtarget.occupancy(size, work_group_sizes));
    let next_step = (steps.iter().find(|step| step.0 < size && step.1 > waves))
        .map(|&(step, waves)| OccupancyStep { waves, bytes_to_save: size - step });
    let alike = steps.iter().rev().filter(|step| step.0 >= size).take_while(|step| step.1 >= waves);
    let largest_alike = alike.last().map(|step| step.0);
    let limited_by = match next_step {
        Some(_) => OccupancyLimit::Lds,
        None if waves == subtarget.waves_when_held_to(subtarget.max_waves_per_simd()) => OccupancyLimit::Processor,
        None if waves < best => OccupancyLimit::WavesAttribute,
        None => OccupancyLimit::WorkGroupSize,
    };
    let spare_bytes = largest_alike.unwrap_or(size).min(subtarget.lds_limit) - size;
    Occupancy { waves, least_waves: worst.min(waves), work_group_sizes, limited_by, next_step, spare_bytes }
}
