//! Ready-made pipelines. Those of LLVM are written out in full, so a pass joins them when it enters the registry.
//!
//! They leave out the analyses and the verifier, which change nothing, and a loop pass stands without its adaptor.

use serde::{Deserialize, Serialize};

use super::syntax::{self, Element};
use super::{Level, Manager, registry};

/// A title, and the passes.
const PRESETS: &[(&str, &str)] = &[
    ("LDS lowering alone", "amdgpu-lower-module-lds"),
    ("Fold the launch sizes", "function(amdgpu-lower-kernel-attributes,wavepass-fold-constants)"),
    // `llc-22 -enable-new-pm -print-pipeline-passes`, up to instruction selection.
    (
        "Back end at -O0",
        "pre-isel-intrinsic-lowering,function(expand-ir-insts),amdgpu-remove-incompatible-functions,\
         amdgpu-printf-runtime-binding,amdgpu-lower-ctor-dtor,function(amdgpu-uniform-intrinsic-combine),\
         expand-variadics,amdgpu-always-inline,always-inline,amdgpu-export-kernel-runtime-handles,\
         amdgpu-lower-exec-sync,amdgpu-sw-lower-lds,amdgpu-lower-module-lds,\
         function(atomic-expand,unreachableblockelim,ee-instrument,scalarize-masked-mem-intrin,expand-reductions,\
         amdgpu-lower-kernel-arguments),amdgpu-lower-buffer-fat-pointers,amdgpu-lower-intrinsics,\
         cgscc(function(lower-switch,lower-invoke,unreachableblockelim)),\
         cgscc(function(amdgpu-unify-divergent-exit-nodes,fix-irreducible,unify-loop-exits,structurizecfg,\
         amdgpu-annotate-uniform,si-annotate-control-flow,amdgpu-rewrite-undef-for-phi,lcssa,callbr-prepare,\
         safe-stack,stack-protector))",
    ),
    (
        "Back end at -O2",
        "pre-isel-intrinsic-lowering,function(expand-ir-insts),amdgpu-remove-incompatible-functions,\
         amdgpu-printf-runtime-binding,amdgpu-lower-ctor-dtor,\
         function(amdgpu-image-intrinsic-opt,amdgpu-uniform-intrinsic-combine),\
         expand-variadics,amdgpu-always-inline,always-inline,amdgpu-export-kernel-runtime-handles,\
         amdgpu-lower-exec-sync,amdgpu-sw-lower-lds,amdgpu-lower-module-lds,\
         function(amdgpu-atomic-optimizer,atomic-expand,amdgpu-promote-alloca,separate-const-offset-from-gep,slsr,\
         early-cse,nary-reassociate,early-cse,amdgpu-codegenprepare,licm,canon-freeze,loop-reduce,mergeicmps,\
         expand-memcmp,unreachableblockelim,consthoist,replace-with-veclib,partially-inline-libcalls,ee-instrument,\
         scalarize-masked-mem-intrin,expand-reductions,early-cse),amdgpu-preload-kernel-arguments,\
         function(amdgpu-lower-kernel-arguments,codegenprepare,load-store-vectorizer),\
         amdgpu-lower-buffer-fat-pointers,amdgpu-lower-intrinsics,\
         cgscc(function(lower-switch,lower-invoke,unreachableblockelim)),\
         cgscc(function(flatten-cfg,sink,amdgpu-late-codegenprepare,amdgpu-unify-divergent-exit-nodes,\
         fix-irreducible,unify-loop-exits,structurizecfg,amdgpu-annotate-uniform,si-annotate-control-flow,\
         amdgpu-rewrite-undef-for-phi,lcssa)),amdgpu-perf-hint,\
         cgscc(function(objc-arc-contract,callbr-prepare,safe-stack,stack-protector))",
    ),
    // `opt-22 -passes='default<O2>' -print-pipeline-passes`, from the inliner to the target's own passes.
    (
        "Optimiser's AMDGPU stage",
        "cgscc(inline,function-attrs,openmp-opt-cgscc,function(amdgpu-promote-kernel-arguments,infer-address-spaces,\
         amdgpu-lower-kernel-attributes,amdgpu-promote-alloca-to-vector))",
    ),
];

/// A preset as one manager runs it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preset {
    pub title: String,
    pub manager: Manager,
    /// The pipeline of those passes that can run.
    pub passes: String,
    /// All of its passes in order, each with the reason why it cannot run, if there is one.
    pub members: Vec<(String, Option<Absence>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    Lacking,
    NewManagerOnly,
}

impl Absence {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Lacking => "LLVM runs this pass here, and Wavepass does not have it",
            Self::NewManagerOnly => "In LLVM 22 only the new manager has this pass",
        }
    }
}

pub fn presets(manager: Manager) -> impl Iterator<Item = Preset> {
    PRESETS.iter().map(move |&(title, text)| {
        let mut preset = Preset { title: title.into(), manager, passes: String::new(), members: Vec::new() };
        preset.passes = preset.admit(&syntax::parse(text).expect("a test reads every preset"));
        preset
    })
}

impl Preset {
    /// Lists these passes as members, and spells those that can run.
    fn admit(&mut self, elements: &[Element]) -> String {
        let spell = |element: &Element| match (&element.inner, self.manager) {
            (Some(inner), Manager::Legacy) => self.admit(inner),
            (Some(inner), Manager::New) => match self.admit(inner) {
                none if none.is_empty() => none,
                inside => format!("{}({inside})", element.name),
            },
            (None, manager) => {
                let absence = match registry::find(element.name, Level::Module) {
                    None => Some(Absence::Lacking),
                    Some(pass) => {
                        (manager == Manager::Legacy && pass.legacy.is_none()).then_some(Absence::NewManagerOnly)
                    }
                };
                self.members.push((element.name.into(), absence));
                if absence.is_some() { String::new() } else { element.name.into() }
            }
        };
        elements.iter().map(spell).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(",")
    }
}
