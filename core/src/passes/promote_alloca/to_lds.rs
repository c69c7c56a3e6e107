//! Moves an alloca to an LDS variable, of which each work-item takes its own element.

use rustc_hash::FxHashSet;

use super::lds::Change;
use super::{AllocaPlan, Home, Promotion};
use crate::ir::*;
use crate::target::{Arch, Os, Subtarget, address_space, required_group_size};

const AXES: [char; 3] = ['x', 'y', 'z'];

/// Rewrites the allocas of one kernel.
pub(super) struct Rewriter {
    function: Function,
    subtarget: Subtarget,
    /// A copy may join two allocas, so it is rebuilt once both have moved. One may be listed twice.
    copies: Vec<Inst>,
}

impl Rewriter {
    pub fn new(promotion: &Promotion) -> Self {
        Self { function: promotion.function, subtarget: promotion.subtarget, copies: Vec::new() }
    }

    /// Also tells the plan the name that the variable got.
    pub fn promote(
        &mut self,
        module: &mut Module,
        alloca: Inst,
        users: &[(Inst, Change)],
        plan: Option<&mut AllocaPlan>,
    ) {
        let Op::Alloca(Alloca { ty, align, .. }) = module[alloca].op else { return };
        let array = module.types.array(ty, self.largest_group(module).into());
        let (name, poison) = ([module.name(self.function), module.name(alloca)].join(&b'.'), module.poison(array));
        let variable = module.add_variable(name, array, address_space::LOCAL, Linkage::Internal, Some(poison));
        let place = module[alloca].place;
        let data = &mut module[variable];
        (data.unnamed_addr, data.align, data.place) = (Some(UnnamedAddr::Global), Some(align), place);
        if let Some(AllocaPlan { home: Home::Lds(copies), .. }) = plan {
            copies.variable = module.name_text(variable).into_owned();
        }

        let mut builder = Builder::before(module, alloca);
        let (work_item, zero) = (self.work_item_number(&mut builder), builder.const_null(Type::I32));
        let start = builder.gep(array, &[variable.into(), zero, work_item], Flags::INBOUNDS, "");
        replace(module, alloca, start);
        for &(user, change) in users {
            match change {
                Change::Retype | Change::Compare => retype(module, user, change),
                Change::Lifetime => module.erase(user),
                Change::Fill => rebuild_memory_call(module, user, &[0], &[AttrKind::Alignment]),
                Change::Copy => self.copies.push(user),
                Change::Invariant => rebuild_invariant(module, user, start),
                Change::ObjectSize => {
                    let args = module.call_args(user).to_vec();
                    let overloads = [module.type_of(user), module.type_of(args[0])];
                    let call = Builder::before(module, user).call_intrinsic("llvm.objectsize", &overloads, &args, "");
                    replace(module, user, call.into());
                }
            }
        }
    }

    pub fn finish(self, module: &mut Module) {
        let mut seen = FxHashSet::default();
        for copy in self.copies.into_iter().filter(|&copy| seen.insert(copy)) {
            rebuild_memory_call(module, copy, &[0, 1], &[AttrKind::Alignment, AttrKind::Dereferenceable]);
        }
    }

    fn largest_group(&self, module: &Module) -> u32 {
        self.subtarget.work_group_sizes(module, self.function).1
    }

    /// `(x * size_y + y) * size_z + z`, multiplied out.
    fn work_item_number(&self, builder: &mut Builder) -> Value {
        let [size_y, size_z] = match self.subtarget.os {
            Os::AmdHsa if self.subtarget.arch == Arch::Amdgcn => self.sizes_from_dispatch_packet(builder),
            _ => [1, 2].map(|axis| self.ask(builder, "llvm.r600.read.local.size", axis, |size| (size, size + 1), 1)),
        };
        let stem = if self.subtarget.arch == Arch::R600 { "llvm.r600.read.tidig" } else { "llvm.amdgcn.workitem.id" };
        let [x, y, z] = [0, 1, 2].map(|axis| {
            builder.remove_string_attr(
                self.function,
                AttrSlot::Function,
                &format!("amdgpu-no-workitem-id-{}", AXES[axis]),
            );
            self.ask(builder, stem, axis, |size| (0, size), 0)
        });
        let mut emit = |op, flags, operands: [Value; 2]| builder.value(Op::Binary(op), flags, Type::I32, &operands, "");
        let plane = emit(BinOp::Mul, Flags::NUW | Flags::NSW, [size_y, size_z]);
        let planes = emit(BinOp::Mul, Flags::empty(), [plane, x]);
        let rows = emit(BinOp::Mul, Flags::NUW | Flags::NSW, [y, size_z]);
        let both = emit(BinOp::Add, Flags::empty(), [planes, rows]);
        emit(BinOp::Add, Flags::empty(), [both, z])
    }

    /// Calls the intrinsic for one axis, and bounds its result: by `required` if the kernel has a required size, or
    /// else from 0 to the largest work-group plus `beyond`.
    fn ask(
        &self,
        builder: &mut Builder,
        stem: &str,
        axis: usize,
        required: fn(u64) -> (u64, u64),
        beyond: u64,
    ) -> Value {
        let call = builder.call_intrinsic(&format!("{stem}.{}", AXES[axis]), &[], &[], "");
        let size = required_group_size(builder, self.function)
            .map(|sizes| sizes[axis] as u32)
            .filter(|&size| size != u32::MAX);
        if size != Some(0) {
            let (low, high) =
                size.map_or((0, u64::from(self.largest_group(builder)) + beyond), |size| required(size.into()));
            if let [Some(low), Some(high)] =
                [low, high].map(|bound| builder.const_int(Type::I32, bound as i64).as_const())
            {
                builder.add_attrs(call, AttrSlot::Return, &[Attr::Range(low, high)]);
            }
        }
        call.into()
    }

    /// The packet's second word holds the sizes in x and y, and its third the size in z and 16 bits of zero.
    fn sizes_from_dispatch_packet(&self, builder: &mut Builder) -> [Value; 2] {
        let packet = builder.call_intrinsic("llvm.amdgcn.dispatch.ptr", &[], &[], "");
        let facts =
            [Attr::Flag(AttrKind::NoAlias), Attr::Flag(AttrKind::NonNull), Attr::Int(AttrKind::Dereferenceable, 64)];
        builder.add_attrs(packet, AttrSlot::Return, &facts);
        builder.remove_string_attr(self.function, AttrSlot::Function, "amdgpu-no-dispatch-ptr");
        let [xy, z] = [1, 2].map(|word| {
            let (word, empty) = (builder.const_int(Type::I64, word), builder.md_tuple(&[]));
            let address = builder.gep(Type::I32, &[packet.into(), word], Flags::INBOUNDS, "");
            let load = builder.load(Type::I32, address, Align::new(4), "");
            builder.set_attachment(load, AttachmentKind::INVARIANT_LOAD, Some(empty));
            load
        });
        let bounds = [0, i64::from(self.largest_group(builder)) + 1].map(|bound| builder.md_int(Type::I32, bound));
        let range = builder.md_tuple(&bounds);
        builder.set_attachment(z, AttachmentKind::RANGE, Some(range));
        let half = builder.const_int(Type::I32, 16);
        [builder.binary(BinOp::LShr, xy.into(), half, ""), z.into()]
    }
}

fn replace(module: &mut Module, old: Inst, new: Value) {
    module.replace_all_uses(old, new);
    module.erase(old);
}

fn retype(module: &mut Module, inst: Inst, change: Change) {
    let local = module.types.ptr(address_space::LOCAL);
    let ty = module.type_of(if change == Change::Compare { module.operand(inst, 0) } else { inst.into() });
    let ty = module.types.shaped_like(ty, local);
    if change == Change::Retype {
        module.set_type(inst, ty);
    }
    for index in 0..module.operands(inst).len() {
        let operand = module.operand(inst, index);
        if module.is_null(operand) && module.address_space_of(operand).is_some() {
            let null = module.const_null(ty);
            module.set_operand(inst, index, null);
        }
    }
}

/// Calls the overload of `memset`, `memcpy` or `memmove` that suits its pointers now, with the `kept` attributes.
fn rebuild_memory_call(module: &mut Module, old: Inst, pointers: &[usize], kept: &[AttrKind]) {
    let (name, args) = (module.called_intrinsic_name(old), module.call_args(old).to_vec());
    let overloads: Vec<_> = pointers.iter().chain(&[2]).map(|&index| module.type_of(args[index])).collect();
    let call = Builder::before(module, old).call_intrinsic(name, &overloads, &args, "");
    for slot in pointers.iter().map(|&index| AttrSlot::Param(index as _)) {
        let attributes: Vec<_> =
            kept.iter().filter_map(|&kind| module.find_attr(module.attrs(old, slot), kind)).collect();
        module.add_attrs(call, slot, &attributes);
    }
    module.erase(old);
}

/// As LLVM 22 does, this passes the start of the work-item's copy, whatever the pointer was.
fn rebuild_invariant(module: &mut Module, old: Inst, start: Value) {
    let mut args = module.call_args(old).to_vec();
    args.pop();
    args.push(start);
    let (intrinsic, name, overload) =
        (module.called_intrinsic_name(old), module.name(old).to_vec(), module.type_of(start));
    let mut builder = Builder { debug_loc: None, ..Builder::before(module, old) };
    let call = builder.call_intrinsic(intrinsic, &[overload], &args, name);
    replace(module, old, call.into());
}
