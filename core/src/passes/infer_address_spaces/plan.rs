//! What became of each access through a flat pointer and why, as plain data for the views.

use serde::{Deserialize, Serialize};

use super::expressions::{accessed_pointers, is_flat, is_flat_atomic, is_volatile};
use super::infer::{Evidence, Fact, Inference, Obstacle, is_stuck_mask};
use super::redirect::movable_pointer;
use crate::Place;
use crate::ir::{Function, Inst, Module, Op, Value};
use crate::passes::decision::{Decides, Decision};
use crate::target::address_space::{describe, is_global_memory};
use crate::text;

/// A load, store, atomic or memory intrinsic whose pointer was flat. A copy has one for each flat side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FlatAccess {
    /// Without the `@`.
    pub function: String,
    pub place: Option<Place>,
    /// Such as `load` or `llvm.memcpy`.
    pub operation: String,
    /// As it was spelled before the pass ran.
    pub pointer: String,
    /// The address space that it now names. `None` if it stays flat.
    pub space: Option<u32>,
    /// One sentence that says why.
    pub reason: String,
}

impl Decides for FlatAccess {
    fn decisions(&self) -> Vec<Decision> {
        let outcome = self.space.map_or("Stays flat".into(), |space| format!("Moved to {}", describe(space)));
        vec![Decision {
            place: self.place,
            function: Some(self.function.clone()),
            subject: format!("{} through {}", self.operation, self.pointer),
            outcome,
            acted: self.space.is_some(),
            reason: self.reason.clone(),
        }]
    }
}

/// With no inference, the function is a graphics one.
pub(super) fn explain(module: &Module, function: Function, inference: Option<&Inference>) -> Vec<FlatAccess> {
    let flat_pointers = |inst| {
        let pointers = accessed_pointers(module, inst).iter().filter(|&&pointer| is_flat(module, pointer));
        pointers.map(move |&pointer| (inst, pointer))
    };
    let mut accesses: Vec<_> = module.function_insts(function).flat_map(flat_pointers).collect();
    accesses.extend(inference.map(|inference| in_other_functions(module, function, inference)).unwrap_or_default());

    let fact = |pointer| {
        let known = inference?.fact(pointer).filter(|&fact| fact != Fact::Unknown);
        Some(known.unwrap_or(Fact::Flat(Obstacle::Opaque(pointer))))
    };
    let named = accesses.iter().flat_map(|&(_, pointer)| [pointer, fact(pointer).and_then(subject).unwrap_or(pointer)]);
    let texts = text::value_texts(module, named);
    let explain = |(&(inst, pointer), texts): (&(Inst, Value), &[String])| {
        let (space, reason) = match fact(pointer) {
            Some(fact) => verdict(module, inst, pointer, fact, &texts[1]),
            None => (None, "It stays flat: the pass leaves graphics functions alone.".into()),
        };
        let operation = module.called_intrinsic(inst).map_or(module[inst].op.keyword(), |called| called.name());
        FlatAccess {
            function: module.name_text(module.owner(inst).unwrap_or(function)).into(),
            place: module[inst].place,
            operation: operation.into(),
            pointer: texts[0].clone(),
            space,
            reason,
        }
    };
    accesses.iter().zip(texts.chunks(2)).map(explain).collect()
}

/// The accesses elsewhere that move along with this function's, as they share a cast of a constant.
fn in_other_functions(module: &Module, function: Function, inference: &Inference) -> Vec<(Inst, Value)> {
    let is_shared_cast = |&&value: &&Value| {
        value.is_constant()
            && !is_flat(module, module.operand(value, 0))
            && matches!(inference.fact(value), Some(Fact::Specific(..)))
    };
    let mut accesses = Vec::new();
    for &cast in inference.order.iter().filter(is_shared_cast) {
        let moves =
            |&inst: &Inst| module.owner(inst) != Some(function) && movable_pointer(module, inst, cast).is_some();
        accesses.extend(module.users(cast).filter_map(Value::as_inst).filter(moves).map(|inst| (inst, cast)));
    }
    accesses.sort_unstable();
    accesses.dedup();
    accesses
}

/// The value that a fact's sentence names.
fn subject(fact: Fact) -> Option<Value> {
    match fact {
        Fact::Specific(_, Evidence::Typed(value) | Evidence::Host(value) | Evidence::Assumed(value))
        | Fact::Flat(Obstacle::Opaque(value) | Obstacle::Mixed(value, ..)) => Some(value),
        Fact::Unknown => None,
    }
}

fn verdict(module: &Module, inst: Inst, pointer: Value, fact: Fact, subject: &str) -> (Option<u32>, String) {
    let why_flat = match fact {
        Fact::Specific(space, evidence) => {
            let memory = describe(space);
            if is_volatile(module, inst) {
                format!("it points to {memory}, but a volatile access is never moved")
            } else if is_stuck_mask(module, pointer, space) {
                format!(
                    "it points to {memory}, but its llvm.ptrmask may clear address bits that only flat pointers have"
                )
            } else if is_flat_atomic(module.called_intrinsic_name(inst)) && !is_global_memory(space) {
                format!("it points to {memory}, for which this intrinsic has no form")
            } else {
                return (
                    Some(space),
                    format!("It moves to {memory}: its pointer comes from {subject}, {}.", proof(evidence)),
                );
            }
        }
        Fact::Flat(Obstacle::Mixed(_, first, second)) => {
            format!("{subject} may point to {} or to {}", describe(first), describe(second))
        }
        Fact::Flat(Obstacle::Opaque(source)) => {
            format!("its pointer comes from {subject}, {}", opacity(module, source))
        }
        Fact::Unknown => "nothing is known of its pointer".into(),
    };
    (None, format!("It stays flat: {why_flat}."))
}

fn proof(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Typed(_) => "whose type says so",
        Evidence::Host(value) if value.as_arg().is_some() => {
            "a kernel argument, and the host passes only global pointers"
        }
        Evidence::Host(_) => "which is read from constant memory, where the host puts only global pointers",
        Evidence::Assumed(_) => "of which an llvm.assume promises that",
    }
}

fn opacity(module: &Module, source: Value) -> &'static str {
    match module.op_of(source) {
        _ if source.is_constant() => "a constant that names no address space",
        None => "an argument that may point anywhere",
        Some(Op::Load(_)) => "which is read from memory that may hold any pointer",
        Some(Op::Call(_)) => "which a call returns",
        Some(_) => "which the pass cannot trace to an address space",
    }
}
