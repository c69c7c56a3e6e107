//! Runs the `opt` RUN lines of .ll files and compares the whole answer with real opt-22's.
//! The `frames` and `atomics` modules do the same for the report and llc-22.
//!
//!     cargo test --test golden [FILTER]                      our cases, against their .expected files
//!     cargo test --test golden -- --bless [FILTER]           rewrite those files from opt-22
//!     cargo test --test golden -- --against DIR [FILTER]     any folder, live, with a score
//!     ... --against DIR --flags '-passes=...'                these flags in place of the RUN lines

mod atomics;
mod frames;
mod runner;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use libtest_mimic::{Arguments, Completion, Failed, Trial};

use runner::{Answer, Case, Verdict};

fn main() -> ExitCode {
    let mut words: Vec<_> = env::args().collect();
    let bless = words.extract_if(.., |word| word == "--bless").count() > 0;
    let (against, flags) = (take_value(&mut words, "--against"), take_value(&mut words, "--flags"));
    let arguments = Arguments::from_iter(words);
    let own_cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let root = against.as_ref().map_or(own_cases, PathBuf::from);
    let cases = match runner::find_cases(&root, flags.as_deref()) {
        _ if bless && against.is_some() => Err("--bless is for our own cases, so it cannot go with --against".into()),
        _ if flags.is_some() && against.is_none() => Err("--flags needs --against".into()),
        Ok(cases) if cases.is_empty() => Err(format!("no .ll file in {} has an opt RUN line", root.display())),
        found => found,
    };
    let cases = match cases {
        Ok(cases) => cases,
        Err(problem) => {
            eprintln!("error: {problem}");
            return ExitCode::FAILURE;
        }
    };

    let trial = |case: Case| match against {
        Some(_) => Trial::ignorable_test(case.name.clone(), move || compare_live(&case)),
        None => Trial::test(case.name.clone(), move || compare_with_file(&case, bless)),
    };
    let reports = if against.is_none() {
        frames::trials(bless).into_iter().chain(atomics::trials(bless)).collect()
    } else {
        Vec::new()
    };
    let conclusion = libtest_mimic::run(&arguments, cases.into_iter().map(trial).chain(reports).collect());
    if against.is_some() && !arguments.list {
        let (same, compared) = (conclusion.num_passed, conclusion.num_passed + conclusion.num_failed);
        println!("{same} of {compared} runs agree with opt-22; {} more were not compared", conclusion.num_ignored);
    }
    conclusion.exit_code()
}

/// Removes `name` and the word after it, and returns that word.
fn take_value(words: &mut Vec<String>, name: &str) -> Option<String> {
    let index = words.iter().position(|word| word == name).filter(|index| index + 1 < words.len())?;
    words.drain(index..=index + 1).next_back()
}

fn compare_with_file(case: &Case, bless: bool) -> Result<(), Failed> {
    let path = case.expected_path();
    let header = format!("; opt-22 {}\n", case.flags.join(" "));
    if bless {
        fs::write(&path, header.clone() + &case.ask_llvm()?.to_text())?;
    }
    let advice = |problem: &str| format!("{} {problem}: run ./dev bless", path.display());
    let text = fs::read_to_string(&path).map_err(|_| advice("cannot be read"))?;
    let expected = text.strip_prefix(&header).ok_or_else(|| advice("was made with other flags"))?;
    match case.judge(&Answer::from_text(expected))? {
        Verdict::Agrees => Ok(()),
        Verdict::Differs(problem) | Verdict::Lacks(problem) => Err(problem.into()),
    }
}

fn compare_live(case: &Case) -> Result<Completion, Failed> {
    /// How often to ask again, as LLVM walks some sets in the order of heap addresses.
    const RETRIES: usize = 8;
    if let Err(lack) = case.settings() {
        return Ok(Completion::ignored_with(lack));
    }
    let expected = case.ask_llvm()?;
    match case.judge(&expected.loosened())? {
        Verdict::Agrees => Ok(Completion::Completed),
        Verdict::Lacks(lack) => Ok(Completion::ignored_with(lack)),
        Verdict::Differs(_) if (0..RETRIES).any(|_| case.ask_llvm().is_ok_and(|again| again != expected)) => {
            Ok(Completion::ignored_with("opt-22's answer differs from run to run"))
        }
        Verdict::Differs(problem) => Err(problem.into()),
    }
}
