//! Moves the uses of each address expression to its twin. A use that needs a flat pointer gets a cast of the twin.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::expressions::{block_operation, is_flat_atomic, is_volatile};
use super::infer::can_cast;
use super::twins::{Casts, Twins};
use crate::ir::{
    AttachmentKind, Attr, AttrSlot, Builder, CastOp, ConstKind, Function, Inst, Module, Op, Position, Type, Use, Value,
};
use crate::passes::util::dead_code::erase_with_operands;
use crate::target::address_space::{FLAT, LOCAL, PRIVATE, is_global_memory};

/// What a rebuilt `memcpy` keeps.
const ALIAS_METADATA: [AttachmentKind; 5] = [
    AttachmentKind::TBAA,
    AttachmentKind::TBAA_STRUCT,
    AttachmentKind::ALIAS_SCOPE,
    AttachmentKind::NOALIAS,
    AttachmentKind::NOALIAS_ADDRSPACE,
];

pub(super) fn redirect_uses(module: &mut Module, function: Function, order: &[Value], twins: Twins) {
    let mut redirector = Redirector {
        module,
        function,
        twins,
        superseded: FxHashMap::default(),
        respelled: FxHashMap::default(),
        casts: Casts::default(),
        dead: Vec::new(),
    };
    for &value in order {
        let Some(twin) = redirector.twin(value) else { continue };
        let value = if value.is_constant() { redirector.respell(value, twin) } else { value };
        redirector.redirect(value, twin);
    }
    erase_with_operands(redirector.module, function, &redirector.dead);
}

struct Redirector<'m> {
    module: &'m mut Module,
    function: Function,
    twins: Twins,
    /// Casts whose uses all went to another value. Such a cast may be the twin of a later expression.
    superseded: FxHashMap<Value, Value>,
    /// Constants, each with its form that has the casts to flat on the outside.
    respelled: FxHashMap<Value, Value>,
    casts: Casts,
    dead: Vec<Inst>,
}

impl Redirector<'_> {
    fn twin(&self, value: Value) -> Option<Value> {
        let successors = std::iter::successors(self.twins.get(value), |twin| self.superseded.get(twin));
        successors.last().copied()
    }

    fn local(&self, user: Value) -> Option<Inst> {
        user.as_inst().filter(|&inst| self.module.owner(inst) == Some(self.function))
    }

    /// Makes the function spell a constant as a cast of its twin, and gives that spelling.
    fn respell(&mut self, constant: Value, twin: Value) -> Value {
        let spelling = self.module.const_cast(CastOp::AddrSpaceCast, twin, self.module.type_of(constant));
        if spelling == constant {
            return constant;
        }
        let mut outer = Vec::new();
        for slot in self.module.uses(constant).collect::<Vec<_>>() {
            match self.module.user(slot) {
                user if user.as_inst().is_none() => outer.extend(self.module.users(user)),
                user if self.local(user).is_some() => self.module.set_use(slot, spelling),
                _ => {}
            }
        }
        if !outer.is_empty() {
            self.respelled.insert(constant, spelling);
        }
        let mut seen: FxHashSet<_> = outer.iter().copied().collect();
        while let Some(user) = outer.pop() {
            if let Some(inst) = self.local(user) {
                for (index, operand) in self.module.operands(inst).to_vec().into_iter().enumerate() {
                    if operand.is_constant() {
                        let operand = self.respelled(operand);
                        self.module.set_operand(inst, index, operand);
                    }
                }
            } else if user.as_const().is_some() {
                outer.extend(self.module.users(user).filter(|&next| seen.insert(next)));
            }
        }
        spelling
    }

    fn respelled(&mut self, constant: Value) -> Value {
        if let Some(&known) = self.respelled.get(&constant) {
            return known;
        }
        let Some(kind @ (ConstKind::Expr(_) | ConstKind::Aggregate | ConstKind::Splat)) =
            self.module.const_kind(constant)
        else {
            return constant;
        };
        let mut parts = self.module.operands(constant).to_vec();
        parts.iter_mut().for_each(|part| *part = self.respelled(*part));
        let spelling = self.module.constant(kind, self.module.type_of(constant), &parts);
        self.respelled.insert(constant, spelling);
        spelling
    }

    fn redirect(&mut self, value: Value, twin: Value) {
        let uses: SmallVec<[_; 8]> = self.module.uses(value).map(|slot| (self.module.user(slot), slot)).collect();
        // So that a phi's operands need not be searched once for each of them. Most values never need it.
        let mut by_user = Vec::new();
        for (user, slot) in uses.chunk_by(|left, right| left.0 == right.0).map(|run| run[0]) {
            let is_current =
                |&inst: &Inst| self.module[inst].block().is_some() && self.module.used_value(slot) == value;
            let Some(inst) = user.as_inst().filter(is_current) else { continue };
            // As in LLVM, this reaches the accesses of other functions that share a constant.
            if let Some(index) = movable_pointer(self.module, inst, value) {
                self.module.set_operand(inst, index, twin);
            } else if user != twin && self.local(user).is_some() && !self.adapt(inst, slot, twin) {
                if by_user.is_empty() {
                    by_user.extend(uses.iter().copied().filter(|&(user, _)| self.local(user).is_some()));
                    by_user.sort_unstable();
                }
                let own = by_user[by_user.partition_point(|entry| entry.0 < user)..].iter();
                self.cast_back(value, twin, own.take_while(|entry| entry.0 == user).map(|entry| entry.1));
            }
        }
        self.dead.extend(value.as_inst().filter(|&inst| !self.module.is_used(inst)));
    }

    fn cast_back(&mut self, value: Value, twin: Value, slots: impl Iterator<Item = Use>) {
        let ty = self.module.type_of(value);
        let anchor = twin.as_inst().filter(|&inst| !self.module[inst].op.is_terminator()).or(value.as_inst());
        let flat = match anchor {
            Some(_) if self.module.op_of(value) == Some(Op::Cast(CastOp::AddrSpaceCast)) => return,
            Some(anchor) => {
                let position = Position::Before(self.casts.successor(self.module, anchor));
                Casts::at(self.module, twin, ty, position).into()
            }
            None => self.module.const_cast(CastOp::AddrSpaceCast, twin, ty),
        };
        for slot in slots {
            if self.module.used_value(slot) == value {
                self.module.set_use(slot, flat);
            }
        }
    }

    /// Makes a user work on the twin itself, and says whether it could.
    fn adapt(&mut self, user: Inst, slot: Use, twin: Value) -> bool {
        let (value, ty) = (self.module.used_value(slot), self.module.type_of(twin));
        match self.module[user].op {
            Op::Call(_) => adapt_call(self.module, user, value, twin),
            Op::ICmp(_) => self.adapt_comparison(user, self.module.operand_index(slot), twin),
            Op::Cast(CastOp::AddrSpaceCast) if self.module.type_of(user) == ty => {
                self.module.replace_all_uses(user, twin);
                self.superseded.insert(user.into(), twin);
                self.dead.push(user);
                true
            }
            _ => false,
        }
    }

    fn adapt_comparison(&mut self, comparison: Inst, side: usize, twin: Value) -> bool {
        let (other, ty) = (self.module.operand(comparison, 1 - side), self.module.type_of(twin));
        let space = self.module.types.address_space(ty).unwrap_or(FLAT);
        let other = match self.twin(other).filter(|&other| self.module.type_of(other) == ty) {
            Some(other) => other,
            None if other.is_constant() && can_cast(self.module, other, space) => {
                self.module.const_cast(CastOp::AddrSpaceCast, other, ty)
            }
            None => return false,
        };
        self.module.set_operand(comparison, 1 - side, other);
        self.module.set_operand(comparison, side, twin);
        true
    }
}

/// The operand through which a load, store or atomic that is not volatile accesses `pointer`.
pub(super) fn movable_pointer(module: &Module, inst: Inst, pointer: Value) -> Option<usize> {
    module[inst]
        .op
        .pointer_index()
        .filter(|&index| module.operand(inst, index) == pointer && !is_volatile(module, inst))
}

fn adapt_call(module: &mut Module, call: Inst, value: Value, twin: Value) -> bool {
    let name = module.called_intrinsic_name(call);
    let (result, ty, space) = (module.type_of(call), module.type_of(twin), module.address_space_of(twin));
    let (index, overloads): (usize, SmallVec<[Type; 3]>) = match name {
        "llvm.objectsize" | "llvm.masked.load" | "llvm.masked.gather" | "llvm.amdgcn.make.buffer.rsrc" => {
            (0, smallvec![result, ty])
        }
        "llvm.masked.store" | "llvm.masked.scatter" => (1, smallvec![module.type_of(module.operand(call, 0)), ty]),
        "llvm.prefetch" | "llvm.is.constant" | "llvm.amdgcn.load.to.lds" => (0, smallvec![ty]),
        _ if is_flat_atomic(name) && space.is_some_and(is_global_memory) => (0, smallvec![result, ty, result]),
        "llvm.amdgcn.is.shared" | "llvm.amdgcn.is.private" => {
            let answer = module.const_bool(space == Some(if name.ends_with("shared") { LOCAL } else { PRIVATE }));
            module.replace_all_uses(call, answer);
            return true;
        }
        "llvm.fake.use" => {
            for index in 0..module.call_args(call).len() {
                if module.operand(call, index) == value {
                    module.set_operand(call, index, twin);
                }
            }
            return true;
        }
        _ => return !is_volatile(module, call) && rebuild_block_operation(module, call, value, twin).is_some(),
    };
    // The pointer may be there as data only, as when a scatter stores it.
    if module.operand(call, index) != value {
        return false;
    }
    let callee = module.declare_intrinsic(name, &overloads);
    let signature = module[callee.global()].value_type;
    module.set_operand(call, index, twin);
    module.set_operand(call, module.operands(call).len() - 1, callee);
    if let Op::Call(call) = &mut module[call].op {
        call.signature = signature;
    }
    true
}

/// Of the old call's attributes, only the alignments survive.
fn rebuild_block_operation(module: &mut Module, old: Inst, value: Value, twin: Value) -> Option<Inst> {
    let (name, pointers) = block_operation(module.called_intrinsic_name(old))?;
    let args: Vec<_> = module.call_args(old).iter().map(|&arg| if arg == value { twin } else { arg }).collect();
    let overloads: Vec<_> = args[..pointers].iter().chain([&args[2]]).map(|&arg| module.type_of(arg)).collect();
    let new = Builder::before(module, old).call_intrinsic(name, &overloads, &args, "");
    for slot in (0..pointers).map(AttrSlot::Param) {
        let align = module.align_attr(module.attrs(old, slot)).map(Attr::align);
        module.add_attrs(new, slot, align.as_slice());
    }
    ALIAS_METADATA.into_iter().for_each(|kind| module.set_attachment(new, kind, module.attachment(old, kind)));
    module.erase(old);
    Some(new)
}
