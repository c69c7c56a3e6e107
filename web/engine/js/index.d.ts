/**
 * Returns what `wavepass opt FLAGS` prints for this IR, which is what LLVM 22's `opt -S` prints.
 *
 * @throws An `Error` with the command's messages, where the command would fail.
 */
export function opt(ir: string | Uint8Array, flags?: readonly string[]): string;

/**
 * Returns the object of `wavepass report --json FLAGS`: what LLVM 22's `llc` would keep for each kernel, and why.
 * A kernel that `llc` would refuse has an error among the report's `findings`.
 *
 * @throws An `Error` with the command's messages, if the IR or the flags are refused.
 */
export function report(ir: string | Uint8Array, flags?: readonly string[]): Report;

/** A byte offset into the IR, as UTF-8. */
export type Place = number;
export type Strategy = "module" | "table" | "kernel" | "hybrid";
/** A pass's own record of its choices. Its fields may change between versions. */
export type Plan = Record<string, unknown>;

/**
 * Names have no `@`, and sizes and offsets are in bytes. A number named after a kernel, a variable, a function or an
 * alloca is an index into `kernels`, `variables`, `calls.functions` or `allocas`.
 */
export interface Report {
  triple: string;
  opt_level: "O0" | "O2";
  code_object_version: number | null;
  lds_options: LdsOptions;
  kernels: Kernel[];
  variables: Variable[];
  calls: CallGraph;
  strategies: StrategyOutcome[];
  suggestions: Suggestion[];
  atomics: { instructions: Plan[]; grids: Plan[]; scopes: Plan[] };
  /** Errors first. */
  findings: Finding[];
  lds_plan: Plan | null;
  allocas: Plan[];
}

export interface LdsOptions {
  strategy: Strategy;
  super_align: boolean;
}

export interface Kernel {
  name: string;
  place: Place | null;
  function: number;
  is_shader: boolean;
  processor: Processor;
  overrides_mcpu: boolean;
  /** `llc`'s `group_segment_fixed_size`. Null, as `frame` is, exactly when `lds_unknown` says why. */
  lds_size: number | null;
  lds_unknown: string | null;
  frame: Frame | null;
  kernarg_size: number;
  kernarg_align: number;
  /** The explicit arguments, then the hidden ones. */
  args: Argument[];
  hidden_args_offset: number | null;
  barriers: { name: string; place: Place | null; first_id: number; count: number; reason: string }[];
}

export interface Processor {
  name: string;
  lds_limit: number;
  lds_pool: number;
  lds_granule: number;
  wave_size: number;
  max_waves_per_simd: number;
}

/** The LDS of one work-group. */
export interface Frame {
  min: number;
  max: number;
  dynamic_base: number | null;
  launch_room: number;
  /** The bytes over the processor's limit. */
  excess: number;
  blocks: number;
  waste: number;
  table_lookups: number;
  ranges: Range[];
  occupancy: Occupancy | null;
}

export interface Range {
  offset: number;
  size: number;
  kind: "direct" | "called" | "indirect" | "passenger" | "padding" | "dynamic" | "reserved" | "alloca";
  variable: number | null;
  alloca: number | null;
  container: string | null;
  path: { functions: number[]; omitted: number } | null;
  why: string;
}

/** Waves per SIMD, as LDS and the work-group size limit them. */
export interface Occupancy {
  waves: number;
  least_waves: number;
  work_group_sizes: [number, number];
  limited_by: "processor" | "work_group_size" | "waves_attribute" | "lds";
  next_step: { waves: number; bytes_to_save: number } | null;
  spare_bytes: number;
}

export interface Argument {
  name: string;
  type_name: string;
  offset: number;
  size: number;
  align: number;
  /** `llc`'s word, such as `by_value` or `hidden_block_count_x`. */
  value_kind: string;
  by_ref: boolean;
  hidden: boolean;
}

export interface Variable {
  name: string;
  place: Place | null;
  size: number;
  align: number;
  is_dynamic: boolean;
  /** The functions that name it. */
  users: number[];
}

export interface CallGraph {
  functions: { name: string; place: Place | null; kind: "kernel" | "defined" | "declared" | "pointer" }[];
  edges: { caller: number; callee: number; assumed: boolean }[];
}

export interface StrategyOutcome {
  strategy: Strategy;
  refusal: string | null;
  kernels: ({ bytes: number; waste: number; table_lookups: number; fits: boolean; waves: number | null } | null)[];
}

export interface Suggestion {
  options: LdsOptions;
  flags: string[];
  kernels: number[];
  effect: string;
}

export interface Finding {
  /** Such as `exceeds_limit`. */
  kind: string;
  diagnostic: Diagnostic;
  kernel: number | null;
  variable: number | null;
}

export interface Diagnostic {
  severity: "note" | "warning" | "error";
  message: string;
  place: Place | null;
  cause: string | null;
  remedy: string | null;
}
