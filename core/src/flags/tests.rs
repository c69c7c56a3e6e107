use super::*;
use crate::passes::lower_module_lds::Strategy;
use crate::pipeline::PrintChanged;

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

fn settings(line: &str) -> Settings {
    Settings::from_flags(&words(line)).unwrap()
}

fn refusal(line: &str) -> String {
    Settings::from_flags(&words(line)).unwrap_err().render("", &[])
}

#[test]
fn every_spelling_of_a_flag_means_the_same() {
    let expected = Settings { cpu: Some("gfx942".into()), ..Settings::default() };
    for line in ["-mcpu=gfx942", "--mcpu=gfx942", "-mcpu gfx942", "-S --mcpu gfx942", "-mcpu=gfx900 -mcpu=gfx942"] {
        assert_eq!(settings(line), expected, "{line}");
    }
    assert_eq!(settings("-p dce"), settings("-passes=dce"));
}

#[test]
fn values_are_read_by_the_type_of_their_field() {
    let read = settings("-amdgpu-lower-module-lds-strategy table -amdgpu-super-align-lds-globals=0 -print-changed");
    assert_eq!((read.options.lds_strategy, read.options.super_align_lds), (Strategy::Table, false));
    assert_eq!(read.debug.print_changed, PrintChanged::Verbose);
    assert_eq!(settings("-mattr=+xnack -mattr -sramecc").features.as_deref(), Some("+xnack,-sramecc"));
    assert_eq!(settings("-print-after=a,b -print-after c").debug.print_after, ["a", "b", "c"]);
}

#[test]
fn a_switch_leaves_the_next_argument_alone() {
    let parsed = Arguments::parse(&words("-print-changed a.ll - -- -b.ll"), &[]).unwrap();
    assert_eq!(parsed.files, ["a.ll", "-", "-b.ll"]);
}

#[test]
fn the_manager_is_chosen_as_opt_chooses_it() {
    for (line, manager, passes) in [
        ("-passes=dce", Manager::New, "dce"),
        ("-bugpoint-enable-legacy-pm -dce -domtree", Manager::Legacy, "dce,domtree"),
        ("-bugpoint-enable-legacy-pm -passes=dce", Manager::New, "dce"),
        ("-dce -amdgpu-lower-module-lds", Manager::Legacy, "dce,amdgpu-lower-module-lds"),
        ("--pass-manager=legacy -passes=function(dce)", Manager::Legacy, "function(dce)"),
        ("-dce --pass-manager legacy", Manager::Legacy, "dce"),
    ] {
        let read = settings(line);
        assert_eq!((read.manager, read.passes.as_str()), (manager, passes), "{line}");
    }
}

#[test]
fn refusals_name_the_fault_and_the_way_out() {
    for (line, expected) in [
        ("-mcpu", "the flag '-mcpu' needs a value"),
        ("-S=1", "the flag '-S' takes no value"),
        ("-mtripel=amdgcn", "did you mean '-mtriple'?"),
        ("-zzz", "unknown flag '-zzz'"),
        ("-instcombine", "does not have LLVM's pass 'instcombine'"),
        ("-O2", "does not have LLVM's pipeline '-O2'"),
        ("-amdgpu-lower-module-lds-strategy=fast", "hybrid|module|table|kernel"),
        ("-print-changed=diff", "-print-changed[=quiet]"),
        ("-amdgpu-lower-kernel-attributes", "-passes='function(amdgpu-lower-kernel-attributes)'"),
        ("--pass-manager=new -amdgpu-lower-module-lds", "-passes='amdgpu-lower-module-lds'"),
        ("-amdgpu-lower-module-lds -passes=dce", "together with -passes"),
        ("a.ll", "'a.ll' is not a flag"),
    ] {
        assert!(refusal(line).contains(expected), "{line}: {}", refusal(line));
    }
}

#[test]
fn settings_go_back_to_the_flags_that_made_them() {
    for line in [
        "",
        "-mtriple=amdgcn -mcpu=gfx942 -mattr=+a,-b -passes=cgscc(dce) -amdgpu-lower-module-lds-strategy=kernel",
        "-amdgpu-super-align-lds-globals=false -debug-pass-manager -print-after=dce,verify -print-changed",
        "-debug-pass=Structure -bugpoint-enable-legacy-pm -domtree -dce",
        "-passes=dce( -pass-manager=legacy -print-changed=quiet",
    ] {
        assert_eq!(settings(line).to_flags(), words(line));
    }
}

#[test]
fn a_nested_legacy_pipeline_becomes_flags_that_opt_takes() {
    let flags = settings("--pass-manager=legacy -passes=cgscc(function(dce)),amdgpu-lower-module-lds").to_flags();
    assert_eq!(flags, words("-bugpoint-enable-legacy-pm -dce -amdgpu-lower-module-lds"));
}
