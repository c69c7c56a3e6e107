//! Who names and who reaches each LDS variable, numbered as the report numbers them.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CallEdge, CallGraph, CallPath, FunctionKind, FunctionNode, RangeKind, Variable, wording};
use crate::analysis::{self, CallTree, EdgeKind, Reach, lds};
use crate::ir::{Function, Global, Linkage, Module, SideTable, Value};
use crate::passes::lower_module_lds::{KernelPlan, LdsPlan};
use crate::text;

/// The most functions that a path lists after its kernel, so that long chains keep the report small.
const PATH_LENGTH: usize = 12;

/// `@name`
pub fn name(module: &Module, global: impl Into<Value>) -> String {
    text::value_text(module, global.into())
}

/// For each of `count` nodes, whether it is one of `targets` or leads to one along `edges`.
pub fn with_callers(
    count: usize,
    edges: impl Iterator<Item = (usize, usize)>,
    targets: impl Iterator<Item = usize>,
) -> Vec<bool> {
    let mut callers = vec![Vec::new(); count];
    edges.for_each(|(caller, callee)| callers[callee].push(caller));
    let (mut found, mut pending) = (vec![false; count], targets.collect::<Vec<_>>());
    while let Some(node) = pending.pop() {
        found[node] = true;
        pending.append(&mut callers[node]);
    }
    found
}

pub struct Usage<'a> {
    pub module: &'a Module,
    pub calls: analysis::CallGraph,
    pub reach: Reach,
    /// The kernels and shaders that `llc` compiles.
    pub kernels: Vec<Function>,
    /// The nodes of the report's call graph. The one for unknown code comes after them.
    functions: Vec<Function>,
    nodes: SideTable<Function, Option<usize>>,
    kernel_indices: SideTable<Function, Option<usize>>,
    reach_indices: SideTable<Function, Option<usize>>,
    variable_indices: SideTable<Global, Option<usize>>,
    /// `@name` for each node. Spelling unnamed globals one at a time would number them all each time.
    node_names: Vec<String>,
}

fn numbered<H: crate::ir::Handle>(handles: impl Iterator<Item = H>) -> SideTable<H, Option<usize>> {
    let mut table = SideTable::default();
    handles.enumerate().for_each(|(index, handle)| table[handle] = Some(index));
    table
}

impl<'a> Usage<'a> {
    pub fn new(module: &'a Module) -> Self {
        let calls = analysis::CallGraph::new(module);
        let reach = Reach::new(module, &calls, lds::variables(module).collect());
        // An intrinsic matters only if LLVM assumes that it may call back.
        let is_shown = |&f: &Function| !module.has_intrinsic_name(f) || calls.calls_from(Some(f)).next().is_some();
        let functions: Vec<_> = module.functions().filter(is_shown).collect();
        let is_compiled_entry = |&function: &Function| {
            module[function].convention.is_entry_point()
                && module[function.global()].linkage != Linkage::AvailableExternally
        };
        let kernels: Vec<_> = module.defined_functions().filter(is_compiled_entry).collect();
        Self {
            nodes: numbered(functions.iter().copied()),
            kernel_indices: numbered(kernels.iter().copied()),
            reach_indices: numbered(reach.kernels.iter().map(|reach| reach.kernel)),
            variable_indices: numbered(reach.variables.iter().copied()),
            node_names: text::value_texts(module, functions.iter().copied().map(Value::from)),
            module,
            calls,
            reach,
            kernels,
            functions,
        }
    }

    pub fn node_count(&self) -> usize {
        self.functions.len() + 1
    }

    /// `function` must not be an intrinsic.
    pub fn node(&self, function: Function) -> usize {
        self.nodes[function].expect("only intrinsics have no node")
    }

    fn node_or_unknown(&self, function: Option<Function>) -> Option<usize> {
        function.map_or(Some(self.functions.len()), |function| self.nodes[function])
    }

    pub fn kernel_index(&self, function: Function) -> Option<usize> {
        self.kernel_indices[function]
    }

    /// Its part of the LDS pass's plan, which has none for a shader or in a module that was lowered already.
    pub fn own_plan<'p>(&self, plan: &'p LdsPlan, kernel: Function) -> Option<&'p KernelPlan> {
        plan.kernels.get(self.reach_indices[kernel]?)
    }

    pub fn variable_index(&self, variable: Global) -> Option<usize> {
        self.variable_indices[variable]
    }

    /// The variables that the functions which a kernel may call name, ascending.
    pub fn reached_through_calls(&self, kernel: Function) -> &[usize] {
        self.reach_indices[kernel].map_or(&[], |index| &self.reach.kernels[index].indirect)
    }

    /// The variables that a kernel names, then those that it reaches. One may come twice.
    pub fn reached(&self, kernel: Function) -> impl Iterator<Item = usize> {
        let named = self.reach.uses_in(kernel).iter().map(|&(variable, _)| variable);
        named.chain(self.reached_through_calls(kernel).iter().copied())
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let ends = |edge: analysis::CallEdge| self.node_or_unknown(edge.caller).zip(self.node_or_unknown(edge.callee));
        self.calls.edges().filter_map(ends)
    }

    /// For each node, whether it names LDS or may call a function that does.
    pub fn functions_leading_to_lds(&self) -> Vec<bool> {
        let users = (0..self.functions.len()).filter(|&node| !self.reach.uses_in(self.functions[node]).is_empty());
        with_callers(self.node_count(), self.edges(), users)
    }

    /// The kernels whose frames depend on who calls whom: those with a variable that some kernel reaches by a call.
    pub fn kernels_sharing_lds_with_functions(&self) -> Vec<Function> {
        let shared: FxHashSet<_> = self.reach.kernels.iter().flat_map(|reach| &reach.indirect).collect();
        self.kernels.iter().copied().filter(|&kernel| self.reached(kernel).any(|v| shared.contains(&v))).collect()
    }

    pub fn variables(&self) -> Vec<Variable> {
        let module = self.module;
        let names = text::value_texts(module, self.reach.variables.iter().copied().map(Value::from));
        let describe = |(&variable, name): (&Global, String)| Variable {
            name: name[1..].to_owned(),
            place: module.place_of(variable),
            size: lds::size(module, variable),
            align: lds::align(module, variable).bytes(),
            is_dynamic: lds::is_dynamic(module, variable),
            users: Vec::new(),
        };
        let mut variables: Vec<_> = self.reach.variables.iter().zip(names).map(describe).collect();
        for (node, &function) in self.functions.iter().enumerate() {
            self.reach.uses_in(function).iter().for_each(|&(variable, _)| variables[variable].users.push(node));
        }
        variables
    }

    pub fn call_graph(&self) -> CallGraph {
        let (module, unknown) = (self.module, self.functions.len());
        let describe = |&function: &Function| FunctionNode {
            name: self.node_names[self.node(function)][1..].to_owned(),
            place: module.place_of(function),
            kind: match self.kernel_index(function) {
                Some(_) => FunctionKind::Kernel,
                None if module.is_declaration(function.global()) => FunctionKind::Declared,
                None => FunctionKind::Defined,
            },
        };
        let mut functions: Vec<_> = self.functions.iter().map(describe).collect();
        let mut pairs: Vec<_> = self.edges().collect();
        pairs.sort_unstable();
        pairs.dedup();
        // Unknown code is worth drawing only if it is both entered and left.
        if pairs.iter().any(|pair| pair.0 == unknown) && pairs.iter().any(|pair| pair.1 == unknown) {
            functions.push(FunctionNode { name: String::new(), place: None, kind: FunctionKind::Pointer });
        } else {
            pairs.retain(|&(caller, callee)| caller != unknown && callee != unknown);
        }
        let edge = |(caller, callee)| CallEdge { caller, callee, assumed: caller == unknown || callee == unknown };
        CallGraph { functions, edges: pairs.into_iter().map(edge).collect() }
    }

    /// `@kernel -> (3 more) -> @helper`
    fn spell(&self, path: &CallPath) -> String {
        let omitted = (path.omitted > 0).then(|| format!("({} more)", wording::grouped(path.omitted as u64)));
        let name = |&node: &usize| self.node_names.get(node).map_or("(unknown call)", String::as_str);
        let mut steps: Vec<_> = path.functions.iter().map(name).collect();
        steps.splice(1..1, omitted.as_deref());
        steps.join(" -> ")
    }

    pub fn routes_from(&self, kernel: Function) -> Routes<'_> {
        Routes { usage: self, kernel, calls: OnceCell::new() }
    }

    fn calls_from(&self, kernel: Function) -> Calls {
        if self.reached_through_calls(kernel).is_empty() {
            return Calls { tree: CallTree { stops: Vec::new() }, users: FxHashMap::default(), to_unknown: None };
        }
        let tree = self.calls.tree_from(kernel);
        let to_unknown = tree.stops.iter().find(|stop| stop.function.is_none()).and_then(|stop| stop.entered_by);
        Calls { users: self.reach.nearest_uses(self.module, &tree), to_unknown, tree }
    }
}

/// How one kernel comes to each variable.
pub struct Routes<'a> {
    usage: &'a Usage<'a>,
    kernel: Function,
    calls: OnceCell<Calls>,
}

struct Calls {
    /// Empty unless it reaches a variable by a call.
    tree: CallTree,
    /// The nearest stop that names each variable.
    users: FxHashMap<usize, usize>,
    to_unknown: Option<analysis::CallEdge>,
}

pub struct Route {
    pub kind: RangeKind,
    pub path: Option<CallPath>,
    pub why: String,
}

impl Routes<'_> {
    fn calls(&self) -> &Calls {
        self.calls.get_or_init(|| self.usage.calls_from(self.kernel))
    }

    /// The functions that it may call, if any of them names a variable.
    pub fn functions(&self) -> impl Iterator<Item = Function> {
        self.calls().tree.stops.iter().filter_map(|stop| stop.function)
    }

    /// The variables to which there is a route, ascending.
    pub fn variables(&self) -> Vec<usize> {
        let named = self.usage.reach.uses_in(self.kernel).iter().map(|entry| entry.0);
        let mut variables: Vec<_> = named.chain(self.calls().users.keys().copied()).collect();
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// `None` if it never touches the variable.
    pub fn to(&self, variable: usize) -> Option<Route> {
        let Usage { module, reach, .. } = self.usage;
        if reach.uses_in(self.kernel).binary_search_by_key(&variable, |entry| entry.0).is_ok() {
            return Some(Route { kind: RangeKind::Direct, path: None, why: "the kernel uses it".to_owned() });
        }
        let Calls { tree, users, to_unknown } = self.calls();
        let &user = users.get(&variable)?;
        let (depth, assumed) = (tree.stops[user].depth, tree.stops[user].is_assumed);
        let edges = tree.calls_back_from(user).take(PATH_LENGTH);
        let callees = edges.filter_map(|edge| self.usage.node_or_unknown(edge.callee));
        let mut nodes: Vec<_> = callees.chain([self.usage.node(self.kernel)]).collect();
        nodes.reverse();
        let path = CallPath { functions: nodes, omitted: depth.saturating_sub(PATH_LENGTH) };
        let chain = self.usage.spell(&path);
        let (kind, why) = match to_unknown.filter(|_| assumed) {
            Some(entry) => (RangeKind::Indirect, format!("{chain}, because {}", unknown_call(module, entry))),
            None => (RangeKind::Called, chain),
        };
        Some(Route { kind, path: Some(path), why })
    }
}

fn unknown_call(module: &Module, entry: analysis::CallEdge) -> String {
    let caller = entry.caller.map(|caller| name(module, caller)).unwrap_or_default();
    let source = match entry.kind {
        EdgeKind::InlineAsm => format!("inline assembly in {caller}"),
        EdgeKind::Declaration => format!("{caller}, which has no body and no `nocallback`,"),
        _ => format!("an indirect call in {caller}"),
    };
    format!("{source} may enter any function whose address is taken")
}
