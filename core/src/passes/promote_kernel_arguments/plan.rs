//! What became of each pointer argument and of each load through one, as plain data for the views.

use serde::{Deserialize, Serialize};

use crate::Place;
use crate::analysis::{CLOBBER_LOOK_BACK, Verdict};
use crate::ir::{Function, Module, Value};
use crate::passes::decision::{Decides, Decision};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Promotion {
    /// Without the `@`.
    pub kernel: String,
    pub place: Option<Place>,
    /// The argument or the load, such as `%p`.
    pub value: String,
    pub fate: PromotionFate,
    /// One sentence that says why.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PromotionFate {
    /// A flat pointer that was cast to global and back.
    Global,
    /// A load that only got `!amdgpu.noclobber`.
    Unclobbered,
    Kept,
}

impl Decides for Promotion {
    fn decisions(&self) -> Vec<Decision> {
        let outcome = String::from(match self.fate {
            PromotionFate::Global => "Cast to global",
            PromotionFate::Unclobbered => "Marked as not clobbered",
            PromotionFate::Kept => "Not promoted",
        });
        vec![Decision {
            place: self.place,
            function: Some(self.kernel.clone()),
            subject: self.value.clone(),
            outcome,
            acted: self.fate != PromotionFate::Kept,
            reason: self.reason.clone(),
        }]
    }
}

#[derive(Clone, Copy)]
pub(super) enum Finding {
    FromHost { cast: bool, marked: bool },
    OutOfBounds,
    Written(Verdict),
}

pub(super) fn explain(module: &Module, kernel: Function, mut findings: Vec<(Value, Finding)>) -> Vec<Promotion> {
    crate::sort::by_key(&mut findings, |&(value, _)| (module.place_of(value), value));
    let names = text::value_texts(module, findings.iter().map(|&(value, _)| value));
    let explain = |((value, finding), name): ((Value, Finding), String)| {
        let fate = match finding {
            Finding::FromHost { cast: true, .. } => PromotionFate::Global,
            Finding::FromHost { marked: true, .. } => PromotionFate::Unclobbered,
            _ => PromotionFate::Kept,
        };
        let (kernel, reason) = (module.name_text(kernel).into(), reason(module, value, finding));
        Promotion { kernel, place: module.place_of(value), value: name, fate, reason }
    };
    findings.into_iter().zip(names).map(explain).collect()
}

fn reason(module: &Module, value: Value, finding: Finding) -> String {
    match (finding, value.as_arg().is_some()) {
        (Finding::FromHost { cast: true, .. }, true) => {
            "It becomes global: the host passes only global pointers.".into()
        }
        (Finding::FromHost { .. }, true) => "It stays as it is: its type already names an address space.".into(),
        (Finding::FromHost { cast: true, .. }, false) => {
            "It becomes global: nothing writes there before this load, so the host put the pointer there.".into()
        }
        (Finding::FromHost { marked: true, .. }, false) => {
            "It is marked !amdgpu.noclobber: nothing in the kernel writes there before it.".into()
        }
        (Finding::FromHost { .. }, false) => "It stays as it is: a volatile or atomic load is never marked.".into(),
        (Finding::OutOfBounds, _) => "It stays as it is: its address has an offset that is not inbounds.".into(),
        (Finding::Written(Verdict::Clobbered(writer)), _) => {
            let callee = module.called_function(writer).map(|callee| format!(" to @{}", module.name_text(callee)));
            let (operation, callee) = (module[writer].op.keyword(), callee.unwrap_or_default());
            format!("It stays as it is: an earlier {operation}{callee} may change what it reads.")
        }
        (Finding::Written(Verdict::Unexamined), _) => {
            "It stays as it is: where paths meet after a barrier or a nearby write, LLVM counts any write against it."
                .into()
        }
        (Finding::Written(_), _) => {
            format!("It stays as it is: LLVM gives up after looking back over {CLOBBER_LOOK_BACK} writes.")
        }
    }
}
