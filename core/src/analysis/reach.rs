//! Which kernel reaches which variable, itself or through calls.
//!
//! The call graph is condensed into its strongly connected components. Sets of kernels, 128 at a
//! time, then flow down the components that lead to a use. Memory is linear in the graph and the answer.

use std::collections::BinaryHeap;

use petgraph::algo::kosaraju_scc;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{CallGraph, CallTree};
use crate::ir::{Function, Global, Inst, Module, SideTable, Value};

/// A bit for each kernel of one batch.
type KernelSet = u128;

pub struct Reach {
    /// The variables that were asked about. Other fields hold indices into this.
    pub variables: Vec<Global>,
    /// Every kernel with a body, in the module's order.
    pub kernels: Vec<KernelReach>,
    /// For each function, the variables that it names, each with one instruction that does.
    uses: SideTable<Function, Vec<(usize, Inst)>>,
}

/// Both lists ascend, and a variable may be in both.
pub struct KernelReach {
    pub kernel: Function,
    /// What its own instructions name.
    pub direct: Vec<usize>,
    /// What the functions that it may call name.
    pub indirect: Vec<usize>,
}

impl Reach {
    /// A use is an instruction that names the variable, itself or inside a constant.
    pub fn new(module: &Module, calls: &CallGraph, variables: Vec<Global>) -> Self {
        let mut uses = SideTable::<Function, Vec<(usize, Inst)>>::default();
        for (index, &variable) in variables.iter().enumerate() {
            for inst in instructions_naming(module, variable) {
                let Some(function) = module.owner(inst) else { continue };
                match uses[function].last_mut() {
                    Some((last, first)) if *last == index && module[inst].place < module[*first].place => *first = inst,
                    Some((last, _)) if *last == index => {}
                    _ => uses[function].push((index, inst)),
                }
            }
        }
        let kernels = module.defined_functions().filter(|&function| module[function].convention.is_kernel());
        let direct = |kernel: Function| uses[kernel].iter().map(|&(variable, _)| variable).collect();
        let kernels = kernels.map(|kernel| KernelReach { kernel, direct: direct(kernel), indirect: vec![] }).collect();
        let mut reach = Self { variables, kernels, uses };
        if !reach.variables.is_empty() {
            reach.follow_calls(module, calls);
        }
        reach
    }

    /// The variables that a function names, ascending, each with its first use there.
    pub fn uses_in(&self, function: Function) -> &[(usize, Inst)] {
        &self.uses[function]
    }

    /// For each variable that the tree's root reaches through a call, the nearest stop whose function names it.
    pub fn nearest_uses(&self, module: &Module, tree: &CallTree) -> FxHashMap<usize, usize> {
        let mut nearest = FxHashMap::default();
        for (index, stop) in tree.stops.iter().enumerate() {
            let callee = stop.function.filter(|&function| !module[function].convention.is_kernel());
            for &(variable, _) in callee.map_or(&[][..], |callee| &self.uses[callee]) {
                nearest.entry(variable).or_insert(index);
            }
        }
        nearest
    }

    fn follow_calls(&mut self, module: &Module, calls: &CallGraph) {
        let is_kernel = |function: Function| module[function].convention.is_kernel();
        let dag = Condensation::new(calls, |function| if is_kernel(function) { &[] } else { &self.uses[function] });
        let mut flow = Flow { arrived: vec![0; dag.components.len()], pending: BinaryHeap::new() };
        let mut reached_by: Vec<KernelSet> = vec![0; self.variables.len()];
        for batch in self.kernels.chunks_mut(KernelSet::BITS as usize) {
            for (bit, &KernelReach { kernel, .. }) in batch.iter().enumerate() {
                // When a kernel calls a kernel, LLVM follows the callee only to look for unknown calls.
                let callees = calls.calls_from(Some(kernel)).filter_map(|edge| edge.callee).filter(|&f| !is_kernel(f));
                let unknown = dag.components[dag.component_of(calls, Some(kernel))].calls_unknown.then_some(None);
                callees
                    .map(Some)
                    .chain(unknown)
                    .for_each(|callee| flow.send(dag.component_of(calls, callee), 1 << bit));
            }
            let mut reached = Vec::new();
            while let Some(index) = flow.pending.pop() {
                let (kernels, component) = (std::mem::take(&mut flow.arrived[index]), &dag.components[index]);
                component.callees.iter().for_each(|&callee| flow.send(callee, kernels));
                for &variable in &component.variables {
                    reached.extend((reached_by[variable] == 0).then_some(variable));
                    reached_by[variable] |= kernels;
                }
            }
            reached.sort_unstable();
            for variable in reached {
                let mut kernels = std::mem::take(&mut reached_by[variable]);
                while kernels != 0 {
                    batch[kernels.trailing_zeros() as usize].indirect.push(variable);
                    kernels &= kernels - 1;
                }
            }
        }
    }
}

/// The functions with an instruction that names one of these globals, itself or inside a constant. One may come twice.
pub fn functions_naming(module: &Module, globals: impl Iterator<Item = Global>) -> Vec<Function> {
    globals.flat_map(|global| instructions_naming(module, global)).filter_map(|inst| module.owner(inst)).collect()
}

fn instructions_naming(module: &Module, variable: Global) -> SmallVec<[Inst; 8]> {
    let (mut found, mut pending) = (SmallVec::new(), SmallVec::<[_; 4]>::from_elem(Value::from(variable), 1));
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(value) = pending.pop() {
        for user in module.users(value) {
            found.extend(user.as_inst());
            pending.extend(user.as_const().filter(|&constant| seen.insert(constant)).map(Value::from));
        }
    }
    found
}

/// Kernels on their way down the components. Callers have higher indices, so they leave the heap first.
struct Flow {
    arrived: Vec<KernelSet>,
    pending: BinaryHeap<usize>,
}

impl Flow {
    fn send(&mut self, component: usize, kernels: KernelSet) {
        if self.arrived[component] == 0 {
            self.pending.push(component);
        }
        self.arrived[component] |= kernels;
    }
}

/// Functions that may all call each other.
#[derive(Default)]
struct Component {
    variables: Vec<usize>,
    /// Only those that lead to a variable.
    callees: Vec<usize>,
    calls_unknown: bool,
}

struct Condensation {
    /// Callees come before their callers.
    components: Vec<Component>,
    by_node: Vec<usize>,
}

impl Condensation {
    fn new<'a>(calls: &CallGraph, uses_in: impl Fn(Function) -> &'a [(usize, Inst)]) -> Self {
        let mut dag = Self { components: Vec::new(), by_node: vec![usize::MAX; calls.graph.node_count()] };
        // petgraph's other algorithm, Tarjan's, recurses, and call chains can be very long.
        for (index, members) in kosaraju_scc(&calls.graph).into_iter().enumerate() {
            members.iter().for_each(|member| dag.by_node[member.index()] = index);
            let mut component = Component::default();
            for member in members {
                match calls.graph[member] {
                    Some(function) => component.variables.extend(uses_in(function).iter().map(|entry| entry.0)),
                    None => component.calls_unknown = true,
                }
                for callee in calls.graph.neighbors(member).map(|callee| dag.by_node[callee.index()]) {
                    let Some(below) = dag.components.get(callee) else { continue };
                    component.calls_unknown |= below.calls_unknown;
                    if !below.variables.is_empty() || !below.callees.is_empty() {
                        component.callees.push(callee);
                    }
                }
            }
            dag.components.push(component);
        }
        dag
    }

    fn component_of(&self, calls: &CallGraph, function: Option<Function>) -> usize {
        self.by_node[calls.node(function).index()]
    }
}
