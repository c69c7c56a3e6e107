//! The core as JavaScript sees it.

use gloo_worker::Registrable;
use wasm_bindgen::prelude::*;
use wavepass_core::{Diagnostic, Request, Settings};
use wavepass_worker::Engine;

/// Returns what `wavepass opt FLAGS` prints for this IR. Throws its error messages where the command would fail.
#[wasm_bindgen]
pub fn opt(ir: String, flags: Vec<String>) -> Result<String, JsError> {
    let mut request = Request { source: ir.into_bytes(), ..Request::default() };
    request.settings = Settings::from_flags(&flags).map_err(|refusal| failure(&request, &[refusal]))?;
    let outcome = wavepass_core::run(&request);
    if outcome.has_errors() {
        return Err(failure(&request, &outcome.diagnostics));
    }
    Ok(outcome.after.unwrap_or_default())
}

fn failure(request: &Request, diagnostics: &[Diagnostic]) -> JsError {
    let messages = diagnostics.iter().map(|diagnostic| diagnostic.render(request.name(), &request.source));
    JsError::new(&messages.collect::<Vec<_>>().join("\n"))
}

/// Makes the calling web worker answer the page's requests.
#[wasm_bindgen]
pub fn start_worker() {
    // Otherwise the page would learn only that an `unreachable` instruction ran.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    Engine::registrar().register();
}
