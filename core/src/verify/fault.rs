//! Reporting a fault. A rule says what is wrong, and the walk that applied it adds where.

use std::fmt::Arguments;

use crate::Diagnostic;
use crate::ir::{Module, Value, ValueKind};
use crate::text::{inst_text, type_text, value_text};

/// Boxed, so that a check that passes returns one word.
pub type Fault = Box<Diagnostic>;
pub type Check<T = ()> = Result<T, Fault>;

/// Returns a fault. It takes a message, and then maybe a cause with its format arguments.
macro_rules! refuse {
    ($message:literal $(, $($cause:tt)+)?) => {
        return Err($crate::verify::fault::fault(format_args!($message), &[$(format_args!($($cause)+))?]))
    };
}

/// As [`refuse!`], unless the condition holds. Nothing else is evaluated if it does.
macro_rules! ensure {
    ($condition:expr, $($report:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            refuse!($($report)+);
        }
    }};
}

#[cold]
#[inline(never)]
pub fn fault(message: Arguments, cause: &[Arguments]) -> Fault {
    Box::new(Diagnostic { cause: cause.first().map(Arguments::to_string), ..Diagnostic::error(message.to_string()) })
}

/// For `map_err`: points a fault at the instruction, block or global in which it was found.
pub fn locate(module: &Module, site: impl Into<Value>) -> impl FnOnce(Fault) -> Fault {
    move |fault| add_site(module, site.into(), fault)
}

#[cold]
fn add_site(module: &Module, site: Value, mut fault: Fault) -> Fault {
    let owner = module.owner(site).map_or("no function".into(), |function| value_text(module, function.into()));
    let context = match site.kind() {
        ValueKind::Inst(inst) => format!("in {owner}: {}", inst_text(module, inst).trim()),
        ValueKind::Block(_) => format!("in block {} of {owner}", value_text(module, site)),
        _ => format!("in {}", value_text(module, site)),
    };
    fault.cause = Some(fault.cause.map_or(context.clone(), |cause| format!("{cause}\n{context}")));
    fault.place = fault.place.or(module.place_of(site));
    fault
}

/// A value with its type, as an operand is written.
pub fn typed_text(module: &Module, value: Value) -> String {
    format!("{} {}", type_text(module, module.type_of(value)), value_text(module, value))
}
