//! The plans and the refusals. The golden cases check the IR.

use super::*;
use crate::passes::amdgpu_always_inline::{self as marking, SpentAliases, mark_for_inlining};
use crate::{text, verify};

fn read(source: &str) -> Module {
    text::read(source.as_bytes(), &text::ReadOptions::default()).unwrap().module
}

/// The module is valid afterwards, even if the pass refused it.
fn inline(source: &str, limit: usize) -> Result<Vec<InlineDecision>, Diagnostic> {
    let (mut module, mut plan) = (read(source), Vec::new());
    let result = Inliner::new(limit, Some(&mut plan)).run(&mut module);
    verify::verify(&module).unwrap();
    result.map(|()| plan)
}

#[test]
fn each_call_and_each_marked_function_gets_a_reason() {
    let source = include_str!("../../../../tests/golden/inline/choice.ll");
    let plan = inline(source, MAX_GROWTH).unwrap();
    for (text, fate, words) in [
        ("call void @whole()", Fate::Inlined, "The callee is marked"),
        ("call void @unmarked()", Fate::Inlined, "The call is marked"),
        ("call void %f()", Fate::CallKept, "became direct only after"),
        ("call void @weak() noinline", Fate::CallKept, "marked noinline"),
        ("call void @weak(i32 1)", Fate::CallKept, "type differs"),
        ("call void @weak() [", Fate::CallKept, "operand bundle"),
        ("call void @jumps()", Fate::CallKept, "returns_twice"),
        ("call void (...) @variadic", Fate::CallKept, "llvm.va_start"),
        ("call void @labels", Fate::CallKept, "blocks is taken"),
        ("call void @throws", Fate::CallKept, "personality"),
        ("define internal void @pong", Fate::FunctionKept, "calls itself"),
        ("define linkonce_odr void @whole", Fate::FunctionErased, "nothing uses it"),
        ("define linkonce_odr void @part", Fate::FunctionKept, "comdat"),
        ("define weak void @weak", Fate::FunctionKept, "linkage"),
        ("define internal void @taken", Fate::FunctionKept, "still used"),
    ] {
        let line = |offset: usize| source[..offset].matches('\n').count();
        let wanted = line(source.find(text).unwrap());
        let decision = plan.iter().find(|decision| line(decision.place.unwrap().0 as usize) == wanted).unwrap();
        assert!(decision.fate == fate && decision.reason.contains(words), "{text}: {decision:?}");
    }
}

#[test]
fn each_alias_and_each_callable_function_gets_a_reason() {
    use marking::Fate::*;
    let mut module = read(include_str!("../../../../tests/golden/inline/marking.ll"));
    module.triple = "amdgcn-amd-amdhsa".into();
    let mut plan = Vec::new();
    assert!(mark_for_inlining(&mut module, SpentAliases::Erase, Some(&mut plan)));
    let fates: Vec<_> = plan.iter().map(|marking| (&marking.name[..], marking.fate)).collect();
    let aliases = [("hidden", AliasResolved), ("second", AliasResolved), ("public", AliasKept)];
    assert_eq!(fates[..3], aliases);
    assert_eq!(fates[3..], [("region", Marked), ("middle", Marked), ("plain", Unmarked), ("apart", Unmarked)]);
    assert!(plan[4].reason.contains("@gds") && plan.iter().all(|marking| marking.place.is_some()));
}

#[test]
fn what_we_lack_is_refused_by_name() {
    let callee = "declare i32 @handler(...)
        define void @f(float %x) alwaysinline { %y = fadd float %x, %x ret void }";
    let pad = "to label %done unwind label %pad done: ret void pad: %e = landingpad i32 cleanup";
    for (header, call, words) in [
        ("personality ptr @handler", format!("invoke void @f(float 1.0) {pad}"), "exception handling"),
        ("", "call void @f(float 1.0) [\"deopt\"()]".into(), "deopt"),
        ("strictfp", "call void @f(float 1.0) strictfp".into(), "strictfp"),
    ] {
        let refusal =
            inline(&format!("{callee} define void @k() {header} {{ {call} ret void }}"), MAX_GROWTH).unwrap_err();
        assert_eq!(refusal.message, "always-inline cannot inline @f into @k");
        assert!(refusal.place.is_some() && refusal.cause.unwrap().contains(words));
    }
}

#[test]
fn growth_past_the_limit_is_refused() {
    let level = |n: usize| {
        format!("define internal void @f{}() alwaysinline {{ call void @f{n}() call void @f{n}() ret void }}\n", n + 1)
    };
    let source = "declare void @f0()\n".to_owned() + &(0..60).map(level).collect::<String>();
    assert!(inline(&source, 5000).unwrap_err().cause.unwrap().contains("more than 5000"));
}

#[test]
fn a_long_chain_of_calls_needs_no_deep_stack() {
    const LENGTH: usize = 20_000;
    let link = |n: usize| format!("define internal void @f{n}() alwaysinline {{ call void @f{}() ret void }}\n", n + 1);
    let chain: String = (0..LENGTH).map(link).collect();
    let source = format!("define void @k() {{ call void @f0() ret void }}\n{chain}declare void @f{LENGTH}()");
    let plan = inline(&source, MAX_GROWTH).unwrap();
    assert_eq!(plan.iter().filter(|decision| decision.fate == Fate::Inlined).count(), LENGTH);
}
