use wavepass_teaching::glossary::{entries, meaning, term_at};
use wavepass_teaching::{LESSONS, prose};

/// The term at the `|`.
fn term(marked: &str) -> Option<String> {
    let line = marked.replace('|', "");
    term_at(&line, marked.find('|')?).map(|range| line[range].to_owned())
}

#[test]
fn the_term_at_a_place_is_found_whole() {
    for (line, expected) in [
        ("store i8 0, ptr addr|space(3) @x", Some("addrspace(3)")),
        ("ptr addrspace(1) %a, ptr addrspace(|5) %b", Some("addrspace(5)")),
        ("fence syncscope(\"ag|ent\") acquire", Some("syncscope(\"agent\")")),
        ("; é |@llvm.amdgcn.s.barrier()", Some("@llvm.amdgcn.s.barrier")),
        ("{ \"amdgpu-lds-size|\"=\"4\" }", Some("amdgpu-lds-size")),
        ("%fen|ce = add", Some("%fence")),
        ("a, | b", None),
    ] {
        assert_eq!(term(line).as_deref(), expected, "{line}");
    }
}

#[test]
fn every_pattern_leads_to_its_own_entry() {
    for (patterns, text) in entries() {
        let text = prose::paragraph(text).unwrap();
        for pattern in patterns {
            assert_eq!(meaning(&pattern.replace('*', "q")).as_ref(), Some(&text), "{pattern} is shadowed");
        }
    }
    assert_eq!(meaning("%fence"), None);
}

#[test]
fn every_intrinsic_in_the_glossary_is_one_of_llvms() {
    let names = include_str!("../../../core/src/ir/intrinsic/data/names.txt");
    let is_made_by_a_pass = |pattern: &&str| [".lds", ".dynlds", ".table"].iter().any(|end| pattern.ends_with(end));
    for pattern in entries().flat_map(|(patterns, _)| patterns).filter(|pattern| !is_made_by_a_pass(pattern)) {
        if let Some(name) = pattern.strip_prefix("@llvm.amdgcn") {
            let stem = format!("amdgcn{}", name.split('*').next().unwrap().trim_end_matches('.'));
            assert!(names.contains(&stem), "{pattern}");
        }
    }
}

#[test]
fn every_amdgpu_term_in_a_lesson_or_its_output_has_help() {
    for step in LESSONS.iter().flat_map(|file| file.read().unwrap().steps) {
        for setup in [step.start.link.setup, step.result.link.setup] {
            let text = setup.source.clone() + &wavepass_core::run(&setup.into_request()).after.unwrap_or_default();
            for (at, _) in ["amdg", "addrspace(", "syncscope("].into_iter().flat_map(|hint| text.match_indices(hint)) {
                let term = &text[term_at(&text, at).unwrap()];
                assert!(meaning(term).is_some(), "{term}");
            }
        }
    }
}
