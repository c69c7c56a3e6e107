//! What the views and the exports call the things in a report.

use crate::report::{Argument, Kernel, Range, RangeKind, Report};

impl Report {
    /// As the IR spells it, with its `@`. An unnamed kernel has a number.
    pub fn kernel_label(&self, kernel: &Kernel) -> String {
        format!("@{}", self.calls.functions[kernel.function].name)
    }

    /// The name of the variable in a range, without its `@`.
    pub fn variable_in(&self, range: &Range) -> Option<&str> {
        range.variable.map(|index| self.variables[index].name.as_str())
    }

    /// The variable or the alloca in a range, as the IR spells it.
    pub fn range_label(&self, range: &Range) -> Option<String> {
        let alloca = || range.alloca.map(|index| format!("%{}", self.allocas[index].name));
        self.variable_in(range).map(|name| format!("@{name}")).or_else(alloca)
    }
}

impl Range {
    /// [`Self::why`] for a reader who is not at a terminal.
    pub fn why_with_arrows(&self) -> String {
        self.why.replace(" -> ", " → ")
    }
}

impl RangeKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Called => "called",
            Self::Indirect => "indirect",
            Self::Passenger => "passenger",
            Self::Padding => "padding",
            Self::Dynamic => "dynamic",
            Self::Reserved => "reserved",
            Self::Alloca => "alloca",
        }
    }
}

impl Argument {
    /// A compiler's optimised output names no argument, so those go by their `index` in the list.
    pub fn label(&self, index: usize) -> String {
        match (self.hidden, self.name.as_str()) {
            (true, _) => self.value_kind.clone(),
            (false, "") => format!("arg {index}"),
            (false, name) => format!("%{name}"),
        }
    }

    pub fn type_label(&self) -> String {
        if self.by_ref { format!("byref({})", self.type_name) } else { self.type_name.clone() }
    }
}
