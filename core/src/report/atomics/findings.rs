//! What `llc` refuses about an atomic, and what it ignores in silence.

use super::legalizer::Obstacle;
use super::space_name;
use crate::Diagnostic;
use crate::ir::{Function, Inst, Module, Op, RmwOp, SyncScope};
use crate::passes::atomic_expand::{Course, Facts, Fate, Operation, Rule, decide};
use crate::target::address_space::{FLAT, LOCAL, REGION};
use crate::target::{Generation, ScopeLevel, Subtarget};

/// What other GPU targets, and older releases of this one, call AMDGPU's scopes.
const FOREIGN_NAMES: [(&str, &str); 7] = [
    ("device", "agent"),
    ("gpu", "agent"),
    ("block", "workgroup"),
    ("cta", "workgroup"),
    ("subgroup", "wavefront"),
    ("warp", "wavefront"),
    ("workitem", "singlethread"),
];

pub const BUFFER_NOTE: &str =
    "The back end turns an atomic on a buffer pointer into fences and an intrinsic, which Wavepass does not model.";

/// `None` if the obstacle is only ours.
pub fn refusal(module: &Module, inst: Inst, scope: SyncScope, obstacle: Obstacle) -> Option<Diagnostic> {
    let error = match obstacle {
        Obstacle::BufferPointer => return None,
        Obstacle::UnknownSpace => {
            let space = module.address_space_of(module.accessed_pointer(inst)?)?;
            Diagnostic::error("Unsupported atomic address space")
                .because(format!("the memory legalizer cannot order {} memory", space_name(space)))
                .remedy("cast the pointer to global memory, addrspace(1)")
        }
        Obstacle::UnknownScope => {
            let kind = if matches!(module[inst].op, Op::Fence(..)) { "" } else { "non-inclusive " };
            let name = String::from_utf8_lossy(module.sync_scope_name(scope));
            Diagnostic::error(format!("Unsupported {kind}atomic synchronization scope"))
                .because(format!("AMDGPU has no sync scope {name:?}"))
                .remedy(valid_scopes(&name))
        }
    };
    Some(error.at(module[inst].place))
}

fn valid_scopes(given: &str) -> String {
    let names: Vec<_> = ScopeLevel::ALL[1..].iter().map(|level| format!("\"{}\"", level.name())).collect();
    let nearest = match FOREIGN_NAMES.iter().find(|(foreign, _)| *foreign == given) {
        Some((_, ours)) => format!("write \"{ours}\". "),
        None => String::new(),
    };
    format!(
        "{nearest}{} scopes are {}, each also with \"-one-as\"; for the system, write no syncscope, or \"one-as\"",
        if nearest.is_empty() { "the" } else { "The" },
        names.join(", ")
    )
}

/// `first` is the function's first float atomic that a promise about its memory would make cheaper.
pub fn unsafe_attribute(module: &Module, function: Function, first: Inst) -> Diagnostic {
    Diagnostic::warning("\"amdgpu-unsafe-fp-atomics\" does not make this atomic native in LLVM 22")
        .at(module[first].place)
        .because(format!(
            "@{} has the attribute, but it no longer promises anything about the memory. It only lets denormals be flushed",
            module.name_text(function)
        ))
        .remedy("put !amdgpu.no.fine.grained.memory !{} on each atomic, as clang's -munsafe-fp-atomics now does")
}

/// A warning if `atomic-expand` leaves something that the back end has no pattern for.
pub fn selection_crash(course: &Course, target: &Subtarget) -> Option<Diagnostic> {
    let left = course.remains.last()?;
    let (is_subtraction, space) = (left.operation == Operation::Rmw(RmwOp::USubSat), left.address_space);
    let next = decide(&Facts { never_private: true, ..*left }, target);
    let cause = match next.rule {
        Rule::BelowWord | Rule::NoSuchOperation | Rule::NoInstruction => {
            "atomic-expand rewrites it into another atomic that the processor lacks, and may not visit that one"
        }
        _ if space == REGION && course.fate == Fate::Loop => {
            "the loop starts with a load, and the back end has none for GDS"
        }
        _ if is_subtraction && (space == FLAT || (space == LOCAL && target.generation < Generation::Gfx12)) => {
            "atomic-expand keeps it, but the back end has no usub_sat for this address space"
        }
        _ => return None,
    };
    let warning = Diagnostic::warning("LLVM 22's llc can crash on this atomic with 'Cannot select'");
    Some(warning.because(cause).remedy("write the compare-and-swap loop yourself, in global memory or LDS"))
}
