//! Calls: what they hold besides operands, and which operand is which.

use super::handle::{handles, interned_slices, keywords};
use super::{AttrList, CallConv, Function, Inst, Module, Op, Symbol, Type, Use, Value};

keywords! {
    CallKind { Call = "call", Invoke = "invoke", CallBr = "callbr" }
}

keywords! {
    Tail { Tail = "tail", MustTail = "musttail", NoTail = "notail" }
}

handles! {
    /// An interned list of operand bundles.
    Bundles;
}
interned_slices!(Bundles => bundle_lists: Bundle);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bundle {
    pub tag: Symbol,
    pub input_count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub kind: CallKind,
    pub signature: Type,
    pub attributes: AttrList,
    pub bundles: Bundles,
    pub convention: CallConv,
    pub tail: Option<Tail>,
    /// How many blocks an `invoke` or `callbr` can go to.
    pub target_count: u16,
}

impl Call {
    pub fn plain(signature: Type) -> Self {
        Self {
            kind: CallKind::Call,
            signature,
            attributes: AttrList::EMPTY,
            bundles: Bundles::EMPTY,
            convention: CallConv::C,
            tail: None,
            target_count: 0,
        }
    }
}

impl Module {
    pub fn bundles(&mut self, bundles: &[Bundle]) -> Bundles {
        self.bundle_lists.intern(bundles)
    }

    #[inline]
    pub fn as_call(&self, inst: Inst) -> Option<Call> {
        match self[inst].op {
            Op::Call(call) => Some(call),
            _ => None,
        }
    }

    /// What a call calls, whatever kind of value that is. `None` for other instructions.
    #[inline]
    pub fn callee(&self, inst: Inst) -> Option<Value> {
        if matches!(self[inst].op, Op::Call(_)) { self.operands(inst).last().copied() } else { None }
    }

    /// The function that a call names, if their signatures agree.
    pub fn called_function(&self, inst: Inst) -> Option<Function> {
        let (call, function) = (self.as_call(inst)?, self.as_function(self.callee(inst)?)?);
        (self[function.global()].value_type == call.signature).then_some(function)
    }

    pub fn is_callee(&self, slot: Use) -> bool {
        let is_last = |inst| self.operand_index(slot) + 1 == self.operands(inst).len();
        self.user(slot).as_inst().is_some_and(|inst| self.as_call(inst).is_some() && is_last(inst))
    }

    /// A call's arguments. Empty for other instructions.
    #[inline]
    pub fn call_args(&self, inst: Inst) -> &[Value] {
        let Some(call) = self.as_call(inst) else { return &[] };
        let operands = self.operands(inst);
        &operands[..operands.len() - self.operands_after_args(call)]
    }

    /// The bundles' inputs, the targets and the callee.
    #[inline]
    pub(crate) fn operands_after_args(&self, call: Call) -> usize {
        let inputs = || self[call.bundles].iter().map(|bundle| bundle.input_count as usize).sum();
        1 + usize::from(call.target_count) + if call.bundles == Bundles::EMPTY { 0 } else { inputs() }
    }

    /// The tag and the inputs of each operand bundle of a call.
    pub fn call_bundles(&self, inst: Inst) -> impl Iterator<Item = (Symbol, &[Value])> {
        let bundles = self.as_call(inst).map_or(Bundles::EMPTY, |call| call.bundles);
        let mut rest = &self.operands(inst)[self.call_args(inst).len()..];
        self[bundles].iter().map(move |bundle| {
            let (inputs, later) = rest.split_at(bundle.input_count as usize);
            rest = later;
            (bundle.tag, inputs)
        })
    }
}
