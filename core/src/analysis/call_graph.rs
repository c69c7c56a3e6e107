//! Who may call whom, with the calls that LLVM has to assume.
//!
//! One node, written `None`, stands for unknown code. A call whose target cannot be seen goes to it,
//! and it calls every function whose address is taken. So the graph is linear in the module's size.

use std::cell::RefCell;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;

use super::address_taken::{callback_arguments, is_address_taken, is_callable_from_outside};
use crate::ir::{AttrKind, ConstKind, Function, Module, SideTable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// `None`, at either end, is unknown code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallEdge {
    pub caller: Option<Function>,
    pub callee: Option<Function>,
    pub kind: EdgeKind,
}

pub struct CallGraph {
    pub(super) graph: DiGraph<Option<Function>, CallEdge>,
    nodes: SideTable<Function, NodeIndex>,
    /// By node, for the walk of one tree. It is cleared after each, so a small tree in a large graph is cheap.
    met: RefCell<Vec<bool>>,
}

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let mut calls = Self { graph: DiGraph::new(), nodes: SideTable::default(), met: RefCell::default() };
        calls.graph.add_node(None);
        for function in module.functions() {
            calls.nodes[function] = calls.graph.add_node(Some(function));
        }
        let mut edges = Vec::new();
        for function in module.functions() {
            // An intrinsic has no address, and often very many uses.
            let has_address = !module[function].convention.is_kernel() && !module.has_intrinsic_name(function);
            if has_address && is_address_taken(module, function) {
                edges.push(CallEdge { caller: None, callee: Some(function), kind: EdgeKind::AddressTaken });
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
        let mut met = self.met.borrow_mut();
        met.resize(self.graph.node_count(), false);
        met[self.nodes[root].index()] = true;
        let mut stops = vec![Stop { function: Some(root), entered_by: None, caller: 0, depth: 0, is_assumed: false }];
        let (mut index, mut unknown) = (0, None);
        while let Some(&Stop { function, depth, is_assumed, .. }) = stops.get(index) {
            for edge in self.graph.edges(self.node(function)) {
                if !std::mem::replace(&mut met[edge.target().index()], true) {
                    let (function, entered_by) = (edge.weight().callee, Some(*edge.weight()));
                    let stop = Stop { function, entered_by, caller: index, depth: depth + 1, is_assumed };
                    match function {
                        Some(_) => stops.push(stop),
                        None => unknown = Some(Stop { is_assumed: true, ..stop }),
                    }
                }
            }
            index += 1;
            stops.extend(unknown.take_if(|_| index == stops.len()));
        }
        stops.iter().for_each(|stop| met[self.node(stop.function).index()] = false);
        CallTree { stops }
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
    let mut push = |callee, kind| {
        if seen.insert((callee, kind)) {
            edges.push(CallEdge { caller: Some(function), callee, kind });
        }
    };
    if module.is_declaration(function.global()) && !module.function_has(function, AttrKind::NoCallback) {
        push(None, EdgeKind::Declaration);
    }
    for inst in module.function_insts(function) {
        let Some(target) = module.callee(inst) else { continue };
        let callee = module.called_function(inst);
        let kind = match (callee, module.const_kind(target)) {
            (Some(_), _) => EdgeKind::Direct,
            (None, Some(ConstKind::InlineAsm(_))) => EdgeKind::InlineAsm,
            (None, _) => EdgeKind::Indirect,
        };
        push(callee, kind);
        for index in callback_arguments(module, inst) {
            if let Some(callback) = module.as_function(module.strip_pointer_casts(module.operand(inst, index))) {
                push(Some(callback), EdgeKind::Callback);
            }
        }
    }
}

/// What one function may reach, and how.
pub struct CallTree {
    /// The root, what it visibly calls with the nearest first, then unknown code and what that is assumed to call.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy)]
pub struct Stop {
    /// `None` is unknown code.
    pub function: Option<Function>,
    /// The root has none.
    pub entered_by: Option<CallEdge>,
    /// An index into the tree's stops.
    caller: usize,
    /// How many calls lead here.
    pub depth: usize,
    /// Whether the way here passes through unknown code.
    pub is_assumed: bool,
}

impl CallTree {
    /// The calls that lead to a stop, the last first.
    pub fn calls_back_from(&self, stop: usize) -> impl Iterator<Item = CallEdge> {
        let way = std::iter::successors(Some(&self.stops[stop]), |stop| Some(&self.stops[stop.caller]));
        way.map_while(|stop| stop.entered_by)
    }
}
