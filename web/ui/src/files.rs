//! The user's files: saving text as one, and reading those that are chosen or dropped.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_futures::js_sys::Uint8Array;
use wavepass_core::{Diagnostic, source_text};
use web_sys::{File, FileList};

use crate::app::{INPUT_LIMIT_MB, too_large};

#[wasm_bindgen(raw_module = "wavepass-bridge")]
extern "C" {
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save(name: &str, text: &str);
    /// `on_drop` is given a `FileList`.
    #[wasm_bindgen(js_name = watchDrops)]
    pub fn watch_drops(on_drop: JsValue);
}

/// The text of the one file in a list.
pub async fn read(files: Vec<File>) -> Result<String, Diagnostic> {
    let [file] = &files[..] else {
        return Err(Diagnostic::error(format!("only one file can be opened, and {} were given", files.len())));
    };
    let unreadable = |_| Diagnostic::error("the browser cannot read it").because("it is a folder, or it has gone");
    let text = match file.size() > (INPUT_LIMIT_MB << 20) as f64 {
        true => Err(too_large()),
        false => (JsFuture::from(file.array_buffer()).await.map_err(unreadable))
            .and_then(|buffer| source_text(&Uint8Array::new(&buffer).to_vec())),
    };
    text.map_err(|error| Diagnostic { message: format!("{} was not opened: {}", file.name(), error.message), ..error })
}

/// A browser empties its list once the event is over.
pub fn listed(list: &FileList) -> Vec<File> {
    (0..list.length()).filter_map(|index| list.item(index)).collect()
}
