use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::fragment::pack;
use super::*;
use crate::pipeline::Manager;

const SOURCE: &str = "@a = addrspace(3) global i32 poison\ndefine void @f() {\n  ret void\n}\n";

fn refusal(url: &str) -> String {
    Link::from_url(url).unwrap_err().message
}

prop_compose! {
    fn setups()(source in "(\n|\\\\|n| |é|è|😀|\r|;){0,12}", cpu in proptest::option::of("(?s).{0,6}"),
                passes in "(?s).{0,9}", legacy: bool, super_align: bool, at_o0: bool) -> Setup {
        let mut setup = Setup::new(source);
        (setup.settings.cpu, setup.settings.passes, setup.settings.options.super_align_lds) = (cpu, passes, super_align);
        setup.settings.manager = if legacy { Manager::Legacy } else { Manager::New };
        setup.level = if at_o0 { OptLevel::O0 } else { OptLevel::O2 };
        setup
    }
}

prop_compose! {
    fn looks()(names in proptest::array::uniform6(proptest::option::of("(?s).{0,5}")), lines: Option<(u32, u32)>,
               count in 0..3usize, hide_debug_info: bool, hide_metadata: bool) -> Look {
        let [view, pass, on, function, variable, lesson] = names;
        Look {
            view,
            step: pass.map(|pass| StepName { pass, function: on, repeat: count }),
            filter: Filter { function, hide_debug_info, hide_metadata },
            variable,
            lines,
            lesson: lesson.map(|name| LessonStep { name, step: count }),
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_state_comes_back_whole(setup in setups(), look in looks(), pinned in proptest::option::of(setups())) {
        let link = Link { look, pinned, ..Link::new(setup) };
        let fragment = link.fragment().unwrap();
        prop_assert!(fragment.ends_with(|last: char| last.is_ascii_alphanumeric()));
        prop_assert_eq!(Link::from_url(&format!("https://example.org/a/?embed#{fragment}")), Ok(link));
    }

    #[test]
    fn no_header_panics(header in "((llvm|pinned|pinned:-mcpu|lines|lesson|hide|level)( [0-9é\\\\]{0,2}){0,3}\n){1,3}") {
        if let Ok(link) = Link::from_text(&format!("{header}\néé")) {
            prop_assert_eq!(Link::from_text(&link.to_text()), Ok(link));
        }
    }
}

#[test]
fn every_cut_is_called_a_cut() {
    let fragment = Link::new(Setup::new(SOURCE)).fragment().unwrap();
    for length in 2..fragment.trim_end_matches("AA").len() {
        assert_eq!(refusal(&fragment[..length]), "this link is cut short", "at {length}");
    }
}

#[test]
fn no_changed_character_opens_as_something_else() {
    let link = Link::new(Setup::new(SOURCE));
    let fragment = link.fragment().unwrap();
    for index in 3..fragment.len() {
        let mut changed = fragment.clone();
        changed.replace_range(index..=index, if &fragment[index..=index] == "Q" { "R" } else { "Q" });
        match Link::from_url(&changed) {
            Ok(opened) => assert_eq!(opened, link),
            Err(error) => assert!(["this link is damaged", "this link is cut short"].contains(&&*error.message)),
        }
    }
    assert_eq!(refusal(&format!("{}é{}", &fragment[..20], &fragment[20..])), "this link is damaged");
}

#[test]
fn a_link_survives_being_quoted_in_a_message() {
    let link = Link::new(Setup::new(SOURCE));
    let fragment = link.fragment().unwrap();
    let (start, end) = fragment.split_at(40);
    for url in [
        format!("<x#{fragment}>."),
        format!("(x#{fragment})\n"),
        format!("#{start}\r\n {end}"),
        format!("#{start}%20{end}%3E"),
    ] {
        assert_eq!(Link::from_url(&url).as_ref(), Ok(&link), "{url}");
    }
}

#[test]
fn what_only_a_later_release_knows_is_refused_as_newer() {
    let newer = "this link is from a newer version of Wavepass";
    assert_eq!(refusal("#v2.eJwDAAAAAAE"), newer);
    for field in ["colour red", "-new-flag 1", "-pass-manager newest", "level O3", "hide more"] {
        assert_eq!(refusal(&pack(&format!("llvm 22\n{field}\n\n"))), newer, "{field}");
    }
    assert_eq!(refusal("https://example.org/#readme"), "this is not a Wavepass link");
}

#[test]
fn another_llvm_opens_with_a_warning() {
    let link = Link::from_url(&pack("llvm 23\n\n")).unwrap();
    assert_eq!(link.caveat().unwrap().message, "this link was made with LLVM 23's passes");
    assert_eq!(Link::new(Setup::new("")).caveat(), None);
}

#[test]
fn the_inflated_size_is_capped_both_ways() {
    let link = Link::new(Setup::new(" ".repeat(MAX_INFLATED_BYTES)));
    assert_eq!(link.fragment().unwrap_err().message, "this is too much for a link");
    assert_eq!(refusal(&pack(&link.to_text())), "this link holds more than the limit of 16 MB");
}

#[test]
fn a_pinned_run_stores_only_the_text_that_differs() {
    let link = Link { pinned: Some(Setup::new(SOURCE.replace("i32", "i64"))), ..Link::new(Setup::new(SOURCE)) };
    assert!(link.to_text().contains("\npinned 26 40 64\n"), "{}", link.to_text());
    let long = |middle| Setup::new(["é".repeat(5000), "è".repeat(3000)].join(middle));
    let link = Link { pinned: Some(long("Ā")), ..Link::new(long("À")) };
    assert!(link.to_text().contains("\npinned 10000 6000 Ā\n"));
}

#[test]
fn a_step_is_found_again_by_name() {
    let trace = |source: &str| {
        let mut setup = Setup::new(source);
        setup.settings.passes = "function(dce),function(dce)".into();
        crate::run(&Request { trace: true, ..setup.into_request() }).trace.unwrap()
    };
    let name = StepName::of(&trace(SOURCE), 1).unwrap();
    assert_eq!(name, StepName { pass: "dce".into(), function: Some("f".into()), repeat: 1 });
    assert_eq!(name.find(&trace(&format!("define void @e() {{\n  ret void\n}}\n{SOURCE}"))), Some(3));
    assert_eq!(name.find(&trace("")), None);
}
