//! Checks the report against real llc-22. Each `; LLC:` line of a file in tests/golden/frames is one case.
//!
//! An .expected file lists facts from llc's output, one a line. The report must state each of them.

mod explanations;
pub mod llc;
mod processors;

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Failed, Trial};
use wavepass_core::report::{FindingKind, OptLevel, Report};
use wavepass_core::{Request, Settings, Severity};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/frames")
}

pub fn trials(bless: bool) -> Vec<Trial> {
    let mut trials = Vec::new();
    for entry in walkdir::WalkDir::new(folder()).sort_by_file_name() {
        let path = entry.expect("the folder can be read").into_path();
        if path.extension().is_none_or(|extension| extension != "ll") {
            continue;
        }
        let source = fs::read_to_string(&path).expect("the case can be read");
        for (number, flags) in (1..).zip(source.lines().filter_map(|line| line.strip_prefix("; LLC: "))) {
            let name = format!("frames/{}:{number}", path.file_name().unwrap_or_default().display());
            let (source, flags) = (source.clone(), flags.to_owned());
            let expected = path.with_extension(format!("{number}.expected"));
            trials.push(Trial::test(name, move || {
                let facts = blessed(&expected, &flags, bless, || Ok(llc::run(&source, &flags)?.facts()))?;
                check(&facts, &our_facts(&report(&source, &flags)))
            }));
        }
    }
    trials.extend(processors::trials(bless));
    trials.extend(explanations::trials());
    trials
}

fn report_at(level: OptLevel, source: &str, flags: &str) -> Report {
    let flags: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
    let settings = Settings::from_flags(&flags).expect("the flags are valid");
    let request = Request { source: source.into(), settings, report: Some(level), ..Request::default() };
    let outcome = wavepass_core::run(&request);
    outcome.report.unwrap_or_else(|| panic!("the input was refused: {:?}", outcome.diagnostics))
}

pub fn report(source: &str, flags: &str) -> Report {
    match flags.strip_prefix("-O2 ") {
        Some(flags) => report_at(OptLevel::O2, source, flags),
        None => report_at(OptLevel::O0, source, flags),
    }
}

/// The facts in a file, which `bless` first rewrites.
pub fn blessed(
    path: &Path,
    flags: &str,
    bless: bool,
    ask_llc: impl FnOnce() -> Result<Vec<String>, Failed>,
) -> Result<Vec<String>, Failed> {
    let header = format!("; llc-22 {}\n", llc::with_level(flags));
    if bless {
        fs::write(path, format!("{header}{}\n", ask_llc()?.join("\n")))?;
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let facts = text.strip_prefix(&header).filter(|facts| !facts.trim().is_empty());
    let facts = facts.ok_or_else(|| format!("{} is missing or stale: run ./dev bless", path.display()))?;
    Ok(facts.lines().map(str::to_owned).collect())
}

fn check(expected: &[String], ours: &[String]) -> Result<(), Failed> {
    let subject = |fact: &String| fact.split(": ").next().map(str::to_owned);
    let describe = |fact: &String| {
        let instead = ours.iter().find(|our| subject(our) == subject(fact));
        format!("llc-22:   {fact}\nwavepass: {}\n", instead.map_or("nothing", String::as_str))
    };
    let problems: String = expected.iter().filter(|fact| !ours.contains(fact)).map(describe).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
}

fn messages_fact(mut messages: Vec<String>) -> String {
    messages.sort();
    format!("messages: {messages:?}")
}

fn our_facts(report: &Report) -> Vec<String> {
    let in_llcs_words = report
        .findings
        .iter()
        .filter(|finding| finding.diagnostic.severity == Severity::Error || finding.kind == FindingKind::Unreached);
    let mut facts = vec![messages_fact(in_llcs_words.map(|finding| finding.diagnostic.message.clone()).collect())];
    for kernel in &report.kernels {
        let mut state = |what: &str, value: String| facts.push(format!("{} {what}: {value}", kernel.name));
        let args = kernel.args.iter().map(|arg| format!("{}+{} {}", arg.offset, arg.size, arg.value_kind));
        state("args", format!("[{}]", args.collect::<Vec<_>>().join(", ")));
        state("kernarg size", kernel.kernarg_size.to_string());
        state("kernarg align", kernel.kernarg_align.to_string());
        state("wave size", kernel.processor.wave_size.to_string());
        if let Some(frame) = &kernel.frame {
            state("lds size", frame.min.to_string());
            state("lds blocks", frame.blocks.to_string());
            frame.occupancy.iter().for_each(|occupancy| state("occupancy", occupancy.waves.to_string()));
        }
    }
    facts
}
