//! What a manager gives to a pass, and what the pass gives back.

use super::lower_module_lds::LdsPlan;
use super::{PassOptions, Plans};
use crate::Diagnostic;
use crate::analysis::{Analyses, Keeps, Preserved};
use crate::ir::Function;
use crate::target::TargetMachine;

pub struct Context<'a> {
    pub options: &'a PassOptions,
    /// What the pipeline wrote between `<` and `>`.
    pub parameters: &'a str,
    pub analyses: &'a mut Analyses,
    pub products: &'a mut Products,
    /// `None` unless the pass's registry entry says that it needs the target machine.
    pub machine: Option<&'a TargetMachine>,
}

/// Everything that passes make besides their changes to the IR.
#[derive(Debug, Default)]
pub struct Products {
    /// Remarks, warnings, and errors after which the pipeline can go on.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` when nobody will read them, so a pass spends nothing on the wording of its reasons.
    pub plans: Option<Plans>,
    /// Likewise. Several views draw these and need no others.
    pub lds_plans: Option<Vec<LdsPlan>>,
    /// What the running pass writes to standard error. The manager moves it to its own log.
    pub log: String,
}

impl<'a> Context<'a> {
    /// For a pass whose registry entry says that it needs the target machine.
    pub fn target(&self) -> &'a TargetMachine {
        self.machine.expect("the manager refuses a pass that cannot get its target")
    }
}

/// An error ends the pipeline.
pub type PassResult = Result<Effect, Diagnostic>;

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Whether the IR would now print differently.
    pub changed: bool,
    pub preserved: Preserved,
    /// The functions whose bodies a module pass changed, if it knows. The verifier then reads no other body again.
    pub bodies: Option<Vec<Function>>,
}

impl Effect {
    pub fn none() -> Self {
        Self::changed_if(false, Keeps::Everything)
    }

    /// `keeps` is what the pass leaves alone when it does change something.
    pub fn changed_if(changed: bool, keeps: Keeps) -> Self {
        Self { changed, preserved: if changed { keeps } else { Keeps::Everything }.into(), bodies: None }
    }

    pub fn only_in(self, bodies: Vec<Function>) -> Self {
        Self { bodies: Some(bodies), ..self }
    }
}
