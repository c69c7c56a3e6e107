//! Rewrites one call of an old intrinsic.

use super::rules::Rewrite;
use crate::Diagnostic;
use crate::ir::*;

const FLAT: u32 = 0;
const LOCAL: u32 = 3;
const PRIVATE: i64 = 5;

pub fn invalid_signature(name: &str) -> Diagnostic {
    Diagnostic::error("invalid intrinsic signature").because(format!("no release's `@{name}` can be called like this"))
}

pub fn set_callee(module: &mut Module, call: Inst, callee: Function) {
    module.set_operand(call, module.operands(call).len() - 1, callee);
}

/// `callee` is the new declaration, if the plan has one. `old_name` is for messages.
pub fn rewrite(
    module: &mut Module,
    call: Inst,
    rewrite: Rewrite,
    callee: Option<Function>,
    old_name: &str,
) -> Result<(), Diagnostic> {
    let (args, ty) = (module.call_args(call).to_vec(), module.type_of(call));
    let mut site = Site { builder: Builder::before(module, call), call, args, ty };
    let done = match (rewrite, callee) {
        (Rewrite::Retarget, Some(callee)) => {
            set_callee(module, call, callee);
            return Ok(());
        }
        (Rewrite::Pad, Some(callee)) => site.pad(callee),
        (Rewrite::AddClamp, Some(callee)) => site.add_flags(callee, &[site.args.len()], false),
        (Rewrite::AddNegations, Some(callee)) => site.add_flags(callee, &[0, 2], true),
        (Rewrite::MemoryAlign(index), Some(callee)) => {
            let align = site.take_align(index)?;
            site.align_memory_pointers(callee, index, align)
        }
        (Rewrite::MaskedAlign(index), Some(callee)) => {
            let align = site.take_align(index)?;
            site.align_masked_pointer(callee, index - 1, align)?
        }
        (Rewrite::Lifetime, Some(callee)) => site.mark_lifetime(callee),
        (Rewrite::LiteralStruct, Some(callee)) => site.copy_struct(callee),
        (Rewrite::Cast, Some(callee)) => site.cast(callee),
        (Rewrite::Splice, _) => site.splice(),
        (Rewrite::Atomic(op), _) => site.atomic(op),
        (Rewrite::Delete, _) => Some(()),
        (_, None) => None,
    };
    done.filter(|()| !module.is_used(call)).ok_or_else(|| invalid_signature(old_name))?;
    module.erase(call);
    Ok(())
}

/// An old call. Each rewrite builds its replacement in front of it, or returns `None` if it is malformed.
struct Site<'m> {
    builder: Builder<'m>,
    call: Inst,
    args: Vec<Value>,
    ty: Type,
}

impl Site<'_> {
    /// A result of another type replaces nothing, which is an error only if the old one is used.
    fn replace_unnamed(&mut self, new: impl Into<Value>) {
        let new = new.into();
        if self.builder.type_of(new) == self.ty {
            self.builder.replace_all_uses(self.call, new);
        }
    }

    fn replace(&mut self, new: impl Into<Value> + Copy) {
        self.builder.take_name(new, self.call);
        self.replace_unnamed(new);
    }

    fn bare_call(&mut self, callee: Function) -> Inst {
        self.builder.call(callee, &self.args, "")
    }

    /// A call with the old one's metadata, and with what `keep` takes from its other details.
    fn call_keeping(&mut self, callee: Function, keep: impl Fn(Call, Call) -> Call) -> Option<Inst> {
        let new = self.bare_call(callee);
        self.builder[new].op = Op::Call(keep(self.builder.as_call(self.call)?, self.builder.as_call(new)?));
        self.builder[new].attachments = self.builder[self.call].attachments;
        Some(new)
    }

    /// A call that differs from the old one only in its callee and arguments.
    fn similar_call(&mut self, callee: Function) -> Option<Inst> {
        let inputs: Vec<_> = self.builder.call_bundles(self.call).flat_map(|(_, inputs)| inputs).copied().collect();
        self.args.extend(inputs);
        let new = self.call_keeping(callee, |old, new| Call { signature: new.signature, ..old })?;
        self.builder[new].flags = self.builder[self.call].flags;
        Some(new)
    }

    /// Gives `new` the old call's attributes, after `edit` has moved those of the parameters.
    fn move_param_attrs(&mut self, new: Inst, edit: impl FnOnce(&mut Vec<AttrSet>)) {
        let count = self.builder.call_args(self.call).len();
        let mut params = (0..count).map(|index| self.builder.attrs(self.call, AttrSlot::Param(index))).collect();
        edit(&mut params);
        let others = [AttrSlot::Function, AttrSlot::Return].map(|slot| self.builder.attrs(self.call, slot));
        let list = self.builder.attr_list(&[&others, params.as_slice()].concat());
        self.builder.set_attr_list(new, list);
    }

    fn pad(&mut self, callee: Function) -> Option<()> {
        for ty in self.builder.signature(callee).params.get(self.args.len()..)?.to_vec() {
            self.args.push(self.builder.const_null(ty));
        }
        let new = self.bare_call(callee);
        self.replace(new);
        Some(())
    }

    /// Inserts an `i1 false` at each index.
    fn add_flags(&mut self, callee: Function, indices: &[usize], keep_name: bool) -> Option<()> {
        let no = self.builder.const_bool(false);
        indices.iter().for_each(|&index| self.args.insert(index, no));
        let new = self.similar_call(callee)?;
        self.move_param_attrs(new, |params| indices.iter().for_each(|&index| params.insert(index, AttrSet::EMPTY)));
        if keep_name {
            self.replace(new)
        } else {
            self.replace_unnamed(new)
        }
        Some(())
    }

    /// Removes an alignment argument. Zero means none.
    fn take_align(&mut self, index: usize) -> Result<Option<Align>, Diagnostic> {
        let bytes = self.builder.uint_value(self.args.remove(index));
        let align = bytes.and_then(Align::new);
        let valid = align.is_some() || bytes == Some(0);
        valid.then_some(align).ok_or_else(|| Diagnostic::error("Invalid alignment argument"))
    }

    fn align_memory_pointers(&mut self, callee: Function, removed: usize, align: Option<Align>) -> Option<()> {
        let new = self.bare_call(callee);
        self.move_param_attrs(new, |params| _ = params.remove(removed));
        for index in 0..2 {
            if self.builder.address_space_of(self.args[index]).is_some() {
                let slot = AttrSlot::Param(index);
                self.builder.remove_attrs_if(new, slot, |attribute| attribute.kind() == Some(AttrKind::Alignment));
                self.builder.add_attrs(new, slot, align.map(Attr::align).as_slice());
            }
        }
        self.replace(new);
        Some(())
    }

    fn align_masked_pointer(
        &mut self,
        callee: Function,
        pointer: usize,
        align: Option<Align>,
    ) -> Result<Option<()>, Diagnostic> {
        // A gather or scatter may leave the alignment to its element type.
        let types = &self.builder.types;
        let data = if pointer == 0 { self.ty } else { self.builder.type_of(self.args[0]) };
        let scattered = types.is_vector(self.builder.type_of(self.args[pointer]));
        let align = align.or_else(|| scattered.then(|| types.abi_align(types.scalar(data))));
        let align = align.ok_or_else(|| Diagnostic::error("Invalid zero alignment argument"))?;
        Ok(self.call_keeping(callee, |old, new| Call { tail: old.tail, ..new }).map(|new| {
            self.builder.add_attrs(new, AttrSlot::Param(pointer), &[Attr::align(align)]);
            self.replace(new);
        }))
    }

    /// A marker on anything but an `alloca` has no effect, and is dropped.
    fn mark_lifetime(&mut self, marker: Function) -> Option<()> {
        let pointer = self.builder.strip_pointer_casts(self.args[1]);
        if matches!(self.builder.op_of(pointer), Some(Op::Alloca(_))) {
            let (marker, ty) = (self.builder.intrinsic_of(marker)?, self.builder.type_of(pointer));
            let callee = self.builder.try_declare_intrinsic(marker, &[ty])?;
            self.builder.call(callee, &[pointer], "");
        }
        Some(())
    }

    fn copy_struct(&mut self, callee: Function) -> Option<()> {
        let new = self.bare_call(callee);
        self.move_param_attrs(new, |_| {});
        let mut copy = self.builder.poison(self.ty);
        for index in 0..self.builder.types.element_count(self.ty)? {
            let field = self.builder.extract_value(new.into(), &[index], "");
            copy = self.builder.insert_value(copy, field, &[index], "");
        }
        self.replace_unnamed(copy);
        Some(())
    }

    fn cast(&mut self, callee: Function) -> Option<()> {
        let params = self.builder.signature(callee).params.clone();
        for (arg, ty) in self.args.iter_mut().zip(params) {
            let op = if self.builder.types.is_int(ty) { CastOp::ZExt } else { CastOp::BitCast };
            *arg = self.builder.cast(op, *arg, ty, "");
        }
        let new = self.similar_call(callee)?;
        // An attribute such as `range` would no longer fit a value whose type has changed.
        let slots = (0..self.builder.call_args(new).len()).map(AttrSlot::Param);
        let pairs = self.builder.call_args(self.call).iter().zip(self.builder.call_args(new));
        let mut changed: Vec<_> = slots.zip(pairs).filter(|(_, (old, new))| old != new).map(|(slot, _)| slot).collect();
        changed.extend((self.builder.type_of(new) != self.ty).then_some(AttrSlot::Return));
        changed.into_iter().for_each(|slot| self.builder.remove_attrs_if(new, slot, |_| true));
        let result = self.builder.cast(CastOp::BitCast, new.into(), self.ty, "");
        self.replace(result);
        Some(())
    }

    fn splice(&mut self) -> Option<()> {
        let &[first, second, offset] = self.args.as_slice() else { return None };
        let offset = self.builder.int_value(offset)?;
        let name = if offset < 0 { "llvm.vector.splice.right" } else { "llvm.vector.splice.left" };
        let callee = self.builder.try_declare_intrinsic(Intrinsic::lookup(name)?, &[self.ty])?;
        self.args = vec![first, second, self.builder.const_int(Type::I32, offset.wrapping_abs())];
        let new = self.bare_call(callee);
        self.replace_unnamed(new);
        Some(())
    }

    /// The arguments are the pointer and the value, and in some forms an ordering, a scope and `volatile`.
    fn atomic(&mut self, op: RmwOp) -> Option<()> {
        let builder = &mut self.builder;
        let &[pointer, mut value, ref details @ ..] = self.args.as_slice() else { return None };
        let TypeKind::Ptr(space) = builder[builder.type_of(pointer)] else { return None };
        if builder.type_of(value) != self.ty || !builder.types.is_sized(self.ty) {
            return None;
        }
        if builder.types.is_vector(self.ty) && builder.types.scalar(self.ty) == Type::I16 {
            let bfloats = builder.types.shaped_like(self.ty, Type::BFLOAT);
            value = builder.cast(CastOp::BitCast, value, bfloats, "");
        }
        let ty = builder.type_of(value);
        let access = Access {
            align: Align::new(builder.types.layout(ty).store_size())?,
            volatile: details.get(2).is_some_and(|&volatile| builder.int_value(volatile) != Some(0)),
            ordering: match details.first().and_then(|&ordering| builder.uint_value(ordering)) {
                Some(2) => Ordering::Monotonic,
                Some(4) => Ordering::Acquire,
                Some(5) => Ordering::Release,
                Some(6) => Ordering::AcqRel,
                _ => Ordering::SeqCst,
            },
            // Whatever scope the call names.
            scope: builder.sync_scope(b"agent")?,
        };
        let atomic = builder.inst(Op::AtomicRmw(op, access), ty, &[pointer, value], "");

        // The intrinsics always gave the hardware's instruction, and these promises keep it so.
        if space != LOCAL {
            let denormals = (op == RmwOp::FAdd && ty == Type::FLOAT).then_some("amdgpu.ignore.denormal.mode");
            for promise in std::iter::once("amdgpu.no.fine.grained.memory").chain(denormals) {
                let (kind, empty) = (builder.attachment_kind(promise), builder.md_tuple(&[]));
                builder.set_attachment(atomic, kind, Some(empty));
            }
        }
        if space == FLAT {
            let bounds = [PRIVATE, PRIVATE + 1].map(|bound| builder.md_int(Type::I32, bound));
            let private = builder.md_tuple(&bounds);
            builder.set_attachment(atomic, AttachmentKind::NOALIAS_ADDRSPACE, Some(private));
        }
        let result = builder.cast(CastOp::BitCast, atomic.into(), self.ty, "");
        self.replace_unnamed(result);
        Some(())
    }
}
