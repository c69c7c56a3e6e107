//! The order in which `cgscc(...)` visits functions: callees first, with mutually recursive ones together.
//!
//! A function *refers* to each function that it calls or whose address it can read out of a constant. The cycles
//! of references are ordered first, and then the cycles of calls within each.

use rustc_hash::FxHashSet;

use crate::ir::{ConstKind, Function, Global, GlobalKind, Module, SideTable, Value};

/// The call graph's strongly connected components, in post-order.
///
/// An internal function that nothing visible from outside refers to is in none, so no pass in `cgscc(...)` sees it.
pub struct SccOrder(pub Vec<Vec<Function>>);

#[derive(Clone, Default)]
struct Edges {
    /// Callees first.
    referred: Vec<Function>,
    call_count: usize,
}

impl SccOrder {
    /// Any function may come to call one of `library`, so every function refers to those.
    pub fn new(module: &Module, library: &[Function]) -> Self {
        let references = References::new(module);
        let mut edges = SideTable::<Function, Edges>::default();
        for function in module.defined_functions() {
            edges[function] = references.edges(function);
            edges[function].referred.extend(library);
        }
        let mut reference_cycles = Vec::new();
        Search::default().run(&references.roots(), |function| &edges[function].referred, &mut reference_cycles);

        let (mut search, mut order) = (Search::default(), Vec::new());
        for cycle in &reference_cycles {
            search.run(cycle, |function| &edges[function].referred[..edges[function].call_count], &mut order);
        }
        Self(order)
    }
}

struct References<'m> {
    module: &'m Module,
    /// The defined functions, and the constants that lead to one. Large tables of plain data are never entered.
    leads: FxHashSet<Value>,
}

impl<'m> References<'m> {
    fn new(module: &'m Module) -> Self {
        let mut pending: Vec<Value> = module.defined_functions().map(Value::from).collect();
        let mut leads: FxHashSet<_> = pending.iter().copied().collect();
        while let Some(value) = pending.pop() {
            let holds = |&user: &Value| user.is_constant() && module.as_function(user).is_none();
            pending.extend(module.users(value).filter(holds).filter(|&user| leads.insert(user)));
        }
        Self { module, leads }
    }

    fn roots(&self) -> Vec<Function> {
        let module = self.module;
        let is_visible = |global: Global| !module[global].linkage.is_local();
        let functions = module.defined_functions().filter(|function| is_visible(function.global()));
        let aliases = module.globals_of(GlobalKind::Alias).filter(|&alias| is_visible(alias));
        let aliased = aliases.filter_map(|alias| module.as_function(module.initializer(alias)?));
        let mut roots: Vec<_> = functions.chain(aliased.filter(|&function| self.is_defined(function))).collect();
        let mut seen = FxHashSet::default();
        let initializers = module.variables().filter_map(|variable| module.initializer(variable));
        let pending = initializers.filter(|&value| self.is_new(value, &mut seen)).collect();
        self.follow(pending, seen, &mut roots);
        roots
    }

    fn edges(&self, function: Function) -> Edges {
        let (mut referred, mut pending) = (Vec::new(), Vec::new());
        let (mut seen, mut called) = (FxHashSet::default(), FxHashSet::default());
        for inst in self.module.function_insts(function) {
            let callee = self.module.called_function(inst).filter(|&callee| self.is_defined(callee));
            if let Some(callee) = callee.filter(|&callee| called.insert(callee)) {
                seen.insert(callee.into());
                referred.push(callee);
            }
            pending.extend(self.module.operands(inst).iter().filter(|&&operand| self.is_new(operand, &mut seen)));
        }
        let call_count = referred.len();
        self.follow(pending, seen, &mut referred);
        Edges { referred, call_count }
    }

    /// Adds the functions that can be read out of the `pending` constants, last constant first.
    fn follow(&self, mut pending: Vec<Value>, mut seen: FxHashSet<Value>, found: &mut Vec<Function>) {
        while let Some(value) = pending.pop() {
            if let Some(function) = self.module.as_function(value) {
                found.push(function);
            } else if self.module.const_kind(value) != Some(ConstKind::BlockAddress) {
                pending.extend(self.module.operands(value).iter().filter(|&&part| self.is_new(part, &mut seen)));
            }
        }
    }

    fn is_new(&self, value: Value, seen: &mut FxHashSet<Value>) -> bool {
        value.is_constant() && self.leads.contains(&value) && seen.insert(value)
    }

    fn is_defined(&self, function: Function) -> bool {
        self.module.entry_block(function).is_some()
    }
}

/// Tarjan's algorithm. petgraph's recurses, and lists a component's members in another order than LLVM does.
#[derive(Default)]
struct Search {
    /// 0 until a function is visited, and [`PLACED`] once it is in a component.
    numbers: SideTable<Function, u32>,
    visited: u32,
}

const PLACED: u32 = u32::MAX;

struct Visit<'e> {
    function: Function,
    edges: std::slice::Iter<'e, Function>,
    /// The least number that it reaches.
    low: u32,
    /// How many functions were finished but not placed when its visit began.
    finished_before: usize,
}

impl Search {
    fn run<'e>(
        &mut self,
        roots: &'e [Function],
        edges: impl Fn(Function) -> &'e [Function],
        components: &mut Vec<Vec<Function>>,
    ) {
        let (mut roots, mut path, mut finished) = (roots.iter(), Vec::<Visit>::new(), Vec::new());
        loop {
            let next = path.last_mut().map_or_else(|| roots.next(), |visit| visit.edges.next());
            let low = match next {
                Some(&function) if self.numbers[function] == 0 => {
                    self.visited += 1;
                    self.numbers[function] = self.visited;
                    let (edges, finished_before) = (edges(function).iter(), finished.len());
                    path.push(Visit { function, edges, low: self.visited, finished_before });
                    continue;
                }
                Some(&function) => self.numbers[function],
                None => {
                    let Some(visit) = path.pop() else { return };
                    finished.push(visit.function);
                    if visit.low == self.numbers[visit.function] {
                        let members: Vec<_> = finished.drain(visit.finished_before..).rev().collect();
                        members.iter().for_each(|&member| self.numbers[member] = PLACED);
                        components.push(members);
                    }
                    visit.low
                }
            };
            if let Some(parent) = path.last_mut() {
                parent.low = parent.low.min(low);
            }
        }
    }
}
