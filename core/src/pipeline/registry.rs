//! Every pass that a pipeline can name. docs/adding-a-pass.md explains the fields.

use super::{Body, Legacy, Level, Parameters, PassInfo};
use crate::analysis::{ALIAS_RESULTS, ASSUMPTIONS, DOMINATORS, Keeps, LOOPS, MEMORY_SSA, TARGET_LIBRARY};
use crate::passes::{self, Effect, plumbing};

/// The passes that change the IR.
pub static TRANSFORMS: &[PassInfo] = &[
    PassInfo {
        required: true,
        legacy: Some(Legacy::new("Inliner for always_inline functions")),
        ..PassInfo::new(
            "always-inline",
            "AlwaysInlinerPass",
            "Inlines calls and functions that are marked alwaysinline",
            Body::Module(passes::always_inline::run),
        )
    },
    PassInfo {
        from_target: true,
        legacy: Some(Legacy {
            body: Some(Body::Module(passes::amdgpu_always_inline::run_legacy)),
            keeps: Keeps::Everything,
            ..Legacy::new("AMDGPU Inline All Functions")
        }),
        ..PassInfo::new(
            "amdgpu-always-inline",
            "AMDGPUAlwaysInlinePass",
            "Resolves function aliases, and marks alwaysinline what the target cannot call",
            Body::Module(passes::amdgpu_always_inline::run),
        )
    },
    PassInfo {
        from_target: true,
        legacy: Some(Legacy { pinned: true, ..Legacy::new("Lower ctors and dtors for AMDGPU") }),
        ..PassInfo::new(
            "amdgpu-lower-ctor-dtor",
            "AMDGPUCtorDtorLoweringPass",
            "Adds the kernels that run global constructors and destructors",
            Body::Module(passes::lower_ctor_dtor::run),
        )
    },
    PassInfo {
        from_target: true,
        legacy: Some(Legacy { pinned: true, ..Legacy::new("AMDGPU lowering of execution synchronization") }),
        ..PassInfo::new(
            "amdgpu-lower-exec-sync",
            "AMDGPULowerExecSyncPass",
            "Gives named barriers their IDs",
            Body::Module(passes::lower_exec_sync::run),
        )
    },
    PassInfo {
        from_target: true,
        needs_machine: true,
        legacy: Some(Legacy { pinned: true, ..Legacy::new("AMDGPU Remove Incompatible Functions") }),
        ..PassInfo::new(
            "amdgpu-remove-incompatible-functions",
            "AMDGPURemoveIncompatibleFunctionsPass",
            "Deletes functions that ask for features their processor lacks",
            Body::Module(passes::remove_incompatible::run),
        )
    },
    PassInfo {
        from_target: true,
        legacy: Some(Legacy {
            body: Some(Body::Module(passes::lower_kernel_attributes::run_on_module)),
            keeps: Keeps::Everything,
            ..Legacy::new("AMDGPU Kernel Attributes")
        }),
        ..PassInfo::new(
            "amdgpu-lower-kernel-attributes",
            "AMDGPULowerKernelAttributesPass",
            "Folds loads of the work-group size and its relatives",
            Body::Function(passes::lower_kernel_attributes::run_on_function),
        )
    },
    PassInfo {
        from_target: true,
        needs_machine: true,
        legacy: Some(Legacy { pinned: true, ..Legacy::new("Lower uses of LDS variables from non-kernel functions") }),
        ..PassInfo::new(
            "amdgpu-lower-module-lds",
            "AMDGPULowerModuleLDSPass",
            "Packs LDS variables into structs, at addresses that functions can find",
            Body::Module(passes::lower_module_lds::run),
        )
    },
    PassInfo {
        needs_machine: true,
        legacy: Some(Legacy { pinned: true, skips_optnone: false, ..Legacy::new("Expand Atomic instructions") }),
        ..PassInfo::new(
            "atomic-expand",
            "AtomicExpandPass",
            "Turns atomics that the processor lacks into compare-and-swap loops",
            Body::Function(passes::atomic_expand::run),
        )
    },
    PassInfo {
        from_target: true,
        needs_machine: true,
        legacy: Some(Legacy { requires: &[&LOOPS], keeps: Keeps::ControlFlow, ..Legacy::new("AMDGPU Promote Alloca") }),
        ..PassInfo::new(
            "amdgpu-promote-alloca",
            "AMDGPUPromoteAllocaPass",
            "Turns private arrays into vectors, or else moves them to LDS",
            Body::Function(passes::promote_alloca::run),
        )
    },
    PassInfo {
        from_target: true,
        needs_machine: true,
        ..PassInfo::new(
            "amdgpu-promote-alloca-to-vector",
            "AMDGPUPromoteAllocaToVectorPass",
            "Turns private arrays into vectors",
            Body::Function(passes::promote_alloca::run_to_vector),
        )
    },
    PassInfo {
        legacy: Some(Legacy {
            requires: &[&ASSUMPTIONS],
            keeps: Keeps::ControlFlow,
            ..Legacy::new("Infer address spaces")
        }),
        ..PassInfo::new(
            "infer-address-spaces",
            "InferAddressSpacesPass",
            "Makes accesses through flat pointers name the address space that they touch",
            Body::Function(passes::infer_address_spaces::run),
        )
    },
    PassInfo {
        from_target: true,
        legacy: Some(Legacy {
            body: Some(Body::Function(passes::promote_kernel_arguments::run_with_basic_aliases)),
            pinned: true,
            requires: &[&ALIAS_RESULTS, &MEMORY_SSA],
            keeps: Keeps::Everything,
            ..Legacy::new("AMDGPU Promote Kernel Arguments")
        }),
        ..PassInfo::new(
            "amdgpu-promote-kernel-arguments",
            "AMDGPUPromoteKernelArgumentsPass",
            "Marks the pointers that a kernel gets from the host as global",
            Body::Function(passes::promote_kernel_arguments::run),
        )
    },
    PassInfo {
        from_target: true,
        needs_machine: true,
        legacy: Some(Legacy {
            pinned: true,
            skips_optnone: false,
            keeps: Keeps::Everything,
            ..Legacy::new("AMDGPU Lower Kernel Arguments")
        }),
        ..PassInfo::new(
            "amdgpu-lower-kernel-arguments",
            "AMDGPULowerKernelArgumentsPass",
            "Turns a kernel's arguments into loads from the kernarg segment",
            Body::Function(passes::lower_kernel_arguments::run),
        )
    },
    PassInfo {
        legacy: Some(Legacy {
            requires: &[&TARGET_LIBRARY],
            keeps: Keeps::ControlFlow,
            ..Legacy::new("Dead Code Elimination")
        }),
        ..PassInfo::new(
            "dce",
            "DCEPass",
            "Deletes instructions with no use and no effect",
            Body::Function(passes::dce::run),
        )
    },
    PassInfo {
        legacy: Some(Legacy {
            requires: &[&DOMINATORS, &TARGET_LIBRARY],
            keeps: Keeps::ControlFlow,
            ..Legacy::new("Wavepass Constant Folding")
        }),
        ..PassInfo::new(
            "wavepass-fold-constants",
            "WavepassFoldConstantsPass",
            "Works out integer arithmetic on constants. Not an LLVM pass",
            Body::Function(passes::fold_constants::run),
        )
    },
];

const INVALIDATE_ALL: PassInfo = PassInfo::new(
    "invalidate<all>",
    "InvalidateAllAnalysesPass",
    "Drops every cached analysis",
    Body::Module(|_, _| plumbing::invalidate_all()),
);

const VERIFY: PassInfo = PassInfo {
    required: true,
    only_reads: true,
    ..PassInfo::new(
        "verify",
        "VerifierPass",
        "Checks that the IR is well formed",
        Body::Module(plumbing::verify_module),
    )
};

pub(super) static VERIFY_MODULE: PassInfo = PassInfo {
    legacy: Some(Legacy {
        body: Some(Body::Function(plumbing::verify_function)),
        skips_optnone: false,
        keeps: Keeps::Everything,
        finalize: plumbing::verify_module,
        ..Legacy::new("Module Verifier")
    }),
    ..VERIFY
};

/// No pipeline names it. It stands in the logs for the writing of the output, which the caller does after the run.
pub(super) static PRINT_MODULE: PassInfo = PassInfo {
    required: true,
    only_reads: true,
    legacy: Some(Legacy { keeps: Keeps::Everything, ..Legacy::new("Print Module IR") }),
    ..PassInfo::new("print", "PrintModulePass", "Prints the module", Body::Module(|_, _| Ok(Effect::none())))
};

/// The passes that show how the managers work.
static PLUMBING: &[PassInfo] = &[
    PassInfo { body: Body::Function(plumbing::verify_function), ..VERIFY },
    PassInfo::new("no-op-module", "NoOpModulePass", "Does nothing", Body::Module(|_, _| Ok(Effect::none()))),
    PassInfo::new("no-op-cgscc", "NoOpCGSCCPass", "Does nothing", Body::Cgscc(|_, _, _| Ok(Effect::none()))),
    PassInfo::new("no-op-function", "NoOpFunctionPass", "Does nothing", Body::Function(|_, _, _| Ok(Effect::none()))),
    PassInfo {
        parameters: Parameters::Analysis,
        required: true,
        ..PassInfo::new(
            "require",
            "RequireAnalysisPass<llvm::{}, llvm::Function, llvm::AnalysisManager<Function>>",
            "Computes an analysis, unless it is cached",
            Body::Function(plumbing::require),
        )
    },
    PassInfo {
        parameters: Parameters::Analysis,
        ..PassInfo::new(
            "invalidate",
            "InvalidateAnalysisPass<llvm::{}>",
            "Drops one cached analysis",
            Body::Function(plumbing::invalidate),
        )
    },
    INVALIDATE_ALL,
    PassInfo { body: Body::Cgscc(|_, _, _| plumbing::invalidate_all()), ..INVALIDATE_ALL },
    PassInfo { body: Body::Function(|_, _, _| plumbing::invalidate_all()), ..INVALIDATE_ALL },
];

/// A name that works at several levels comes once for each, outermost first.
pub fn all() -> impl Iterator<Item = &'static PassInfo> {
    TRANSFORMS.iter().chain([&VERIFY_MODULE]).chain(PLUMBING)
}

/// The outermost pass of this name that can run at `level` or inside it.
pub fn find(name: &str, level: Level) -> Option<&'static PassInfo> {
    all().find(|pass| pass.name == name && pass.level() >= level)
}
