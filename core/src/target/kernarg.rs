//! Where a kernel's arguments lie in the kernarg segment.

use super::{Arch, Os, Subtarget, code_object_version, integer_pair};
use crate::ir::{Align, Arg, AttrKind, Function, Module, Type};

/// With no OS, nine dwords that describe the grid come first.
const GRID_HEADER: u64 = 36;
const DWORD: Align = Align::at_least(4);

#[derive(Clone, Copy, Debug)]
pub struct KernargSlot {
    pub arg: Arg,
    /// What the segment holds, which for a `byref` argument is not the pointer.
    pub ty: Type,
    pub by_ref: bool,
    /// From the start of the segment.
    pub offset: u64,
    pub size: u64,
    pub align: Align,
}

#[derive(Clone, Debug)]
pub struct KernargLayout {
    /// The kernel's own arguments, without those that the back end added to preload hidden ones.
    pub slots: Vec<KernargSlot>,
    /// Where the arguments that the runtime adds start, if it adds any.
    pub hidden_offset: Option<u64>,
    pub hidden_bytes: u64,
    pub size: u64,
    /// The size as LLVM states it: once there are hidden arguments, it leaves out the grid header.
    pub stated_size: u64,
    pub align: Align,
}

impl KernargLayout {
    pub fn new(module: &Module, kernel: Function, subtarget: &Subtarget) -> Self {
        let is_own = |&arg: &Arg| module.find_string_attr(module.arg_attrs(arg), "amdgpu-hidden-argument").is_none();
        let slots = Self::place(module, module.args(kernel).filter(is_own), subtarget);
        let start = header_bytes(subtarget);
        let mut used = slots.last().map_or(0, |last| last.offset.saturating_add(last.size) - start);
        let mut align = slots.iter().map(|slot| slot.align).fold(DWORD, Align::max);

        let (hidden_bytes, mut hidden_offset) = (hidden_bytes(module, kernel, subtarget), None);
        if hidden_bytes > 0 {
            let hidden_align = if subtarget.os == Os::AmdHsa { Align::at_least(8) } else { DWORD };
            used = hidden_align.round_up(used);
            hidden_offset = Some(start.saturating_add(used));
            (used, align) = (used.saturating_add(hidden_bytes), align.max(hidden_align));
        }
        let size = DWORD.round_up(start.saturating_add(used));
        let stated_size = if hidden_bytes > 0 { DWORD.round_up(used) } else { size };
        Self { slots, hidden_offset, hidden_bytes, size, stated_size, align }
    }

    /// Lays these arguments out one after another.
    pub fn place(module: &Module, args: impl Iterator<Item = Arg>, subtarget: &Subtarget) -> Vec<KernargSlot> {
        // Alignment counts from the first argument, and not from the start of the segment.
        let mut used = 0_u64;
        let slot = |arg| {
            let attributes = module.arg_attrs(arg);
            let referred = module.type_attr(attributes, AttrKind::ByRef);
            let ty = referred.unwrap_or(module.type_of(arg));
            let align = referred.and(module.align_attr(attributes)).unwrap_or(module.types.abi_align(ty));
            let (offset, size) = (align.round_up(used), module.types.alloc_size(ty));
            used = offset.saturating_add(size);
            let offset = header_bytes(subtarget).saturating_add(offset);
            KernargSlot { arg, ty, by_ref: referred.is_some(), offset, size, align }
        };
        args.map(slot).collect()
    }
}

fn header_bytes(subtarget: &Subtarget) -> u64 {
    if subtarget.os == Os::Other { GRID_HEADER } else { 0 }
}

fn hidden_bytes(module: &Module, kernel: Function, subtarget: &Subtarget) -> u64 {
    let is_waived = module.find_string_attr(module.function_attrs(kernel), "amdgpu-no-implicitarg-ptr").is_some();
    if subtarget.arch == Arch::R600 || is_waived {
        0
    } else if subtarget.os == Os::Mesa3d {
        16
    } else if let Some((bytes, _)) = integer_pair(module, kernel, "amdgpu-implicitarg-num-bytes") {
        bytes.into()
    } else if code_object_version(module) >= 5 {
        256
    } else {
        56
    }
}
