//! The modules that LLVM refuses. Each message is LLVM's, and the cause and remedy are ours.

use super::LdsPlan;
use crate::Diagnostic;

/// Each side lists pairs of a kernel and a variable that it needs, and is not empty.
pub(super) fn mixed_addresses(plan: &LdsPlan, placed: &[(usize, usize)], unplaced: &[(usize, usize)]) -> Diagnostic {
    let describe = |pairs: &[(usize, usize)]| {
        let (mut kernels, mut variables): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        for indices in [&mut kernels, &mut variables] {
            indices.sort_unstable();
            indices.dedup();
        }
        format!("{} (needed by {})", plan.variable_names(&variables), plan.kernel_names(&kernels))
    };
    Diagnostic::llvm_refusal("module cannot mix absolute and non-absolute LDS GVs")
        .at(plan.variables[unplaced[0].1].place)
        .because(format!("!absolute_symbol is on {}, but not on {}", describe(placed), describe(unplaced)))
        .remedy("link the modules first and lower LDS once, or remove !absolute_symbol from variables pinned by hand")
}

/// `shared` lists the variables that several kernels reach, and is not empty.
pub(super) fn shared_under_kernel_strategy(plan: &LdsPlan, shared: &[usize]) -> Diagnostic {
    let first = &plan.variables[shared[0]];
    let mut cause = format!("{} reach @{} through calls", plan.kernel_names(&first.reached_by), first.name);
    if shared.len() > 1 {
        cause += &format!("; several kernels also reach {}", plan.variable_names(&shared[1..]));
    }
    let name = first.name.trim_matches('"');
    Diagnostic::llvm_refusal(format!(
        "cannot lower LDS '{name}' to kernel access as it is reachable from multiple kernels"
    ))
    .at(first.place)
    .because(cause)
    .remedy("use the hybrid, module or table strategy, or give each kernel its own copy of the variable")
}

pub(super) fn anonymous_kernel(plan: &LdsPlan, kernel: usize, variables: &[usize]) -> Diagnostic {
    let (name, variables) = (&plan.kernels[kernel].name, plan.variable_names(variables));
    Diagnostic::llvm_refusal("anonymous kernels cannot use LDS variables")
        .at(plan.kernels[kernel].place)
        .because(format!("@{name} needs {variables}, and the back end finds a kernel's LDS by the kernel's name"))
        .remedy("give the kernel a name")
}
