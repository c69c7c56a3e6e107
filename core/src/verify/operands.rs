//! Whether each operand exists, belongs to the function, and is defined before it is used.

use super::control_flow::Site;
use super::{Check, Verifier, locate};
use crate::ir::debug_info::NodeKind;
use crate::ir::*;
use crate::text::value_text;

impl Verifier<'_> {
    #[inline(always)]
    pub(super) fn check_operands(&mut self, Site { function, block, inst, data, operands }: Site) -> Check {
        let module = self.module;
        let is_phi = matches!(data.op, Op::Phi);
        let incoming = if is_phi { module.phi_blocks(inst) } else { &[] };
        for (index, &operand) in operands.iter().enumerate() {
            match operand.kind() {
                ValueKind::Inst(definition) => {
                    if is_phi || !self.plainly_precedes(definition, block) {
                        self.check_definition(function, definition, inst, incoming.get(index).copied())?;
                    }
                }
                ValueKind::Arg(arg) => {
                    let ArgData { function: owner, index } = module[arg];
                    let exists = (index as usize) < module.args(function).len();
                    ensure!(owner == function && exists, "Referring to an argument in another function!");
                }
                ValueKind::Block(target) => {
                    ensure!(module.owner(target) == Some(function), "Referring to a basic block in another function!");
                }
                ValueKind::Metadata(_) => {
                    module.value_as_md(operand).map_or(Ok(()), |md| check_local_metadata(module, function, md))?;
                }
                ValueKind::Const(_) | ValueKind::Global(_) => match data.op {
                    Op::Call(_) if index + 1 == operands.len() => self.check_callee_constant(operand)?,
                    Op::Call(call) if is_attached_call(module, call, operand) => {}
                    _ => self.check_constant(operand)?,
                },
            }
        }
        if module.debug_records(inst).is_empty() {
            return Ok(());
        }
        let mut in_records = module.debug_records(inst).iter().flat_map(|record| &record.operands);
        in_records.try_for_each(|&md| check_local_metadata(module, function, md))
    }

    /// Whether it was met already, in this block or one that dominates it, and has a value as soon as it has run.
    #[inline]
    fn plainly_precedes(&self, definition: Inst, block: Block) -> bool {
        let data = &self.module[definition];
        let dominates = |above| {
            data.next().is_some() && self.dominators.is_reachable(above) && self.dominators.dominates(above, block)
        };
        self.passed[definition] && data.block().is_some_and(|above| above == block || dominates(above))
    }

    /// `from` is the block at whose end a phi uses the value.
    #[inline(never)]
    fn check_definition(&mut self, function: Function, definition: Inst, user: Inst, from: Option<Block>) -> Check {
        let module = self.module;
        let Some(defining_block) = module[definition].block() else {
            refuse!(
                "Instruction referencing instruction not embedded in a basic block!",
                "an operand, a `{}`, was erased or never placed",
                module[definition].op.keyword()
            );
        };
        ensure!(module.owner(defining_block) == Some(function), "Referring to an instruction in another function!");
        let using_block = from.unwrap_or_else(|| module.block_of(user));
        let dominates = match module[definition].op {
            _ if !self.dominators.is_reachable(using_block) => true,
            _ if definition == user && from.is_none() => refuse!("Only PHI nodes may reference their own value!"),
            Op::Call(Call { kind: CallKind::Invoke, .. }) => {
                let normal = module.targets(definition).next().unwrap_or(defining_block);
                let is_on_edge = from == Some(defining_block) && module.block_of(user) == normal;
                is_on_edge || self.dominators.dominates(normal, using_block) && self.edge_dominates(definition, normal)
            }
            _ if defining_block == using_block => from.is_some(),
            _ => self.dominators.dominates(defining_block, using_block),
        };
        ensure!(
            dominates,
            "Instruction does not dominate all uses!",
            "some path reaches {} without passing the definition of {} in block {}",
            from.map_or("this use".into(), |from| format!("the end of {}", value_text(module, from.into()))),
            value_text(module, definition.into()),
            value_text(module, defining_block.into())
        );
        Ok(())
    }

    /// Whether the only other edges into an `invoke`'s normal target come back from blocks that it dominates.
    fn edge_dominates(&mut self, invoke: Inst, normal: Block) -> bool {
        let Self { module, dominators, edges, .. } = self;
        *edges.dominating.entry(invoke).or_insert_with(|| {
            let is_entry = |&from: &Block| from == module.block_of(invoke) || !dominators.dominates(normal, from);
            module.predecessors(normal).filter(is_entry).take(2).count() == 1
        })
    }

    /// An instruction that a pass took out but did not erase is still in its operands' use lists.
    pub(super) fn check_unplaced_instructions(&self) -> Check {
        let module = self.module;
        let is_placed = |inst| module.owner(inst).is_some_and(|function| module[function.global()].is_listed());
        for inst in module.all_insts().filter(|&inst| !self.passed[inst] && !is_placed(inst)) {
            let is_live = |operand: &&Value| operand.as_global().is_some() || module.owner(**operand).is_some();
            if let Some(&operand) = module.operands(inst).iter().find(is_live) {
                return report_unplaced_user(module, inst).map_err(locate(module, operand));
            }
        }
        Ok(())
    }
}

fn report_unplaced_user(module: &Module, user: Inst) -> Check {
    let keyword = module[user].op.keyword();
    refuse!("Value is referenced by parentless instruction!", "a `{keyword}` that is in no function still uses it")
}

/// Objective-C's bundle is the one place where an intrinsic may be named without being called.
fn is_attached_call(module: &Module, call: Call, operand: Value) -> bool {
    let has_bundle = module[call.bundles].iter().any(|bundle| module[bundle.tag] == *b"clang.arc.attachedcall");
    has_bundle && module.as_function(operand).is_some()
}

/// Metadata that wraps arguments or instructions must wrap this function's. They need not dominate it.
fn check_local_metadata(module: &Module, function: Function, md: Md) -> Check {
    let whole = [Some(md)];
    let parts = if module.node_kind(md) == Some(NodeKind::ArgList) { module.md_operands(md) } else { &whole };
    for value in parts.iter().filter_map(|&part| module.md_wrapped(part?)).filter(|value| !value.is_constant()) {
        ensure!(value.as_metadata().is_none(), "Unexpected metadata round-trip through values");
        ensure!(module.owner(value).is_some(), "function-local metadata not in basic block");
        ensure!(module.owner(value) == Some(function), "function-local metadata used in wrong function");
    }
    Ok(())
}
