//! The target machine: a triple, with the processor and features for functions that name none.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::features::{find_processor, is_feature, switches};
use super::{Arch, Os, Subtarget, Triple};
use crate::Diagnostic;
use crate::ir::{AttrSlot, Function, Module};

#[derive(Clone, Debug)]
pub struct TargetMachine {
    triple: Triple,
    cpu: String,
    features: String,
    /// Keyed by a processor, a comma and a feature list. Modules have many functions and few of these.
    subtargets: RefCell<FxHashMap<Vec<u8>, Subtarget>>,
}

impl TargetMachine {
    /// `cpu` and `features` are `-mcpu` and `-mattr`, or empty. `None` unless the triple is amdgcn or r600.
    pub fn new(triple: Triple, cpu: &str, features: &str) -> Option<Self> {
        triple.is_amdgpu().then(|| Self {
            triple,
            cpu: cpu.to_owned(),
            features: with_signs(features),
            subtargets: RefCell::default(),
        })
    }

    pub fn triple(&self) -> &Triple {
        &self.triple
    }

    /// `-mcpu`, or the triple's default processor.
    pub fn cpu(&self) -> &str {
        match (self.cpu.as_str(), self.triple.arch(), self.triple.os()) {
            ("", Arch::R600, _) => "r600",
            ("", _, Os::AmdHsa) => "generic-hsa",
            ("", ..) => "generic",
            (cpu, ..) => cpu,
        }
    }

    /// The subtarget of a function that has no `target-cpu` and no `target-features`.
    pub fn default_subtarget(&self) -> Subtarget {
        self.subtarget_named(self.cpu().as_bytes(), self.features.as_bytes())
    }

    /// A function's `target-cpu` and `target-features` each replace the machine's.
    pub fn subtarget(&self, module: &Module, function: Function) -> Subtarget {
        let attribute = |key| module.find_string_attr(module.function_attrs(function), key);
        self.subtarget_named(
            attribute("target-cpu").unwrap_or(self.cpu().as_bytes()),
            attribute("target-features").unwrap_or(self.features.as_bytes()),
        )
    }

    fn subtarget_named(&self, cpu: &[u8], features: &[u8]) -> Subtarget {
        let text = String::from_utf8_lossy;
        let build = || Subtarget::new(&self.triple, &text(cpu), &text(features));
        *self.subtargets.borrow_mut().entry([cpu, features].join(&b',')).or_insert_with(build)
    }

    /// LLVM's warnings for a processor or a feature on the command line that it does not know.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let arch = self.triple.arch();
        let processor = find_processor(arch, self.cpu()).is_none().then(|| unrecognized(self.cpu(), "processor"));
        let features = self.features.split(',').filter(|item| switches(item).any(|(_, name)| !is_feature(arch, name)));
        processor.into_iter().chain(features.map(|item| unrecognized(item, "feature"))).collect()
    }

    /// Writes `-mcpu` and `-mattr` into every function, as `opt` and `llc` do for any target.
    ///
    /// A function keeps its own processor. The features go after its own, and so win.
    pub fn record_flags(module: &mut Module, cpu: &str, features: &str) {
        if cpu.is_empty() && features.is_empty() {
            return;
        }
        let features = with_signs(features);
        for function in module.functions().collect::<Vec<_>>() {
            let present = module.function_attrs(function);
            let mut added = Vec::new();
            if !cpu.is_empty() && module.find_string_attr(present, "target-cpu").is_none() {
                added.push(module.string_attr("target-cpu", cpu));
            }
            if !features.is_empty() {
                let list = match module.find_string_attr(present, "target-features") {
                    None | Some([]) => features.clone().into_bytes(),
                    Some(own) => [own, features.as_bytes()].join(&b','),
                };
                added.push(module.string_attr("target-features", list));
            }
            if !added.is_empty() {
                module.add_attrs(function, AttrSlot::Function, &added);
            }
        }
    }
}

/// LLVM's warning for a name that is no `processor`, or no `feature`.
pub fn unrecognized(name: &str, kind: &str) -> Diagnostic {
    Diagnostic::warning(format!("'{name}' is not a recognized {kind} for this target (ignoring {kind})"))
}

/// `-mattr` takes a bare name to mean `+name`, and ignores case.
fn with_signs(features: &str) -> String {
    let items = features.split(',').filter(|item| !item.is_empty());
    let signed = items.map(|item| if item.starts_with(['+', '-']) { item.to_owned() } else { format!("+{item}") });
    signed.collect::<Vec<_>>().join(",").to_ascii_lowercase()
}
