//! Alias scopes of an inlined body.
//!
//! What a callee promises holds within one call. So its own scopes are copied for each call, and each `noalias`
//! parameter becomes a new scope. The body also inherits what the call's metadata promised.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Site;
use crate::analysis::{call_effects, escape_points, is_identified, may_hold_escaped, underlying_object};
use crate::ir::debug_info::NodeKind;
use crate::ir::{
    Arg, AttachmentKind, AttrKind, AttrSlot, Builder, ConstKind, Dominators, Function, Inst, Md, MemoryLocation,
    ModRef, Module, Op, Value,
};
use crate::passes::util::clone::ClonedBody;

const DECLARATION: &str = "llvm.experimental.noalias.scope.decl";

/// A list holds scopes, and a scope holds its domain.
const LIST_DEPTH: u32 = 3;

/// After this many blocks, LLVM takes a path to exist.
const MAX_PATH_BLOCKS: usize = 32;

pub(super) fn adapt(module: &mut Module, site: Site, body: &ClonedBody) {
    let insts = body.insts(module);
    copy_own_scopes(module, &insts);
    scope_noalias_parameters(module, site, body);
    inherit_from_call(module, site.call, &insts);
}

fn copy_own_scopes(module: &mut Module, insts: &[Inst]) {
    let mut copies = FxHashMap::default();
    for &inst in insts {
        for kind in [AttachmentKind::ALIAS_SCOPE, AttachmentKind::NOALIAS] {
            if let Some(list) = module.attachment(inst, kind) {
                let list = copy_node(module, list, LIST_DEPTH, &mut copies);
                module.set_attachment(inst, kind, Some(list));
            }
        }
        let declared = (module.called_intrinsic_name(inst) == DECLARATION).then(|| module.operand(inst, 0));
        if let Some(list) = declared.and_then(|list| module.value_as_md(list)) {
            let list = copy_node(module, list, LIST_DEPTH, &mut copies);
            let list = module.md_as_value(list);
            module.set_operand(inst, 0, list);
        }
    }
}

/// Only a node that names itself gets a new identity. One that a string names is found again by uniquing.
fn copy_node(module: &mut Module, md: Md, depth: u32, copies: &mut FxHashMap<Md, Md>) -> Md {
    if copies.contains_key(&md) || depth == 0 || module.as_node(md).is_none() {
        return copies.get(&md).copied().unwrap_or(md);
    }
    let mut operands = module.md_operands(md).to_vec();
    let own = operands.contains(&Some(md)).then(|| *copies.entry(md).or_insert(module.reserve_node()));
    operands.iter_mut().flatten().for_each(|part| *part = copy_node(module, *part, depth - 1, copies));
    let copy = own.unwrap_or_else(|| module.md_node(NodeKind::Tuple, &operands, &[]));
    if own.is_some() {
        module.define_node(copy, NodeKind::Tuple, true, &operands, &[]);
    }
    copies.insert(md, copy);
    copy
}

/// Adds nodes to the list that an instruction has, leaving out those that are there.
fn append(module: &mut Module, inst: Inst, kind: AttachmentKind, added: &[Md]) -> Option<Md> {
    let old = module.attachment(inst, kind);
    let mut seen = FxHashSet::default();
    let list: Vec<_> = members(module, old).iter().chain(added).copied().filter(|&md| seen.insert(md)).collect();
    let list = if added.is_empty() { old } else { Some(module.md_tuple(&list)) };
    module.set_attachment(inst, kind, list);
    list
}

fn members(module: &Module, list: Option<Md>) -> Vec<Md> {
    list.iter().flat_map(|&list| module.md_operands(list)).flatten().copied().collect()
}

struct Parameter {
    arg: Arg,
    scope: Md,
    /// Where the pointer may escape. `None` if it has too many uses to tell.
    escapes: Option<Vec<Inst>>,
}

fn scope_noalias_parameters(module: &mut Module, site: Site, body: &ClonedBody) {
    let parameters = declare_scopes(module, site);
    if parameters.is_empty() {
        return;
    }
    let paths = Paths::new(module, site.callee);
    for &(original, copy) in &body.pairs {
        let Some((pointers, roams)) = touched_pointers(module, original) else { continue };
        let objects = objects_of(module, pointers);
        let is_known = |&object: &Value| object.as_arg().is_some() || is_identified(module, object);
        if !objects.iter().all(|object| is_known(object) || may_hold_escaped(module, *object)) {
            continue;
        }
        let sees_escaped = roams || objects.iter().any(|&object| may_hold_escaped(module, object));
        let has_escaped = |parameter: &Parameter| {
            let is_before = |&point: &Inst| point != original && paths.may_reach(module, point, original);
            parameter.escapes.as_ref().is_none_or(|points| points.iter().any(is_before))
        };
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for parameter in &parameters {
            if objects.contains(&parameter.arg.into()) {
                inside.push(parameter.scope);
            } else if !(sees_escaped && has_escaped(parameter)) {
                outside.push(parameter.scope);
            }
        }
        append(module, copy, AttachmentKind::NOALIAS, &outside);
        if !roams && inside.len() == objects.len() {
            append(module, copy, AttachmentKind::ALIAS_SCOPE, &inside);
        }
    }
}

/// Makes a scope for each `noalias` parameter that is used, and declares it before the call.
fn declare_scopes(module: &mut Module, Site { call, callee, .. }: Site) -> Vec<Parameter> {
    let is_noalias = |arg: Arg| module.call_attr(call, AttrSlot::Param(module[arg].index as usize), AttrKind::NoAlias);
    let args: Vec<_> = module.args(callee).filter(|&arg| is_noalias(arg).is_some() && module.is_used(arg)).collect();
    if args.is_empty() {
        return Vec::new();
    }
    let title = module.name_symbol(callee).map(|_| module.md_string(module.name_with(callee, "")));
    let domain = module.md_self_referring(title.as_slice());
    let declare = |(position, arg): (usize, Arg)| {
        let name = match module.name(arg) {
            [] => module.name_with(callee, &format!(": argument {position}")),
            name => [module.name(callee), b": %", name].concat(),
        };
        let name = module.md_string(name);
        let scope = module.md_self_referring(&[domain, name]);
        let list = module.md_tuple(&[scope]);
        let list = module.md_as_value(list);
        Builder::before(module, call).call_intrinsic(DECLARATION, &[], &[list], "");
        Parameter { arg, scope, escapes: escape_points(module, arg.into()) }
    };
    args.into_iter().enumerate().map(declare).collect()
}

/// The pointers through which an instruction touches visible memory, and whether it may touch other memory too.
fn touched_pointers(module: &Module, inst: Inst) -> Option<(Vec<Value>, bool)> {
    match module[inst].op {
        Op::VaArg => Some((module.operands(inst).to_vec(), false)),
        Op::Call(_) => {
            let effects = call_effects(module, inst);
            let touches_more_than = |only| effects.with(only, ModRef::None).may_access();
            let pointers =
                module.call_args(inst).iter().copied().filter(|&arg| module.types.is_ptr(module.type_of(arg)));
            touches_more_than(MemoryLocation::Inaccessible)
                .then(|| (pointers.collect(), touches_more_than(MemoryLocation::Arg)))
        }
        _ => Some((vec![module.accessed_pointer(inst)?], false)),
    }
}

/// Every object that the pointers may point into, through selects and phis. Null and undefined pointers add none.
fn objects_of(module: &Module, mut pointers: Vec<Value>) -> FxHashSet<Value> {
    let mut seen = FxHashSet::default();
    while let Some(pointer) = pointers.pop() {
        let object = underlying_object(module, pointer);
        match module.op_of(object) {
            _ if !seen.insert(object) => {}
            Some(Op::Select) => pointers.extend(&module.operands(object)[1..]),
            Some(Op::Phi) => pointers.extend(module.operands(object)),
            _ => {}
        }
    }
    seen.retain(|&object| {
        !matches!(module.op_of(object), Some(Op::Select | Op::Phi))
            && !matches!(module.const_kind(object), Some(ConstKind::Null | ConstKind::Undef | ConstKind::Poison))
    });
    seen
}

/// Which instructions of a function may run before which.
struct Paths {
    dominators: Dominators,
    positions: FxHashMap<Inst, usize>,
}

impl Paths {
    fn new(module: &Module, function: Function) -> Self {
        Self {
            dominators: Dominators::new(module, function),
            positions: module.function_insts(function).zip(0..).collect(),
        }
    }

    fn may_reach(&self, module: &Module, from: Inst, to: Inst) -> bool {
        let (start, goal) = (module.block_of(from), module.block_of(to));
        let is_earlier = self.positions[&from] < self.positions[&to];
        if !self.dominators.is_reachable(start) || (!module.is_used(goal) && !is_earlier) {
            return false;
        }
        let mut pending = if start == goal && !is_earlier { module.successors(start).collect() } else { vec![start] };
        let mut seen = Vec::new();
        while let Some(block) = pending.pop() {
            if !seen.contains(&block) {
                seen.push(block);
                if self.dominators.dominates(block, goal) || seen.len() == MAX_PATH_BLOCKS {
                    return true;
                }
                pending.extend(module.successors(block));
            }
        }
        false
    }
}

fn inherit_from_call(module: &mut Module, call: Inst, insts: &[Inst]) {
    const LOOPS: AttachmentKind = AttachmentKind::MEM_PARALLEL_LOOP_ACCESS;
    if module[module[call].attachments].is_empty() {
        return;
    }
    let (mut loops, group) = (module.attachment(call, LOOPS), module.attachment(call, AttachmentKind::ACCESS_GROUP));
    for &inst in insts {
        let touches_memory = match module[inst].op {
            Op::Call(_) => call_effects(module, inst).may_access(),
            op => op.access().is_some() || matches!(op, Op::Fence(..) | Op::VaArg | Op::CatchPad | Op::CatchRet),
        };
        if !touches_memory {
            continue;
        }
        // In LLVM, each access also takes on the loops of those before it.
        loops = loops.and_then(|loops| append(module, inst, LOOPS, &members(module, Some(loops))));
        group.into_iter().for_each(|group| join_access_groups(module, inst, group));
        for kind in [AttachmentKind::ALIAS_SCOPE, AttachmentKind::NOALIAS] {
            append(module, inst, kind, &members(module, module.attachment(call, kind)));
        }
    }
}

/// A lone access group stands for the list of just itself.
fn join_access_groups(module: &mut Module, inst: Inst, added: Md) {
    let listed = |md: Md| if module.md_operands(md).is_empty() { vec![md] } else { members(module, Some(md)) };
    let (old, mut seen) = (module.attachment(inst, AttachmentKind::ACCESS_GROUP), FxHashSet::default());
    let groups: Vec<_> = old.into_iter().chain([added]).flat_map(listed).filter(|&md| seen.insert(md)).collect();
    let joined = match groups[..] {
        _ if old.is_none_or(|old| old == added) => added,
        [only] => only,
        _ => module.md_tuple(&groups),
    };
    module.set_attachment(inst, AttachmentKind::ACCESS_GROUP, Some(joined));
}
