//! Shares the budgets out among a function's allocas.

use std::cmp::Reverse;

use super::budget::{LdsRoom, Limits, in_32_bits};
use super::faults::Flaw;
use super::lds::{self, Change};
use super::uses::{self, PointerUse, Refusal, allocated_type};
use super::vector::{self, VectorForm};
use super::{FaultKind, Obstacle, Promotion};
use crate::ir::{Inst, Module, Op};

pub(super) struct Decision {
    pub alloca: Inst,
    /// Among the function's allocas.
    pub position: usize,
    pub score: u32,
    pub choice: Choice,
    pub not_vector: Option<Refusal>,
    pub not_lds: Option<Refusal>,
    pub flaws: Vec<Flaw>,
}

pub(super) enum Choice {
    /// `room` is the bits of the budget that were left for it.
    Vector {
        form: VectorForm,
        room: u64,
    },
    Lds {
        users: Vec<(Inst, Change)>,
        room: LdsRoom,
    },
    Scratch,
}

impl Decision {
    fn refused(alloca: Inst, position: usize, refusal: Option<Refusal>) -> Self {
        Self {
            alloca,
            position,
            score: 0,
            choice: Choice::Scratch,
            not_vector: refusal,
            not_lds: refusal,
            flaws: Vec::new(),
        }
    }
}

fn allocas(module: &Module, promotion: &Promotion) -> impl Iterator<Item = (usize, Inst)> {
    module.function_insts(promotion.function).filter(|&inst| matches!(module[inst].op, Op::Alloca(_))).enumerate()
}

pub(super) fn leave_all(module: &Module, promotion: &Promotion, obstacle: Obstacle) -> Vec<Decision> {
    let leave = |(position, alloca)| Decision::refused(alloca, position, Some(obstacle.into()));
    allocas(module, promotion).map(leave).collect()
}

/// One for each alloca, in the order in which they are to be rewritten. The module only gains types.
pub(super) fn decide(module: &mut Module, promotion: &Promotion, limits: Limits) -> Vec<Decision> {
    let mut surveyed = Vec::new();
    for (position, alloca) in allocas(module, promotion) {
        let found = check_shape(module, promotion, alloca).and_then(|()| uses::collect(module, alloca));
        let mut decision = Decision::refused(alloca, position, found.as_ref().err().copied());
        if let Ok(found) = &found {
            decision.score = uses::score(module, found, promotion.loops, promotion.options.loop_weight);
        }
        surveyed.push((decision, found.ok()));
    }
    crate::sort::by_key(&mut surveyed, |(decision, _)| Reverse(decision.score));

    let mut purse = None;
    for (decision, found) in &mut surveyed {
        let Some(found) = found else { continue };
        let purse = purse.get_or_insert_with(|| Purse::new(module, promotion, limits));
        match purse.claim_registers(module, decision.alloca, found) {
            Ok(choice) => decision.choice = choice,
            Err(refusal) => {
                decision.not_vector = Some(refusal);
                decision.not_lds = purse.claim_lds(module, decision, found).err();
            }
        }
    }
    surveyed.into_iter().map(|(decision, _)| decision).collect()
}

/// Only a single object of a fixed size, made once for each call, is promoted.
fn check_shape(module: &Module, promotion: &Promotion, alloca: Inst) -> Result<(), Refusal> {
    let is_argument_block = matches!(module[alloca].op, Op::Alloca(alloca) if alloca.inalloca);
    let is_in_entry = module[alloca].block() == module.entry_block(promotion.function);
    let is_fixed = !module.types.layout(allocated_type(module, alloca)).scalable;
    match module.uint_value(module.operand(alloca, 0)).filter(|_| is_in_entry && is_fixed && !is_argument_block) {
        Some(1) => Ok(()),
        Some(_) => Err(Obstacle::Counted.into()),
        None => Err(Obstacle::NotStatic.into()),
    }
}

/// What is left of the budgets.
struct Purse<'a> {
    promotion: &'a Promotion<'a>,
    limits: Limits,
    register_bits: u64,
    lds: Result<LdsRoom, Obstacle>,
}

impl<'a> Purse<'a> {
    fn new(module: &Module, promotion: &'a Promotion<'a>, limits: Limits) -> Self {
        let lds = LdsRoom::of(module, promotion);
        let register_bits = limits.register_bits(module, promotion, lds.map_or(0, |room| room.used));
        Self { promotion, limits, register_bits, lds }
    }

    fn claim_registers(&mut self, module: &mut Module, alloca: Inst, uses: &[PointerUse]) -> Result<Choice, Refusal> {
        if self.promotion.options.disable_vector {
            return Err(Obstacle::Disabled.into());
        }
        let form = vector::analyse(module, alloca, uses, self.limits.max_registers)?;
        let (bits, room) = (module.types.layout(form.ty).bits, self.register_bits);
        self.register_bits =
            room.checked_sub(bits).ok_or(Obstacle::RegisterBudget { size: bits / 8, room: room / 8 })?;
        Ok(Choice::Vector { form, room })
    }

    fn claim_lds(&mut self, module: &Module, decision: &mut Decision, uses: &[PointerUse]) -> Result<(), Refusal> {
        let (Promotion { function, subtarget, options, may_use_lds, .. }, alloca) = (*self.promotion, decision.alloca);
        if may_use_lds && options.disable_lds {
            return Err(Obstacle::Disabled.into());
        }
        if may_use_lds && !module[function].convention.is_kernel() {
            return Err(Obstacle::NotAKernel.into());
        }
        let room @ LdsRoom { used, budget } = self.lds?;
        let users = lds::analyse(module, alloca, uses)?;
        let Op::Alloca(shape) = module[alloca].op else { return Err(Obstacle::NotStatic.into()) };
        let (each, (_, copies)) = (module.types.alloc_size(shape.ty), subtarget.work_group_sizes(module, function));
        let size = each.saturating_mul(copies.into());
        let end = in_32_bits(shape.align.round_up(used).wrapping_add(each.wrapping_mul(copies.into())));
        if used > budget || end > budget {
            return Err(Obstacle::LdsBudget { copies, size, used, budget }.into());
        }
        if let Some(inst) = lds::untracked_pointer(module, &users) {
            decision.flaws.push(Flaw { kind: FaultKind::RetypedPointer, inst });
            return Err(Obstacle::UntrackedPointer.at(inst));
        }
        decision.flaws = lds::dropped_offsets(module, alloca, &users);
        decision.flaws.extend((size > budget).then_some(Flaw { kind: FaultKind::SizeWraps, inst: alloca }));
        decision.choice = Choice::Lds { users, room };
        self.lds = Ok(LdsRoom { used: end, budget });
        Ok(())
    }
}
