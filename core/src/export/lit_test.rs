//! A test for LLVM's lit: a RUN line, the input, and a CHECK line for each line of the output.

use super::Export;
use super::command::{for_llvm, shell_flags, suits_llvm, with_triple};
use crate::diagnostic::LlvmFailure;
use crate::link::Setup;
use crate::passes::lower_module_lds::{LdsPlan, Lowering};
use crate::source::Source;
use crate::text::comments;
use crate::text::lexer::{Kind, Lexer, is_name_byte};
use crate::{Diagnostic, Outcome, Request, Settings, run, verify};

/// With a colon after it, lit obeys each of these wherever it stands, even in a string.
const LIT_KEYWORDS: [&str; 6] = ["RUN", "XFAIL", "REQUIRES", "UNSUPPORTED", "ALLOW_RETRIES", "DEFINE"];

pub fn lit_test(setup: &Setup) -> Result<Export, Diagnostic> {
    let source = Source::read(&setup.source, &setup.settings)?;
    let (settings, left_out) = for_llvm(&with_triple(&setup.settings, source.names_triple));
    let settings = Settings { debug: Default::default(), print_pipeline: false, disable_output: false, ..settings };
    let flags = shell_flags(&settings).replace('%', "%%");
    if flags.contains('\u{FFFD}') {
        return Err(Diagnostic::error("a setting holds a control character, which a RUN line cannot"));
    }
    let is_broken = verify::verify(&source.module).err();
    let input = disarm(&match (suits_llvm(&source, &setup.source), &is_broken) {
        (true, _) => comments::strip(&setup.source[source.range], |comment| !is_directive(comment)).text,
        (false, None) => source.into_text(),
        (false, Some(error)) => return Err(error.clone()),
    });
    // Printing reorders use lists, so the checks are for this very text.
    let outcome = run(&Request { source: input.clone().into(), settings, ..Request::default() });

    let prefix = unused_prefix(&input);
    let checker =
        if prefix == "CHECK" { "FileCheck %s".into() } else { format!("FileCheck --check-prefix={prefix} %s") };
    let mut notes = Vec::from_iter(left_out);
    let text = match outcome.first_error() {
        Some(error) if is_broken.is_some() || error.in_llvm == Some(LlvmFailure::Refusal) => {
            notes.push(Diagnostic::note("the run fails, so the test checks for opt's error"));
            let check = match is_broken {
                // LLVM's verifier may meet another fault first.
                Some(_) => format!("; {prefix}: error: input module is broken!\n"),
                None => format!("; {prefix}: {}\n", error_pattern(&error.message)),
            };
            format!("; RUN: not opt -disable-output{flags} < %s 2>&1 | {checker}\n\n{input}\n{check}")
        }
        // Its place is in other text than the user's.
        Some(error) => return Err(error.clone().at(None)),
        None => {
            let crash = outcome.diagnostics.iter().find(|each| each.in_llvm == Some(LlvmFailure::Crash));
            notes.extend(crash.map(|crash| {
                Diagnostic::warning(&crash.message).remedy("the test is marked XFAIL, and checks for the valid IR")
            }));
            let expectation = if crash.is_some() { "; XFAIL: *\n" } else { "" };
            format!("; RUN: opt -S{flags} < %s | {checker}\n{expectation}\n{input}\n{}", checks(&prefix, &outcome))
        }
    };
    Ok(Export { text, notes })
}

/// A line for lit or FileCheck under any prefix, or the empty comment that stands between such lines.
fn is_directive(comment: &str) -> bool {
    let words = comment.trim_start_matches([';', ' ', '\t']);
    let label = words.split_once(':').map_or("", |(label, _)| label);
    let is_prefix = label.contains(|letter: char| letter.is_ascii_uppercase())
        && !label.contains(|letter: char| letter.is_ascii_lowercase() || letter == ' ')
        && !["TODO", "FIXME"].contains(&label);
    words.is_empty() || is_prefix || words.contains("CHECK") || has_keyword(words)
}

fn has_keyword(text: &str) -> bool {
    text.match_indices(':').any(|(colon, _)| ends_in_keyword(&text[..colon]))
}

fn ends_in_keyword(text: &str) -> bool {
    LIT_KEYWORDS.iter().any(|keyword| text.ends_with(keyword))
}

/// Respells the names and strings in which lit would find a command to run. They mean the same to LLVM.
fn disarm(input: &str) -> String {
    let (mut lexer, mut safe, mut copied) = (Lexer::new(input.as_bytes(), 0), String::new(), 0);
    loop {
        let token = lexer.next();
        if token.kind == Kind::End {
            return safe + &input[copied..];
        }
        let Some(spelling) = input.get(token.place.0 as usize..lexer.position()).filter(|text| has_keyword(text))
        else {
            continue;
        };
        safe += &input[copied..token.place.0 as usize];
        copied = lexer.position();
        safe += &match token.escaped {
            true => LIT_KEYWORDS
                .iter()
                .fold(spelling.into(), |text: String, word| text.replace(&format!("{word}:"), &format!("{word}\\3A"))),
            false => format!("\"{}\":", spelling.trim_end_matches(':')),
        };
    }
}

/// FileCheck too finds its prefix anywhere.
fn unused_prefix(input: &str) -> String {
    let marks = input.split("CHECK").skip(1).map(|rest| rest.bytes().take_while(|&byte| byte == b'X').count() + 1);
    format!("CHECK{}", "X".repeat(marks.max().unwrap_or(0)))
}

fn checks(prefix: &str, outcome: &Outcome) -> String {
    let output = outcome.after.as_deref().unwrap_or_default();
    // A label is matched ahead of the other lines, so no string may hold its text.
    let has_labels = output.matches("define ").count() == output.matches("\ndefine ").count();
    let any_suffix = outcome.lds_plans.iter().any(has_unsteady_names);
    let (mut text, mut follows) = (String::new(), false);
    for line in output.lines() {
        let code = comments::strip(line, |_| false).text;
        if code.is_empty() || code.starts_with("source_filename") {
            follows = false;
            continue;
        }
        let suffix = match std::mem::replace(&mut follows, true) {
            _ if has_labels && code.starts_with("define ") => "-LABEL",
            true => "-NEXT",
            false => "",
        };
        text += &format!("; {prefix}{suffix}: {}\n", pattern(code.trim_end(), any_suffix));
    }
    text
}

/// LLVM numbers the lookups of several dynamic variables in an order that varies from run to run.
fn has_unsteady_names(plan: &LdsPlan) -> bool {
    plan.variables.iter().filter(|each| each.lowering == Lowering::Dynamic && !each.reached_by.is_empty()).count() > 1
}

/// LLVM names any one of the variables that a kernel cannot own.
fn error_pattern(message: &str) -> String {
    match message.strip_prefix("cannot lower LDS '").and_then(|rest| rest.rsplit_once('\'')) {
        Some((_, tail)) => format!("cannot lower LDS '{{{{.*}}}}'{tail}"),
        None => pattern(message.split(char::is_control).next().unwrap_or_default(), false),
    }
}

/// Matches the line as it is. With `any_suffix`, a named value may end in any number.
fn pattern(line: &str, any_suffix: bool) -> String {
    let (mut pattern, mut done) = (String::new(), 0);
    while let Some(first) = line[done..].chars().next() {
        let rest = &line[done..];
        let brackets = rest.bytes().take_while(|byte| b"[{".contains(byte)).count();
        let run = &rest[..brackets];
        done += if run.contains("[[") || run.contains("{{") {
            pattern.extend(["{{", &run.replace('[', "\\[").replace('{', "\\{"), "}}"]);
            brackets
        } else if brackets > 0 {
            pattern += run;
            brackets
        } else if first == ':' && ends_in_keyword(&line[..done]) {
            pattern += "{{:}}";
            1
        } else if any_suffix
            && first == '%'
            && rest[1..].starts_with(|next: char| !next.is_ascii_digit() && next != '"')
        {
            let name = &rest[..1 + rest[1..].bytes().take_while(|&byte| is_name_byte(byte)).count()];
            pattern.extend([name.trim_end_matches(|last: char| last.is_ascii_digit()), "{{[0-9]*}}"]);
            name.len()
        } else {
            pattern.push(first);
            first.len_utf8()
        };
    }
    pattern
}
