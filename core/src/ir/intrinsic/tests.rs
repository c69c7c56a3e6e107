use super::*;

fn base_name(name: &str) -> Option<&'static str> {
    Intrinsic::lookup(name).map(Intrinsic::name)
}

#[test]
fn lookup_takes_the_longest_name_and_suffixes_only_for_overloads() {
    assert_eq!(base_name("llvm.memcpy.p0.p3.i64"), Some("llvm.memcpy"));
    assert_eq!(base_name("llvm.memcpy.inline.p0.p3.i64"), Some("llvm.memcpy.inline"));
    assert_eq!(base_name("llvm.amdgcn.workitem.id.x"), Some("llvm.amdgcn.workitem.id.x"));
    for unknown in ["llvm.amdgcn.workitem.id.x.i32", "llvm.memcpyx", "llvm.memcpy.element.x", "llvm.", "llvm", "", "z"]
    {
        assert_eq!(base_name(unknown), None, "{unknown}");
    }
}

#[test]
fn every_row_of_the_tables_decodes() {
    let mut module = Module::default();
    for intrinsic in Intrinsic::all() {
        assert_eq!(Intrinsic::lookup(intrinsic.name()), Some(intrinsic));
        let signature = module.types.function(Type::I32, &vec![Type::I32; intrinsic.param_count()], false);
        module.intrinsic_attributes(intrinsic, signature);
        assert_eq!(intrinsic.function_type(&mut module.types, &[]).is_none(), intrinsic.is_overloaded());
    }
}

#[test]
fn declarations_are_mangled_and_made_once() {
    let mut module = Module::default();
    let overloads = [Type::PTR, module.types.ptr(3), Type::I64];
    let memcpy = module.declare_intrinsic("llvm.memcpy", &overloads);
    assert_eq!(module.name(memcpy), b"llvm.memcpy.p0.p3.i64");
    assert_eq!(module.overload_types(memcpy).as_deref(), Some(&overloads[..]));
    assert!(module.has_attr(module.attrs(memcpy, AttrSlot::Param(3)), AttrKind::ImmArg));
    assert_eq!(module.declare_intrinsic("llvm.memcpy", &overloads), memcpy);
}

#[test]
fn unnamed_structs_get_numbered_names() {
    let mut module = Module::default();
    let [first, second] = [(); 2].map(|()| module.types.opaque_struct(None));
    for (ty, name) in [(first, "llvm.ssa.copy.s_s.0"), (second, "llvm.ssa.copy.s_s.1"), (first, "llvm.ssa.copy.s_s.0")]
    {
        let function = module.declare_intrinsic("llvm.ssa.copy", &[ty]);
        assert_eq!(module.name_text(function), name);
    }
}

#[test]
fn a_mismatch_names_the_part_that_is_wrong() {
    let mut types = Types::default();
    let (vector, reduce) = (types.vector(Type::I32, 4, false), Intrinsic::lookup("llvm.vector.reduce.add").unwrap());
    let check = |ret, params: &[Type], variadic| {
        reduce.match_signature(&types, &Signature { ret, params: params.into(), variadic })
    };
    assert_eq!(check(Type::I32, &[vector], false), Ok(vec![vector]));
    assert_eq!(check(Type::I64, &[vector], false), Err(Mismatch::Return));
    assert_eq!(check(Type::I32, &[vector, vector], false), Err(Mismatch::Argument));
    assert_eq!(check(Type::I32, &[vector], true), Err(Mismatch::Variadic));
}
