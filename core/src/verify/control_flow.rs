//! The walk over a function's body, with the rules for blocks, phis and terminators.

use rustc_hash::FxHashMap;

use super::fault::typed_text;
use super::memory::{check_access, is_plain_access};
use super::operations::{check_operand_count, check_operation};
use super::{Check, Verifier, exceptions, locate};
use crate::ir::*;
use crate::text::{type_text, value_text};

#[derive(Default)]
pub struct Edges {
    /// Those of the block being checked, sorted. Filled only if it has phis.
    predecessors: Vec<Block>,
    incoming: Vec<(Block, Value)>,
    /// For an `invoke`, whether every path to its normal target takes its edge.
    pub dominating: FxHashMap<Inst, bool>,
}

/// An instruction with what most rules ask of it, looked up once.
#[derive(Clone, Copy)]
pub struct Site<'m> {
    pub function: Function,
    pub block: Block,
    pub inst: Inst,
    pub data: &'m InstData,
    pub operands: &'m [Value],
}

impl Verifier<'_> {
    pub(super) fn check_body(&mut self, function: Function) -> Check {
        let module = self.module;
        for block in module.blocks(function) {
            check_outline(module, function, block).map_err(locate(module, block))?;
        }
        self.dominators.recompute(module, function);
        for block in module.blocks(function) {
            if module.phis(block).next().is_some() {
                self.edges.predecessors.clear();
                self.edges.predecessors.extend(module.predecessors(block));
                self.edges.predecessors.sort_unstable();
            }
            for inst in module.block_insts(block) {
                let site = Site { function, block, inst, data: &module[inst], operands: module.operands(inst) };
                // An instruction that lacks operands cannot be printed, so name its block.
                check_operand_count(module, &site.data.op, site.operands.len()).map_err(locate(module, block))?;
                self.check_instruction(site).map_err(locate(module, inst))?;
                self.passed[inst] = true;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn check_instruction(&mut self, site: Site) -> Check {
        let (module, Site { function, inst, data, operands, .. }) = (self.module, site);
        let ty = module.type_of(inst);
        match data.op {
            Op::Phi => self.check_phi(inst)?,
            Op::Call(call) => self.check_call(function, inst, call)?,
            Op::Alloca(alloca) => self.check_alloca(inst, alloca)?,
            Op::Load(access) if is_plain_access(module, access, operands[0], ty) => {}
            Op::Store(access) if is_plain_access(module, access, operands[1], module.type_of(operands[0])) => {}
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. } | Op::Fence(..) => {
                check_access(module, inst)?;
            }
            Op::Ret => check_return(module, function, operands.first().copied())?,
            Op::Br | Op::Switch | Op::IndirectBr => check_branch(module, data.op, operands)?,
            Op::Unreachable => {}
            Op::Resume | Op::CleanupRet | Op::CatchRet | Op::CatchSwitch { .. } => exceptions::check(module, inst)?,
            Op::LandingPad { .. } | Op::CatchPad | Op::CleanupPad => exceptions::check(module, inst)?,
            op => check_operation(module, op, ty, operands)?,
        }
        ensure!(data.next().is_none() || !data.op.is_terminator(), "Terminator found in the middle of a basic block!");
        if ty == Type::VOID {
            ensure!(module.name_symbol(inst).is_none(), "Instruction has a name, but provides a void value!");
        } else {
            ensure!(ty != Type::METADATA || matches!(data.op, Op::Call(_)), "Invalid use of metadata!");
        }
        self.check_operands(site)?;
        if data.attachments != Attachments::EMPTY {
            self.check_attachments(inst)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn check_phi(&mut self, phi: Inst) -> Check {
        let module = self.module;
        let ty = module.type_of(phi);
        let follows_phis = module[phi].previous().is_none_or(|previous| matches!(module[previous].op, Op::Phi));
        ensure!(follows_phis, "PHI nodes not grouped at top of basic block!");
        ensure!(ty != Type::TOKEN, "PHI nodes cannot have token type!");

        let Edges { predecessors, incoming, .. } = &mut self.edges;
        incoming.clear();
        incoming.extend(module.incoming(phi).map(|(value, from)| (from, value)));
        incoming.sort_unstable();
        ensure!(
            incoming.len() == predecessors.len() && incoming.len() == module.operands(phi).len(),
            "PHINode should have one entry for each predecessor of its parent basic block!",
            "the edges into its block come from {}",
            list_blocks(module, predecessors)
        );
        for (index, &(from, value)) in incoming.iter().enumerate() {
            ensure!(module.type_of(value) == ty, "PHI node operands are not the same type as the result!");
            ensure!(
                incoming.get(index + 1).is_none_or(|next| next.0 != from || next.1 == value),
                "PHI node has multiple entries for the same basic block with different incoming values!",
                "its entries for {} differ",
                value_text(module, from.into())
            );
            ensure!(
                from == predecessors[index],
                "PHI node entries do not match predecessors!",
                "the edges into its block come from {}",
                list_blocks(module, predecessors)
            );
        }
        Ok(())
    }
}

/// What must hold of every block before the dominator tree can be built.
fn check_outline(module: &Module, function: Function, block: Block) -> Check {
    let Some(terminator) = module.terminator(block) else {
        let name = module.name_text(function);
        refuse!("Basic Block in function '{name}' does not have terminator!");
    };
    if module.entry_block(function) == Some(block) {
        if let Some(from) = module.predecessors(block).next() {
            let from = value_text(module, from.into());
            refuse!("Entry block to function must not have predecessors!", "{from} branches to it");
        }
        let is_live_address = |user: Value| user.as_const().is_some() && module.is_used(user);
        ensure!(!module.users(block).any(is_live_address), "blockaddress may not be used with the entry block!");
    }
    check_operand_count(module, &module[terminator].op, module.operands(terminator).len())
}

fn list_blocks(module: &Module, blocks: &[Block]) -> String {
    const SHOWN: usize = 8;
    let names: Vec<_> = blocks.iter().take(SHOWN).map(|&block| value_text(module, block.into())).collect();
    match blocks.len() {
        0 => "nowhere".into(),
        1..=SHOWN => names.join(", "),
        count => format!("{} and {} more", names.join(", "), count - SHOWN),
    }
}

fn check_return(module: &Module, function: Function, value: Option<Value>) -> Check {
    let expected = module.signature(function).ret;
    if expected == Type::VOID {
        ensure!(value.is_none(), "Found return instr that returns non-void in Function of void return type!");
    } else {
        ensure!(
            value.map(|value| module.type_of(value)) == Some(expected),
            "Function return type does not match operand type of return inst!",
            "the function returns {}",
            type_text(module, expected)
        );
    }
    Ok(())
}

fn check_branch(module: &Module, op: Op, operands: &[Value]) -> Check {
    let selector = module.type_of(operands[0]);
    let (targets, step) = match op {
        Op::Br if operands.len() == 1 => (operands, 1),
        Op::Br => {
            ensure!(selector == Type::I1, "Branch condition is not 'i1' type!");
            (&operands[1..], 1)
        }
        Op::Switch => {
            ensure!(module.types.is_int(selector), "switch condition must have integer type");
            check_cases(module, selector, operands.iter().copied().skip(2).step_by(2).collect())?;
            (&operands[1..], 2)
        }
        _ => {
            ensure!(module.types.is_ptr(selector), "Indirectbr operand must have pointer type!");
            (&operands[1..], 1)
        }
    };
    ensure!(targets.iter().step_by(step).all(|target| target.as_block().is_some()), "expected a basic block");
    Ok(())
}

fn check_cases(module: &Module, selector: Type, mut cases: Vec<Value>) -> Check {
    crate::sort::by(&mut cases, Ord::cmp);
    for (index, &case) in cases.iter().enumerate() {
        let is_int = matches!(module.const_kind(case), Some(ConstKind::Int(_) | ConstKind::WideInt(_)));
        ensure!(is_int, "Case value is not a constant integer.", "found {}", typed_text(module, case));
        ensure!(module.type_of(case) == selector, "Switch constants must all be same type as switch value!");
        let is_unique = cases.get(index + 1) != Some(&case);
        ensure!(is_unique, "Duplicate integer as switch case", "{} is listed twice", typed_text(module, case));
    }
    Ok(())
}
