//! The kernarg segment: a kernel's own arguments, then those that the runtime adds.

use super::Argument;
use crate::ir::{Arg, Function, Module, Type, TypeKind};
use crate::target::{KernargLayout, KernargSlot, Os, Subtarget, address_space, code_object_version};
use crate::text;

#[derive(Default)]
pub struct Segment {
    pub size: u64,
    pub align: u64,
    pub args: Vec<Argument>,
    pub hidden_offset: Option<u64>,
}

/// What a kernel's hidden arguments depend on, besides its attributes.
#[derive(Clone, Copy)]
pub struct Needs {
    pub printf: bool,
    pub dynamic_lds: bool,
}

#[derive(Clone, Copy)]
enum When {
    Always,
    /// The kernel lacks this attribute.
    Without(&'static str),
    Printf,
    DynamicLds,
    NoApertureRegisters,
}

/// The offset among the hidden arguments, the size, `llc`'s word without its `hidden_`, and when it is there.
type Hidden = (u64, u64, &'static str, When);

const HOSTCALL: When = When::Without("amdgpu-no-hostcall-ptr");
const DEFAULT_QUEUE: When = When::Without("amdgpu-no-default-queue");
const COMPLETION_ACTION: When = When::Without("amdgpu-no-completion-action");
const MULTIGRID: When = When::Without("amdgpu-no-multigrid-sync-arg");

/// Each slot holds the first row that applies.
const VERSION_4: &[Hidden] = &[
    (0, 8, "global_offset_x", When::Always),
    (8, 8, "global_offset_y", When::Always),
    (16, 8, "global_offset_z", When::Always),
    (24, 8, "printf_buffer", When::Printf),
    (24, 8, "hostcall_buffer", HOSTCALL),
    (24, 8, "none", When::Always),
    (32, 8, "default_queue", DEFAULT_QUEUE),
    (32, 8, "none", When::Always),
    (40, 8, "completion_action", COMPLETION_ACTION),
    (40, 8, "none", When::Always),
    (48, 8, "multigrid_sync_arg", MULTIGRID),
    (48, 8, "none", When::Always),
];

/// Version 6 has the same.
const VERSION_5: &[Hidden] = &[
    (0, 4, "block_count_x", When::Always),
    (4, 4, "block_count_y", When::Always),
    (8, 4, "block_count_z", When::Always),
    (12, 2, "group_size_x", When::Always),
    (14, 2, "group_size_y", When::Always),
    (16, 2, "group_size_z", When::Always),
    (18, 2, "remainder_x", When::Always),
    (20, 2, "remainder_y", When::Always),
    (22, 2, "remainder_z", When::Always),
    (40, 8, "global_offset_x", When::Always),
    (48, 8, "global_offset_y", When::Always),
    (56, 8, "global_offset_z", When::Always),
    (64, 2, "grid_dims", When::Always),
    (72, 8, "printf_buffer", When::Printf),
    (80, 8, "hostcall_buffer", HOSTCALL),
    (88, 8, "multigrid_sync_arg", MULTIGRID),
    (96, 8, "heap_v1", When::Without("amdgpu-no-heap-ptr")),
    (104, 8, "default_queue", DEFAULT_QUEUE),
    (112, 8, "completion_action", COMPLETION_ACTION),
    (120, 4, "dynamic_lds_size", When::DynamicLds),
    (192, 4, "private_base", When::NoApertureRegisters),
    (196, 4, "shared_base", When::NoApertureRegisters),
    (200, 8, "queue_ptr", When::Without("amdgpu-no-queue-ptr")),
];

const IMAGES: &str = "image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t image2d_array_depth_t \
    image2d_array_msaa_t image2d_array_msaa_depth_t image2d_depth_t image2d_msaa_t image2d_msaa_depth_t image3d_t";

pub fn lay_out(module: &Module, kernel: Function, subtarget: &Subtarget, needs: Needs) -> Segment {
    let layout = KernargLayout::new(module, kernel, subtarget);
    let own = |slot: &KernargSlot| Argument {
        name: opencl_note(module, slot.arg, "kernel_arg_name")
            .unwrap_or_else(|| module.name_text(slot.arg).into_owned()),
        type_name: text::type_text(module, slot.ty),
        offset: slot.offset,
        size: slot.size,
        align: slot.align.bytes(),
        value_kind: value_kind(module, slot.arg, slot.ty).to_owned(),
        by_ref: slot.by_ref,
        hidden: false,
    };
    let mut args: Vec<_> = layout.slots.iter().map(own).collect();
    if let Some(offset) = layout.hidden_offset.filter(|_| subtarget.os == Os::AmdHsa) {
        args.extend(
            hidden_args(module, kernel, subtarget, needs, layout.hidden_bytes).map(|row| argument(offset, row)),
        );
    }
    Segment { size: layout.size, align: layout.align.bytes(), args, hidden_offset: layout.hidden_offset }
}

fn has_attribute(module: &Module, kernel: Function, key: &str) -> bool {
    module.find_string_attr(module.function_attrs(kernel), key).is_some()
}

fn hidden_args(
    module: &Module,
    kernel: Function,
    subtarget: &Subtarget,
    needs: Needs,
    hidden_bytes: u64,
) -> impl Iterator<Item = Hidden> + use<> {
    // From version 5 on, `llc` lists them all even if an attribute has cut the segment short.
    let (table, end) = if code_object_version(module) >= 5 { (VERSION_5, u64::MAX) } else { (VERSION_4, hidden_bytes) };
    let applies = |when| match when {
        When::Always => true,
        When::Without(attribute) => !has_attribute(module, kernel, attribute),
        When::Printf => needs.printf,
        When::DynamicLds => needs.dynamic_lds,
        When::NoApertureRegisters => !subtarget.has("aperture-regs"),
    };
    let mut rows = table.to_vec();
    rows.retain(|&(offset, size, _, when)| offset + size <= end && applies(when));
    rows.dedup_by_key(|row| row.0);
    rows.into_iter()
}

fn argument(base: u64, (offset, size, word, _): Hidden) -> Argument {
    let is_pointer = size == 8 && !word.starts_with("global_offset");
    Argument {
        name: String::new(),
        type_name: if is_pointer { "ptr addrspace(1)".to_owned() } else { format!("i{}", size * 8) },
        offset: base.saturating_add(offset),
        size,
        align: size,
        value_kind: format!("hidden_{word}"),
        by_ref: false,
        hidden: true,
    }
}

/// What one of OpenCL's `!kernel_arg_*` lists says about an argument.
fn opencl_note(module: &Module, arg: Arg, list: &str) -> Option<String> {
    let node = module.global_attachment(module[arg].function.global(), module.find_attachment_kind(list)?)?;
    let note = module.md_as_string(module.md_operand(node, module[arg].index as usize)?)?;
    Some(String::from_utf8_lossy(note).into_owned())
}

fn value_kind(module: &Module, arg: Arg, ty: Type) -> &'static str {
    if opencl_note(module, arg, "kernel_arg_type_qual").is_some_and(|qualifiers| qualifiers.contains("pipe")) {
        return "pipe";
    }
    match (opencl_note(module, arg, "kernel_arg_base_type").as_deref(), &module[ty]) {
        (Some("sampler_t"), _) => "sampler",
        (Some("queue_t"), _) => "queue",
        (Some(base), _) if IMAGES.split(' ').any(|image| image == base) => "image",
        (_, TypeKind::Ptr(address_space::LOCAL)) => "dynamic_shared_pointer",
        (_, TypeKind::Ptr(_)) => "global_buffer",
        _ => "by_value",
    }
}
