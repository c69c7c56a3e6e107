//! The wasm half of the npm package. `js/` checks the arguments and loads it.

use wasm_bindgen::prelude::*;
use wavepass_core::{Arguments, Diagnostic, OwnFlag, Part, Request};

/// What `wavepass opt FLAGS` prints for this IR.
#[wasm_bindgen]
pub fn opt(source: Vec<u8>, flags: Vec<String>) -> Result<String, JsError> {
    let arguments = parse(&flags, &OwnFlag::OF_OPT)?;
    let request =
        Request { source: source.into(), settings: arguments.settings, only: Some(Part::Output), ..Request::default() };
    let outcome = wavepass_core::run(&request);
    if outcome.has_errors() {
        return Err(JsError::new(outcome.render_messages(&request).trim_end()));
    }
    Ok(outcome.after.unwrap_or_default())
}

/// What `wavepass report --json FLAGS` prints for this IR. As there, a finding that is an error still gives a report.
#[wasm_bindgen]
pub fn report(source: Vec<u8>, flags: Vec<String>) -> Result<String, JsError> {
    let arguments = parse(&flags, &OwnFlag::OF_REPORT)?;
    let level = arguments.level();
    let mut request = Request { source: source.into(), settings: arguments.settings, ..Request::default() };
    let outcome = wavepass_core::run_report(&mut request, level);
    match &outcome.report {
        Some(report) => Ok(serde_json::to_string(report)?),
        None => Err(JsError::new(outcome.render_messages(&request).trim_end())),
    }
}

/// The command's flags, where the only file is `-`.
fn parse(flags: &[String], own_flags: &[OwnFlag]) -> Result<Arguments, JsError> {
    let refuse = |refusal: Diagnostic| JsError::new(&refusal.render("", &[]));
    let arguments = Arguments::parse(flags, own_flags).map_err(refuse)?;
    match arguments.files.iter().map(String::as_str).chain(arguments.value("o")).find(|&file| file != "-") {
        Some(file) => Err(refuse(
            Diagnostic::error(format!("'{file}' is a file name, and this function reads and writes no files"))
                .remedy("pass the IR as the first argument, and use the result"),
        )),
        None => Ok(arguments),
    }
}

#[wasm_bindgen(start)]
fn start() {
    // Otherwise the caller would learn only that an `unreachable` instruction ran.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
