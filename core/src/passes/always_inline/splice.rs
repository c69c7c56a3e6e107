//! Inlines one call: copies the callee, adapts the copy to the call, and joins it to the caller's control flow.

use super::obstacles::{bundle, convergence_entry, personality};
use super::stack::Stack;
use super::{Site, attributes, locations, scopes};
use crate::ir::{Block, Builder, FunctionConstant, Inst, Module, Position};
use crate::passes::util::clone::{ClonedBody, clone_body};
use crate::passes::util::control_flow::absorb;
use crate::passes::util::simplify::simplify_inst;

/// Nothing in `obstacles` may stand against it. The order of the steps decides names and the order of declarations.
pub(super) fn inline_call(module: &mut Module, site: Site) {
    let Site { call, caller, callee } = site;
    module[caller].gc = module[caller].gc.or(module[callee].gc);
    if let (None, Some(routine)) = (personality(module, caller), personality(module, callee)) {
        module.set_function_constant(caller, FunctionConstant::Personality, routine);
    }
    let (mut stack, args) = Stack::for_arguments(module, site);
    let body = clone_body(module, callee, caller, &args, ".i");
    stack.copy_arguments(module, site, &body);
    locations::mark_as_inlined(module, site, &body);
    scopes::adapt(module, site, &body);
    attributes::pass_to_calls(module, site, &body);
    pass_convergence_token(module, site, &body);
    stack.hoist_allocas(module, site, &body);
    stack.mark_lifetimes(module, &body);
    match (&body.blocks[..], &body.returns(module)[..]) {
        (&[block], &[ret]) => join_straight(module, call, block, ret),
        (blocks, returns) => join_branching(module, site, blocks, returns),
    }
    attributes::merge_into_caller(module, site);
}

fn pass_convergence_token(module: &mut Module, site: Site, body: &ClonedBody) {
    let Some(&[token]) = bundle(module, site.call, "convergencectrl") else { return };
    let entry = convergence_entry(module, site.callee);
    if let Some(&(_, copy)) = body.pairs.iter().find(|pair| Some(pair.0) == entry) {
        module.replace_all_uses(copy, token);
        module.erase(copy);
    }
}

/// Gives the call's users what `ret` returns, or poison if nothing does. A call that only a debug record names is
/// not replaced, so that record loses its value, as in LLVM.
fn replace_result(module: &mut Module, call: Inst, ret: Option<Inst>) {
    if module.is_used(call) {
        let result = ret.map(|ret| module.operand(ret, 0)).filter(|&result| result != call.into());
        let result = result.unwrap_or_else(|| module.poison(module.type_of(call)));
        module.replace_all_uses(call, result);
    }
}

/// A body of one block goes where the call was.
fn join_straight(module: &mut Module, call: Inst, block: Block, ret: Inst) {
    let first = module[block].first().expect("the block holds its return");
    module.move_tail(first, module.after(call));
    module.erase_block(block);
    replace_result(module, call, Some(ret));
    module.erase(call);
    module.erase(ret);
}

/// The call's block is split. The body's entry joins the first half, and its returns lead to the second.
fn join_branching(module: &mut Module, Site { call, caller, callee }: Site, blocks: &[Block], returns: &[Inst]) {
    let head = module.block_of(call);
    let exit = module.split_block(Position::Before(call), module.name_with(callee, ".exit"));
    let jump = module.terminator(head).expect("a split block ends in a branch");
    module.set_operand(jump, 0, blocks[0]);
    for &block in &blocks[1..] {
        module.detach_block(block);
        module.insert_block(block, caller, Some(exit));
    }
    let mut phi = None;
    match *returns {
        [] => replace_result(module, call, None),
        [ret] => {
            replace_result(module, call, Some(ret));
            absorb(module, module.block_of(ret), Position::Before(call));
            module.erase(ret);
        }
        _ => {
            phi = module.is_used(call).then(|| merge_results(module, call, returns));
            for &ret in returns {
                Builder::before(module, ret).jump(exit);
                module.erase(ret);
            }
        }
    }
    module.erase(call);
    absorb(module, blocks[0], Position::End(head));
    module.erase(jump);
    if let Some((phi, value)) = phi.and_then(|phi| Some((phi, simplify_inst(module, phi)?))) {
        module.replace_all_uses(phi, value);
        module.erase(phi);
    }
}

fn merge_results(module: &mut Module, call: Inst, returns: &[Inst]) -> Inst {
    let phi = module.new_phi(module.type_of(call), returns.len());
    module.insert(phi, Position::BeforeRecords(call));
    module.set_name(phi, module.name_with(call, ""));
    module[phi].place = module[call].place;
    module.replace_all_uses(call, phi);
    returns.iter().for_each(|&ret| module.add_incoming(phi, module.operand(ret, 0), module.block_of(ret)));
    phi
}
