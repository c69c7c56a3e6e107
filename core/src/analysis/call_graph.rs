//! Who may call whom, with the calls that LLVM has to assume.
//!
//! One node, written `None`, stands for unknown code. A call whose target cannot be seen goes to it,
//! and it calls every function whose address is taken. So the graph is linear in the module's size.

use std::collections::hash_map::Entry;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::address_taken::{callback_arguments, is_address_taken, is_callable_from_outside};
use crate::ir::{AttrKind, ConstKind, Function, Inst, Module, SideTable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EdgeKind {
    Direct,
    /// The callee is an argument that `!callback` metadata says will be called.
    Callback,
    /// To unknown code: a call through a pointer, an alias or the wrong signature.
    Indirect,
    /// To unknown code: inline assembly.
    InlineAsm,
    /// To unknown code: the missing body of a declaration that lacks `nocallback`.
    Declaration,
    /// From unknown code, to a function whose address is taken.
    AddressTaken,
}

impl EdgeKind {
    /// Whether the call is one that may happen, and not one that the IR spells out.
    pub fn is_assumed(self) -> bool {
        !matches!(self, Self::Direct | Self::Callback)
    }
}

/// `None`, at either end, is unknown code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallEdge {
    pub caller: Option<Function>,
    pub callee: Option<Function>,
    pub kind: EdgeKind,
    /// The first instruction that makes this call.
    pub site: Option<Inst>,
}

pub struct CallGraph {
    pub(super) graph: DiGraph<Option<Function>, CallEdge>,
    nodes: SideTable<Function, NodeIndex>,
}

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let mut calls = Self { graph: DiGraph::new(), nodes: SideTable::default() };
        calls.graph.add_node(None);
        for function in module.functions() {
            calls.nodes[function] = calls.graph.add_node(Some(function));
        }
        let mut edges = Vec::new();
        for function in module.functions() {
            if !module[function].convention.is_kernel() && is_address_taken(module, function) {
                edges.push(CallEdge { caller: None, callee: Some(function), kind: EdgeKind::AddressTaken, site: None });
            }
            push_calls(module, function, &mut edges);
        }
        // petgraph walks a node's newest edge first, and paths should follow the order of the text.
        for edge in edges.into_iter().rev() {
            calls.graph.add_edge(calls.node(edge.caller), calls.node(edge.callee), edge);
        }
        calls
    }

    pub(super) fn node(&self, function: Option<Function>) -> NodeIndex {
        function.map_or(NodeIndex::new(0), |function| self.nodes[function])
    }

    /// One edge for each caller, callee and kind, in the order of the text.
    pub fn edges(&self) -> impl Iterator<Item = CallEdge> + '_ {
        self.graph.raw_edges().iter().rev().map(|edge| edge.weight)
    }

    pub fn calls_from(&self, caller: Option<Function>) -> impl Iterator<Item = CallEdge> + '_ {
        self.graph.edges(self.node(caller)).map(|edge| *edge.weight())
    }

    /// A shortest chain of calls from `root` to all that it may reach. One that assumes nothing is preferred.
    pub fn tree_from(&self, root: Function) -> CallTree {
        let mut tree = CallTree { order: vec![root], entered_by: FxHashMap::default() };
        let (mut visited, mut to_unknown) = (0, None);
        loop {
            let caller = match tree.order.get(visited) {
                Some(&function) => {
                    visited += 1;
                    Some(function)
                }
                None => match (to_unknown, tree.entered_by.entry(None)) {
                    (Some(edge), Entry::Vacant(unknown)) => unknown.insert(edge).callee,
                    _ => return tree,
                },
            };
            for edge in self.calls_from(caller).filter(|edge| edge.callee != Some(root)) {
                match (edge.callee, tree.entered_by.entry(edge.callee)) {
                    (None, _) => to_unknown = to_unknown.or(Some(edge)),
                    (Some(callee), Entry::Vacant(entry)) => {
                        entry.insert(edge);
                        tree.order.push(callee);
                    }
                    _ => {}
                }
            }
        }
    }

    /// The functions that lose an `amdgpu-no-*` attribute when `roots` come to need its input: the
    /// roots, what they visibly call, and after an unknown call every non-kernel that has an outside caller.
    pub fn functions_sharing_inputs(&self, module: &Module, roots: &[Function]) -> Vec<Function> {
        let mut seen: FxHashSet<_> = roots.iter().copied().map(Some).collect();
        let (mut found, mut pending) = (Vec::new(), roots.to_vec());
        while let Some(function) = pending.pop() {
            found.push(function);
            let callees = self.graph.edges(self.nodes[function]).map(|edge| self.graph[edge.target()]);
            pending.extend(callees.filter(|&callee| seen.insert(callee)).flatten());
        }
        if seen.contains(&None) {
            let others = module.functions().filter(|&f| !seen.contains(&Some(f)) && !module[f].convention.is_kernel());
            found.extend(others.filter(|&function| is_callable_from_outside(module, function)));
        }
        found
    }
}

fn push_calls(module: &Module, function: Function, edges: &mut Vec<CallEdge>) {
    let mut seen = FxHashSet::default();
    let mut push = |callee, kind, site| {
        if seen.insert((callee, kind)) {
            edges.push(CallEdge { caller: Some(function), callee, kind, site });
        }
    };
    if module.is_declaration(function.global())
        && !module.has_attr(module.function_attrs(function), AttrKind::NoCallback)
    {
        push(None, EdgeKind::Declaration, None);
    }
    for inst in module.function_insts(function) {
        let Some(target) = module.callee(inst) else { continue };
        let callee = module.called_function(inst);
        let kind = match (callee, module.const_kind(target)) {
            (Some(_), _) => EdgeKind::Direct,
            (None, Some(ConstKind::InlineAsm(_))) => EdgeKind::InlineAsm,
            (None, _) => EdgeKind::Indirect,
        };
        push(callee, kind, Some(inst));
        for index in callback_arguments(module, inst) {
            if let Some(callback) = module.as_function(module.strip_pointer_casts(module.operand(inst, index))) {
                push(Some(callback), EdgeKind::Callback, Some(inst));
            }
        }
    }
}

/// What one function may reach, and how.
pub struct CallTree {
    order: Vec<Function>,
    entered_by: FxHashMap<Option<Function>, CallEdge>,
}

impl CallTree {
    /// The root, then what it visibly calls with the nearest first, then what it is assumed to call.
    pub fn functions(&self) -> &[Function] {
        &self.order
    }

    /// The edge through which the tree enters a function or unknown code. The root has none.
    pub fn edge_to(&self, callee: Option<Function>) -> Option<CallEdge> {
        self.entered_by.get(&callee).copied()
    }

    /// The calls from the root to `function`. Empty for the root, and for what it does not reach.
    pub fn path_to(&self, function: Function) -> Vec<CallEdge> {
        let mut path: Vec<_> =
            std::iter::successors(self.edge_to(Some(function)), |edge| self.edge_to(edge.caller)).collect();
        path.reverse();
        path
    }
}
