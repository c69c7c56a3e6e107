//! Short ways to ask what passes ask most often about functions and calls.

use super::{AttrKind, AttrSlot, Function, Inst, Intrinsic, Module, Value};

impl Module {
    pub fn function_has(&self, function: Function, kind: AttrKind) -> bool {
        self.has_attr(self.function_attrs(function), kind)
    }

    /// Whether a call, or the function that it names, has this function attribute.
    pub fn call_has(&self, call: Inst, kind: AttrKind) -> bool {
        self.call_attr(call, AttrSlot::Function, kind).is_some()
    }

    /// The base name, such as `llvm.memcpy`. Empty unless the value is a call of an intrinsic.
    #[inline]
    pub fn called_intrinsic_name(&self, value: impl Into<Value>) -> &'static str {
        let call = value.into().as_inst().filter(|&inst| self.as_call(inst).is_some());
        call.and_then(|call| self.called_intrinsic(call)).map_or("", Intrinsic::name)
    }
}
