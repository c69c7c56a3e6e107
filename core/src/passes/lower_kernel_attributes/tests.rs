//! The record of each load. The golden cases check the IR.

use super::{Fate, LaunchLoad};
use crate::{Outcome, Request, Settings};

const SIZE: &str = "!reqd_work_group_size !{i32 64, i32 2, i32 1}";
const UNIFORM: &str = "\"uniform-work-group-size\"=\"true\"";

/// `body` starts from the implicit arguments in `%args`, and `P` stands for the type of its pointers.
fn run(header: &str, body: &str) -> Outcome {
    let source = format!(
        "target triple = \"amdgcn-amd-amdhsa\"
         define void @k(i64 %n, ptr %out) {header} {{
           %args = call P @llvm.amdgcn.implicitarg.ptr()
           {body}
           ret void
         }}"
    );
    let settings = Settings { passes: "amdgpu-lower-kernel-attributes".into(), ..Settings::default() };
    let source = source.replace(" P ", " ptr addrspace(4) ").into();
    crate::run(&Request { source, settings, plans: true, ..Request::default() })
}

fn loads(header: &str, body: &str) -> Vec<LaunchLoad> {
    run(header, body).plans.launch_loads
}

fn at(offset: &str, load: &str) -> String {
    format!("%p = getelementptr i8, P %args, i64 {offset}\n %v = load {load}, P %p")
}

#[test]
fn each_load_tells_its_fate_and_the_reason() {
    let bounded = "\"amdgpu-max-num-workgroups\"=\"1,0x10,1\"";
    let two_steps = "%q = getelementptr i8, P %args, i64 8\n %p = getelementptr i8, P %q, i64 4\n %v = load i16, P %p";
    let packet = "%d = call P @llvm.amdgcn.dispatch.ptr()\n %p = getelementptr i8, P %d, i64 4\n %v = load i16, P %p";
    for (header, body, fate, reason) in [
        (SIZE, at("14", "i16"), Fate::Folded(2), "fixes it at 2"),
        (UNIFORM, at("18", "i16"), Fate::Folded(0), "rules out a partial"),
        (bounded, at("4", "i32"), Fate::Bounded, "1..=16"),
        ("", at("12", "i16"), Fate::Kept, "no !reqd_work_group_size"),
        (SIZE, at("18", "i16"), Fate::Kept, "may be partial"),
        (SIZE, at("12", "volatile i16"), Fate::Kept, "volatile"),
        (SIZE, at("12", "i32"), Fate::Kept, "is 4, and the field's is 2"),
        (SIZE, at("%n", "i16"), Fate::Kept, "not a constant"),
        (SIZE, at("80", "i64"), Fate::Kept, "field at this offset"),
        (SIZE, at("12", "i16") + "\n store P %p, ptr %out", Fate::Kept, "another use"),
        (SIZE, two_steps.into(), Fate::Kept, "several steps"),
        (bounded, "%v = load i32, P %args".into(), Fate::Kept, "exactly one use"),
        (SIZE, packet.into(), Fate::Kept, "only loads from the implicit arguments"),
    ] {
        let [load] = &loads(header, &body)[..] else { panic!("one load is recorded for {body}") };
        assert_eq!(load.fate, fate, "{body}");
        assert!(load.reason.contains(reason), "{body}: {}", load.reason);
    }
}

#[test]
fn of_two_loads_of_a_field_the_first_folds() {
    let found = loads(SIZE, &(at("12", "i16") + "\n %q = getelementptr i8, P %args, i64 12\n %w = load i16, P %q"));
    assert_eq!(found.iter().map(|load| load.fate).collect::<Vec<_>>(), [Fate::Folded(64), Fate::Kept]);
    assert_eq!((found[1].function.as_str(), found[1].field.as_deref()), ("k", Some("hidden_group_size_x")));
    assert!(found[1].reason.contains("Another load") && found[0].place < found[1].place);
}

#[test]
fn a_replaced_division_is_told_of_both_its_loads() {
    let division = "
        %d = call P @llvm.amdgcn.dispatch.ptr()
        %g = getelementptr i8, P %d, i64 12
        %grid = load i32, P %g
        %size = zext i16 %v to i32
        %count = udiv i32 %grid, %size";
    let fates = |body: &str| loads("", &(at("12", "i16") + body)).iter().map(|load| load.fate).collect::<Vec<_>>();
    assert_eq!(fates(division), [Fate::Simplified; 2]);
    let misread = run("", &(at("12", "i16") + &division.replace("i8, P %d", "i32, P %d")));
    assert!(misread.diagnostics[0].message.contains("wrongly replaces a division"));
}
