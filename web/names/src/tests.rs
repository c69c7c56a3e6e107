use super::*;

fn read(source: &str) -> String {
    Names::in_ir(&[source.as_bytes()], &Names::default()).replace(source, Name::short)
}

/// The right sides are llvm-cxxfilt-22's, less the return type.
#[test]
fn symbols_read_as_llvm_reads_them() {
    for (symbol, expected) in [
        ("_Z5scalePfi", "scale(float*, int)"),
        ("_ZL4stepv", "step()"),
        ("_ZZ5scalePfiE4tile", "scale(float*, int)::tile"),
        ("_Z4foldIfLi8EEvPT_", "fold<float, 8>(float*)"),
        ("_ZZ4foldIfLi8EEvPT_E4sums", "fold<float, 8>(float*)::sums"),
        ("_ZNK2ns3MaxclEii", "ns::Max::operator()(int, int) const"),
        ("_ZN1AC2IfEET_i", "A::A<float>(float, int)"),
        ("_ZN1AIiEC1I1BIfEEEv", "A<int>::A<B<float>>()"),
        ("_ZN3VecIfLi2EEC2IJffEEEDpT_", "Vec<float, 2>::Vec<float, float>(float, float)"),
        ("_ZZN1AC1IfEET_E4tile", "A::A<float>(float)::tile"),
        ("_ZN4AC2IC2Ei", "AC2I::AC2I(int)"),
        ("_ZN4AC2I3getIfEEvT_", "AC2I::get<float>(float)"),
        ("_Z1f1AIS_IS_IiEEE", "f(A<A<A<int>>>)"),
    ] {
        assert_eq!(demangle(symbol).as_deref(), Some(expected));
    }
}

#[test]
fn a_constructor_of_a_hip_vector_keeps_its_parameters() {
    assert!(demangle("_ZN15HIP_vector_typeIfLj2EEC2IJffELPv0EEEDpT_").unwrap().ends_with(">(float, float)"));
}

#[test]
fn a_symbol_is_found_inside_a_name_that_a_pass_built() {
    assert_eq!(read("@llvm.amdgcn.kernel._Z3fooPf.lds"), "@llvm.amdgcn.kernel.foo(float*).lds");
    assert_eq!(read("é @\"_Z1fv\" calls @_Z1gi."), "é @\"f()\" calls @g(int).");
}

#[test]
fn other_names_are_left_alone() {
    let text = "@main @i @my_Z3foov @_Z @_Zebra @_Z9short _Z3barv @";
    assert_eq!(read(text), text);
}

#[test]
fn a_long_name_loses_its_least_telling_part_first() {
    let name = "lib::detail::scan<Pair<Box<int>, float>, 256>(Span<float const>, int)::tile";
    for (most, expected) in [
        (80, name),
        (72, "lib::detail::scan<Pair<Box<…>, float>, 256>(Span<…>, int)::tile"),
        (60, "lib::detail::scan<Pair<Box<…>, float>, 256>(…)::tile"),
        (44, "lib::detail::scan<Pair<…>, 256>(…)::tile"),
        (30, "lib::detail::scan<…>(…)::tile"),
        (20, "…::scan<…>(…)::tile"),
        (5, "li…le"),
    ] {
        assert_eq!(shorten(name, most), expected);
    }
}

#[test]
fn an_operator_is_not_a_bracket() {
    assert_eq!(shorten("Box::operator<<(Stream&, int, int)", 20), "Box::operator<<(…)");
    assert_eq!(shorten("Box<int, int>::operator()(float, float)", 28), "Box<int, int>::operator()(…)");
    assert_eq!(shorten("pick<(1)<(2), long long>(int)::x", 16), "pick<…>(…)::x");
}

#[test]
fn names_that_read_alike_are_numbered() {
    let long = "28AnArgumentWithAVeryLongName_";
    assert_eq!(read(&format!("@_Z1f{long}S_i @_Z1f{long}S_f @_Z1gv")), "@f(…) #2 @f(…) #1 @g()");
}

#[test]
fn a_symbol_past_a_limit_stays_mangled() {
    let deep = format!("@_Z1f{}i", "P".repeat(2000));
    // Each parameter is a pair of the one before it.
    let pairs: String = ('0'..='9').chain('A'..='Z').map(|id| format!("S_IS{id}_S{id}_E")).collect();
    let long = format!("@_Z5000{}v", "a".repeat(5000));
    for text in [deep, format!("@_Z1f1PIiiE{pairs}"), long] {
        assert_eq!(read(&text), text);
    }
}
