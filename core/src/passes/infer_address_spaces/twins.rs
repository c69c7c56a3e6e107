//! Builds each address expression again in its specific address space.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::expressions::is_round_trip;
use super::infer::{Fact, Inference, is_stuck_mask};
use crate::Diagnostic;
use crate::ir::{
    Block, Builder, CastOp, ConstKind, Flags, Function, Inst, LocalMap, Module, Op, Position, Type, Value, ValueKind,
};
use crate::target::address_space::is_flat_or_global;

type Operands = SmallVec<[Value; 4]>;

pub(super) type Twins = LocalMap<Value>;

pub(super) fn build(
    module: &mut Module,
    function: Function,
    inference: &Inference,
    diagnostics: &mut Vec<Diagnostic>,
) -> Twins {
    let (twins, casts) = (Twins::for_insts(module, function), Casts::default());
    let mut maker = Maker { module, inference, twins, casts, unfilled: Vec::new() };
    for &value in &inference.order {
        if let Some(Fact::Specific(space, _)) = inference.fact(value)
            && let Some(twin) = maker.twin(value, space)
        {
            maker.twins.insert(value, twin);
        }
    }
    for (user, index) in std::mem::take(&mut maker.unfilled) {
        let Some(&twin) = maker.twins.get(user) else { continue };
        let operand = maker.module.operand(user, index);
        let filling = maker.twins.get(operand).copied().unwrap_or_else(|| {
            let warning = Diagnostic::llvm_crash("infer-address-spaces leaves an operand null");
            let cause = "it moves this instruction to another address space, but not the llvm.ptrmask or the offset \
                         from a constant that it uses; Wavepass casts that operand instead";
            diagnostics.push(warning.at(maker.module[user].place).because(cause));
            let ty = maker.module.type_of(maker.module.operand(twin, index));
            maker.casts.after_definition(maker.module, operand, ty)
        });
        maker.module.set_operand(twin, index, filling);
    }
    maker.twins
}

/// The type of a pointer, or of a vector of them, in another address space.
fn type_in(module: &mut Module, value: Value, space: u32) -> Type {
    let (shape, pointer) = (module.type_of(value), module.types.ptr(space));
    module.types.shaped_like(shape, pointer)
}

/// Places unnamed `addrspacecast`s.
#[derive(Default)]
pub(super) struct Casts {
    /// So that a block's phis are passed over only once.
    last_of_head: FxHashMap<Block, Inst>,
}

impl Casts {
    /// With no debug location.
    pub fn at(module: &mut Module, value: Value, ty: Type, position: Position) -> Inst {
        let cast = module.new_inst(Op::Cast(CastOp::AddrSpaceCast), ty, &[value]);
        module.insert(cast, position);
        module[cast].place = module.place_of(value);
        cast
    }

    /// The first instruction after `inst` that an ordinary one may precede.
    pub fn successor(&mut self, module: &Module, inst: Inst) -> Inst {
        let is_head = |inst: &Inst| module[*inst].op == Op::Phi || module[*inst].op.is_exception_pad();
        let mut last = inst;
        if is_head(&inst) {
            let head = std::iter::successors(Some(inst), |&inst| module[inst].next()).take_while(is_head);
            last = *self.last_of_head.entry(module.block_of(inst)).or_insert_with(|| head.last().unwrap_or(inst));
        }
        module[last].next().unwrap_or(last)
    }

    fn after_definition(&mut self, module: &mut Module, value: Value, ty: Type) -> Value {
        let (next, located) = match value.as_inst() {
            Some(inst) if module[inst].op != Op::Phi => (self.successor(module, inst), Some(inst)),
            Some(phi) => (self.successor(module, phi), None),
            None => (first_inst(module, value), None),
        };
        let cast = Self::at(module, value, ty, Position::BeforeRecords(next));
        module[cast].debug_loc = module[located.unwrap_or(next)].debug_loc;
        cast.into()
    }
}

fn first_inst(module: &Module, arg: Value) -> Inst {
    let entry = module.owner(arg).and_then(|function| module.entry_block(function));
    entry.and_then(|entry| module[entry].first()).expect("the argument's function has a body")
}

struct Maker<'a> {
    module: &'a mut Module,
    inference: &'a Inference,
    twins: Twins,
    casts: Casts,
    /// The operands that had no twin yet when their user got its own. Poison holds their places.
    unfilled: Vec<(Inst, usize)>,
}

impl Maker<'_> {
    fn twin(&mut self, value: Value, space: u32) -> Option<Value> {
        let ty = type_in(self.module, value, space);
        match value.kind() {
            ValueKind::Inst(inst) => self.twin_of_inst(inst, space, ty),
            ValueKind::Arg(_) => {
                let start = Position::BeforeRecords(first_inst(self.module, value));
                Some(Casts::at(self.module, value, ty, start).into())
            }
            _ => self.twin_of_constant(value),
        }
    }

    fn twin_of_inst(&mut self, inst: Inst, space: u32, ty: Type) -> Option<Value> {
        let (op, operands) = (self.module[inst].op, Operands::from_slice(self.module.operands(inst)));
        let twin = match op {
            Op::Cast(CastOp::AddrSpaceCast) => return Some(operands[0]),
            Op::Load(_) => return Some(self.casts.after_definition(self.module, inst.into(), ty)),
            Op::Call(_) => return self.twin_of_mask(inst, space, ty),
            Op::Cast(CastOp::IntToPtr) => {
                let pointer = self.module.operand(operands[0], 0);
                if self.module.type_of(pointer) == ty {
                    return Some(pointer);
                }
                self.module.new_inst(Op::Cast(CastOp::AddrSpaceCast), ty, &[pointer])
            }
            _ => {
                let moved: Operands = (0..operands.len()).map(|index| self.operand(inst, index, space)).collect();
                self.copy(inst, ty, &moved)
            }
        };
        self.module.insert(twin, Position::Before(inst));
        self.module.take_name(twin, inst);
        (self.module[twin].debug_loc, self.module[twin].place) = (self.module[inst].debug_loc, self.module[inst].place);
        Some(twin.into())
    }

    /// LLVM keeps only `inbounds` of the flags, and only a select's metadata.
    fn copy(&mut self, inst: Inst, ty: Type, operands: &[Value]) -> Inst {
        let module = &mut *self.module;
        if module[inst].op == Op::Phi {
            let phi = module.new_phi(ty, operands.len());
            for (&value, block) in operands.iter().zip(module.phi_blocks(inst).to_vec()) {
                module.add_incoming(phi, value, block);
            }
            return phi;
        }
        let copy = module.new_inst(module[inst].op, ty, operands);
        if module[inst].flags.contains(Flags::INBOUNDS) {
            module[copy].flags = Flags::INBOUNDS;
        }
        if module[inst].op == Op::Select {
            module[copy].attachments = module[inst].attachments;
        }
        copy
    }

    fn twin_of_mask(&mut self, call: Inst, space: u32, ty: Type) -> Option<Value> {
        let pointer = self.operand(call, 0, space);
        if is_stuck_mask(self.module, call.into(), space) {
            return None;
        }
        let mut builder = Builder::before(self.module, call);
        let mut mask = builder.operand(call, 1);
        if !is_flat_or_global(space) {
            let narrow = builder.types.shaped_like(ty, Type::I32);
            mask = builder.cast(CastOp::Trunc, mask, narrow, "");
        }
        let overloads = [ty, builder.type_of(mask)];
        Some(builder.call_intrinsic("llvm.ptrmask", &overloads, &[pointer, mask], "").into())
    }

    /// What the twin of `user` takes in place of one operand.
    fn operand(&mut self, user: Inst, index: usize, space: u32) -> Value {
        let operand = self.module.operand(user, index);
        if self.module.address_space_of(operand).is_none() {
            return operand;
        }
        let ty = type_in(self.module, operand, space);
        if operand.is_constant() {
            self.module.const_cast(CastOp::AddrSpaceCast, operand, ty)
        } else if let Some(&twin) = self.twins.get(operand) {
            twin
        } else if !self.inference.assumed.contains_key(&(user, operand)) {
            self.unfilled.push((user, index));
            self.module.poison(ty)
        } else if self.module[user].op == Op::Phi {
            self.casts.after_definition(self.module, operand, ty)
        } else {
            Builder::before(self.module, user).cast(CastOp::AddrSpaceCast, operand, ty, "")
        }
    }

    /// `None` if nothing in it changes.
    fn twin_of_constant(&mut self, constant: Value) -> Option<Value> {
        let expr = self.module.const_kind(constant).and_then(ConstKind::as_expr)?;
        let old = self.module.operands(constant).to_vec();
        match expr.op {
            Op::Cast(CastOp::AddrSpaceCast) => return Some(old[0]),
            Op::Cast(CastOp::IntToPtr) => {
                let pointer = is_round_trip(self.module, constant).then(|| self.module.operand(old[0], 0))?;
                return Some(self.twins.get(pointer).copied().unwrap_or(pointer));
            }
            _ => {}
        }
        let mut moved = |&part| self.twins.get(part).copied().or_else(|| self.twin_of_constant(part)).unwrap_or(part);
        let new: Vec<_> = old.iter().map(&mut moved).collect();
        let ty = match (self.module.address_space_of(constant), self.module.address_space_of(new[0])) {
            (Some(_), Some(space)) => type_in(self.module, constant, space),
            _ => self.module.type_of(constant),
        };
        (new != old).then(|| self.module.const_expr(expr, ty, &new))
    }
}
