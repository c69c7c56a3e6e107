//! The report, as plain data for the command and the views.
//!
//! Names are spelled without the `@`. Sizes and offsets are in bytes. A field named `kernel`, `variable` or
//! `function` is an index into [`Report::kernels`], [`Report::variables`] or [`CallGraph::functions`].

use serde::{Deserialize, Serialize};

use super::atomics::Atomics;
use crate::passes::lower_exec_sync::Barrier;
use crate::passes::lower_module_lds::{LdsPlan, Strategy};
use crate::passes::promote_alloca::AllocaPlan;
use crate::{Diagnostic, Place};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum OptLevel {
    O0,
    #[default]
    O2,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub triple: String,
    pub opt_level: OptLevel,
    /// Only HSA has one.
    pub code_object_version: Option<u64>,
    pub lds_options: LdsOptions,
    /// Kernels and graphics shaders, in the module's order.
    pub kernels: Vec<Kernel>,
    /// Every LDS variable, in the module's order.
    pub variables: Vec<Variable>,
    pub calls: CallGraph,
    /// The four strategies, with the other options as they are.
    pub strategies: Vec<StrategyOutcome>,
    pub suggestions: Vec<Suggestion>,
    pub atomics: Atomics,
    /// Errors first.
    pub findings: Vec<Finding>,
    /// What the back end's run of `amdgpu-lower-module-lds` decided, unless it refused the module.
    pub lds_plan: Option<LdsPlan>,
    /// Where each alloca went at -O2, in the module's order. Empty at -O0, where all stay in scratch.
    pub allocas: Vec<AllocaPlan>,
}

/// The options that decide where LDS variables go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LdsOptions {
    pub strategy: Strategy,
    pub super_align: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kernel {
    pub name: String,
    pub place: Option<Place>,
    pub function: usize,
    /// A shader has a frame, and no kernarg segment.
    pub is_shader: bool,
    pub processor: Processor,
    /// Its `target-cpu` attribute names another processor than `-mcpu` or the default.
    pub overrides_mcpu: bool,
    /// `llc`'s `group_segment_fixed_size`. `None`, as `frame` is, exactly when `lds_unknown` says why.
    pub lds_size: Option<u64>,
    pub lds_unknown: Option<String>,
    pub frame: Option<Frame>,
    pub kernarg_size: u64,
    pub kernarg_align: u64,
    /// The explicit arguments, then the hidden ones, in order of offset.
    pub args: Vec<Argument>,
    /// Where `llvm.amdgcn.implicitarg.ptr` points, if any bytes are set aside there.
    pub hidden_args_offset: Option<u64>,
    /// The named barriers that it reaches, in order of ID.
    pub barriers: Vec<Barrier>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Processor {
    pub name: String,
    /// The most LDS that one work-group may have.
    pub lds_limit: u64,
    /// The LDS that the work-groups on one compute unit, or on one pair of them, share.
    pub lds_pool: u64,
    pub lds_granule: u64,
    pub wave_size: u32,
    pub max_waves_per_simd: u32,
}

/// The LDS of one work-group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The static size, which is also the value of `llvm.amdgcn.groupstaticsize`.
    pub min: u64,
    /// The most that a launch can make of it: the processor's limit if it has dynamic LDS, or else `min`.
    pub max: u64,
    /// Where dynamic LDS starts, if the kernel has any.
    pub dynamic_base: Option<u64>,
    /// The bytes left under the limit, which a launch may ask for.
    pub launch_room: u64,
    /// The bytes over the limit. 0 if it fits.
    pub excess: u64,
    /// `min` in blocks of [`Processor::lds_granule`].
    pub blocks: u64,
    /// The bytes of padding and of passengers.
    pub waste: u64,
    /// How many places in the functions that it reaches load an address from a table.
    pub table_lookups: usize,
    /// In order of address. The static ones cover `0..min` with no gap, and the dynamic ones all start at `min`.
    pub ranges: Vec<Range>,
    /// `None` on R600, and for a frame that does not fit.
    pub occupancy: Option<Occupancy>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub offset: u64,
    /// 0 for dynamic LDS, which the launch sizes.
    pub size: u64,
    pub kind: RangeKind,
    pub variable: Option<usize>,
    /// For [`RangeKind::Alloca`], an index into [`Report::allocas`].
    pub alloca: Option<usize>,
    /// The struct that it is a field of.
    pub container: Option<String>,
    /// A shortest chain of calls from the kernel to a function that names the variable.
    pub path: Option<CallPath>,
    /// Why it is there, as a phrase.
    pub why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RangeKind {
    /// The kernel names it.
    Direct,
    /// A function that the kernel calls names it.
    Called,
    /// Only a call through a pointer can reach it.
    Indirect,
    /// It shares a struct with what the kernel needs, and the kernel never touches it.
    Passenger,
    Padding,
    Dynamic,
    /// The kernel's `amdgpu-lds-size` attribute sets it aside, for no variable that the kernel names.
    Reserved,
    /// The work-items' copies of an alloca that -O2 moved to LDS.
    Alloca,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallPath {
    /// The kernel first.
    pub functions: Vec<usize>,
    /// How many functions a long chain leaves out, directly after the kernel.
    pub omitted: usize,
}

/// As LDS and the work-group size limit it, with no dynamic LDS. Registers are not modelled, and may lower it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupancy {
    /// Waves per SIMD at the best work-group size, which is what `llc` prints.
    pub waves: u32,
    /// Waves per SIMD at the worst work-group size.
    pub least_waves: u32,
    pub work_group_sizes: (u32, u32),
    pub limited_by: OccupancyLimit,
    /// `None` if less LDS would not help.
    pub next_step: Option<OccupancyStep>,
    /// The bytes that can be added, static or dynamic, before `waves` falls or the frame stops fitting.
    pub spare_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OccupancyLimit {
    /// The processor holds no more.
    Processor,
    WorkGroupSize,
    /// The kernel's `amdgpu-waves-per-eu` asks for no more.
    WavesAttribute,
    Lds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OccupancyStep {
    pub waves: u32,
    pub bytes_to_save: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Argument {
    /// Empty for a hidden argument.
    pub name: String,
    /// The type that lies in the segment, which for `byref` is the one pointed to.
    pub type_name: String,
    pub offset: u64,
    pub size: u64,
    pub align: u64,
    /// `llc`'s word, such as `by_value` or `hidden_block_count_x`.
    pub value_kind: String,
    pub by_ref: bool,
    pub hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub place: Option<Place>,
    pub size: u64,
    /// The alignment that it has in the input.
    pub align: u64,
    pub is_dynamic: bool,
    /// The functions that name it.
    pub users: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallGraph {
    /// In the module's order, without intrinsics. The node of kind [`FunctionKind::Pointer`] comes last.
    pub functions: Vec<FunctionNode>,
    /// Each pair once, in order of caller.
    pub edges: Vec<CallEdge>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionNode {
    pub name: String,
    pub place: Option<Place>,
    pub kind: FunctionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FunctionKind {
    /// A kernel or a shader.
    Kernel,
    Defined,
    Declared,
    /// Stands for every call through a pointer. It leads to each function whose address is taken.
    Pointer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallEdge {
    pub caller: usize,
    pub callee: usize,
    /// It enters or leaves the [`FunctionKind::Pointer`] node, so LLVM only assumes it.
    pub assumed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StrategyOutcome {
    pub strategy: Strategy,
    /// LLVM's message, if it cannot lower the module this way.
    pub refusal: Option<String>,
    /// One for each kernel. `None` where the size is unknown.
    pub kernels: Vec<Option<Cost>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cost {
    pub bytes: u64,
    pub waste: u64,
    pub table_lookups: usize,
    pub fits: bool,
    pub waves: Option<u32>,
}

/// Options under which some kernel does better, and none stops fitting or loses occupancy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    pub options: LdsOptions,
    /// The flags that change the present options into these.
    pub flags: Vec<String>,
    /// The kernels that do better.
    pub kernels: Vec<usize>,
    /// What is gained and what it costs, as a sentence.
    pub effect: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub diagnostic: Diagnostic,
    pub kernel: Option<usize>,
    pub variable: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    ExceedsLimit,
    Initializer,
    /// LDS in a function that no kernel reaches.
    Unreached,
    /// What a pass of the back end said.
    Pass,
    /// Something else that `llc` refuses.
    Unsupported,
    /// An LDS address in a global's initializer.
    AddressInInitializer,
    Alias,
    SizeWraps,
    /// Named barriers that share an ID, are split in two or are too many.
    Barrier,
    /// A variable whose fixed address does not suit the frame.
    PinnedAddress,
    /// The `amdgpu-lds-size` attribute is not the final size.
    SizeAttribute,
    /// The linker places a variable, so no frame counts it.
    LinkerPlaced,
    AlreadyLowered,
    /// Alias-scope lists grow with the square of a struct's variables.
    ManyVariables,
    /// A kernel has allocas, which -O2 may move to LDS.
    Allocas,
    /// LLVM miscompiles an alloca's promotion, or crashes on it.
    Promotion,
    /// A pass that Wavepass lacks would change the answer.
    MissingPass,
    /// A function relies on `"amdgpu-unsafe-fp-atomics"` for what it no longer does.
    UnsafeFpAtomics,
}
