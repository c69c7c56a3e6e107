//! Builds instructions at a position, folding those whose operands are all constants.

use std::ops::{Deref, DerefMut};

use super::*;
use crate::Place;

/// Derefs to its module. Each `name` may be empty.
pub struct Builder<'m> {
    pub module: &'m mut Module,
    pub position: Position,
    /// Given to each new instruction.
    pub debug_loc: Option<Md>,
    /// Given to each new instruction.
    pub place: Option<Place>,
}

impl Deref for Builder<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.module
    }
}

impl DerefMut for Builder<'_> {
    fn deref_mut(&mut self) -> &mut Module {
        self.module
    }
}

impl<'m> Builder<'m> {
    pub fn new(module: &'m mut Module, position: Position) -> Self {
        let mut builder = Self { module, position, debug_loc: None, place: None };
        builder.move_to(position);
        builder
    }

    pub fn before(module: &'m mut Module, inst: Inst) -> Self {
        Self::new(module, Position::Before(inst))
    }

    /// Before an instruction, it takes on that instruction's debug location.
    pub fn move_to(&mut self, position: Position) {
        self.position = position;
        if let Position::Before(next) | Position::BeforeRecords(next) = position {
            (self.debug_loc, self.place) = (self.module[next].debug_loc, self.module[next].place);
        }
    }

    /// Places and names an instruction that was made elsewhere.
    pub fn add(&mut self, inst: Inst, name: impl AsRef<[u8]>) -> Inst {
        self.module.insert(inst, self.position);
        self.module.set_name(inst, name);
        let data = &mut self.module[inst];
        (data.debug_loc, data.place) = (self.debug_loc.or(data.debug_loc), data.place.or(self.place));
        inst
    }

    /// Any instruction, never folded.
    pub fn inst(&mut self, op: Op, ty: Type, operands: &[Value], name: impl AsRef<[u8]>) -> Inst {
        let inst = self.module.new_inst(op, ty, operands);
        self.add(inst, name)
    }

    /// Any operation without side effects, folded if it can be.
    pub fn value(&mut self, op: Op, flags: Flags, ty: Type, operands: &[Value], name: impl AsRef<[u8]>) -> Value {
        self.module.evaluate(op, flags, ty, operands).unwrap_or_else(|| {
            let inst = self.inst(op, ty, operands, name);
            self.module[inst].flags = flags;
            inst.into()
        })
    }

    pub fn binary(&mut self, op: BinOp, left: Value, right: Value, name: impl AsRef<[u8]>) -> Value {
        self.value(Op::Binary(op), Flags::empty(), self.type_of(left), &[left, right], name)
    }

    /// A cast to the value's own type gives the value.
    pub fn cast(&mut self, op: CastOp, value: Value, ty: Type, name: impl AsRef<[u8]>) -> Value {
        if self.type_of(value) == ty { value } else { self.value(Op::Cast(op), Flags::empty(), ty, &[value], name) }
    }

    /// Truncates or extends an integer.
    pub fn int_cast(&mut self, value: Value, ty: Type, signed: bool, name: impl AsRef<[u8]>) -> Value {
        let narrows = self.types.primitive_bits(ty) < self.types.primitive_bits(self.type_of(value));
        let extend = if signed { CastOp::SExt } else { CastOp::ZExt };
        self.cast(if narrows { CastOp::Trunc } else { extend }, value, ty, name)
    }

    /// `op` is an [`Op::ICmp`] or an [`Op::FCmp`].
    pub fn compare(&mut self, op: Op, left: Value, right: Value, name: impl AsRef<[u8]>) -> Value {
        let ty = self.module.types.shaped_like(self.module.type_of(left), Type::I1);
        self.value(op, Flags::empty(), ty, &[left, right], name)
    }

    pub fn select(&mut self, condition: Value, yes: Value, no: Value, name: impl AsRef<[u8]>) -> Value {
        self.value(Op::Select, Flags::empty(), self.type_of(yes), &[condition, yes, no], name)
    }

    /// `operands` are the pointer and then the indices.
    pub fn gep(&mut self, source: Type, operands: &[Value], flags: Flags, name: impl AsRef<[u8]>) -> Value {
        let ty = self.module.gep_result_type(operands);
        self.value(Op::Gep(source), flags, ty, operands, name)
    }

    pub fn insert_element(&mut self, vector: Value, element: Value, index: Value, name: impl AsRef<[u8]>) -> Value {
        self.value(Op::InsertElement, Flags::empty(), self.type_of(vector), &[vector, element, index], name)
    }

    pub fn shuffle(&mut self, first: Value, second: Value, mask: Value, name: impl AsRef<[u8]>) -> Value {
        let ty = self.module.shuffle_result_type(first, mask);
        self.value(Op::ShuffleVector, Flags::empty(), ty, &[first, second, mask], name)
    }

    pub fn extract_value(&mut self, aggregate: Value, path: &[u64], name: impl AsRef<[u8]>) -> Value {
        let ty = self.types.nested_element(self.type_of(aggregate), path).expect("the path fits the aggregate");
        let op = Op::ExtractValue(self.module.numbers(path));
        self.value(op, Flags::empty(), ty, &[aggregate], name)
    }

    pub fn insert_value(&mut self, aggregate: Value, element: Value, path: &[u64], name: impl AsRef<[u8]>) -> Value {
        let op = Op::InsertValue(self.module.numbers(path));
        self.value(op, Flags::empty(), self.type_of(aggregate), &[aggregate, element], name)
    }

    /// With no alignment given, it is the type's own.
    pub fn load(&mut self, ty: Type, pointer: Value, align: Option<Align>, name: impl AsRef<[u8]>) -> Inst {
        let access = Access::aligned(align.unwrap_or_else(|| self.types.abi_align(ty)));
        self.inst(Op::Load(access), ty, &[pointer], name)
    }

    /// With no alignment given, it is the type's own.
    pub fn store(&mut self, value: Value, pointer: Value, align: Option<Align>) -> Inst {
        let access = Access::aligned(align.unwrap_or_else(|| self.types.abi_align(self.type_of(value))));
        self.inst(Op::Store(access), Type::VOID, &[value, pointer], "")
    }

    /// A call with no attributes of its own and the C calling convention.
    pub fn call(&mut self, callee: Function, args: &[Value], name: impl AsRef<[u8]>) -> Inst {
        let call = Call::plain(self.module[callee.global()].value_type);
        self.inst(Op::Call(call), self.signature(callee).ret, &[args, &[callee.into()]].concat(), name)
    }

    pub fn phi(&mut self, ty: Type, capacity: usize, name: impl AsRef<[u8]>) -> Inst {
        let phi = self.module.new_phi(ty, capacity);
        self.add(phi, name)
    }

    pub fn jump(&mut self, target: Block) -> Inst {
        self.inst(Op::Br, Type::VOID, &[target.into()], "")
    }

    pub fn branch(&mut self, condition: Value, yes: Block, no: Block) -> Inst {
        self.inst(Op::Br, Type::VOID, &[condition, yes.into(), no.into()], "")
    }
}
