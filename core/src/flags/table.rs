//! Every flag that sets one field of the settings.

use super::value::FlagValue;
use crate::Settings;

pub(super) struct Flag {
    pub name: &'static str,
    pub help: &'static str,
    pub bare: Option<&'static str>,
    pub expected: fn() -> String,
    pub assign: fn(&mut Settings, &str) -> Option<()>,
    /// The value's spelling, unless it equals that of the second settings.
    pub difference: fn(&Settings, &Settings) -> Option<String>,
}

/// The constant and the function of a field's type, which only the field's accessor names.
const fn type_of<T: FlagValue>(_: fn(&Settings) -> &T) -> (Option<&'static str>, fn() -> String) {
    (T::BARE, T::expected)
}

macro_rules! flags {
    ($($name:literal => $($field:ident).+, $help:literal;)*) => {&[$({
        let (bare, expected) = type_of(|settings| &settings.$($field).+);
        Flag {
            name: $name,
            help: $help,
            bare,
            expected,
            assign: |settings, text| settings.$($field).+.assign(text),
            difference: |ours, other| (ours.$($field).+ != other.$($field).+).then(|| ours.$($field).+.spelling()),
        }
    }),*]};
}

pub(super) static FLAGS: &[Flag] = flags! {
    "mtriple" => triple, "The target triple, in place of the module's own";
    "mcpu" => cpu, "The processor of each function that names none, such as gfx942";
    "mattr" => features, "Features to add to each function, such as +xnack,-sramecc";
    "passes" => passes, "The pipeline, such as 'function(dce),amdgpu-lower-module-lds' (also -p)";
    "pass-manager" => manager, "Which manager runs the pipeline";
    "amdgpu-lower-module-lds-strategy" => options.lds_strategy, "How functions find LDS variables";
    "amdgpu-super-align-lds-globals" => options.super_align_lds, "Raise the alignment of LDS variables (default: true)";
    "pass-remarks" => options.remarks, "Log the remarks of passes whose names match, such as atomic-expand";
    "disable-promote-alloca-to-vector" => options.alloca.disable_vector, "Turn no alloca into a vector";
    "disable-promote-alloca-to-lds" => options.alloca.disable_lds, "Move no alloca to LDS";
    "amdgpu-promote-alloca-to-vector-limit" => options.alloca.vector_limit, "Bytes to budget from, not the registers";
    "amdgpu-promote-alloca-to-vector-max-regs" => options.alloca.max_registers, "Registers per vector (default: 32)";
    "amdgpu-promote-alloca-to-vector-vgpr-ratio" => options.alloca.register_ratio, "Budget 1 in N (default: 4)";
    "promote-alloca-vector-loop-user-weight" => options.alloca.loop_weight, "Score for each loop level (default: 4)";
    "debug-pass" => debug.legacy_detail, "Log the legacy manager";
    "debug-pass-manager" => debug.log_new_manager, "Log the new manager";
    "print-pipeline-passes" => print_pipeline, "Print the pipeline with all its nesting, and do not run it";
    "print-before-all" => debug.print_before_all, "Dump the IR before each pass";
    "print-after-all" => debug.print_after_all, "Dump the IR after each pass";
    "print-before" => debug.print_before, "Dump the IR before these passes";
    "print-after" => debug.print_after, "Dump the IR after these passes";
    "print-changed" => debug.print_changed, "Dump the IR after each pass that changed it";
    "print-module-scope" => debug.print_module_scope, "Dump the whole module, even for a function pass";
    "verify-each" => debug.verify_each, "Verify the IR after each pass";
    "disable-verify" => disable_verify, "Do not verify the result. The input is always verified";
    "disable-output" => disable_output, "Do not print the result";
};
