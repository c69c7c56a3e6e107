//! The clipboard.

use wasm_bindgen_futures::JsFuture;

/// Returns whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    // A page served over plain HTTP from another machine has no clipboard.
    let Some(window) = web_sys::window().filter(web_sys::Window::is_secure_context) else { return false };
    JsFuture::from(window.navigator().clipboard().write_text(text)).await.is_ok()
}
