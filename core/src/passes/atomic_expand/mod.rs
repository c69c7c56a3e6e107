//! `atomic-expand`: rewrites each atomic that the processor cannot do in one instruction.
//!
//! The pass reads an atomic's [`Facts`], asks [`decide`] for an [`Action`] and the [`Rule`] behind it, and carries
//! that out (`loops`, `rewrite`). Some actions leave a simpler atomic behind, which is then decided in turn.

mod decide;
mod emit;
mod facts;
mod loops;
mod plan;
mod rewrite;
mod simplify;

pub use decide::{Course, decide};
pub use facts::*;
pub use plan::*;

use super::{Context, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::Keeps;
use crate::ir::{Function, Inst, Module, Op, RmwOp};
use crate::target::{Arch, Subtarget, address_space};

pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    let machine = context.target();
    if machine.triple().arch() != Arch::Amdgcn {
        return Err(Diagnostic::error("Wavepass has 'atomic-expand' only for amdgcn").because("the triple is for r600"));
    }
    let target = machine.subtarget(module, function);
    let mut changed = false;
    // Last to first in each block, so that a split moves only what is done. New blocks get their turn later.
    let mut next_block = module.entry_block(function);
    while let Some(block) = next_block {
        let mut next_inst = module[block].last();
        while let Some(inst) = next_inst {
            next_inst = module[inst].previous();
            if module[inst].op.access().is_some_and(|access| access.is_atomic()) {
                changed |= expand(module, inst, &target, context)?;
            }
        }
        next_block = module[block].next();
    }
    Ok(Effect::changed_if(changed, Keeps::Nothing))
}

/// Says whether it changed anything.
fn expand(module: &mut Module, inst: Inst, target: &Subtarget, context: &mut Context) -> Result<bool, Diagnostic> {
    let (mut next, mut changed, mut widened) = (Some(inst), false, false);
    while let Some((atomic, facts)) = next.and_then(|inst| Some((inst, Facts { widened, ..Facts::of(module, inst)? })))
    {
        let decision = decide(&facts, target);
        record(module, atomic, &facts, decision, context);
        if decision.action == Action::Refuse {
            return Err(refusal(&facts, decision.rule).at(module[atomic].place));
        }
        next = carry_out(module, atomic, &facts, decision.action);
        changed |= decision.action != Action::Keep;
        widened = decision.action == Action::Widen;
    }
    Ok(changed)
}

/// Gives the atomic that takes this one's place, if that one is to be decided at once.
fn carry_out(module: &mut Module, atomic: Inst, facts: &Facts, action: Action) -> Option<Inst> {
    let access = module[atomic].op.access()?;
    match (action, module[atomic].op) {
        (Action::Widen, Op::AtomicRmw(op, _)) => return Some(loops::widen(module, atomic, op, access)),
        (Action::MakeLoad, _) => return Some(rewrite::make_load(module, atomic, access)),
        (Action::CastToInteger, _) => return Some(rewrite::cast_to_integer(module, atomic)),
        (Action::Loop, Op::AtomicRmw(op, _)) => loops::whole_value_loop(module, atomic, op, access),
        (Action::WordLoop, Op::AtomicRmw(op, _)) => loops::part_word_loop(module, atomic, op, access),
        (Action::WordLoop, Op::CmpXchg { weak, .. }) => loops::part_word_cmpxchg(module, atomic, access, weak),
        (Action::MakePlain, _) => rewrite::make_plain(module, atomic, access),
        (Action::CastToFlat, _) => rewrite::cast_to_flat(module, atomic),
        (Action::TestPrivate, _) => rewrite::test_address(module, atomic, access, false),
        (Action::TestEachSpace, _) => rewrite::test_address(module, atomic, access, true),
        (Action::MakeAdd, _) => {
            module[atomic].op = Op::AtomicRmw(RmwOp::Add, access);
            if facts.address_space == address_space::FLAT {
                rewrite::test_address(module, atomic, access, false);
            }
        }
        (Action::Keep | Action::Refuse | Action::Widen | Action::Loop | Action::WordLoop, _) => {}
    }
    None
}

/// The error for an atomic that is refused by `rule`. LLVM names the `cmpxchg` that an `atomicrmw` would have become.
pub fn refusal(facts: &Facts, rule: Rule) -> Diagnostic {
    let what = match facts.operation {
        Operation::Load => "atomic load",
        Operation::Store => "atomic store",
        Operation::CmpXchg(_) | Operation::Rmw(_) => "cmpxchg",
    };
    let cause = format!("it has size {} and alignment {}. {}", facts.bytes, facts.align, rule.reason());
    let remedy = match rule {
        Rule::Misaligned => format!("align the memory, and write 'align {}'", facts.bytes),
        _ => "split the value, or guard it with a lock".into(),
    };
    Diagnostic::llvm_refusal(format!("unsupported {what}")).because(cause).remedy(remedy)
}

/// Adds the decision to the plan, and makes LLVM's remark on it.
fn record(module: &Module, atomic: Inst, facts: &Facts, decision: Decision, context: &mut Context) {
    if let (Some(plans), Some(function)) = (&mut context.products.plans, module.owner(atomic)) {
        let function = module.name_text(function).into_owned();
        let operation = facts.operation.name();
        plans.atomics.push(AtomicVisit { function, place: module[atomic].place, operation, decision });
    }
    let Op::AtomicRmw(op, access) = module[atomic].op else { return };
    let (name, scope) = (op.keyword(), String::from_utf8_lossy(module.sync_scope_name(access.scope)));
    match decision.action {
        Action::Loop => context.remark(module, atomic, "atomic-expand", || {
            let scope = if scope.is_empty() { "system" } else { &scope };
            format!("A compare and swap loop was generated for an atomic {name} operation at {scope} memory scope")
        }),
        Action::Keep if op.is_float() && facts.address_space != address_space::LOCAL => {
            context.remark(module, atomic, "si-lower", || {
                format!("Hardware instruction generated for atomic {name} operation at memory scope {scope} due to an unsafe request.")
            })
        }
        _ => {}
    }
}
