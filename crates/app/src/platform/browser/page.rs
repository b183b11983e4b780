//! What the page does for the program. `web/page.js` has each of these.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    pub(super) fn canvas() -> HtmlCanvasElement;
    /// The link's parameter of this name.
    pub(super) fn parameter(name: &str) -> Option<String>;
    /// Stops the game, and shows the message of `index.html` that `why` names.
    pub(super) fn end(why: &str, detail: &str);
    pub(crate) fn warn(line: &str);
    pub(super) fn download(name: &str, bytes: &[u8]);
    /// Lets the page's other events run.
    pub(super) async fn pause();
    pub(super) async fn rasterise(request: Vec<u8>) -> Uint8Array;

    #[wasm_bindgen(js_name = holdOpenFor)]
    pub(super) fn hold_open_for(work: &Promise);
    #[wasm_bindgen(js_name = onStop)]
    pub(super) fn on_stop(stop: JsValue);
    #[wasm_bindgen(js_name = whileGamepadsAreConnected)]
    pub(super) fn while_gamepads_are_connected(poll: JsValue);
    #[wasm_bindgen(js_name = showQuery)]
    pub(super) fn show_query(query: &str);
    #[wasm_bindgen(js_name = hasHadAGesture)]
    pub(crate) fn may_play_sound() -> bool;
    #[wasm_bindgen(js_name = setFullscreen)]
    pub(super) fn set_fullscreen(fullscreen: bool);
    #[wasm_bindgen(js_name = isFullscreen)]
    pub(super) fn is_fullscreen() -> bool;
    /// The width and the height, in pixels.
    #[wasm_bindgen(js_name = displaySize)]
    pub(super) fn display_size() -> Vec<u32>;
    #[wasm_bindgen(js_name = adapterFamily)]
    pub(super) fn adapter_family() -> String;
    #[wasm_bindgen(js_name = browserName)]
    pub(super) fn browser_name() -> String;
}
