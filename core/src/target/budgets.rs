//! What a function may use without lowering its occupancy: the converse of `occupancy`.

use super::{Arch, Generation, Subtarget, integer_pair};
use crate::ir::{Function, Module};

/// With dynamic VGPRs, a wave can hold this many blocks.
const DYNAMIC_BLOCKS: u32 = 8;

impl Subtarget {
    /// The LDS that a work-group may have if each SIMD is to hold this many waves.
    pub fn lds_for_waves(&self, waves: u32, work_group_size: u32) -> u64 {
        let groups = waves * self.simds() / work_group_size.div_ceil(self.wave_size).max(1);
        self.lds_pool() / u64::from(groups.max(1))
    }

    /// The vector registers of one work-item, at the fewest waves that the function must allow for.
    pub fn max_vgprs(&self, module: &Module, function: Function, lds_size: u64) -> u32 {
        if self.arch == Arch::R600 {
            return 128;
        }
        let block = integer_pair(module, function, "amdgpu-dynamic-vgpr-block-size").map(|(size, _)| size);
        let (file, granule, addressable) = self.register_file(block.filter(|size| [16, 32].contains(size)));
        let share = file / self.wanted_waves(module, function, lds_size).0.max(1);
        (share - share % granule).min(addressable)
    }

    /// The registers of a SIMD's lane, the step in which waves get them, and the most that one wave can name.
    pub(super) fn register_file(&self, dynamic_block: Option<u32>) -> (u32, u32, u32) {
        if self.has("gfx90a-insts") {
            return (512, 8, 512);
        }
        let narrow = if self.wave_size == 32 { 2 } else { 1 };
        let (file, granule) = match self.generation {
            generation if generation < Generation::Gfx10 => (256, 4 * narrow),
            _ if self.has("allocate1_5xvgprs") => (768 * narrow, 12 * narrow),
            _ if self.has("gfx10-3-insts") => (512 * narrow, 8 * narrow),
            _ => (512 * narrow, 4 * narrow),
        };
        match dynamic_block {
            Some(block) => (file, block, DYNAMIC_BLOCKS * block),
            None => (file, granule, if self.has("1024-addressable-vgprs") { 512 * narrow } else { 256 }),
        }
    }
}
