//! Holds what a scene says against what the core makes of it.

use serde_json::{Value, json};
use wavepass_core::Request;
use wavepass_core::link::Setup;
use wavepass_core::pipeline::Filter;
use wavepass_teaching::prose::{Run, Style};
use wavepass_teaching::{Area, Point, Scene, Step};

const NUMBER_WORDS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const VAGUER_NUMBERS: [&str; 7] = ["twice", "half", "dozen", "twenty", "hundred", "thousand", "million"];

/// All that a claim's path can reach: the report, and beside its fields those of the run.
pub fn facts(setup: &Setup) -> Value {
    let request =
        Request { trace: true, plans: true, compare: Some(Filter::default()), ..setup.clone().into_request() };
    let outcome = wavepass_core::run(&request);
    let mut facts = json!(outcome.report);
    facts["messages"] = json!(outcome.messages().map(|message| &message.message).collect::<Vec<_>>());
    facts["input"] = json!(setup.source);
    facts["flags"] = json!(setup.settings.to_flags());
    facts["output"] = json!(outcome.after);
    facts["trace"] = json!(outcome.trace);
    facts["plans"] = json!(outcome.plans);
    facts["comparison"] = json!(outcome.comparison);
    facts
}

/// What is wrong with a step's claims, if anything.
pub fn faults(step: &Step) -> Vec<String> {
    let (before, after) = (facts(&step.start.link.setup), facts(&step.result.link.setup));
    let title = Run { text: step.title.clone(), style: Style::Span, source: None };
    // The invitation quotes both the old text and the new.
    let invitation = step.invitation.iter().flatten();
    let mut results: Vec<_> =
        invitation.map(|run| check_run(run, &after).or_else(|_| check_run(run, &before))).collect();
    results.push(check_run(&title, &before));
    results.extend(check_scene(&step.start, &before).chain(check_scene(&step.result, &after)));
    results.into_iter().filter_map(Result::err).collect()
}

fn check_scene(scene: &Scene, facts: &Value) -> impl Iterator<Item = Result<(), String>> {
    let runs = scene.text.iter().flatten().map(|run| check_run(run, facts));
    let points = scene.points.iter().filter_map(|Point { area, text, .. }| match area {
        Area::Input => Some(format!("input has {text}")),
        Area::Messages => Some(format!("messages has {text}")),
        // Only a browser can tell.
        Area::View => None,
    });
    runs.chain(scene.checks.iter().cloned().chain(points).map(|claim| check(&claim, facts)))
}

fn check_run(Run { text, style, source }: &Run, facts: &Value) -> Result<(), String> {
    let has_digit = text.contains(|character: char| character.is_ascii_digit());
    // "One" is as often a pronoun.
    let is_number = |word: &str| word != "one" && (NUMBER_WORDS.contains(&word) || VAGUER_NUMBERS.contains(&word));
    match (source, style) {
        (Some(source), _) => check(&format!("{text} = {source}"), facts),
        (None, Style::Code) if !has_digit || is_quoted(text, facts) => Ok(()),
        (None, Style::Code) => Err(format!("`{text}` is not in the input, the flags or the output")),
        _ if has_digit || text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(is_number) => {
            Err(format!("'{text}' states a number that is not checked"))
        }
        _ => Ok(()),
    }
}

/// As whole words, so that `i16 25` is not taken for a quotation of `i16 256`.
fn is_quoted(code: &str, facts: &Value) -> bool {
    ["input", "flags", "output"].into_iter().map(|key| spelled(&facts[key])).any(|text| {
        text.match_indices(code).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric) && !text[at + code.len()..].starts_with(char::is_alphanumeric)
        })
    })
}

fn check(claim: &str, facts: &Value) -> Result<(), String> {
    let [left, verb, right] = claim.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        return Err(format!("'{claim}' is not a claim"));
    };
    let (holds, found) = match verb {
        "=" => {
            let word = NUMBER_WORDS.iter().position(|&word| word == left);
            let found = evaluate(right, facts)?;
            (found == word.map_or_else(|| left.replace(',', ""), |number| number.to_string()), found)
        }
        "has" | "lacks" => {
            let found = spelled(&look_up(left, facts)?);
            (found.contains(right) == (verb == "has"), found)
        }
        _ => return Err(format!("'{claim}' is not a claim")),
    };
    if holds { Ok(()) } else { Err(format!("'{claim}' is false: found {found:.600}")) }
}

/// Paths with operators between them, from left to right. A literal is no operand, as it would check nothing.
fn evaluate(expression: &str, facts: &Value) -> Result<String, String> {
    let mut words = expression.split(' ');
    let mut value = look_up(words.next().unwrap_or_default(), facts)?;
    while let Some(operator) = words.next() {
        let operand = look_up(words.next().unwrap_or_default(), facts)?;
        value = json!(match (value.as_i64(), operator, operand.as_i64()) {
            (Some(left), "+", Some(right)) => left + right,
            (Some(left), "-", Some(right)) => left - right,
            (Some(left), "*", Some(right)) => left * right,
            (Some(left), "/", Some(right)) if right != 0 => left / right,
            _ => return Err(format!("'{expression}' is not arithmetic on numbers")),
        });
    }
    Ok(spelled(&value))
}

fn look_up(path: &str, facts: &Value) -> Result<Value, String> {
    let mut value = facts;
    for key in path.split('/') {
        let next = match (value, key.parse::<usize>()) {
            (Value::Array(items), _) if key == "length" => return Ok(json!(items.len())),
            (Value::Array(items), Ok(index)) => items.get(index),
            (Value::Array(items), Err(_)) => items.iter().find(|item| item["name"] == key),
            _ => value.get(key),
        };
        value = next.filter(|next| !next.is_null()).ok_or_else(|| format!("'{path}' finds nothing at '{key}'"))?;
    }
    Ok(value.clone())
}

fn spelled(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
