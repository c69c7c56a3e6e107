//! Random call graphs, checked against a plain search and against what any sound frame must satisfy.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, Strategy as _, prop_oneof, proptest};
use proptest::test_runner::RngSeed;

use super::tests::{lower, read};
use super::{KernelPlan, LdsPlan, Lowering, Strategy};
use crate::text;

const VARIABLES: usize = 6;
const FUNCTIONS: usize = 7;

#[derive(Clone, Debug)]
struct Body {
    uses: Vec<usize>,
    calls: Vec<usize>,
    calls_pointer: bool,
}

#[derive(Clone, Debug)]
struct Program {
    /// The size, and the logarithm of the alignment.
    variables: Vec<(u64, u32)>,
    functions: Vec<Body>,
    kernels: Vec<Body>,
    address_taken: Vec<usize>,
}

fn programs() -> impl proptest::strategy::Strategy<Value = Program> {
    let body = || {
        let parts = (vec(0..VARIABLES, 0..3), vec(0..FUNCTIONS, 0..3), proptest::bool::weighted(0.1));
        parts.prop_map(|(uses, calls, calls_pointer)| Body { uses, calls, calls_pointer })
    };
    // Reachability takes kernels 128 at a time, so some programs have more.
    let kernels = prop_oneof![30 => vec(body(), 1..5), 1 => vec(body(), 129..140)];
    (vec((0..20_u64, 0..6_u32), VARIABLES), vec(body(), FUNCTIONS), kernels, vec(0..FUNCTIONS, 0..2)).prop_map(
        |(variables, functions, kernels, address_taken)| Program { variables, functions, kernels, address_taken },
    )
}

impl Program {
    fn text(&self) -> String {
        let mut text = String::new();
        for (index, (size, align)) in self.variables.iter().enumerate() {
            text += &format!("@v{index} = lds [{size} x i8] poison, align {}\n", 1 << align);
        }
        text.extend(self.address_taken.iter().map(|function| format!("@taken = global ptr @f{function}\n")));
        for (start, bodies) in [("func @f", &self.functions), ("kernel @k", &self.kernels)] {
            for (index, body) in bodies.iter().enumerate() {
                text += &format!("{start}{index}(ptr %p) {{\n");
                text.extend(body.uses.iter().map(|variable| format!("use @v{variable}\n")));
                text.extend(body.calls.iter().map(|function| format!("call void @f{function}(ptr %p)\n")));
                text += if body.calls_pointer { "call void %p(ptr %p) ret void }\n" } else { "ret void }\n" };
            }
        }
        text
    }

    fn reached_from(&self, kernel: &Body) -> BTreeSet<usize> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![kernel]);
        while let Some(body) = pending.pop() {
            let callees = body.calls.iter().chain(self.address_taken.iter().filter(|_| body.calls_pointer));
            pending.extend(callees.filter(|&&callee| seen.insert(callee)).map(|&callee| &self.functions[callee]));
        }
        seen.into_iter().flat_map(|function| self.functions[function].uses.clone()).collect()
    }
}

/// Each variable's address in a kernel's frame. Checks that fields are aligned and never overlap.
fn addresses(plan: &LdsPlan, kernel: &KernelPlan) -> BTreeMap<usize, u64> {
    let (mut found, mut end) = (BTreeMap::new(), 0);
    for packed in kernel.structs.iter().map(|&index| &plan.structs[index]) {
        assert!(packed.address >= end);
        end = packed.address;
        for field in &packed.fields {
            assert_eq!(packed.address + field.offset, end);
            if let Some(variable) = field.variable {
                assert_eq!((end % plan.variables[variable].align, found.insert(variable, end)), (0, None));
            }
            end += field.size;
        }
    }
    assert!(kernel.lds_size >= end && kernel.dynamic_base.is_none_or(|base| base == kernel.lds_size));
    found
}

fn check(program: &Program, strategy: Strategy) {
    let reached: Vec<_> = program.kernels.iter().map(|kernel| program.reached_from(kernel)).collect();
    let is_shared = |v: usize| program.variables[v].0 > 0 && reached.iter().filter(|set| set.contains(&v)).count() > 1;
    let mut module = read(&program.text());
    let result = lower(&mut module, strategy);
    assert_eq!(result.is_err(), strategy == Strategy::Kernel && (0..VARIABLES).any(is_shared));
    let Ok(plan) = result else { return };

    for (index, kernel) in plan.kernels.iter().enumerate() {
        let addresses = addresses(&plan, kernel);
        for (variable, entry) in plan.variables.iter().enumerate() {
            let is_reached = reached[index].contains(&variable);
            assert_eq!(entry.reached_by.contains(&index), is_reached);
            if entry.size > 0 && (is_reached || program.kernels[index].uses.contains(&variable)) {
                assert!(addresses.contains_key(&variable));
            }
            if is_reached && entry.lowering == Lowering::Table {
                let column = plan.table_columns.iter().position(|&listed| listed == variable).unwrap();
                assert_eq!(kernel.table_row[column], Some(addresses[&variable]));
            } else if is_reached && entry.lowering == Lowering::Dynamic {
                assert_eq!((kernel.dynamic_base.unwrap() % entry.align, kernel.id.is_some()), (0, true));
            }
        }
    }
    let once = text::print(&module);
    let again = lower(&mut module, strategy).unwrap();
    assert!(again.structs.is_empty() && again.kernels.iter().all(|kernel| kernel.id.is_none()));
    assert_eq!(again.changed, text::print(&module) != once);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_kernel_allocates_what_it_reaches(program in programs()) {
        Strategy::ALL.into_iter().for_each(|strategy| check(&program, strategy));
    }
}
