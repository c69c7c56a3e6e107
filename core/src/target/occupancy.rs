//! How many waves a SIMD can hold, as LDS and the work-group size limit it. The registers that code needs play no part.

use super::features::Features;
use super::{Arch, Generation, Subtarget, integer_pair};
use crate::ir::{CallConv, Function, Module};

pub const MAX_WORK_GROUP_SIZE: u32 = 1024;

/// The least and the most of something.
pub type Bounds = (u32, u32);

/// The unit that shares one LDS: a compute unit, or from gfx10 on a pair of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    is_pair: bool,
    simds: u32,
    max_waves_per_simd: u32,
}

impl Unit {
    pub fn of(generation: Generation, features: &Features) -> Self {
        let (has_pairs, is_split) = (generation >= Generation::Gfx10, features.has("cumode"));
        Self {
            is_pair: has_pairs && !is_split,
            simds: if has_pairs && is_split && !features.has("gfx1250-insts") { 2 } else { 4 },
            max_waves_per_simd: match generation {
                _ if features.has("gfx90a-insts") => 8,
                _ if !has_pairs => 10,
                _ if features.has("gfx10-3-insts") => 16,
                _ => 20,
            },
        }
    }
}

impl Subtarget {
    /// The bytes in one block of an LDS allocation, as `llc` counts blocks. R600 counts dwords.
    pub fn lds_granule(&self) -> u64 {
        match self.lds_limit {
            _ if self.arch == Arch::R600 => 4,
            ..=32_768 => 256,
            32_769..=65_536 => 512,
            _ => 2048,
        }
    }

    /// The LDS that the work-groups on one unit share.
    pub fn lds_pool(&self) -> u64 {
        if self.unit.is_pair { 2 * self.lds_limit } else { self.lds_limit }
    }

    pub fn simds(&self) -> u32 {
        self.unit.simds
    }

    pub fn max_waves_per_simd(&self) -> u32 {
        self.unit.max_waves_per_simd
    }

    /// The work-group sizes that a function may be launched with.
    pub fn work_group_sizes(&self, module: &Module, function: Function) -> Bounds {
        let convention = module[function].convention;
        let runs_one_wave = convention.is_entry_point() && !convention.is_kernel() && convention != CallConv::AMDGPU_CS;
        let default = (1, if runs_one_wave { self.wave_size } else { MAX_WORK_GROUP_SIZE });
        match integer_pair(module, function, "amdgpu-flat-work-group-size") {
            Some((least, Some(most))) if 1 <= least && least <= most && most <= MAX_WORK_GROUP_SIZE => (least, most),
            _ => default,
        }
    }

    /// How many work-groups of this many waves fit on a unit, if they need no LDS.
    pub fn max_work_groups(&self, waves_per_group: u32) -> u32 {
        let slots = self.max_waves_per_simd() * self.simds();
        let barriers = if self.unit.is_pair { 32 } else { 16 };
        match waves_per_group {
            _ if self.arch == Arch::R600 => 8,
            // A lone wave needs no barrier.
            1 => slots,
            waves => (slots / waves).min(barriers),
        }
    }

    /// Waves per SIMD at the worst and at the best of the work-group sizes. `llc` prints the best.
    pub fn occupancy(&self, lds_size: u64, (smallest, largest): Bounds) -> Bounds {
        let by_lds = u32::try_from(self.lds_pool() / lds_size.max(1)).unwrap_or(u32::MAX);
        if by_lds == 0 {
            return (1, 1);
        }
        let (narrow, wide) = (smallest.div_ceil(self.wave_size), largest.div_ceil(self.wave_size));
        let (many, few) = (self.max_work_groups(narrow).min(by_lds), self.max_work_groups(wide).min(by_lds));
        let (worst, best) = if few * wide >= many * narrow {
            (many * narrow, few * wide)
        } else {
            // A size between the two ends may give the same number of groups with fewer or more waves.
            let slots = self.max_waves_per_simd() * self.simds();
            (few * slots.div_ceil(few + 1).clamp(narrow, wide), many * (slots / many).clamp(narrow, wide))
        };
        let within_limits = |waves: u32| waves.clamp(1, self.max_waves_per_simd());
        (within_limits(worst / self.simds()), within_limits(best.div_ceil(self.simds())))
    }

    /// The waves per SIMD to compile for: `amdgpu-waves-per-eu` if it can be met, or else all that fit.
    pub fn wanted_waves(&self, module: &Module, function: Function, lds_size: u64) -> Bounds {
        let sizes = self.work_group_sizes(module, function);
        let most = self.occupancy(lds_size, sizes).1;
        let least = sizes.1.div_ceil(self.wave_size).div_ceil(self.simds()).min(most);
        let asked = integer_pair(module, function, "amdgpu-waves-per-eu");
        match asked.map(|(low, high)| (low, high.unwrap_or(self.max_waves_per_simd()))) {
            Some((low, high)) if (least..=most.min(high)).contains(&low) && high <= self.max_waves_per_simd() => {
                (low, high.min(most))
            }
            _ => (least, most),
        }
    }

    /// The waves per SIMD that result when the back end sets aside vector registers to allow only `most`.
    ///
    /// That can be more than `most`: registers come in blocks, and one wave can hold only so many.
    pub fn waves_when_held_to(&self, most: u32) -> u32 {
        let (total, block, per_wave) = self.register_file(None);
        let blocks = (total / most / block).min(per_wave.div_ceil(block));
        // To avoid this bug every wave takes 96 scalar registers, which leaves room for 8.
        (total / (blocks * block)).min(if self.has("sgpr-init-bug") { 8 } else { self.max_waves_per_simd() })
    }
}
